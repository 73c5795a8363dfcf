"""The indices that only name the members of a set, as h does in a sum over `h in H`.

The lemmas on sums, unions and maxima are for whole indices. A set that is summed over or counted
can be numbered, so such an index is taken for whole, provided that nothing computes with it.
"""

from collections import defaultdict
from collections.abc import Sequence

from bounds.documents.prose.shapes import head_name
from bounds.language.latex.parser.ranges import unstated
from bounds.logic.formulas import UNDERSTOOD, is_call
from bounds.logic.terms import Apply, Binder, Call, Expr, Variable, children, subterms


def labels_of_members(formulas: Sequence[Expr]) -> set[str]:
    """Those that run over one such set wherever they are bound."""
    parts = [part for formula in formulas for part in (formula, *subterms(formula))]
    ranges: defaultdict[str, set[Expr | None]] = defaultdict(set)
    counted = {children(part)[0] for part in parts if is_call(part, "abs")}
    for each in (part for part in parts if isinstance(part, Binder)):
        ranges[each.index.name].add(whole := _set_of(each))
        counted |= {whole} if whole and each.kind == "sum" else set()
    numbers = _computed_with(parts)
    opaque = {whole for whole in counted if head_name(whole) not in numbers}
    labels = {x for x, own in ranges.items() if len(own) == 1 and own <= opaque}
    return labels - numbers


def _set_of(binder: Binder) -> Expr | None:
    match binder.where:
        case [Call("member", (binder.index, Variable() as whole))] if binder.kind != "integral":
            return whole
    return UNDERSTOOD if binder.where == unstated(binder.index) and binder.kind == "sum" else None


def _computed_with(parts: Sequence[Expr]) -> set[str]:
    """The letters in arithmetic or comparisons, and the other arguments of functions of those."""
    operations = (part for part in parts if not _only_names(part))
    found = {x.name for part in operations for x in children(part) if isinstance(x, Variable)}
    binders = [part for part in parts if isinstance(part, Binder)]
    found |= {
        b.index.name for b in binders if b.term == b.index or Call("abs", (b.index,)) in parts
    }
    arguments: defaultdict[str, set[str]] = defaultdict(set)
    for part in (part for part in parts if isinstance(part, Apply)):
        if not (name := head_name(part) or "").startswith('"range of'):
            arguments[name] |= {x.name for x in part.args if isinstance(x, Variable)}
    while more := set().union(*(names for names in arguments.values() if names & found)) - found:
        found |= more
    return found


def _only_names(part: Expr) -> bool:
    if is_call(part, "abs") or is_call(part, "subset"):
        return all(isinstance(x, Variable) for x in children(part))
    return isinstance(part, Apply | Binder) or is_call(part, "member") or is_call(part, "given")
