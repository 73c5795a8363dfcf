"""Minimises a point's shortfall, to find the thin sliver on which a step fails."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from bounds.refute.chart import Chart, ExactPoint
from bounds.refute.problem import Problem, Reading

_STEPS_PER_VARIABLE = 90
_MOST_VARIABLES = 12


class _Stop(Exception):
    """Ends the minimisation from inside."""


def descend(
    problem: Problem, chart: Chart, start: Sequence[float], relative: bool, deadline: float
) -> Iterator[ExactPoint | None]:
    """The lowest point of a simplex search, then its roundings, which may hit an exact tie."""
    if len(start) > _MOST_VARIABLES:
        return
    from scipy.optimize import minimize

    lowest: tuple[float, ExactPoint | None] = (Reading().relative, None)

    def shortfall(coordinates: Sequence[float]) -> float:
        nonlocal lowest
        point = chart.place([float(t) for t in coordinates])
        reading = Reading() if point is None else problem.examine(point)
        amount = reading.relative if relative else reading.absolute
        if amount < lowest[0] or reading.found:
            lowest = (amount, point)
        if reading.found or time.monotonic() > deadline:
            raise _Stop
        return amount

    simplex = [[t + (i == j) for j, t in enumerate(start)] for i in range(-1, len(start))]
    steps = _STEPS_PER_VARIABLE * len(start)
    options = {"initial_simplex": simplex, "maxfev": steps, "xatol": 1e-10, "fatol": 1e-6}
    with suppress(_Stop):
        minimize(shortfall, start, method="Nelder-Mead", options=options)  # type: ignore[call-overload]
    yield (point := lowest[1])
    for limit in (10, 1000, 100_000) if point else ():
        yield {
            variable: x.limit_denominator(limit) if isinstance(x, Fraction) else x
            for variable, x in (point or {}).items()
        }
