"""Trades a confirmed point for one that is easier to read, and is confirmed too."""

import math
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

from bounds.logic.terms import Variable
from bounds.numeric.evaluate import enclosure
from bounds.refute.chart import Chart, ExactPoint
from bounds.refute.problem import Problem
from bounds.refute.span import Exact, Span, rational, size

_PLAIN_ENOUGH = 3.7  # the size of 3/4 or of 10
_EXPONENTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 300, 500)
_DIGITS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 24, 40)
_SECONDS = 1.0
_GRACE = 0.3


def simplest(point: ExactPoint, chart: Chart, problem: Problem, deadline: float) -> ExactPoint:
    """Simplify one value after another, letting those that depend on it follow."""
    deadline = min(time.monotonic() + _SECONDS, deadline + _GRACE)
    moves: list[Callable[[ExactPoint], Iterator[ExactPoint]]] = [
        _rescaled,
        *(partial(_neighbours, variable=v, chart=chart) for v in chart.order * 2),
    ]
    for move in moves:
        for candidate in move(point):
            if time.monotonic() > deadline:
                return point
            if problem.examine(candidate, rationed=False).found:
                point = candidate
                break
    return point


def _rescaled(point: ExactPoint) -> Iterator[ExactPoint]:
    """The huge values all scaled down together, since often only their ratios matter."""
    huge = {v: x for v, x in point.items() if isinstance(x, Fraction) and abs(x) > 10**4}
    if len(huge) > 1:
        least = min(map(abs, huge.values()))
        for target in (10**k for k in (1, 2, 3, 4, 6, 9) if 10**k < least):
            yield {**point, **{v: Fraction(round(x * target / least)) for v, x in huge.items()}}


def _neighbours(point: ExactPoint, variable: Variable, chart: Chart) -> Iterator[ExactPoint]:
    x = point[variable]
    if size(x) <= _PLAIN_ENOUGH or (span := chart.span(variable, point)) is None:
        return
    simpler = {y for y in _plainer(x, span) if y in span and _effort(y) < _effort(x)}
    for y in sorted(simpler, key=lambda y: (_effort(y), y)):
        yield (moved := {**point, variable: y})
        if (followed := _follow(point, moved, variable, chart)) != moved:
            yield followed


def _effort(x: Exact) -> float:
    """The size, less something for round numbers."""
    if not isinstance(x, Fraction):
        return size(x)
    digits = f"{x.numerator}/{x.denominator}".split("/")
    return size(x) - 2 * sum(len(part) - len(part.rstrip("0") or "0") for part in digits)


def _plainer(x: Exact, span: Span) -> Iterator[Fraction]:
    yield from (y for y in islice(span.simple_values(), 10) if isinstance(y, Fraction))
    near = x if isinstance(x, Fraction) else rational(enclosure(x, {}) or Fraction(0))
    if near == 0:
        return
    magnitude = math.floor(math.log10(abs(near.numerator)) - math.log10(near.denominator))
    for digits in _DIGITS:
        step = Fraction(10) ** (magnitude + 1 - digits)
        yield from (math.floor(near / step) * step, math.ceil(near / step) * step)
    for origin in {Fraction(0), *(end for end in (span.low, span.high) if end is not None)}:
        offset = near - origin
        shortest, longest = sorted((abs(offset), Fraction(1)))
        for k in _EXPONENTS:
            step = Fraction(10) ** (k if abs(offset) > 1 else -k)
            if shortest / 10 <= step <= longest * 10:
                yield origin + (step if offset > 0 else -step)


def _follow(old: ExactPoint, new: ExactPoint, changed: Variable, chart: Chart) -> ExactPoint:
    """Move each later variable as far as its nearest bound has moved."""
    new = dict(new)
    for variable in chart.order[chart.order.index(changed) + 1 :]:
        before, after, x = chart.span(variable, old), chart.span(variable, new), old[variable]
        if before is None or after is None or before == after:
            continue
        if x in before.marks and len(before.marks) == len(after.marks):
            new[variable] = after.marks[before.marks.index(x)]
        elif isinstance(x, Fraction):
            ends = ((before.low, after.low), (before.high, after.high))
            moves = [(abs(x - a), b - a) for a, b in ends if a is not None and b is not None]
            new[variable] = x + min(moves)[1] if moves else x
    return new
