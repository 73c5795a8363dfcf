"""True instances of the laws of ln, exp, floors and extremes, for z3, in tiers of rising cost."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from bounds.algebra.logarithms import Point, exponentials, logarithms, merged_logarithms
from bounds.algebra.region import Region
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
)
from bounds.algebra.smt import Clause
from bounds.algebra.terms import ONE, ZERO, Atom, Term

_ORIGIN = Point(ONE, ZERO)
_MAX_PAIRED = 8


def definitions(atoms: Sequence[Atom]) -> Iterator[Clause]:
    """What floors, ceilings, extremes and signs to a power mean."""
    for atom in atoms:
        way = 1 if atom.kind in ("ceil", "max") else -1
        gaps = [(atom.term - arg) * way for arg in atom.args]
        if atom.kind in ("floor", "ceil"):
            yield (Constraint(gaps[0], NONNEGATIVE),)
            yield (Constraint(gaps[0] - 1, NEGATIVE),)
        elif atom.kind in ("min", "max"):
            yield from ((Constraint(gap, NONNEGATIVE),) for gap in gaps)
            yield tuple(Constraint(gap, NULL) for gap in gaps)
        elif atom.kind == "power" and atom.arg == -ONE:
            yield (Constraint(atom.term**2 - 1, NULL),)
        elif atom.kind == "power":
            yield Constraint(atom.arg, NEGATIVE), Constraint(atom.term, NONNEGATIVE)


def points(terms: Sequence[Term], region: Region, *, merged: bool) -> list[Point]:
    """The points of the graph of ln that the terms mention, at any depth."""
    inner = (arg for term in terms for atom in term.nested_atoms for arg in atom.args)
    found: list[Point] = []
    for term in dict.fromkeys([*terms, *inner]):
        found += logarithms(term) + exponentials(term)
        if merged:
            found += merged_logarithms(term, region)
    return list(dict.fromkeys(found))


def monotonicity(graph: Sequence[Point]) -> Iterator[Clause]:
    """ln is strictly increasing."""
    pairs = [(point, _ORIGIN) for point in graph] + list(combinations(graph[:_MAX_PAIRED], 2))
    for first, second in pairs:
        rise, gap = first.log - second.log, first.number - second.number
        if rise.variables:
            yield Constraint(gap, NONPOSITIVE), Constraint(rise, POSITIVE)
            yield Constraint(gap, NONNEGATIVE), Constraint(rise, NEGATIVE)
            yield Constraint(gap, NONZERO), Constraint(rise, NULL)


def tangents(graph: Sequence[Point], *, mutual: bool) -> Iterator[Clause]:
    """ln lies below its tangent at 1 and, if `mutual`, below those at the other points."""
    for first, second in permutations([_ORIGIN, *graph[:_MAX_PAIRED]], 2):
        rise, gap = first.log - second.log, first.number - second.number
        if rise.variables and (mutual or _ORIGIN in (first, second)):
            yield (Constraint(gap - second.number * rise, NONNEGATIVE),)
            yield Constraint(gap - second.number * rise, POSITIVE), Constraint(gap, NULL)


def plain_clauses(constraints: Sequence[Constraint]) -> list[Clause]:
    """The constraints, with the meaning of their floors and extremes."""
    atoms = sorted({atom for constraint in constraints for atom in constraint.term.nested_atoms})
    gaps = [
        (Constraint(atom.term - k, NONPOSITIVE), Constraint(atom.term - k - 1, NONNEGATIVE))
        for atom in atoms
        if atom.integer
        for k in (-1, 0)
    ]
    return [*((constraint,) for constraint in constraints), *definitions(atoms), *gaps]
