"""The modified perceptron of Dasgupta, Kalai and Monteleoni, on the sphere without noise.

v is the hypothesis, s the half-width of the band in which it asks for labels, and R the number of
correct predictions in a row after which s is halved.
"""

import math
from functools import partial

import numpy as np

from verify.experiments.arrays import Flags, Reals
from verify.experiments.classes.sphere import Sphere
from verify.experiments.oracles import MAX_EXAMPLES
from verify.experiments.task import Failure, Learner, Task
from verify.experiments.worlds.sphere import SphereOracle


def learn(oracle: SphereOracle, task: Task[Sphere]) -> Reals:
    """The final unit vector v."""
    d, R = task.rules.dimension, streak(task)
    v: Reals = oracle.signed(oracle.draw(1)[0])
    s, correct = 1 / math.sqrt(d), 0
    while s > task.eps / math.sqrt(d):
        x = oracle.first(partial(_in_band, v, s), MAX_EXAMPLES)
        assert x is not None
        if v @ oracle.signed(x) > 0:
            correct += 1
        else:
            v, correct = v - 2 * (v @ x) * x, 0
        if correct == R:
            s, correct = s / 2, 0
    return v


def streak(task: Task[Sphere]) -> int:
    """R. The paper gives only its order, so the constant is a reconstruction.

    While v is far off, a prediction in the band is right with probability about 2/3 at most. Some
    d streaks start at each value of s, and all must break, except with probability delta.
    """
    return math.ceil(math.log(task.rules.dimension * _stages(task) / task.delta) / math.log(3 / 2))


def _in_band(v: Reals, s: float, points: Reals) -> Flags:
    return np.abs(points @ v) <= s


def _stages(task: Task[Sphere]) -> int:
    return math.ceil(math.log2(2 / task.eps))


def _seconds(task: Task[Sphere]) -> float:
    d = task.rules.dimension
    return (2 * streak(task) + 3 * d) * (4e-5 * _stages(task) + 1e-7 * d / task.eps)


LEARNER = Learner("perceptron", learn, Failure.DISTANCE, _seconds, classes=(Sphere,))
