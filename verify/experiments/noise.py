"""Where the wrong labels fall."""

import math
from fractions import Fraction

import numpy as np

from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.task import Noise, Task


def wrong_mass(
    task: Task[FiniteClass], noise: Noise, truth: Flags, coins: np.random.Generator
) -> Ints:
    """How much of each point's weight carries the wrong label, in units of 1/eta.denominator."""
    if noise is Noise.ADVERSARIAL and task.eta:
        return np.apply_along_axis(_adversary, -1, truth, task, coins)
    return task.rules.weights * task.eta.numerator


def least_weight(mass: Fraction, rules: FiniteClass) -> int:
    """The least weight of a region whose probability is at least `mass`."""
    return math.ceil(mass * rules.total)


def _adversary(truth: Flags, task: Task[FiniteClass], coins: np.random.Generator) -> Ints:
    """Spend all of eta on making a rival look as good as the target.

    The rival is a nearest rule at distance >= max(eps, 2 eta), or else a farthest one. The points
    where it departs from the target take its label outright, in random order, while eta lasts.
    """
    rules, eta = task.rules, task.eta
    distances = rules.differences(truth, rules.weights)
    wanted = min(least_weight(max(task.eps, 2 * eta), rules), distances.max())
    nearest = distances[distances >= wanted].min()
    rival = coins.choice(np.flatnonzero(distances == nearest))
    region = coins.permutation(np.flatnonzero(rules.row(rival) != truth))
    room = rules.weights[region] * eta.denominator
    wrong = np.zeros(rules.points, np.int64)
    wrong[region] = np.clip(rules.total * eta.numerator - (np.cumsum(room) - room), 0, room)
    return wrong
