"""Guesses how far one variable must move from a witness before the claim turns true."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import ctx

from bounds.logic.terms import Comparison, Number, Relation, Variable
from bounds.refute.chart import Chart, ExactPoint
from bounds.refute.problem import Condition
from bounds.refute.span import Span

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
    with ctx.workprec(192):
        for ray in (Span(x.integer, span.low, start), Span(x.integer, start, span.high)):
            false = start
            for value in sorted(_steps(ray), key=lambda value: abs(value - start)):
                if time.monotonic() > deadline:
                    return []
                if is_true(value):
                    edge, end = _edge(x, *_bisect(value, false, is_true, x.integer), is_true)
                    edges += [edge] if end in ray else []
                    break
                false = value
    return edges


def _steps(ray: Span) -> set[Fraction]:
    values = (*map(ray.at, _COORDINATES), ray.low, ray.high)
    return {x for x in values if isinstance(x, Fraction) and x in ray and abs(x) <= _LARGEST}


def _bisect(
    true: Fraction, false: Fraction, is_true: Callable[[Fraction], bool], integer: bool
) -> tuple[Fraction, Fraction]:
    for _ in range(64):
        middle = Fraction((true + false) // 2) if integer else (true + false) / 2
        if middle in (true, false):
            break
        true, false = (middle, false) if is_true(middle) else (true, middle)
    return true, false


def _edge(
    x: Variable, true: Fraction, false: Fraction, is_true: Callable[[Fraction], bool]
) -> tuple[Edge, Fraction]:
    """The change between two close values, in integers or short decimals, and its true end."""
    outward: Comparison = ">=" if true > false else "<="
    inward: Comparison = "<=" if true > false else ">="
    if not x.integer:
        magnitude = 0 if abs(true) < 1 / _LARGEST else math.floor(math.log10(abs(true)))
        step = Fraction(10) ** (magnitude + 1 - _DIGITS)
        nearest = round(true / step) * step
        if abs(true - nearest) * 10**9 < step:  # the change is at that very number
            at = Relation(outward if is_true(nearest) else inward, x, Number(nearest))
            sides = (at, at.negated()) if is_true(nearest) else (at.negated(), at)
            return Edge(*sides), true
        below = math.floor(true / step) * step
        true, false = (below + step, below) if true > false else (below, below + step)
    return Edge(Relation(outward, x, Number(true)), Relation(inward, x, Number(false))), true
