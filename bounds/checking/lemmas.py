"""Which earlier proved steps a later step is offered."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Rejected
from bounds.logic.terms import Comparison, Expr, Number, Relation, children, subterms
from bounds.prover.judgement import Lemma

_MOST_LEMMAS = 8
_MOST_UNIVERSAL = 6


def choose(proved: Sequence[Lemma], claim: Sequence[Expr]) -> tuple[Lemma, ...]:
    """The few that have most in common with a claim, or with those already chosen, in order.

    A statement for all values has little in common with its instances, so the latest are added.
    """
    candidates = [*proved, *_chains(proved, claim)]
    parts = [_parts((*lemma.premise, *lemma.conclusion, *lemma.others)) for lemma in candidates]
    wanted, reached = _parts(claim), _parts(claim)
    chosen: set[int] = set()

    def likeness(i: int) -> tuple[float, int]:
        return (len(parts[i] & wanted) + len(parts[i] & reached)) / (1 + len(parts[i])), i

    for _ in range(min(_MOST_LEMMAS, len(candidates))):
        best = max((i for i in range(len(candidates)) if i not in chosen), key=likeness)
        if not parts[best] & reached:
            break
        chosen.add(best)
        reached |= parts[best]
    chosen.update([i for i, lemma in enumerate(proved) if lemma.others][-_MOST_UNIVERSAL:])
    if any(lemma.others for lemma in proved):  # and their instances need the ranges of letters
        letters = {part for part in wanted if not children(part)}
        chosen.update([i for i in range(len(proved)) if parts[i] <= letters][-_MOST_UNIVERSAL:])
    return tuple(candidates[i] for i in sorted(chosen))


def _parts(formulas: Iterable[Expr]) -> set[Expr]:
    return set().union(*map(_parts_of, formulas))


@lru_cache(maxsize=1 << 12)
def _parts_of(formula: Expr) -> frozenset[Expr]:
    return frozenset(part for part in subterms(formula) if not isinstance(part, Number))


def _chains(proved: Sequence[Lemma], claim: Sequence[Expr]) -> list[Lemma]:
    """`a < d` from `a <= b`, `b = c` and `c < d`: each chain, and the parts asked about."""
    sides = {side for formula in claim for side in children(formula)}
    ending_at: dict[Expr, list[Lemma]] = {}
    asked: list[Lemma] = []
    for lemma in proved:
        for link in () if lemma.premise else lemma.conclusion:
            alone = Lemma((), (link,), lemma.lines, lemma.rests_on, (link,))
            earlier = ending_at.pop(link.left, [])
            longer = [joined for chain in earlier if (joined := _joined(chain, alone))]
            asked += [chain for chain in earlier if link.left in sides or not longer]
            starts = [alone] if not longer or link.left in sides else []
            ending_at[link.right] = [*longer, *starts][:4]
    chains = (*asked, *(chain for ending in ending_at.values() for chain in ending))
    return [chain for chain in chains if len(chain.lines) > 1]


def _joined(first: Lemma, second: Lemma) -> Lemma | None:
    (a,), (b,) = first.conclusion, second.conclusion
    ops: set[Comparison] = {a.op, b.op} - {"="}
    if "!=" in ops or len({op[0] for op in ops}) > 1:
        return None
    relation = Relation(min(ops, key=len, default="="), a.left, b.right)
    rests_on = first.rests_on | second.rests_on
    lines, links = first.lines + second.lines, first.links + second.links
    return Lemma((), (relation,), lines, rests_on, links)


def repeats(formulas: Iterable[Expr], earlier: Iterable[Expr]) -> bool:
    """Whether the formulas are among the earlier ones, however they are spelt."""
    return set(map(_key, formulas)) <= set(map(_key, earlier))


def _key(formula: Expr) -> Hashable:
    """What is the same for two spellings of one formula."""
    if not isinstance(formula, Relation):
        return canonical(formula)
    left, right = map(term_key, children(formula)[:: -1 if ">" in formula.op else 1])
    return formula.op.replace(">", "<"), left, right


def term_key(term: Expr) -> Hashable:
    """The same of a term, which may have no value."""
    try:
        return normal(term).polynomial
    except Rejected:
        return canonical(term)
