"""The order in which points are tried: plain ones, then sampled ones, then ones worked out."""

import heapq
import math
import random
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle, islice

from flint import ctx

from bounds.logic.terms import Relation, Variable, free_variables, substitute
from bounds.refute.chart import Chart, ExactPoint, natural_order, tree, variables_of
from bounds.refute.descent import descend
from bounds.refute.problem import Condition, Problem
from bounds.refute.simplest import simplest
from bounds.refute.span import Exact
from bounds.refute.special import critical_equations, hinted_point, kinks

FIRST_LOOK = 120
"""The tries that find most witnesses, in a few hundredths of a second."""

_PRECISION = 192
_ROUNDS = 40
_SCALES = {1.5: 45, 6: 20, 30: 9, 600: 4, 1e-2: 3, 1e-6: 3, math.inf: 16}
_MOST_ORDERS = 6
_MISSES_PER_TRY = 4
_MISS = 0.25  # the rank that a value adds when it fails a relation

Tries = Iterator[ExactPoint | None]
"""Candidates, with None for each try that came to nothing, so that time can be kept."""


class Hunt:
    """A search that can be taken up again where it stopped. It is the same on every run."""

    def __init__(self, problem: Problem, variables: Iterable[Variable] = ()) -> None:
        self._problem = problem
        self._variables = list(dict.fromkeys((*variables_of(*problem.relations), *variables)))
        self._random = random.Random(0)
        self._deadline = 0.0
        self._tries = self._plan()
        self._chart: Chart

    def run(self, deadline: float, tries: int | None = None) -> ExactPoint | None:
        """A confirmed point, as simple as could be found, or None if there is none so far."""
        self._deadline = deadline
        with ctx.workprec(_PRECISION):
            for point in islice(self._tries, tries):
                if point is not None and self._problem.examine(point).found:
                    return simplest(point, self._chart, self._problem, deadline)
                if time.monotonic() > deadline:
                    break
        return None

    def _plan(self) -> Tries:
        facts, relations = self._problem.facts, self._problem.relations
        self._chart = chart = Chart(facts, natural_order(facts, self._variables))
        plain = _plain_points(chart)
        yield from islice(plain, 40 + len(self._variables))
        if not self._variables:
            return
        aimed = []
        for aim in self._charts(relations):
            aimed.append(aim)
            yield from islice(_plain_points(aim), 8)
        yield from self._samples([chart], 60)
        yield from self._samples(aimed, 60)
        yield hinted_point(relations, chart, self._deadline)
        yield from self._long_sums(chart, 7.0)
        yield from islice(plain, 100)
        yield from self._samples([chart, *aimed], 150)
        yield from self._on(kinks(relations))
        yield from self._long_sums(chart, 9.2)
        for round_ in range(_ROUNDS):
            for relative in (True, False, True):
                start = [self._random.gauss(0, 1 + round_ % 4) for _ in chart.order]
                yield from descend(self._problem, chart, start, relative, self._deadline)
            yield from islice(plain, 100)
            yield from self._samples([chart, chart, *aimed], 200)
            if round_ == 0:
                yield from self._long_sums(chart, 10.7)
            if round_ == 1:
                yield from self._on(critical_equations(self._problem, chart.order))

    def _charts(self, relations: Sequence[Relation]) -> Iterator[Chart]:
        """Charts in which each variable in turn comes last, and so is solved for."""
        order = natural_order(relations, self._variables)
        for last in order[::-1][:_MOST_ORDERS]:
            yield Chart(relations, [*(v for v in order if v != last), last])

    def _on(self, equations: Iterable[Relation]) -> Tries:
        """Plain points on each of some curves."""
        for equation in equations:
            for chart in self._charts((*self._problem.facts, equation)):
                yield from islice(_plain_points(chart), 12)

    def _long_sums(self, chart: Chart, *lengths: float) -> Tries:
        """Points at which sums have about e^length terms, and are added up in full."""
        problem = self._problem
        for length in lengths if problem.lengths else ():
            point = chart.place([length if v in problem.lengths else 0.0 for v in chart.order])
            yield point if point and problem.examine(point, rationed=False).found else None

    def _samples(self, charts: Sequence[Chart], number: int) -> Tries:
        for chart in islice(cycle(charts), number):
            yield chart.place(self._coordinates(len(chart.order)))

    def _coordinates(self, number: int) -> list[float]:
        """Mostly moderate, but some tiny, huge, on a bound, or close to the one before."""
        coordinates: list[float] = []
        for scale in self._random.choices(list(_SCALES), list(_SCALES.values()), k=number):
            near = coordinates[-1] if coordinates and scale < 1 else 0.0
            coordinates.append(near + scale * self._random.gauss(0, 1))
        return coordinates


def extended(
    point: ExactPoint, relations: Sequence[Relation], deadline: float, tries: int
) -> ExactPoint | None:
    """The point with values for more variables, so that it meets these relations too."""
    values = {variable: tree(point[variable]) for variable in free_variables(*relations) & {*point}}
    rest = [relation.map(lambda side: substitute(side, values)) for relation in relations]
    more = Hunt(Problem(rest)).run(deadline, tries)
    return None if more is None else {**point, **more}


def _plain_points(chart: Chart) -> Tries:
    """Points in the order of the sum of their values' ranks, without any that fails on the way."""
    if not chart.order:
        yield {}
        return
    conditions = {v: [Condition(r) for r in due] for v, due in chart.due.items()}
    waiting: list[tuple[float, int, ExactPoint, Iterator[Exact]]] = []
    newest_first = count(0, -1)

    def branch(rank: float, point: ExactPoint) -> bool:
        if span := chart.span(chart.order[len(point)], point):
            heapq.heappush(waiting, (rank, next(newest_first), point, span.simple_values()))
        return span is not None

    branch(0, {})
    misses = cycle(range(_MISSES_PER_TRY))
    while waiting:
        rank, _, earlier, values = heapq.heappop(waiting)
        if (x := next(values, None)) is None:
            continue
        variable = chart.order[len(earlier)]
        point = {**earlier, variable: x}
        failed = any(condition.fails(point) for condition in conditions[variable])
        cost = _MISS if failed else 1
        heapq.heappush(waiting, (rank + cost, next(newest_first), earlier, values))
        if not failed and len(point) == len(chart.order):
            yield point
        elif (failed or not branch(rank, point)) and next(misses) == _MISSES_PER_TRY - 1:
            yield None
