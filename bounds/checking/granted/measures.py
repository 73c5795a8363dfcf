"""A count or a measure of sets adds up over the cells of their Venn diagram."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

from bounds.checking.granted import Meaning
from bounds.elaborate.steps import total
from bounds.language.printing import to_text
from bounds.logic.formulas import joined
from bounds.logic.terms import (
    Apply,
    Call,
    Expr,
    Relation,
    children,
    free_variables,
    map_children,
    number,
    subterms,
)

_OPERATIONS = ("union", "intersection", "without", "complement")
_MOST_SETS = 3


def measures(formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """For `|A|`, and for each function that the step takes at a union or the like."""
    free, taken = free_variables(*formulas), dict[str, list[Expr]]()
    for term in dict.fromkeys(part for formula in formulas for part in subterms(formula)):
        match term:
            case Call("abs", (_,)) if free_variables(term) <= free:
                taken.setdefault("|.|", []).append(term)
            case Apply(head, (_,), False) if free_variables(term) <= free:
                taken.setdefault(to_text(head), []).append(term)
    for name, terms in taken.items():
        made = [children(term)[-1] for term in terms if _is_made(children(term)[-1])]
        sets = list(dict.fromkeys(x for each in made for x in _sets(each)))
        if 0 < len(sets) <= _MOST_SETS:
            own = [term for term in terms if {*_sets(children(term)[-1])} <= {*sets}]
            yield f"{name} is finite and adds up over disjoint sets", _by_cells(own, sets)


def _by_cells(terms: Sequence[Expr], sets: Sequence[Expr]) -> Expr:
    def size(inside: dict[Expr, bool]) -> Expr:
        parts: Iterator[Expr] = (x if inside[x] else Call("complement", (x,)) for x in sets)
        cell = reduce(lambda a, b: Call("intersection", (a, b)), parts)
        return map_children(terms[0], lambda x: cell if x is children(terms[0])[-1] else x)

    cells = [dict(zip(sets, row, strict=True)) for row in product((True, False), repeat=len(sets))]
    laws = [Relation(">=", size(cell), number(0)) for cell in cells]
    for term in terms:
        parts = [size(cell) for cell in cells if _holds(children(term)[-1], cell)]
        laws += [Relation("=", term, total(parts))] * (parts != [term])
    return joined("and", laws)


def _is_made(node: Expr) -> bool:
    return isinstance(node, Call) and node.function in _OPERATIONS


def _sets(node: Expr) -> list[Expr]:
    return [x for part in children(node) for x in _sets(part)] if _is_made(node) else [node]


def _holds(node: Expr, cell: dict[Expr, bool]) -> bool:
    match node:
        case Call("union", parts):
            return any(_holds(part, cell) for part in parts)
        case Call("intersection", parts):
            return all(_holds(part, cell) for part in parts)
        case Call("without", (whole, *others)):
            return _holds(whole, cell) and not any(_holds(part, cell) for part in others)
        case Call("complement", (part,)):
            return not _holds(part, cell)
    return cell[node]
