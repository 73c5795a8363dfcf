"""Searches for a problem on which a learner breaks its guarantee, and shrinks it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any, Literal, TypeAlias

import numpy as np
from hypothesis import HealthCheck, Phase, find, settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy

from verify.errors import RequestError
from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.oracles import Oracle
from verify.experiments.problem import Problem
from verify.experiments.statistics import BinomialTest
from verify.experiments.task import Failure, Learner, Noise, Task
from verify.experiments.trials import Experiment
from verify.strategies import problems as usual_problems

# Takes a problem, a number of trials and a seed, and gives the number that failed.
Failures: TypeAlias = Callable[[Problem, int, int], int]

_FAILURES = {"distance": Failure.DISTANCE, "excess": Failure.EXCESS, "exact": Failure.MISLABEL}


@dataclass(frozen=True)
class GuaranteeCheck:
    """What came of testing "the `failure` has probability at most delta" on many problems.

    A learner that keeps the guarantee is refuted with probability at most `false_alarm`.
    `counterexample` is the simplest problem found on which it fails, in `failures` of `trials`.
    """

    verdict: Literal["tested", "refuted"]
    failure: str
    problems: int
    trials: int
    false_alarm: float
    counterexample: Problem | None = None
    failures: int | None = None


def check_guarantee(
    learner: Callable[[Oracle, Task[FiniteClass]], Any],
    problems: SearchStrategy[Problem] | None = None,
    *,
    failure: Literal["distance", "excess", "exact"] = "distance",
    max_problems: int = 40,
    trials: int = 200,
    false_alarm: float = 1e-4,
    seed: int = 0,
) -> GuaranteeCheck:
    """Test that `learner(oracle, task)` fails with probability at most delta on drawn problems.

    It returns the number of a rule, or several as numbers or flags, of which the worst counts.
    It fails if that rule is at "distance" >= eps from the target, has an "excess" error above
    eps, or is not "exact". The default problems are `verify.strategies.problems()`.
    """
    if not callable(learner):
        raise RequestError(f"learner is {learner!r}; expected a function of an oracle and a task")
    if not isinstance(problems, SearchStrategy | None):
        raise RequestError(f"problems is {problems!r}; expected a Hypothesis strategy")
    if failure not in _FAILURES:
        raise RequestError(f"failure is {failure!r}; expected one of {', '.join(_FAILURES)}")
    for name, number, least in (
        ("max_problems", max_problems, 1),
        ("trials", trials, 1),
        ("seed", seed, 0),
    ):
        if not isinstance(number, int) or number < least:
            raise RequestError(f"{name} is {number!r}; expected a whole number from {least} up")
    if not 0 < false_alarm < 1:
        raise RequestError(f"false_alarm is {false_alarm!r}; expected a number between 0 and 1")
    event = _FAILURES[failure]
    yours = Learner("yours", partial(_flagged, learner), event, seconds=lambda _: 0)
    return search(
        failures_of(yours),
        usual_problems() if problems is None else problems,
        str(event),
        max_problems=max_problems,
        trials=trials,
        false_alarm=false_alarm,
        seed=seed,
    )


def failures_of(learner: Learner) -> Failures:
    """Count failures by running the learner."""

    def failures(problem: Problem, trials: int, seed: int) -> int:
        experiment = Experiment(learner, problem.task(), Noise(problem.noise), 0, problem.target)
        return experiment.run_batch(seed, 0, trials).failures

    return failures


def search(
    failures: Failures,
    problems: SearchStrategy[Problem],
    failure: str,
    *,
    max_problems: int,
    trials: int,
    false_alarm: float,
    seed: int = 0,
) -> GuaranteeCheck:
    """Give each problem a binomial test, at a level that splits `false_alarm` among them.

    Shrinking tries further problems, but only once one has been rejected.
    """

    @cache
    def test(problem: Problem) -> BinomialTest:
        if not isinstance(problem, Problem):
            raise RequestError(f"problems gave {problem!r}; expected a verify.strategies.Problem")
        count = failures(problem, trials, seed)
        return BinomialTest(count, trials, problem.task().delta, false_alarm / max_problems)

    options = settings(
        max_examples=max_problems,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
    )
    try:
        worst = find(problems, lambda p: test(p).rejects, settings=options, random=Random(seed))
    except NoSuchExample:
        worst = None
    return GuaranteeCheck(
        "tested" if worst is None else "refuted",
        failure,
        test.cache_info().currsize,
        trials,
        false_alarm,
        worst,
        None if worst is None else test(worst).failures,
    )


def _flagged(
    learner: Callable[[Oracle, Task[FiniteClass]], Any], oracle: Oracle, task: Task[FiniteClass]
) -> Flags:
    """Run a user's learner, and turn what it returns into a flag for each rule."""
    returned, count = learner(oracle, task), len(task.rules)
    loose = isinstance(returned, Iterable) and not isinstance(returned, np.ndarray)
    chosen = np.asarray(list(returned) if loose else returned)
    if chosen.dtype == bool and chosen.shape == (count,):
        return chosen
    if chosen.size and (chosen.dtype.kind not in "iu" or chosen.min() < 0 or chosen.max() >= count):
        raise RequestError(
            f"the learner returned {returned!r}; expected a rule's number from 0 to {count - 1}, "
            "several such numbers, or a Boolean flag for each rule"
        )
    return np.bincount(chosen.ravel().astype(np.int64), minlength=count) > 0
