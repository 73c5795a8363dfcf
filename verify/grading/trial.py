"""Tries a submission on one instance: both sides are decided, and solutions are mapped back."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import networkx as nx

from reductions.problems.problem import AnyProblem
from reductions.problems.solving import Meter, TooHardError
from verify.grading.evidence import instance_data, longest_number, plain_data, weight
from verify.grading.results import Failure, Fault, FaultError
from verify.grading.submission import Submission

CONFLICTS = 3000
MOST_CHOICES = 1500
MOST_PARTS = 20_000
MOST_BITS = 20_000

# Effort is counted in parts of instances handled, not in seconds, so that a run repeats exactly.
# Only a submission that is slower than the solver is charged by the clock.
_EFFORT_OF_A_CALL = 20
_EFFORT_OF_A_SECOND = 1_500_000
_GRACE_SECONDS = 0.7

_MISFITS = (TypeError, ValueError, LookupError, AttributeError, nx.NetworkXException)


class Refutation(Exception):
    """An instance on which the submission fails."""

    def __init__(self, instance: AnyProblem, failure: Failure) -> None:
        super().__init__(failure.detail)
        self.instance, self.failure = instance, failure


@dataclass
class Tally:
    """What has been tried so far."""

    instances: int = 0
    yes_instances: int = 0
    solutions: int = 0
    undecided: int = 0
    largest: int = 0


class Trials:
    """`announce` gets each instance and its pickle before the student's code can die on it."""

    def __init__(
        self, submission: Submission, announce: Callable[[Tally, AnyProblem, bytes], None]
    ) -> None:
        self.submission, self._announce = submission, announce
        self.tally = Tally()
        self.recovering = submission.recovers
        self._meter = Meter(CONFLICTS)

    def allow(self, effort: int) -> Callable[[], bool]:
        """A test of whether this much effort, from now on, has been spent."""
        work = self._meter.work + effort
        seconds = self.submission.seconds + effort / _EFFORT_OF_A_SECOND + _GRACE_SECONDS
        return lambda: self._meter.work > work or self.submission.seconds > seconds

    def answer(self, instance: AnyProblem) -> bool | None:
        """Whether this is a yes-instance, or None if that is too hard to tell."""
        try:
            return next(self._solutions(instance), None) is not None
        except TooHardError:
            return None

    def image(self, instance: AnyProblem) -> AnyProblem:
        """What the submission maps a copy of the instance to."""
        return self._image(instance, pickle.dumps(instance))

    def run(self, instance: AnyProblem, answer: bool, most_solutions: int) -> None:
        """Raise a `Refutation` if the submission fails on this instance, whose answer is known."""
        frozen = pickle.dumps(instance)
        target = self._image(instance, frozen)
        try:
            solutions = self._solutions(target)
            first = next(solutions, None)
        except TooHardError:
            self.tally.undecided += 1
            return
        except _MISFITS as error:  # a teacher's problem need not check its fields
            detail = f"reduce built an instance that cannot be judged: {error!r:.200}"
            raise _refutation(instance, "wrong-type", detail) from None
        self.tally.instances += 1
        self.tally.yes_instances += answer
        self.tally.largest = max(self.tally.largest, order(instance))
        if answer and first is None:
            detail = "a yes-instance was mapped to a no-instance"
            raise _refutation(instance, "yes-to-no", detail, target, instance.solve())
        if not answer and first is not None:
            detail = "a no-instance was mapped to a yes-instance"
            raise _refutation(instance, "no-to-yes", detail, target, first)
        if answer and self.recovering:
            with suppress(TooHardError):
                for solution in islice(chain([first], solutions), most_solutions):
                    self._recover(instance, frozen, target, solution)

    def _solutions(self, instance: AnyProblem) -> Iterator[Any]:
        parts = weight(instance)
        self._charge(parts)
        if parts > MOST_PARTS or longest_number(instance) > MOST_BITS:
            raise TooHardError
        if 3 * parts > MOST_CHOICES and len(instance.choices()) > MOST_CHOICES:
            raise TooHardError
        return instance.solutions(self._meter)

    def _charge(self, effort: int) -> None:
        self._meter.work += _EFFORT_OF_A_CALL + effort

    def _image(self, instance: AnyProblem, frozen: bytes) -> AnyProblem:
        self._announce(self.tally, instance, frozen)
        self._charge(len(frozen) // 10)
        try:
            return self.submission.reduce(pickle.loads(frozen))
        except FaultError as error:
            self.tally.instances += 1
            raise _refutation(instance, error.fault, str(error)) from None

    def _recover(self, instance: AnyProblem, frozen: bytes, target: AnyProblem, found: Any) -> None:
        self.tally.solutions += 1
        self._charge(len(frozen) // 20)
        try:
            recovered = self.submission.recover(pickle.loads(frozen), copy(found))
        except FaultError as error:
            raise _refutation(instance, error.fault, str(error), target, found) from None
        try:
            flaw = instance.stray(recovered) or instance.flaw(recovered)
        except _MISFITS as error:
            flaw = f"checking it raised {error!r:.200}"
        if flaw:
            detail = f"what recover returned is no solution: {flaw}"
            failure = _refutation(instance, "bad-recovery", detail, target, found).failure
            raise Refutation(instance, replace(failure, recovered=plain_data(recovered)))


def order(instance: AnyProblem) -> int:
    """The number of vertices, variables or elements."""
    return next(iter(instance.sizes().values()))


def _refutation(
    instance: AnyProblem,
    fault: Fault,
    detail: str,
    target: AnyProblem | None = None,
    solution: Any = None,
) -> Refutation:
    mapped_to = None if target is None else instance_data(target)
    shown = None if solution is None else plain_data(solution)
    return Refutation(instance, Failure(fault, detail, instance_data(instance), mapped_to, shown))
