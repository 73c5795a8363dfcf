"""Chooses the instances that a submission is tried on, and shrinks the first that it fails.

The stages are: the small instances in order of size; a look at how the output grows; and well-known
and random instances of up to about 100 vertices. Each stage has an allowance of effort, which only
a reduction with large outputs uses up early.
"""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import chain, islice
from random import Random

from reductions.problems.problem import AnyProblem
from verify.grading import growth
from verify.grading.results import Failure
from verify.grading.trial import Refutation, Trials, order

MANY_SOLUTIONS, SOME_SOLUTIONS, FEW_SOLUTIONS = 200, 6, 2
MIDDLING = range(4, 15)
LARGER = (*range(6, 41), 52, 66, 103)
THOROUGH = (*range(6, 17), 18, 21, 26, 33, 52, 66, 103)

_TINY = 4  # the size up to which `recover` gets many solutions
_SMALL_EFFORT = 1_600_000
_EFFORT_AT_A_SIZE = 12_000
_LARGER_EFFORT = 700_000
_SHRINKING_EFFORT = 1_200_000


class Campaign:
    """One submission's tests."""

    def __init__(self, trials: Trials, seconds: float, seed: int) -> None:
        self._trials, self._seconds = trials, seconds
        self._source = trials.submission.source
        self._rng = Random(seed)
        self.warnings: list[str] = []

    def run(self) -> Failure | None:
        """The failure to report, if there is one."""
        try:
            self._small()
        except Refutation as found:
            return replace(found.failure, smallest=True)
        if not self._source.has_random():
            return None
        try:
            grown = growth.measure(self._trials, self._seconds / 8, self._rng)
            self.warnings += [grown.warning] if grown.warning else []
            self._larger(grown.ceiling)
        except Refutation as found:
            return self._shrink(found).failure
        return None

    def _small(self) -> None:
        """A fault in `recover` waits a size, as it is often the echo of one in `reduce`."""
        held: Refutation | None = None
        spent, half_spent = map(self._trials.allow, (_SMALL_EFFORT, _SMALL_EFFORT // 2))
        shapes = merge(
            ((shape, True) for shape in self._source.shapes()),
            ((shape, False) for shape in self._source.further_shapes()),
            key=lambda entry: order(entry[0]),
        )
        for shape, every in shapes:
            if held and order(shape) > order(held.instance) + 1:
                break
            if spent():
                cut = f"not every small instance of size {order(shape)} was tried"
                self.warnings += [f"the reduction is costly to test, so {cut}"] if every else []
                break
            tiny = order(shape) <= _TINY and not half_spent()
            solutions = MANY_SOLUTIONS if tiny else SOME_SOLUTIONS if every else FEW_SOLUTIONS
            for instance, answer in self._cases(shape, every=every, extremes=False):
                try:
                    self._trials.run(instance, answer, solutions)
                except Refutation as found:
                    if found.failure.fault != "bad-recovery":
                        raise
                    held, self._trials.recovering = found, False
        if held:
            raise held

    def _larger(self, ceiling: int) -> None:
        all_spent, overspent = map(self._trials.allow, (_LARGER_EFFORT, 3 * _LARGER_EFFORT))
        for size in (size for size in LARGER if size <= ceiling):
            if overspent():
                break
            if size in THOROUGH and not all_spent():
                self._explore(size)
            else:
                self._try(next(self._source.landmarks(size), self._source.random(size, self._rng)))

    def _explore(self, size: int) -> None:
        spent = self._trials.allow(_EFFORT_AT_A_SIZE * (3 if size in MIDDLING else 1))
        for shape in self._source.landmarks(size):
            self._try(shape)
            if spent():
                break
        spent = self._trials.allow(_EFFORT_AT_A_SIZE)
        self._try(self._source.random(size, self._rng), every=size in MIDDLING)
        while not spent():
            self._try(self._source.random(size, self._rng))

    def _try(self, shape: AnyProblem, *, every: bool = False) -> None:
        middling = order(shape) in MIDDLING
        for instance, answer in self._cases(shape, every=every, extremes=True):
            self._trials.run(instance, answer, SOME_SOLUTIONS if middling else FEW_SOLUTIONS)

    def _cases(
        self, shape: AnyProblem, *, every: bool, extremes: bool
    ) -> list[tuple[AnyProblem, bool]]:
        """The shape at the bounds where no turns to yes, and at others if asked, with answers."""
        variants = shape.variants()
        count = shape.no_variants()
        no, yes = (-1, len(variants)) if count is None else (count - 1, count)
        while yes - no > 1:
            middle = (no + yes) // 2
            answer = self._trials.answer(variants[middle])
            if answer is None:
                break
            no, yes = (no, middle) if answer else (middle, yes)
        known = [i for i in range(len(variants)) if not no < i < yes]
        wanted = set(known) if every else {no, yes}
        if extremes:
            places = range(len(variants))
            ends = [*places[:3], *places[-3:]]
            wanted |= {*self._rng.sample(ends, 2), self._rng.choice(places)}
        cases = [(variants[i], i >= yes) for i in known if i in wanted]
        return sorted(cases, key=lambda case: _bound(case[0]))

    def _shrink(self, found: Refutation) -> Refutation:
        """Delete one part at a time while the failure stays. A time-out is too slow to repeat."""
        spent = self._trials.allow(_SHRINKING_EFFORT)
        solutions = MANY_SOLUTIONS if found.failure.recovered is not None else SOME_SOLUTIONS
        start = 0
        while found.failure.fault != "timeout":
            for position, instance in _neighbours(found.instance, start):
                if spent():
                    return found
                try:
                    if (answer := self._trials.answer(instance)) is not None:
                        self._trials.run(instance, answer, solutions)
                except Refutation as smaller:
                    found, start = smaller, position
                    break
            else:
                break
        return found


def _bound(instance: AnyProblem) -> int:
    return sum(instance.bound().values())


def _neighbours(instance: AnyProblem, start: int) -> Iterator[tuple[int, AnyProblem]]:
    """Each smaller instance at a bound within 1, beginning where the last success was."""
    later = islice(enumerate(instance.smaller()), start, None)
    for position, shape in chain(later, islice(enumerate(instance.smaller()), start)):
        for variant in shape.variants():
            if abs(_bound(variant) - _bound(instance)) <= 1:
                yield position, variant
