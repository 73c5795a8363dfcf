"""An experiment, and the batches in which its trials run."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bounds.sizes.catalogue.parameters import setting
from verify.errors import RequestError
from verify.experiments.arrays import Stack
from verify.experiments.classes.boolean import Cnf, Monomials
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.geometric import Line
from verify.experiments.classes.sphere import Sphere
from verify.experiments.sealing import sealed
from verify.experiments.statistics import Tally
from verify.experiments.task import Learner, Noise, Task, WrongClass
from verify.experiments.worlds.finite import CnfWorld, FiniteWorld
from verify.experiments.worlds.monomials import MonomialWorld
from verify.experiments.worlds.sphere import SphereWorld
from verify.experiments.worlds.thresholds import ThresholdWorld, halvings

BATCH_SECONDS = 0.2
MAX_TRIAL_SECONDS = 10
STACK_CELLS = 2**16
SMALLEST_RATE = 1e-15

_FAMILIES = {Cnf: "cnf:n:k", Monomials: "monomials:n", Sphere: "sphere:d"}


@dataclass(frozen=True)
class Experiment:
    """A learner, its task and the noise. Without a `target`, each trial draws its own."""

    learner: Learner
    task: Task[Any]
    noise: Noise
    trial_seconds: float
    target: int | None = None

    def batches(self, trials: int) -> Iterator[tuple[int, int]]:
        """The number and size of each batch. They depend on the experiment alone."""
        size = math.ceil(BATCH_SECONDS / self.trial_seconds)
        for number, start in enumerate(range(0, trials, size)):
            yield number, min(size, trials - start)

    def run_batch(self, seed: int, number: int, size: int) -> Tally:
        """Run one batch, with coins that depend only on the seed and its number."""
        coins = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(number,)))
        tally = Tally()
        for stack in self._stacks(size):
            world = self._world(coins, stack)
            output = self.learner.learn(sealed(world.oracle), self.task)
            failed = world.failed(output, self.learner.failure)
            tally.add(failed, world.oracle.points, world.oracle.labels)
        return tally

    def _stacks(self, trials: int) -> list[Stack]:
        match self.task.rules if self.learner.passive else None:
            case Line() as line:
                width = halvings(line, self.task.eta)
            case Cnf(clauses=table) | (FiniteClass() as table):
                width = len(table) + table.points
            case _:
                return [()] * trials
        height = math.ceil(STACK_CELLS / width)
        return [(min(height, trials - start),) for start in range(0, trials, height)]

    def _world(
        self, coins: np.random.Generator, stack: Stack
    ) -> FiniteWorld | ThresholdWorld | CnfWorld | MonomialWorld | SphereWorld:
        match self.task.rules:
            case Line():
                return ThresholdWorld(self.task, coins, stack)
            case Cnf():
                return CnfWorld(self.task, self.noise, coins, stack)
            case Monomials():
                return MonomialWorld(self.task, coins)
            case Sphere():
                return SphereWorld(self.task, coins)
        return FiniteWorld(self.task, self.noise, coins, stack, self.target)


def prepare(
    learner: Learner, task: Task[Any], noise: Noise | None = None, target: int | None = None
) -> Experiment:
    """Fit the task to the learner, or say what would work. The default noise is its first."""
    check_ranges(task)
    noise = noise or (*learner.noises, Noise.FLIP)[0]
    _check_noise(learner, task, noise)
    if task.samples is not None and not learner.passive:
        raise RequestError(
            f"{learner.name} chooses its own sample size; leave out --samples, "
            "or use consistent, min-disagreement, noise-bound or k-cnf"
        )
    task = _fit_class(learner, task, adversarial=noise is Noise.ADVERSARIAL and task.eta > 0)
    check_ranges(task)
    seconds = learner.seconds(task)
    if seconds > MAX_TRIAL_SECONDS:
        raise RequestError(
            f"one trial of {learner.name} would take over {MAX_TRIAL_SECONDS} seconds; "
            "a smaller class or a larger eps would work"
        )
    return Experiment(learner, task, noise, seconds, target)


def check_ranges(task: Task[Any]) -> None:
    """Refuse an eps, delta or eta that is outside the theory, or past what 64 bits can hold."""
    setting({"eps": task.eps, "delta": task.delta, "eta": task.eta})
    if task.eps < SMALLEST_RATE or task.delta < SMALLEST_RATE**20:
        raise RequestError(
            f"a simulation needs eps >= {SMALLEST_RATE:.0e} and delta >= {SMALLEST_RATE**20:.0e}"
        )
    if isinstance(task.rules, FiniteClass) and task.rules.total * task.eta.denominator >= 2**61:
        raise RequestError(
            "eta has too many digits for errors to be counted exactly; "
            "six digits each for eps and eta would work"
        )


def _check_noise(learner: Learner, task: Task[Any], noise: Noise) -> None:
    if task.eta == 0 or noise in learner.noises + learner.tolerates:
        return
    if learner.noises:
        kinds = " or ".join(learner.noises)
        raise RequestError(f"{learner.name} cannot take {noise} noise; --noise {kinds} would work")
    raise RequestError(
        f"{learner.name} cannot take noise; --eta 0 would work, "
        "as would min-disagreement, noise-bound, a2 or tda"
    )


def _fit_class(learner: Learner, task: Task[Any], *, adversarial: bool) -> Task[Any]:
    """List the class if the learner needs that, or the adversary does to pick its rival."""
    rules = task.rules
    unfit = (adversarial and not isinstance(rules, FiniteClass)) or (
        isinstance(rules, Sphere) and task.eta > 0
    )
    if isinstance(rules, learner.classes) and not unfit:
        return task
    if FiniteClass not in learner.classes:
        families = " or ".join(_FAMILIES[kind] for kind in learner.classes)
        raise WrongClass(f"{learner.name} cannot take this class; --class {families} would work")
    finite = rules.cover(task.eps) if isinstance(rules, Sphere) else rules.listed()
    return replace(task, rules=finite)
