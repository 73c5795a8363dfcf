"""Solving a constraint for a variable."""

from itertools import permutations
from typing import NamedTuple

from flint import fmpq

from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    STRICT,
    Constraint,
    Signs,
    direction,
    flipped,
    times,
    within,
)
from bounds.algebra.terms import ZERO, Atom, Monomial, Term, monomial_term, total


class Bound(NamedTuple):
    """The statement that a variable, less `value`, has one of `signs`."""

    value: Term
    signs: Signs

    def on(self, term: Term) -> Constraint:
        """The same bound on a term."""
        return Constraint(term - self.value, self.signs).upright()


class Isolation(NamedTuple):
    """The bound that a fact puts on its one kernel, by division if it has a `slope`."""

    fact: Constraint
    kernel: Monomial
    bound: Bound
    slope: Term | None


def solve(fact: Constraint, x: Atom, region: Region) -> Bound | None:
    """A bound on x that has a value and holds wherever in the region the fact does."""
    steps = isolations(fact, x, region)
    return steps[-1].bound if steps else None


def isolations(fact: Constraint, x: Atom, region: Region) -> list[Isolation] | None:
    """The way to that bound. Each fact is the bound before it, with one function undone."""
    slope = None
    groups = collect(fact.term, lambda atom, _: x in atom.variables)
    offset = groups.pop((), ZERO)
    if len(groups) == 1:
        ((kernel, slope),) = groups.items()
        way = region.sign(slope)
        if way not in STRICT:
            return None
        bound = Bound(region.divide(-offset, slope), times(fact.signs, way))
    elif found := _quadratic(groups, offset, fact.signs, region):
        kernel, bound = found
    else:
        return None
    step = Isolation(fact, kernel, bound, slope)
    if kernel == ((x, 1),):
        return [step]
    inner = _invert(kernel, bound, region)
    rest = isolations(inner, x, region) if inner else None
    return rest and [step, *rest]


def _quadratic(
    groups: dict[Monomial, Term], c: Term, signs: Signs, region: Region
) -> tuple[Monomial, Bound] | None:
    """For `a*K^2 + b*K + c`, the kernel K and how it compares with the greater root."""
    for square, kernel in permutations(groups) if len(groups) == 2 else ():
        way = region.sign(groups[square])
        if square != tuple((atom, 2 * k) for atom, k in kernel) or way not in STRICT:
            continue
        a, b, c = (part * direction(way) for part in (groups[square], groups[kernel], c))
        signs = times(signs, way)
        # Where the lesser root is below K, the quadratic has the sign of K less the greater root.
        above_lesser = within(region.sign(monomial_term(kernel)), NONNEGATIVE) and (
            region.sign(c) == NEGATIVE
            or (within(region.sign(c), NONPOSITIVE) and region.sign(b) == POSITIVE)
        )
        if above_lesser or signs in (NEGATIVE, NONPOSITIVE):
            root = region.root(b * b - a * c * 4, fmpq(1, 2))
            return kernel, Bound(region.divide(root - b, a * 2), signs)
    return None


def _invert(kernel: Monomial, bound: Bound, region: Region) -> Constraint | None:
    """Undo the outermost function of a kernel that meets the bound."""
    value, signs = bound
    if signs == NONZERO:
        return None
    value_signs = region.sign(value)
    if not signs & POSITIVE:
        own = region.sign(monomial_term(kernel))
        value_signs &= own | POSITIVE if within(own, NONNEGATIVE) else value_signs
    if all(atom.kind == "exp" for atom, _ in kernel):
        exponent = total(atom.arg * k for atom, k in kernel)
        return Constraint(exponent - region.ln(value), signs) if value_signs == POSITIVE else None
    if len(kernel) != 1:
        return None
    ((atom, k),) = kernel
    if k == 1:
        return Constraint(atom.arg - region.exp(value), signs) if atom.kind == "ln" else None
    base = atom.arg if atom.kind == "group" else atom.term
    rooted = k.denominator != 1 or within(region.sign(base), NONNEGATIVE)
    if rooted and within(value_signs, NONNEGATIVE if k > 0 else POSITIVE):
        return Constraint(
            base - region.root(value, 1 / fmpq(k)), signs if k > 0 else flipped(signs)
        )
    return None
