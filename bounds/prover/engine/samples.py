"""Floating-point points of a region. They choose what to try, and never prove anything."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bounds.prover.algebra.calculus import linear_in_variable
from bounds.prover.algebra.region import is_range
from bounds.prover.algebra.signs import NEGATIVE, NONZERO, NULL, POSITIVE, Constraint, Signs
from bounds.prover.algebra.terms import Atom, Monomial, Rational, Term, total

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

_COUNT = 500
_RETRY_COUNT = 8000
_ENOUGH = 25
_ROUNDING = 1e-13
_TINY = 1e-290
_FLOAT_BITS = 1000


class Values(NamedTuple):
    """A term's value at each point, and a generous estimate of its rounding error."""

    value: Floats
    error: Floats

    @property
    def positive(self) -> Mask:
        """Where the value is clearly positive."""
        return self.value > self.error

    @property
    def negative(self) -> Mask:
        """Where the value is clearly negative."""
        return self.value < -self.error

    def violate(self, signs: Signs) -> Mask:
        """Where the value clearly has none of these signs."""
        return (self.positive & (not signs & POSITIVE)) | (self.negative & (not signs & NEGATIVE))


class Samples:
    """Some points, and the values of terms at them."""

    def __init__(self, points: dict[Atom, Floats], count: int) -> None:
        self.points = points
        self.count = count
        self._atoms: dict[Atom, Values] = {}
        self._monomials: dict[Monomial, Values] = {}

    def of(self, term: Term) -> Values:
        """The term's values, which are NaN where it has none."""
        value, error = np.zeros(self.count), np.full(self.count, _TINY)
        with np.errstate(all="ignore"):
            for monomial, c in term.parts.items():
                part, factor = self._monomial(monomial), _float(c)
                value += factor * part.value
                error += abs(factor) * part.error
        return Values(value, error)

    def sign(self, term: Term) -> Signs:
        """The strict signs that the term is seen to take."""
        values = self.of(term)
        return POSITIVE * bool(values.positive.any()) | NEGATIVE * bool(values.negative.any())

    def refute(self, claim: Constraint) -> bool:
        """Whether the claim clearly fails at some point."""
        if not claim.term:
            return self.count > 0 and not claim.signs & NULL
        if claim.signs == NONZERO:
            return False
        return bool(self.of(claim.term).violate(claim.signs).any())

    def where(self, chosen: Mask) -> "Samples":
        """Some of the points."""
        return Samples({x: v[chosen] for x, v in self.points.items()}, int(chosen.sum()))

    def _monomial(self, monomial: Monomial) -> Values:
        if monomial not in self._monomials:
            factors = [_power(self._atom(a), _float(k)) for a, k in monomial if a.kind != "exp"]
            if exponent := total(a.arg * k for a, k in monomial if a.kind == "exp"):
                factors.append(_exp(self.of(exponent)))
            value, error = np.ones(self.count), np.full(self.count, _ROUNDING)
            for v, e in factors:
                value, error = value * v, (abs(value) + error) * e + abs(v) * error
            self._monomials[monomial] = Values(value, error)
        return self._monomials[monomial]

    def _atom(self, atom: Atom) -> Values:
        if atom not in self._atoms:
            self._atoms[atom] = self._function(atom, [self.of(arg) for arg in atom.args])
        return self._atoms[atom]

    def _function(self, atom: Atom, args: list[Values]) -> Values:
        if not args:
            value = np.full(self.count, np.pi) if atom.kind == "pi" else self.points[atom]
            return Values(value, abs(value) * _ROUNDING)
        value, error = args[0]
        match atom.kind:
            case "ln":
                return Values(np.log(value), error / np.maximum(value - error, 0))
            case "floor" | "ceil":
                rounding = np.floor if atom.kind == "floor" else np.ceil
                return Values(rounding(value), rounding(value + error) - rounding(value - error))
            case "min" | "max":
                extreme = np.minimum if atom.kind == "min" else np.maximum
                return Values(extreme(value, args[1].value), error + args[1].error)
            case "power":
                power = value ** args[1].value
                spread = abs((abs(value) + error) ** args[1].value - abs(power))
                return Values(power, spread + abs(power) * _ROUNDING + _TINY)
        return args[0]


def _float(number: Rational) -> float:
    if abs(number) > 1 << _FLOAT_BITS or 0 < abs(number) * (1 << _FLOAT_BITS) < 1:
        return np.nan
    return float(number)


def _power(base: Values, k: float) -> Values:
    if k == 1:
        return base
    value, size = base.value**k, abs(base.value)
    farthest = size + base.error if k > 0 else np.maximum(size - base.error, 0)
    return Values(value, abs(farthest**k - abs(value)) + _TINY)


def _exp(exponent: Values) -> Values:
    value = np.exp(exponent.value)
    return Values(value, value * (np.expm1(exponent.error) + _ROUNDING) + _TINY)


@lru_cache(maxsize=256)
def samples_of(facts: tuple[Constraint, ...], variables: frozenset[Atom]) -> Samples:
    """Points that meet the facts: on and beside their bounds, and of many sizes."""
    plan = _plan(facts, variables)
    with np.errstate(all="ignore"):
        samples = _draw(plan, _COUNT)
        return samples if samples.count >= _ENOUGH else _draw(plan, _RETRY_COUNT)


def _plan(
    facts: tuple[Constraint, ...], variables: frozenset[Atom]
) -> list[tuple[Atom, list[Constraint]]]:
    """An order for the variables, each with the facts that can be checked once it is drawn."""
    mentions = {x: [fact for fact in facts if x in fact.term.variables] for x in sorted(variables)}

    def awkwardness(x: Atom) -> tuple[int, int, int, bool]:
        about = mentions[x]
        unsolved = sum(not linear_in_variable(fact.term, x) for fact in about)
        equations = sum(fact.signs == NULL for fact in about)
        return unsolved, -equations, sum(map(is_range, about)), x.integer

    ranks = {x: awkwardness(x) for x in mentions}
    plan = []
    while ranks:
        last = min(ranks, key=ranks.__getitem__)
        del ranks[last]
        plan.append((last, mentions[last]))
        for x in {x for fact in mentions[last] for x in fact.term.variables} - {last}:
            mentions[x] = [fact for fact in mentions[x] if last not in fact.term.variables]
            ranks[x] = awkwardness(x)
    return plan[::-1]


def _draw(plan: list[tuple[Atom, list[Constraint]]], count: int) -> Samples:
    random = np.random.default_rng(0)
    samples = Samples({}, count)
    valid = np.ones(count, dtype=bool)
    for x, facts in plan:
        ends = {way: np.full(count, -way * np.inf) for way in (1, -1)}
        closed = {way: np.zeros(count, dtype=bool) for way in (1, -1)}
        unsolved = []
        for fact in facts:
            parts = linear_in_variable(fact.term, x)
            if not parts or fact.signs == NONZERO:
                unsolved.append(fact)
                continue
            slope, offset = samples.of(parts[0]), samples.of(parts[1])
            end = -offset.value / slope.value
            valid &= (abs(slope.value) > 1e3 * slope.error) & np.isfinite(end)
            valid &= (
                (abs(offset.value) > 1e3 * offset.error)
                | (offset.error <= 2 * _TINY)
                | (offset.value == 0)
            )
            for way in (1, -1):
                binds = (way * end >= way * ends[way]) & (
                    (way * slope.value > 0) | (fact.signs == NULL)
                )
                tied = (end == ends[way]) & ~closed[way]
                closed[way] = np.where(binds, bool(fact.signs & NULL) & ~tied, closed[way])
                ends[way] = np.where(binds, end, ends[way])
        value = _between(ends[1], ends[-1], closed[1], closed[-1], random)
        if x.integer:
            value = np.clip(np.round(value), np.ceil(ends[1]), np.floor(ends[-1]))
            value += (value == ends[1]) & ~closed[1]
        for way in (1, -1):
            valid &= (way * value > way * ends[way]) | ((value == ends[way]) & closed[way])
        samples.points[x] = value
        for fact in unsolved:
            values = samples.of(fact.term)
            exact = (values.value == 0) & (values.error <= 2 * _TINY) & bool(fact.signs & NULL)
            valid &= values.violate(~fact.signs) | exact
    return samples.where(valid)


def _between(
    low: Floats, high: Floats, low_closed: Mask, high_closed: Mask, random: np.random.Generator
) -> Floats:
    """A value in each interval: at an end, near an end, or anywhere."""
    kind, share, side = random.random((3, len(low)))
    step = 10 ** np.where(kind < 0.7, 2.5 * share - 1.3, 12 * share - 5)
    near = np.where(kind < 0.6, share, 10 ** (-5 * share**2))
    bounded = np.isfinite(low) & np.isfinite(high)
    step = np.where(
        bounded, np.minimum(near * (high - low), np.where(kind > 0.9, step, np.inf)), step
    )
    from_low = np.where(np.isfinite(low) == np.isfinite(high), side < 0.5, np.isfinite(low))
    start = np.where(from_low, low, high)
    step = np.where((kind < 0.25) & np.where(from_low, low_closed, high_closed), 0, step)
    start = np.where(np.isfinite(start), start, 0)
    step = np.where(bounded | (side < 0.5), step, step * np.maximum(abs(start), 1))
    return np.where(from_low, start + step, start - step)
