"""Guesses how far one variable must move from a witness before the claim turns true."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import ctx

from bounds.language.tree import Number, Relation, Variable
from bounds.prover.search.chart import Chart, ExactPoint
from bounds.prover.search.problem import Condition
from bounds.prover.search.span import Span

_COORDINATES = (-math.inf, -20, -12, -8, *(t / 2 for t in range(-12, 13)), 8, 12, 20, math.inf)
_DIGITS = 4
_LARGEST = 10**15


@dataclass(frozen=True, slots=True)
class Edge:
    """Bounds on the variable to either side of a change: where the claim seems true, and false."""

    true: Relation
    false: Relation


def thresholds(
    claim: Relation, facts: Sequence[Relation], point: ExactPoint, x: Variable, deadline: float
) -> list[Edge]:
    """The nearest change below the witness and the nearest above, with the other values fixed."""
    start = point[x]
    chart = Chart(facts, [*(v for v in point if v != x), x])
    span = chart.span(x, point)
    if span is None or span.discrete or not isinstance(start, Fraction) or abs(start) > _LARGEST:
        return []
    allowed, condition = [Condition(fact) for fact in chart.due[x]], Condition(claim)

    def is_true(value: Fraction) -> bool:
        there = {**point, x: value}
        return not any(c.fails(there) for c in (*allowed, condition))

    edges = []
    for side in (-1, 1):
        ray = Span(x.integer, *((span.low, start) if side < 0 else (start, span.high)))
        ends = (y for y in (span.low, span.high) if y is not None)
        steps = {y for y in (*map(ray.at, _COORDINATES), *ends) if isinstance(y, Fraction)}
        false = start
        with ctx.workprec(192):
            for value in sorted((y for y in steps if y in ray), reverse=side < 0):
                if time.monotonic() > deadline:
                    return []
                if is_true(value):
                    true, false = _bisect(value, false, is_true, x.integer)
                    if side * (false - start) < 0:
                        false = start
                    edges.append(_edge(x, true, false))
                    break
                false = value
    return edges


def _edge(x: Variable, true: Fraction, false: Fraction) -> Edge:
    if true < false:
        return Edge(Relation("<=", x, Number(true)), Relation(">=", x, Number(false)))
    return Edge(Relation(">=", x, Number(true)), Relation("<=", x, Number(false)))


def _bisect(
    true: Fraction, false: Fraction, is_true: Callable[[Fraction], bool], integer: bool
) -> tuple[Fraction, Fraction]:
    """Neighbouring integers, or decimals of a few digits, between which the truth changes."""
    for _ in range(64):
        middle = Fraction((true + false) // 2) if integer else (true + false) / 2
        if middle in (true, false):
            return true, false
        true, false = (middle, false) if is_true(middle) else (true, middle)
    if abs(true) < 1 / _LARGEST:
        step = Fraction(1, 10**_DIGITS)
    else:
        step = Fraction(10) ** (math.floor(math.log10(abs(true))) + 1 - _DIGITS)
    nearest = round(true / step) * step
    outward = step if true > false else -step
    return (nearest, nearest - outward) if is_true(nearest) else (nearest + outward, nearest)
