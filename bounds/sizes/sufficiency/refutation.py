"""The search for a setting at which a formula's sample size fails.

Each parameter has a ladder of values, from plain to extreme, within the bounds that the assumptions
leave it. The search tries the low rungs together, then climbs one ladder at a time towards the
least slack. Two rules come first, and then many. Given the time, every run is the same.
"""

import math
import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from flint import ctx

from bounds.logic.terms import Binary, Call, Relation, Variable, number
from bounds.numeric.evaluate import NoValue
from bounds.prover.attempts import Effort
from bounds.refute.chart import Chart, ExactPoint, natural_order
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem
from bounds.refute.simplest import simplest
from bounds.sizes.catalogue.bound import ceiling
from bounds.sizes.catalogue.entries import CHERNOFF, VC_SUM
from bounds.sizes.catalogue.parameters import DELTA, DIMENSION, EPS, ETA, RULES
from bounds.sizes.sufficiency.problems import Setting, Trial, crowd, crowd_closely, pair, subsets
from bounds.sizes.sufficiency.question import Question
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
_SUBSET_LADDERS = {
    EPS: (-2.2, -4.6, -20, -200, -2400),
    DELTA: (0, -2.2),
    ETA: (-math.inf,),
    RULES: (-math.inf,),
}
# For d, and for a name such as n in N = 3^n, a short way up already makes a large class.
_COUNT_LADDER = (-math.inf, 1, 2.2, 4.6, 6.5, 7.8, 0, 1.6, 3, 20, 230)
_LOW_RUNGS = 5  # the most that the rungs of the first points add up to
_MOST_STARTS = 500
_SWEEPS = 4
_RESTARTS = 6
_HUNT_TRIES = 1000
_PRECISION = 192

Coordinates = Sequence[float]
Family = Callable[[Setting], Trial | None]

_LADDERS: dict[Family, Mapping[Variable, Coordinates]] = {
    pair: _PAIR_LADDERS,
    crowd: _CROWD_LADDERS,
    crowd_closely: _CROWD_LADDERS,
    subsets: _SUBSET_LADDERS,
}


def quick_search(question: Question, deadline: float) -> Counterexample | None:
    """A small problem in the range on which ceil(size) examples fail, if one is easy to find."""
    families = (pair, crowd, subsets) if DIMENSION in question.measures else (pair, crowd)
    with ctx.workprec(_PRECISION):
        found = (_Search(question, family, deadline).near() for family in families)
        return next(filter(None, found), None)


def long_search(question: Question, deadline: float) -> Counterexample | None:
    """A failing problem in a narrow region, or one that fails by little."""
    with ctx.workprec(_PRECISION):
        return (
            _Search(question, pair, deadline).far()
            or _Search(question, crowd_closely, deadline).near()
            or _Search(question, crowd, deadline).far()
        )


class _Search:
    """The search among the problems of one family."""

    def __init__(self, question: Question, family: Family, deadline: float) -> None:
        self._question, self._facts, self._deadline = question, question.facts, deadline
        self._family = cache(family)  # narrow assumptions put many rungs on one point
        self._chart = Chart(self._facts, natural_order(self._facts, question.variables))
        self._examples = Call("max", (question.size, number(0)))
        self._allowed = Problem(self._facts)
        self._ladders = [_LADDERS[family].get(v, _COUNT_LADDER) for v in self._chart.order]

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
        proved = CHERNOFF if RULES in self._question.measures else VC_SUM
        doubled = Binary("*", number(2), self._question.size)
        far_below = Relation("<", doubled, self._question.in_own_terms(proved.tree))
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
        point = simplest(point, self._chart, problem, math.inf)
        trial = self._trial(point)
        assert trial is not None
        taken = {EPS, DELTA, ETA, *self._question.measures}
        names = {v.name: x for v, x in point.items() if v not in taken and isinstance(x, Fraction)}
        return replace(trial.counterexample(), names=names)

    def _low_rungs(self) -> Iterator[Coordinates]:
        starts: list[tuple[int, ...]] = [()]
        for ladder in self._ladders:
            starts = [
                (*rungs, rung)
                for rungs in starts[:_MOST_STARTS]
                for rung in range(min(len(ladder), _LOW_RUNGS - sum(rungs) + 1))
            ]
        for rungs in starts:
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
        return trial.slack() if trial else math.inf

    def _fails(self, point: ExactPoint) -> bool:
        trial = self._trial(point)
        return trial is not None and trial.slack() == -math.inf

    def _bulk(self, point: ExactPoint) -> tuple[bool, int]:
        """Fewer examples make a better witness, but any number is better than none."""
        trial = self._trial(point)
        assert trial is not None
        return trial.setting.m == 0, trial.setting.m

    def _trial(self, point: ExactPoint) -> Trial | None:
        exact = {variable: x for variable, x in point.items() if isinstance(x, Fraction)}
        if len(exact) < len(point):
            return None
        try:
            measures = {
                measure: ceiling(Call("floor", (value,)), exact)
                for measure, value in self._question.measures.items()
            }
            m = None if None in measures.values() else ceiling(self._examples, exact)
        except NoValue:
            return None
        if m is None:
            return None
        rules, dimension = measures.get(RULES), measures.get(DIMENSION)
        return self._family(Setting(exact[EPS], exact[DELTA], exact[ETA], rules, dimension, m))
