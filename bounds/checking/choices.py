"""The few premises from which a step most likely follows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bounds.checking.usual import about_terms
from bounds.language.derivation import Premise, Standing
from bounds.logic.formulas import as_universal, conjuncts
from bounds.logic.fragments import comparisons
from bounds.logic.terms import Apply, Expr, Relation, Variable, children, free_variables, subterms
from bounds.prover.theories.context import unknowns

_LATEST, _MOST_PICKS = 2, 4
_ROWS = (Standing.CLAIMED, Standing.PROVED)


def choices(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[list[Premise]]:
    """None but ranges; those that account for the change; and what is cited or was just said.

    The premises are in the order of a `Setting`, the latest first.
    """
    letters = free_variables(*formulas)
    others = [p for p in premises if p.line and p.statement and not is_range(p)]
    about = [p for p in others if letters & free_variables(*p.statement)]
    near = [p for p in about if p.is_cited] or [p for p in about if not p.defines][:_LATEST]
    definitions = [p for p in others if p.defines]
    picks = list(_accounting(formulas, others))
    seen = [set(others)]
    for more in ([], picks[:1], picks, near, [*near, *definitions]):
        if (chosen := set(more)) not in seen:
            seen.append(chosen)
            yield with_ranges(formulas, [p for p in premises if p in chosen], premises)


def is_range(premise: Premise) -> bool:
    """Whether it is a hypothesis that bounds numbers, and defines nothing."""
    compared = comparisons(premise.statement) if premise.standing not in _ROWS else None
    return bool(compared) and not premise.defines


def with_ranges(
    formulas: Sequence[Expr], chosen: Sequence[Premise], premises: Sequence[Premise]
) -> list[Premise]:
    """The chosen premises, with the ranges and with what goes without saying of their names."""
    ranges = [p for p in premises if p.line and is_range(p)]
    stated = (f for p in (*chosen, *ranges) for f in p.statement)
    names = {x.name for x in free_variables(*formulas, *stated)} | {"star"}
    usual = [
        p
        for p in premises
        if not p.line and {x.name for x in free_variables(*p.statement)} <= names
    ]
    kept = [p for p in premises if p in chosen or p in ranges or p in usual]
    return [*kept, *about_terms(formulas, kept)]


def changed(formulas: Sequence[Expr]) -> frozenset[Expr]:
    """The names and terms that stand on one side of a step only."""
    bodies = [as_universal(formula).body for formula in conjuncts(*formulas)]
    sides = children(bodies[0]) if len(bodies) == 1 and isinstance(bodies[0], Relation) else bodies
    found = [_terms(side) for side in sides]
    return frozenset().union(*found) - (frozenset.intersection(*found) if found[1:] else set())


def _accounting(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Premise]:
    """Each time the premise that speaks of the most terms that are left over, and of few others."""
    left, present = set(changed(formulas)), set().union(*map(_terms, formulas))
    own = {p: frozenset().union(*map(_terms, p.statement)) for p in premises}

    def worth(premise: Premise) -> float:
        equations = (f for f in premise.statement if isinstance(f, Relation) and f.op == "=")
        is_named = any(equation.left in left for equation in equations)
        return is_named / 2 + len(own[premise] & left) / (2 + len(own[premise] - present))

    for _ in range(_MOST_PICKS):
        if not own or not worth(best := max(own, key=worth)):
            return
        yield best
        terms = own.pop(best)
        left = (left - terms) | (terms - present)
        present |= terms


@lru_cache(maxsize=1 << 12)
def _terms(node: Expr) -> frozenset[Expr]:
    names = (part for part in subterms(node) if isinstance(part, Variable | Apply))
    free = free_variables(node)
    return frozenset(x for x in (*names, *unknowns(node)) if free_variables(x) <= free)
