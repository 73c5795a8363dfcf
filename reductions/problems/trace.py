"""Carries an instance down to Minimum Disagreement, solves that, and carries the solution back."""

from dataclasses import dataclass, replace
from typing import Any

from reductions.errors import DataError
from reductions.problems import MinimumDisagreement
from reductions.problems.gadgets import route
from reductions.problems.gadgets.gadget import Gadget
from reductions.problems.problem import AnyProblem
from reductions.problems.selection import Selection
from reductions.results import Optimum
from reductions.solving import Progress, decide, minimize


@dataclass(frozen=True)
class Step:
    """One reduction, applied."""

    gadget: Gadget
    source: AnyProblem
    target: AnyProblem


@dataclass(frozen=True)
class Trace:
    """The way down, what the solver found there, and the way back.

    `solutions` has a checked solution of each of `instances`, or is empty. When the best solution
    was sought, `bounds` enclose its size, and the instances are at the k of the one found.
    `answer` is None if the solver was stopped before it had settled the question.
    The steps end in `sample`, unless they were `rerouted`.
    """

    name: str
    steps: tuple[Step, ...]
    sample: MinimumDisagreement
    search: Optimum
    answer: bool | None
    solutions: tuple[Any, ...]
    bounds: tuple[int, int] | None

    @property
    def instances(self) -> list[AnyProblem]:
        """The original instance, and each that it became."""
        return [self.steps[0].source, *(step.target for step in self.steps)]

    @property
    def ends_in_sample(self) -> bool:
        """Whether the steps are those that the solver's instance came by."""
        return self.steps[-1].target is self.sample


def carry(
    instance: AnyProblem,
    k: int | None = None,
    *,
    name: str = "",
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Trace:
    """Decide the instance at this k. If it takes a k and none is given, find its best solution."""
    if isinstance(instance, Selection):
        if k is None:
            return _optimise(instance, name, time_limit, progress)
        instance = instance.at(k)
    elif k is not None:
        raise DataError(f"-k does not apply: {instance.title} has no k")
    steps, final = _descend(instance)
    search = decide(final.sample(), final.c, time_limit=time_limit, progress=progress)
    solutions = _ascend(steps, _product(final, search)) if search.answer else ()
    return Trace(name, steps, final, search, search.answer, solutions, None)


def rerouted(trace: Trace, target: type[AnyProblem]) -> Trace:
    """The same instance and answer, with the steps to another problem, and the solution in each."""
    origin = trace.instances[0]
    if target is MinimumDisagreement:
        return trace
    if target is type(origin):
        raise DataError(f"--to {target.name}: the file is already read as {origin.title}")
    steps, solutions = _steps(origin, target), list(trace.solutions[:1])
    for step in steps if solutions else ():
        solutions.append(step.gadget.lift(step.source, solutions[-1]))
        if flaw := step.target.flaw(solutions[-1]):
            raise AssertionError(f"a wrong solution of {step.target.title} went forward: {flaw}")
    return replace(trace, steps=steps, solutions=_ascend(steps, solutions[-1]) if solutions else ())


def best_product(trace: Trace, time_limit: float) -> tuple[set[Any], bool]:
    """The best product that can be found in this time, and whether none is better."""
    search = trace.search
    if not search.optimal and trace.answer is not None:
        further = minimize(trace.sample.sample(), time_limit=time_limit)
        search = further if further.disagreements <= search.disagreements else search
    return _product(trace.sample, search), search.optimal


def _optimise(
    instance: Selection, name: str, time_limit: float | None, progress: Progress | None
) -> Trace:
    """On these routes k sets only c, and each step of F is one step of the solution's size."""
    most = len(instance.choices())
    steps, final = _descend(instance.at(most if instance.minimises else 0))
    search = minimize(final.sample(), time_limit=time_limit, progress=progress)
    # A search that was stopped early may hold no solution yet. All variables make one, if any do.
    product = _product(final, search) if search.disagreements < final.c else set(final.variables)
    if final.flaw(product):
        return Trace(name, steps, final, search, False, (), None)
    gap = final.disagreements(product) - search.lower_bound
    size = len(_ascend(steps, product)[0])
    del steps, final  # so that two copies of a large sample are never held at once
    steps, final = _descend(instance.at(size))
    bounds = (size - gap, size) if instance.minimises else (size, size + gap)
    return Trace(name, steps, final, search, None if gap else True, _ascend(steps, product), bounds)


def _descend(instance: AnyProblem) -> tuple[tuple[Step, ...], MinimumDisagreement]:
    steps = _steps(instance, MinimumDisagreement)
    assert isinstance(steps[-1].target, MinimumDisagreement)
    return steps, steps[-1].target


def _steps(instance: AnyProblem, target: type[AnyProblem]) -> tuple[Step, ...]:
    steps = []
    for gadget in route(type(instance), target):
        steps.append(Step(gadget, instance, gadget.reduce(instance)))
        instance = steps[-1].target
    return tuple(steps)


def _product(final: MinimumDisagreement, search: Optimum) -> set[Any]:
    variables = final.choices()
    return {variables[column] for column in search.variables}


def _ascend(steps: tuple[Step, ...], last: Any) -> tuple[Any, ...]:
    solutions: list[Any] = [last]
    for step in reversed(steps):
        solutions.insert(0, step.gadget.recover(step.source, solutions[0]))
        if flaw := step.source.flaw(solutions[0]):
            raise AssertionError(f"a wrong solution of {step.source.title} came back: {flaw}")
    return tuple(solutions)
