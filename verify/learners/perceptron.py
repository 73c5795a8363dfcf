"""The modified perceptron of Dasgupta, Kalai and Monteleoni, on the sphere without noise.

v is the hypothesis, s the half-width of the band in which it asks for labels, and R the number of
correct predictions in a row after which s is halved. The paper stops after L labels, and leaves
L's constant open. This stops on s: by the paper's equation (9), the error is at most 2 s sqrt(d).
"""

import math

from verify.errors import RequestError
from verify.experiments.arrays import Reals
from verify.experiments.classes.sphere import Sphere, unit
from verify.experiments.task import Failure, Learner, Task
from verify.experiments.worlds.sphere import SphereOracle

FINEST_POWER = 44


def learn(oracle: SphereOracle, task: Task[Sphere]) -> Reals:
    """The final unit vector v."""
    d, R = task.rules.dimension, streak(task)
    v: Reals = oracle.signed(oracle.draw(1)[0])
    s = 1 / math.sqrt(d)
    for _ in range(_halvings(task)):
        correct = 0
        while correct < R:
            x = oracle.near(v, s)
            if v @ oracle.signed(x) > 0:
                correct += 1
            else:
                v, correct = unit(v - 2 * (v @ x) * x), 0
        s /= 2
    return v


def streak(task: Task[Sphere]) -> int:
    """The paper's R = 10 ln(2L/(delta R)), where L/R is taken as d streaks for each halving.

    While v is far off, a prediction in the band is right with probability at most 3/4 (Lemma 9).
    So a streak that should break reaches R with probability at most (3/4)^R < delta R/(2L).
    """
    return math.ceil(10 * math.log(2 * task.rules.dimension * _halvings(task) / task.delta))


def _halvings(task: Task[Sphere]) -> int:
    """How many bring s from 1/sqrt(d) down to eps/(2 sqrt(d))."""
    return math.ceil(math.log2(2 / task.eps))


def _seconds(task: Task[Sphere]) -> float:
    if task.eps * 2**FINEST_POWER < 1:
        raise RequestError(
            f"the perceptron's band would be thinner than its rounding errors; "
            f"eps >= 2^-{FINEST_POWER} would work"
        )
    return 2e-5 * _halvings(task) * (2 * streak(task) + 8 * task.rules.dimension)


LEARNER = Learner("perceptron", learn, Failure.DISTANCE, _seconds, classes=(Sphere,))
