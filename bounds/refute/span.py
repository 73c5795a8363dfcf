"""The values worth trying for one variable, once those before it are fixed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, count
from typing import TypeAlias

from flint import arb

from bounds.logic.terms import Expr
from bounds.logic.values import Value

Exact: TypeAlias = Fraction | Expr
"""A rational, or a closed form such as `2*ln(2)`."""

MOST_BITS = 12_000  # Python refuses to print an integer that is much longer
FARTHEST = 2500.0  # as a coordinate: about 10^1085

_PLAINEST = [Fraction(text) for text in ("1", "0", "1/2", "2", "-1", "1/4")]
_PLAIN = [
    Fraction(text)
    for text in ("3", "3/4", "1/10", "10", "-2", "-1/2", "3/2", "4", "1/3", "9/10", "1/100", "100")
]
_FRACTIONS = [
    side * Fraction(top, total - top)
    for total in range(4, 24)
    for top in range(1, total)
    for side in (1, -1)
    if math.gcd(top, total) == 1
]


def size(x: Exact) -> float:
    """How hard a value is to read. Every closed form is harder than a rational of a few digits."""
    if not isinstance(x, Fraction):
        return 64
    return math.log2(abs(x.numerator) + 1) + math.log2(x.denominator) + (x < 0) / 2


def rational(x: Value) -> Fraction:
    """A rational at or near the value, cut off at magnitudes that could not be printed."""
    if isinstance(x, Fraction):
        if size(x) <= MOST_BITS:
            return x
        x = arb(x.numerator) / x.denominator
    mantissa, exponent = (int(part) for part in x.mid().man_exp())
    magnitude = mantissa.bit_length() + exponent
    if magnitude > MOST_BITS:
        return Fraction((1 if mantissa > 0 else -1) << MOST_BITS)
    return Fraction(0) if magnitude < -MOST_BITS else mantissa * Fraction(2) ** exponent


def _exp(t: float) -> Fraction:
    twos, rest = divmod(max(-FARTHEST, min(t, FARTHEST)) / math.log(2), 1)
    return Fraction(2**rest) * Fraction(2) ** int(twos)


@dataclass(frozen=True, slots=True)
class Span:
    """An interval, open-ended where an end is None, and the exact bounds that lie in it, in order.

    An equation leaves only its roots, and so makes the span `discrete`.
    """

    integer: bool
    low: Fraction | None = None
    high: Fraction | None = None
    marks: tuple[Exact, ...] = ()
    discrete: bool = False

    def __contains__(self, x: Fraction) -> bool:
        if self.integer and x.denominator != 1:
            return False
        return (self.low is None or self.low <= x) and (self.high is None or x <= self.high)

    def simple_values(self) -> Iterator[Exact]:
        """Values from the plainest on, with the bounds and their neighbours early among them."""
        seen: set[Exact] = set()
        for x in self.marks if self.discrete else self._proposals():
            if x not in seen and (not isinstance(x, Fraction) or x in self):
                seen.add(x)
                yield x

    def at(self, t: float) -> Exact:
        """The value at a coordinate, which nears each end on a logarithmic scale.

        An infinite coordinate stands for the bound itself.
        """
        end = self.low if t < 0 else self.high
        if self.marks and (self.discrete or (math.isinf(t) and end is not None)):
            return self.marks[0 if t < 0 else -1]
        x = self._between(math.copysign(30, t) if math.isinf(t) else t)
        return Fraction(round(x)) if self.integer else x

    def _between(self, t: float) -> Fraction:
        low, high = self.low, self.high
        if low is not None and high is not None:
            part = (high - low) * _exp(-abs(t) - math.log1p(math.exp(-abs(t))))
            return low + part if t < 0 else high - part
        if low is not None:
            return low + self._unit(low) * _exp(t)
        if high is not None:
            return high - self._unit(high) * _exp(-t)
        return Fraction(math.sinh(t)) if abs(t) < 30 else _exp(abs(t)) / (2 if t > 0 else -2)

    def _unit(self, end: Fraction) -> Fraction:
        return Fraction(1) if self.integer or end == 0 else abs(end)

    def _proposals(self) -> Iterator[Exact]:
        yield from _PLAINEST
        yield from (mark for mark in self.marks if size(mark) < 20)
        if self.integer:
            yield from self._integers()
            return
        beside = [self._plainest_between(*ts) for ts in ((-2, 2), (-5, -2), (2, 5))]
        yield from chain(beside[:1], self.marks, _PLAIN, beside, _FRACTIONS)

    def _integers(self) -> Iterator[Exact]:
        yield from (mark for mark in self.marks if not isinstance(mark, Fraction))
        start = Fraction(0) if self.low is None else max(self.low, Fraction(0))
        start = start if self.high is None else min(start, self.high)
        for distance in count():
            if start + distance not in self and start - distance not in self:
                return
            yield from (start + distance, start - distance)
            if distance == 1:
                yield from (end for end in (self.high, self.low) if end is not None)

    def _plainest_between(self, s: float, t: float) -> Fraction:
        return plainest_between(self._between(s), self._between(t))


def plainest_between(low: Fraction, high: Fraction) -> Fraction:
    """The decimal with the fewest digits from `low` to `high`."""
    if low >= high:
        return low
    width = high - low
    step = Fraction(10) ** math.ceil(math.log10(width.numerator) - math.log10(width.denominator))
    while (x := math.ceil(low / step) * step) > high:
        step /= 10
    return x
