"""The edits that mend a miscopied term: one that differs in one place from a term nearby."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from bounds.logic.changes import exchanged, shell
from bounds.logic.formulas import is_call, size
from bounds.logic.fragments import sort_of
from bounds.logic.terms import (
    Apply,
    Binder,
    Expr,
    Relation,
    children,
    free_variables,
    subterms,
)
from bounds.refute.edits import cancelling

_SMALL = 3  # the symbols in the part that is wrong
_LEAST_CONTEXT = 3  # and in what is the same around it


def strangeness(claim: Relation, known: Collection[Expr]) -> int:
    """How many of its compound terms stand only once, and are not among the known ones."""
    counts = Counter(part for side in children(claim) for part in subterms(side))
    return sum(n == 1 and bool(children(t)) and t not in known for t, n in counts.items())


def recopied(claim: Relation, nearby: Sequence[Expr]) -> list[Relation]:
    """The claim with a term that stands nowhere else put right. The longest likeness is first."""
    known = dict.fromkeys(part for formula in nearby for part in _parts(formula))
    likeness: dict[Relation, int] = {}
    for side, other in (children(claim), children(claim)[::-1]):
        models, counts = dict.fromkeys(_parts(other)) | known, Counter(_parts(side))
        repeated = [term for term in counts if counts[term] > 1]
        # What one unknown term equals is seldom a slip, and where a function is taken is none.
        named = {side} if isinstance(side, Apply | Binder) else set()
        if side is claim.left and claim.op == "=" and isinstance(side, Apply):
            continue
        for term in (t for t in counts if t not in models and t not in named):
            for model in (*models, *repeated * (counts[term] == 1)):
                if (context := _context(term, model)) >= _LEAST_CONTEXT:
                    sides = (exchanged(side, {term: model}), other)
                    edited = Relation(claim.op, *sides[:: 1 if side is claim.left else -1])
                    likeness[edited] = max(context, likeness.get(edited, 0))
    letters = free_variables(claim, *nearby)
    kept = (x for x in likeness if x.left != x.right and free_variables(x) <= letters)
    kept = (x for x in kept if cancelling(x) <= cancelling(claim))
    return sorted(kept, key=lambda x: -likeness[x])


def _parts(node: Expr) -> Iterable[Expr]:
    return (part for part in subterms(node) if size(part) > _LEAST_CONTEXT)


def _context(term: Expr, model: Expr) -> int:
    """How many symbols two terms share around their one small difference, or 0 if there is more."""
    is_misfit = sort_of(term).is_number and not sort_of(model).is_number
    if type(term) is not type(model) or is_misfit:
        return 0
    whole = size(term)
    while shell(term) == shell(model):
        pairs = [(a, b) for a, b in zip(children(term), children(model), strict=True) if a != b]
        if len(pairs) != 1:
            break
        term, model = pairs[0]
    if children(term) and children(term) == children(model):  # another sign between the same parts
        return whole - 1
    small, large = sorted((term, model), key=size)
    if is_call(large, "given"):  # to drop a condition is to use an independence
        return 0
    if small in children(large) and size(large) - size(small) < _SMALL:  # as a lost square
        return whole - size(term) + size(small) if whole > size(term) else 0
    return whole - size(term) if size(large) <= _SMALL else 0
