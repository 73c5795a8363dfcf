"""Floating-point points of a region. They choose what to try, and never prove anything."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bounds.algebra.signs import NEGATIVE, NULL, POSITIVE, Constraint, Signs
from bounds.algebra.terms import Atom, Monomial, Rational, Term, total

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

_TIE = 1e-9
_ROUNDING = 1e-13
TINY = 1e-290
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
    """Some points, and the values of terms at them.

    At an `exact` point some variable is on a bound, or is 0 or 1. At a `delicate` one some variable
    is very near a bound or very large, so that a small positive value may look like zero.
    """

    def __init__(self, points: dict[Atom, Values], exact: Mask, delicate: Mask) -> None:
        self.points, self.exact, self.delicate = points, exact, delicate
        self.count = len(exact)
        self._atoms: dict[Atom, Values] = {}
        self._monomials: dict[Monomial, Values] = {}

    def of(self, term: Term) -> Values:
        """The term's values, which are NaN where it has none."""
        value, error = np.zeros(self.count), np.full(self.count, TINY)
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
        values = self.of(claim.term)
        if claim.signs & NULL or values.violate(claim.signs).any():
            return bool(values.violate(claim.signs).any())
        ties = (abs(values.value) <= values.error) & (values.error < _TIE) & ~self.delicate
        return bool(
            (ties & self.exact).sum() > 1
            and not (ties & ~self.exact).any()
            and (values.positive | values.negative).mean() > 0.5
        )

    def where(self, chosen: Mask) -> "Samples":
        """Some of the points."""
        points = {x: Values(v[chosen], e[chosen]) for x, (v, e) in self.points.items()}
        return Samples(points, self.exact[chosen], self.delicate[chosen])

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
            pi = Values(np.full(self.count, np.pi), np.zeros(self.count))
            value, error = pi if atom.kind == "pi" else self.points[atom]
            return Values(value, error + abs(value) * _ROUNDING)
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
                return Values(power, spread + abs(power) * _ROUNDING + TINY)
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
    return Values(value, abs(farthest**k - abs(value)) + TINY)


def _exp(exponent: Values) -> Values:
    value = np.exp(exponent.value)
    return Values(value, value * (np.expm1(exponent.error) + _ROUNDING) + TINY)
