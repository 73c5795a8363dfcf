"""Interval arithmetic with exact, open or closed, possibly infinite ends.

Open ends matter: they are what shows that `1 - 2*eta` is positive when `eta < 1/2`. A function of
an interval encloses its values on the part of the interval where it has any.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from flint import arb, ctx, fmpq

Rational: TypeAlias = Any
"""An int or one of FLINT's rationals, which are ten times as fast as fractions."""

Signs: TypeAlias = int
"""A set of signs, one bit each."""

NEGATIVE, NULL, POSITIVE = 1, 2, 4
SIGNS = {"<": 1, "<=": 3, "=": 2, "!=": 5, ">=": 6, ">": 4}
"""The signs that each comparison allows the difference of its sides."""

_PRECISION = 96
_MAX_EXACT_BITS = 4096
_LARGE = fmpq(2) ** _MAX_EXACT_BITS


@dataclass(frozen=True, slots=True, eq=False)
class _Infinity:
    sign: int

    def __lt__(self, other: object) -> bool:
        return self.sign < 0 and other is not self

    def __gt__(self, other: object) -> bool:
        return self.sign > 0 and other is not self

    def __le__(self, other: object) -> bool:
        return not self > other

    def __ge__(self, other: object) -> bool:
        return not self < other

    def __neg__(self) -> "_Infinity":
        return BOTTOM if self is TOP else TOP

    def __add__(self, other: object) -> "_Infinity":
        return self

    def __mul__(self, other: Rational) -> Rational:
        return self if other > 0 else -self if other < 0 else other

    __radd__, __rmul__ = __add__, __mul__


TOP, BOTTOM = _Infinity(1), _Infinity(-1)


def finite(end: Rational) -> bool:
    """Whether the end of an interval is a number."""
    return not isinstance(end, _Infinity)


class Interval(NamedTuple):
    """The numbers between two ends, each of which is left out if it is open."""

    low: Rational
    high: Rational
    low_open: bool = False
    high_open: bool = False

    @property
    def empty(self) -> bool:
        """Whether no number lies in the interval."""
        return bool(
            self.low > self.high or (self.low == self.high and (self.low_open or self.high_open))
        )

    @property
    def bounded(self) -> bool:
        """Whether both ends are numbers."""
        return finite(self.low) and finite(self.high)

    @property
    def signs(self) -> Signs:
        """The signs of the numbers in the interval."""
        above = self.low > 0 or (self.low == 0 and self.low_open)
        below = self.high < 0 or (self.high == 0 and self.high_open)
        return (
            (NEGATIVE if self.low < 0 else 0)
            | (0 if above or below else NULL)
            | (POSITIVE if self.high > 0 else 0)
        )

    def meet(self, other: "Interval") -> "Interval":
        """The intersection."""
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, closed = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not closed)

    def plus(self, other: "Interval") -> "Interval":
        """The sums."""
        return Interval(
            self.low + other.low,
            self.high + other.high,
            self.low_open or other.low_open,
            self.high_open or other.high_open,
        )

    def negated(self) -> "Interval":
        """The opposites."""
        return Interval(-self.high, -self.low, self.high_open, self.low_open)

    def times(self, other: "Interval") -> "Interval":
        """The products."""
        corners = [
            (a * b, (a_open or b_open) and (a_open or a != 0) and (b_open or b != 0))
            for a, a_open in ((self.low, self.low_open), (self.high, self.high_open))
            for b, b_open in ((other.low, other.low_open), (other.high, other.high_open))
        ]
        low, low_open = min(corners)
        high, high_closed = max((value, not is_open) for value, is_open in corners)
        return Interval(low, high, low_open, not high_closed)

    def power(self, k: Rational) -> "Interval":
        """The values of `x^k`, for a rational k that is not zero."""
        if k == 1:
            return self
        if k < 0:
            return self.power(-k).reciprocal()
        if k.denominator != 1 or self.low >= 0:
            return _increasing(self, lambda x: _power(x, k), at_zero=fmpq(0))
        if self.high <= 0:
            mirrored = self.negated().power(k)
            return mirrored.negated() if k.numerator % 2 else mirrored
        left, right = self.meet(of_signs(NEGATIVE | NULL)), self.meet(of_signs(POSITIVE | NULL))
        return left.power(k).hull(right.power(k))

    def raised(self, exponent: "Interval") -> "Interval":
        """Little more than the sign of `x^y`."""
        result = of_signs(self.signs & NULL | POSITIVE) if self.low >= 0 else REALS
        if self == point(fmpq(-1)) or (self.low >= -1 and self.high <= 1 and exponent.low >= 0):
            return result.meet(Interval(fmpq(-1), fmpq(1)))
        return result

    def absolute(self) -> "Interval":
        """The absolute values."""
        return self.maximum(self.negated()).meet(of_signs(NULL | POSITIVE))

    def hull(self, other: "Interval") -> "Interval":
        """The least interval that holds both."""
        low, low_open = min((self.low, self.low_open), (other.low, other.low_open))
        high, closed = max((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not closed)

    def reciprocal(self) -> "Interval":
        """The values of `1/x`."""
        if self.low < 0 and self.high <= 0:
            return self.negated().reciprocal().negated()
        if self.low < 0 or self.high <= 0:
            return REALS
        low = 1 / self.high if finite(self.high) else fmpq(0)
        high = 1 / self.low if self.low else TOP
        return Interval(low, high, self.high_open, self.low_open or not self.low)

    def ln(self) -> "Interval":
        """The logarithms."""
        return _increasing(self, lambda x: ball(lambda: arb(x).log()), at_zero=BOTTOM)

    def exp(self) -> "Interval":
        """The exponentials."""
        low = _exp(self.low).low if finite(self.low) else fmpq(0)
        high = _exp(self.high).high if finite(self.high) else TOP
        return Interval(low, high, self.low_open or not low, self.high_open or high is TOP)

    def floor(self) -> "Interval":
        """The floors."""
        low = fmpq(self.low.floor()) if finite(self.low) else BOTTOM
        return Interval(low, self.integers().high, low is BOTTOM, self.high is TOP)

    def integers(self) -> "Interval":
        """The least interval that holds the same integers."""
        low, high = self.low, self.high
        if finite(low):
            low = fmpq(low.floor() + 1 if self.low_open else low.ceil())
        if finite(high):
            high = fmpq(high.ceil() - 1 if self.high_open else high.floor())
        return Interval(low, high, low is BOTTOM, high is TOP)

    def maximum(self, other: "Interval") -> "Interval":
        """The values of `max(x, y)`."""
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        both = self.hull(other)
        return Interval(low, both.high, low_open, both.high_open)

    def rounded(self, digits: int) -> "Interval":
        """A wider interval whose ends are short, if these are not."""
        low, high = _round_down(self.low, digits), -_round_down(-self.high, digits)
        return Interval(low, high, self.low_open, self.high_open)


REALS = Interval(BOTTOM, TOP, True, True)


def point(value: Rational) -> Interval:
    """The interval that holds one number."""
    return Interval(value, value)


def of_signs(signs: Signs) -> Interval:
    """The least interval that holds all numbers with these signs."""
    return Interval(
        BOTTOM if signs & NEGATIVE else fmpq(0),
        TOP if signs & POSITIVE else fmpq(0),
        bool(signs & NEGATIVE) or not signs & NULL,
        bool(signs & POSITIVE) or not signs & NULL,
    )


def ball(compute: Callable[[], Any]) -> Interval:
    """The ends of a ball that is computed at the working precision."""
    with ctx.workprec(_PRECISION):
        value = compute()
        if value > _LARGE:
            return Interval(_LARGE, TOP, True, True)
        if 0 < value < 1 / _LARGE:
            return Interval(fmpq(0), 1 / _LARGE, True, True)
        if not value.is_finite() or not abs(value) < 2 * _LARGE:
            return REALS
        return Interval(value.lower().fmpq(), value.upper().fmpq())


def _exp(x: Rational) -> Interval:
    limit = fmpq(_MAX_EXACT_BITS)
    return ball(lambda: arb(max(-limit, min(x, limit))).exp())


def _power(x: Rational, k: Rational) -> Interval:
    if x == 1:
        return point(x)
    if x.height_bits() * k.numerator <= _MAX_EXACT_BITS and k.denominator <= _PRECISION:
        degree = int(k.denominator)
        root = fmpq(x.p.root(degree), x.q.root(degree))
        if root**degree == x:
            return point(root ** int(k.numerator))
    return ball(lambda: arb(x).log() * arb(fmpq(k))).exp()


def _increasing(x: Interval, at: Callable[[Rational], Interval], at_zero: Rational) -> Interval:
    """The image under an unbounded, strictly increasing function of the positive numbers."""
    if x.high < 0 or (x.high == 0 and not finite(at_zero)):
        return REALS
    low = at(x.low).low if x.low > 0 else at_zero
    high = TOP if x.high is TOP else at(x.high).high if x.high else at_zero
    return Interval(
        low, high, (x.low_open and x.low >= 0) or low is BOTTOM, x.high_open or high is TOP
    )


def _round_down(x: Rational, digits: int) -> Rational:
    if not finite(x) or x.height_bits() <= 4 * digits:
        return x
    magnitude = (abs(x.p).bit_length() - x.q.bit_length()) * 3 // 10
    scale = fmpq(10) ** (digits - magnitude)
    return (x * scale).floor() / scale
