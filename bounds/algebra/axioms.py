"""True instances of the laws of ln, exp, floors and extremes, for z3, in tiers of rising cost."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from bounds.algebra.logarithms import Point, exponentials, logarithms, merged_logarithms
from bounds.algebra.region import Region
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Constraint,
)
from bounds.algebra.smt import Clause
from bounds.algebra.terms import ONE, ZERO, Atom, Term, constant

_ORIGIN = Point(ONE, ZERO)
_MAX_PAIRED = 8


class Law(NamedTuple):
    """A clause. Where its other constraints fail, the last is a `part` of a kernel's lemma.

    With no lemma, it is then evident.
    """

    clause: Clause
    lemma: str = ""
    values: Mapping[str, Term] = {}
    part: int = 0


def definitions(atoms: Sequence[Atom]) -> Iterator[Law]:
    """What floors, ceilings, extremes and signs to a power mean."""
    for atom in atoms:
        way = 1 if atom.kind in ("ceil", "max") else -1
        gaps = [(atom.term - arg) * way for arg in atom.args]
        name, values = atom.kind, dict(zip("ab", atom.args, strict=False))
        if atom.kind in ("floor", "ceil"):
            yield Law((Constraint(gaps[0], NONNEGATIVE),), name, values, way > 0)
            yield Law((Constraint(gaps[0] - 1, NEGATIVE),), name, values, way < 0)
        elif atom.kind in ("min", "max"):
            first, second = atom.args
            kind, values = ("abs", {"a": first}) if way > 0 and first == -second else (name, values)
            order = Constraint((first - second) * way, NONNEGATIVE)
            for i, gap in enumerate(gaps):
                yield Law((Constraint(gap, NONNEGATIVE),), kind, values, i)
            yield Law(
                (order.negated(), Constraint(gaps[0], NULL)), f"{kind} takes the first", values
            )
            yield Law((order, Constraint(gaps[1], NULL)), f"{kind} takes the second", values)
        elif atom.kind == "power" and atom.arg == -ONE:
            yield Law((Constraint(atom.term**2 - 1, NULL),), "a sign's square", {"n": atom.args[1]})
        elif atom.kind == "power":
            yield Law((Constraint(atom.arg, NEGATIVE), Constraint(atom.term, NONNEGATIVE)))


def points(terms: Sequence[Term], region: Region, *, merged: bool) -> list[Point]:
    """The points of the graph of ln that the terms mention, at any depth."""
    inner = (arg for term in terms for atom in term.nested_atoms for arg in atom.args)
    found: list[Point] = []
    for term in dict.fromkeys([*terms, *inner]):
        found += logarithms(term) + exponentials(term)
        if merged:
            found += merged_logarithms(term, region)
    return list(dict.fromkeys(found))


def monotonicity(graph: Sequence[Point]) -> Iterator[Law]:
    """ln is strictly increasing."""
    pairs = [(point, _ORIGIN) for point in graph] + list(combinations(graph[:_MAX_PAIRED], 2))
    for first, second in pairs:
        rise, gap = first.log - second.log, first.number - second.number
        for op, signs in ((">", POSITIVE), ("<", NEGATIVE), ("=", NULL)) if rise.variables else ():
            clause = Constraint(gap, signs).negated(), Constraint(rise, signs)
            yield Law(clause, f"exp reflects {op}", {"a": first.log, "b": second.log})


def tangents(graph: Sequence[Point], *, mutual: bool) -> Iterator[Law]:
    """ln lies below its tangent at 1 and, if `mutual`, below those at the other points."""
    for first, second in permutations([_ORIGIN, *graph[:_MAX_PAIRED]], 2):
        rise, gap = first.log - second.log, first.number - second.number
        if rise.variables and (mutual or _ORIGIN in (first, second)):
            slack, values = gap - second.number * rise, {"a": first.log, "b": second.log}
            yield Law((Constraint(slack, NONNEGATIVE),), "exp is above its tangents", values)
            clause = Constraint(gap, NULL), Constraint(slack, POSITIVE)
            yield Law(clause, "exp is strictly above its tangents", values)


def plain_laws(constraints: Sequence[Constraint]) -> list[Law]:
    """The meaning of the constraints' floors and extremes, and that integers are apart."""
    atoms = sorted({atom for constraint in constraints for atom in constraint.term.nested_atoms})
    gaps = [
        Law(
            (Constraint(atom.term - k, NONPOSITIVE), Constraint(atom.term - k - 1, NONNEGATIVE)),
            "integers are apart",
            {"n": atom.term, "m": constant(k)},
        )
        for atom in atoms
        if atom.integer
        for k in (-1, 0)
    ]
    return [*definitions(atoms), *gaps]


def clauses(constraints: Sequence[Constraint], laws: Sequence[Law]) -> list[Clause]:
    """Both, as z3 takes them."""
    return [*((constraint,) for constraint in constraints), *(law.clause for law in laws)]
