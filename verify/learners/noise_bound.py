"""A learner that is told nothing of the noise: algorithm E, then Theorem 2, each with delta/2."""

import math
from fractions import Fraction

import numpy as np

from bounds.sizes.catalogue.entries import E_ROUND_SIZE, E_ROUNDS, THEOREM_2
from verify.experiments.arrays import Ints
from verify.experiments.oracles import drawable
from verify.experiments.passive import (
    PASSIVE_CLASSES,
    BestRules,
    PassiveOracle,
    PassiveTask,
    sample_seconds,
)
from verify.experiments.task import RANDOM_NOISE, Failure, Learner, Noise, catalogue_size


def guess(r: int) -> Fraction:
    """Algorithm E's bound on the noise in round r."""
    return Fraction(1, 2) - Fraction(1, 2 ** (r + 1))


def algorithm_e(oracle: PassiveOracle, rules: int, delta: Fraction) -> Ints:
    """The round r in which each trial halts, with `guess(r)` as its output."""
    halted = np.asarray(0)
    r = 0
    while not halted.all():
        r += 1
        m = catalogue_size(E_ROUND_SIZE, r=r, N=rules, delta=delta)
        drawable(m)
        fewest = oracle.examples(m * (halted == 0)).fewest()
        low_enough = fewest < math.ceil(m * (guess(r) - Fraction(1, 2 ** (r + 2))))
        halted = np.where((halted == 0) & low_enough, r, halted)
    return halted


def learn(oracle: PassiveOracle, task: PassiveTask) -> BestRules:
    """The task's eta goes unused: E's output takes its place."""
    rounds = algorithm_e(oracle, len(task.rules), task.delta / 2)
    sizes = np.array([theorem_2_size(task, r) for r in range(1, rounds.max() + 1)])
    return oracle.examples(sizes[rounds - 1]).best_rules()


def theorem_2_size(task: PassiveTask, r: int) -> int:
    """The size of the last sample, if E halts in round r."""
    return task.sample_size(THEOREM_2, N=len(task.rules), delta=task.delta / 2, eta=guess(r))


def _seconds(task: PassiveTask) -> float:
    last, rules = E_ROUNDS.size(eta=task.eta), len(task.rules)
    sizes = [E_ROUND_SIZE.size(r=r, N=rules, delta=task.delta / 2) for r in range(1, last + 1)]
    return sum(sample_seconds(task, m) for m in (*sizes, theorem_2_size(task, last)))


LEARNER = Learner(
    "noise-bound",
    learn,
    Failure.DISTANCE,
    _seconds,
    classes=PASSIVE_CLASSES,
    noises=RANDOM_NOISE,
    tolerates=(Noise.ADVERSARIAL,),
    passive=True,
)
