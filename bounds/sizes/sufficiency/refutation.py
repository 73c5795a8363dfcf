"""The search for a setting at which a formula's sample size fails.

Each parameter has a ladder of values, from plain to extreme, within the bounds that the assumptions
leave it. The search tries the low rungs together, then climbs one ladder at a time towards the
least slack. Two rules come first, and then many. Given the time, every run is the same.
"""

import math
import random
import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from flint import ctx

from bounds.logic.terms import Binary, Call, Expr, Relation, Statement, number
from bounds.numeric.evaluate import NoValue
from bounds.prover.attempts import Effort
from bounds.refute.chart import Chart, ExactPoint, natural_order
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem
from bounds.refute.simplest import simplest
from bounds.sizes.catalogue.bound import ceiling
from bounds.sizes.catalogue.entries import CHERNOFF
from bounds.sizes.catalogue.parameters import DELTA, EPS, ETA, RULES
from bounds.sizes.sufficiency.problems import Trial
from bounds.sizes.sufficiency.results import Counterexample

# Coordinates of `Chart.place`: 0 is the middle of a range, and each 2.3 is ten times nearer an end.
_PAIR_LADDERS = {
    EPS: (0, -2.2, 2.2, -4.6, 6, -9, -20, 20, -60, -200, -700),
    DELTA: (-2.2, 0, -4.6, -9, 2.2, -25, -70, 6, -230, -700, -2400, 15),
    ETA: (-math.inf, 0, 2.2, 4.6, -3, 9, -10, 20, 60, 350),
    RULES: (-math.inf, 4.6, 20),
}
_CROWD_LADDERS = {
    EPS: (0, -4.6, 2.2, -20, 6, -60),
    DELTA: (0, 6, -4.6, -25, 2.2, 15, -230),
    ETA: (-math.inf, 2.2, 9, 0, 20, -3, 60),
    RULES: (2, 9, 230, 2400, 4.6, 20, 70, 700),
}
_LOW_RUNGS = 5  # the most that the rungs of the first points add up to
_SWEEPS = 4
_RESTARTS = 6
_HUNT_TRIES = 1000
_MOST_EXAMPLES = 10**700
_PRECISION = 192

Coordinates = Sequence[float]


def quick_search(size: Expr, facts: Statement, deadline: float) -> Counterexample | None:
    """A small problem in the range on which ceil(size) examples fail, if one is easy to find."""
    with ctx.workprec(_PRECISION):
        return (
            _Search(size, facts, deadline).near()
            or _Search(size, facts, deadline, many=True).near()
        )


def long_search(size: Expr, facts: Statement, deadline: float) -> Counterexample | None:
    """A failing problem in a narrow region, or one that fails by little."""
    with ctx.workprec(_PRECISION):
        return (
            _Search(size, facts, deadline).far()
            or _Search(size, facts, deadline, many=True, thorough=True).near()
            or _Search(size, facts, deadline, many=True).far()
        )


class _Search:
    """The search among problems with one rival, or with as many as N allows."""

    def __init__(
        self,
        size: Expr,
        facts: Statement,
        deadline: float,
        *,
        many: bool = False,
        thorough: bool = False,
    ) -> None:
        self._size, self._facts, self._deadline = size, facts, deadline
        self._many, self._thorough = many, thorough
        self._slack_of = cache(Trial.slack)  # narrow assumptions put many rungs on one point
        ladders = _CROWD_LADDERS if many else _PAIR_LADDERS
        self._chart = Chart(facts, natural_order(facts, list(ladders)))
        self._examples = Call("max", (size, number(0)))
        self._allowed = Problem(facts)
        self._ladders = [ladders[variable] for variable in self._chart.order]

    def near(self) -> Counterexample | None:
        """The failing problem of fewest examples on the low rungs, or one climbed to from them."""
        scored = [(self._slack(start), start) for start in self._low_rungs()]
        failing = [self._chart.place(start) for slack, start in scored if slack == -math.inf]
        if failing:
            return self._shrunk(min(filter(None, failing), key=self._bulk))
        return self._shrunk(self._climb(min(scored)[1]))

    def far(self) -> Counterexample | None:
        """A failing problem from random starts, or where the size is far below a proved one."""
        chance = random.Random(0)
        for _ in range(_RESTARTS):
            start = [chance.choice(ladder) + chance.uniform(-1, 1) for ladder in self._ladders]
            if point := self._climb(start):
                return self._shrunk(point)
        far_below = Relation("<", Binary("*", number(2), self._size), CHERNOFF.tree)
        hunt = Hunt(Problem(self._facts, (far_below,), self._fails))
        effort = Effort(self._deadline).share(0.5)
        with effort.guarded():
            point = hunt.run(effort.deadline, _HUNT_TRIES)
        return self._shrunk(point)

    def _shrunk(self, point: ExactPoint | None) -> Counterexample | None:
        """The plainest failing problem near the point, with not many more examples."""
        if point is None:
            return None
        empty, m = self._bulk(point)

        def fails_alike(other: ExactPoint) -> bool:
            return self._fails(other) and self._bulk(other) <= (empty, 3 * m + 10)

        problem = Problem(self._facts, accept=fails_alike)
        trial = self._trial(simplest(point, self._chart, problem, math.inf))
        assert trial is not None
        return trial.counterexample()

    def _low_rungs(self) -> Iterator[Coordinates]:
        for rungs in product(*(range(len(ladder)) for ladder in self._ladders)):
            if sum(rungs) <= _LOW_RUNGS:
                yield [ladder[rung] for ladder, rung in zip(self._ladders, rungs, strict=True)]

    def _climb(self, start: Coordinates) -> ExactPoint | None:
        best, least = start, self._slack(start)
        for _ in range(_SWEEPS):
            before = best
            for axis, ladder in enumerate(self._ladders):
                for rung in ladder:
                    moved = [*best[:axis], rung, *best[axis + 1 :]]
                    if (slack := self._slack(moved)) < least - 1e-6:
                        best, least = moved, slack
                    if least == -math.inf:
                        return self._chart.place(best)
            if best == before:
                break
        return None

    def _slack(self, coordinates: Coordinates) -> float:
        if time.monotonic() > self._deadline:
            return math.inf
        point = self._chart.place(coordinates)
        if point is None or not self._allowed.examine(point).found:
            return math.inf
        trial = self._trial(point)
        return self._slack_of(trial) if trial else math.inf

    def _fails(self, point: ExactPoint) -> bool:
        trial = self._trial(point)
        return trial is not None and self._slack_of(trial) == -math.inf

    def _bulk(self, point: ExactPoint) -> tuple[bool, int]:
        """Fewer examples make a better witness, but any number is better than none."""
        trial = self._trial(point)
        assert trial is not None
        return trial.m == 0, trial.m

    def _trial(self, point: ExactPoint) -> Trial | None:
        exact = {variable: x for variable, x in point.items() if isinstance(x, Fraction)}
        try:
            m = ceiling(self._examples, exact) if len(exact) == len(point) else None
        except NoValue:
            return None
        if m is None or m > _MOST_EXAMPLES:
            return None
        rules = int(exact[RULES])
        rivals = rules - 1 if self._many else 1
        return Trial(exact[EPS], exact[DELTA], exact[ETA], rules, m, rivals, self._thorough)
