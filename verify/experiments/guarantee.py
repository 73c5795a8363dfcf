"""Searches for a problem on which a learner breaks its guarantee, and shrinks it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy, just

from bounds.sizes.catalogue.parameters import Quantity
from verify.errors import RequestError
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.oracles import Oracle
from verify.experiments.own_learner import own_learner
from verify.experiments.problem import Problem
from verify.experiments.statistics import BinomialTest
from verify.experiments.task import Learner, Noise, Task
from verify.experiments.trials import Experiment
from verify.strategies import on_class
from verify.strategies import problems as usual_problems

# Takes a problem, a number of trials and a seed, and gives the number that failed.
Failures: TypeAlias = Callable[[Problem, int, int], int]
Rates: TypeAlias = Quantity | Iterable[Quantity] | None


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
    problems: SearchStrategy[Problem] | Problem | str | PathLike[str] | None = None,
    *,
    failure: Literal["distance", "excess", "exact"] = "distance",
    max_problems: int = 40,
    trials: int = 200,
    false_alarm: float = 1e-4,
    seed: int = 0,
    returns: Literal["rules", "labels"] | None = None,
    eps: Rates = None,
    delta: Rates = None,
    eta: Rates = None,
    noise: str | None = None,
) -> GuaranteeCheck:
    """Test that `learner(oracle, task)` fails with probability at most delta on drawn problems.

    It returns the number of a rule, several as numbers or flags, of which the worst counts, or a
    label for each point. It fails if that is at "distance" >= eps from the target, has an "excess"
    error above eps, or is not "exact".

    `problems` is a strategy, one `Problem`, or a class's name or file. The default is
    `verify.strategies.problems()`. With that or a class, the last four options choose the rates.
    """
    if not callable(learner):
        raise RequestError(f"learner is {learner!r}; expected a function of an oracle and a task")
    yours = own_learner("yours", learner, failure, returns)
    drawn = _strategy(problems, eps=eps, delta=delta, eta=eta, noise=noise)
    for name, number, least in (
        ("max_problems", max_problems, 1),
        ("trials", trials, 1),
        ("seed", seed, 0),
    ):
        if not isinstance(number, int) or number < least:
            raise RequestError(f"{name} is {number!r}; expected a whole number from {least} up")
    if not 0 < false_alarm < 1:
        raise RequestError(f"false_alarm is {false_alarm!r}; expected a number between 0 and 1")
    return search(
        failures_of(yours),
        drawn,
        str(yours.failure),
        max_problems=max_problems,
        trials=trials,
        false_alarm=false_alarm,
        seed=seed,
    )


def _strategy(problems: object, **options: Any) -> SearchStrategy[Problem]:
    given = {name: value for name, value in options.items() if value is not None}
    if problems is None:
        return usual_problems(**given)
    if isinstance(problems, str | PathLike):
        return on_class(fspath(problems), **given)
    if not isinstance(problems, SearchStrategy | Problem):
        raise RequestError(
            f"problems is {problems!r}; expected a Hypothesis strategy, a Problem or a class's name"
        )
    if given:
        raise RequestError(f"{min(given)} is set twice; expected it only in the problems")
    return just(problems) if isinstance(problems, Problem) else problems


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
    shrink: bool = True,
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
        phases=(Phase.generate, Phase.shrink) if shrink else (Phase.generate,),
        suppress_health_check=list(HealthCheck),
    )
    try:
        with _scratch_storage():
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


@contextmanager
def _scratch_storage() -> Iterator[None]:
    """Hypothesis keeps caches in `.hypothesis` even with no database. Move them out of the way."""
    # This is a path in older versions, and holds one in newer ones.
    usual = storage_directory(intent_to_write=False)
    with TemporaryDirectory() as scratch:
        set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            set_hypothesis_home_dir(str(getattr(usual, "path", usual)))
