"""Interval arithmetic in which each end carries its certificate."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from bounds.export.certificates import ZERO, Certificate, anything, conclude, constant, given
from bounds.export.proofs import Proof
from bounds.logic.terms import Binary, Comparison, Expr, Negation, Relation, number
from bounds.numeric.intervals import NULL, SIGNS

SIDES = (1, -1)
"""The lower side and the upper one. An upper bound on x is kept as a lower bound on -x."""

_LONGEST = 24
_OPS: dict[int, Comparison] = {signs: op for op, signs in SIGNS.items()}  # type: ignore[misc]


class Absurd(Exception):
    """The facts cannot hold, as a certificate with no sign shows."""

    def __init__(self, certificate: Certificate) -> None:
        self.certificate = certificate


class End(NamedTuple):
    """A lower bound on some term, with a certificate of the term less the bound."""

    value: Fraction
    gap: Certificate

    @property
    def is_open(self) -> bool:
        """Whether the term cannot reach it."""
        return not self.gap.signs & NULL


class Span(NamedTuple):
    """What is known of a term: a lower bound on it and on its opposite, and its own signs."""

    term: Expr
    low: End | None
    high: End | None
    sign: Certificate

    def end(self, side: int) -> End | None:
        """The lower bound on side*term."""
        return self.low if side > 0 else self.high

    def ends(self) -> Iterator[tuple[int, Fraction, bool]]:
        """Each side that is bounded, the term's value there, and whether that is left out."""
        for side in SIDES:
            if end := self.end(side):
                yield side, side * end.value, end.is_open

    @property
    def point(self) -> End | None:
        """Its one value, with a certificate that the gap is 0."""
        if self.low and self.high and self.low.value == -self.high.value:
            return End(self.low.value, self.low.gap & self.high.gap * -1)
        return None

    def negated(self) -> "Span":
        """Of the opposite term."""
        return Span(Negation(self.term), self.high, self.low, self.sign * -1)

    def gap(self, op: str, value: Fraction | int) -> Certificate | None:
        """A certificate of the term less the value, if one shows that they compare so."""
        found = self.sign if value == 0 else anything(Binary("-", self.term, number(value)))
        for side in SIDES:
            if not found.shows(op) and (end := self.end(side)):
                found &= (end.gap + constant(end.value - side * value)) * side
        return found if found.shows(op) else None

    def compared(self, op: Comparison, value: Fraction | int = 0) -> Proof | None:
        """A proof that the term compares so with the value, if the span shows it."""
        gap = self.gap(op, value)
        return conclude(Relation(op, self.term, number(value)), gap) if gap else None

    def bounds(self) -> list["Bound"]:
        """All that it knows, to be said of an equal term."""
        ends = ((side, self.end(side)) for side in SIDES)
        return [(Fraction(0), self.sign), *((s * e.value, e.gap * s) for s, e in ends if e)]


Bound = tuple[Fraction, Certificate]
"""A number, and a certificate of some term less that number."""


def towards(side: int, is_open: bool) -> Comparison:
    """How a term compares with its bound on that side."""
    return _OPS[SIGNS[">" if side > 0 else "<"] | (0 if is_open else NULL)]


def spanned(term: Expr, bounds: Iterable[Bound]) -> Span:
    """The most that the bounds show together. Raises Absurd if they cannot all hold."""
    bounds = sorted(bounds, key=lambda bound: bound[1].size)
    sign = anything(term)
    for value, gap in bounds:
        sign &= gap + constant(value)
    if not sign.signs:
        raise Absurd(sign)
    bounds.append((Fraction(0), sign := _short(sign, term)))
    low, high = (_nearest(term, side, bounds) for side in SIDES)
    if low and high and low.value + high.value >= 0:
        width = (low.gap + high.gap) & constant(-low.value - high.value)
        if not width.signs:
            raise Absurd(width)
    return Span(term, low, high, sign)


def _best(ends: Iterable[End]) -> End | None:
    return max(ends, key=lambda end: (end.value, end.is_open, -end.gap.size), default=None)


def _nearest(term: Expr, side: int, bounds: list[Bound]) -> End | None:
    op = towards(side, is_open=False)
    if not (end := _best(End(side * v, gap * side) for v, gap in bounds if gap.shows(op))):
        return None
    gap = Binary("-", term if side > 0 else Negation(term), number(end.value))
    return End(end.value, _short(end.gap, gap))


def _short(certificate: Certificate, term: Expr) -> Certificate:
    """A long certificate becomes a fact, since a product uses it more than once."""
    if certificate.size <= _LONGEST or certificate.signs not in _OPS:
        return certificate
    claim = Relation(_OPS[certificate.signs], term, number(0))
    return given(conclude(claim, certificate))


def plus(x: Span, y: Span) -> Iterator[Bound]:
    """Bounds on the sum."""
    yield Fraction(0), x.sign + y.sign
    for side in SIDES:
        if (a := x.end(side)) and (b := y.end(side)):
            yield side * (a.value + b.value), (a.gap + b.gap) * side


def times(x: Span, y: Span) -> Iterator[Bound]:
    """Bounds on the product."""
    yield Fraction(0), x.sign * y.sign
    for side in SIDES:
        if end := _best(_under_product(x, y if side > 0 else y.negated())):
            yield side * end.value, end.gap * side


def _scaled(x: Span, c: Fraction) -> End | None:
    """The lower bound on c*x."""
    if c == 0:
        return End(c, ZERO)
    end = x.low if c > 0 else x.high
    return end and End(abs(c) * end.value, end.gap * abs(c))


def _under_product(x: Span, y: Span) -> Iterator[End]:
    for p, q in ((x, y), (y, x)):
        if point := p.point:  # p*q = (p - a)*q + a*q
            if rest := _scaled(q, point.value):
                yield End(rest.value, point.gap * anything(q.term) + rest.gap)
            return
    for p, q in ((x, y), (y, x), (x.negated(), y.negated()), (y.negated(), x.negated())):
        # p*q = p*(q - c) + c*p
        if p.sign.shows(">=") and q.low and (rest := _scaled(p, q.low.value)):
            yield End(rest.value, p.sign * q.low.gap + rest.gap)
    if x.low and x.high:  # between a and b, x*y is an average of a*y and b*y
        a, b = x.low.value, -x.high.value
        if a < 0 < b and (at_a := _scaled(y, a)) and (at_b := _scaled(y, b)):
            least = min(at_a.value, at_b.value)
            over_a, over_b = (end.gap + constant(end.value - least) for end in (at_a, at_b))
            yield End(least, (x.high.gap * over_a + x.low.gap * over_b) * (1 / (b - a)))
