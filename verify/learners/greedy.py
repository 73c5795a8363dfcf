"""Dasgupta's greedy learner, without noise: a binary search over any pool of points."""

import math

import numpy as np

from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.oracles import Oracle
from verify.experiments.task import Failure, Learner, Task


def learn(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    """Ask for the point that splits the weight of the live rules S most evenly."""
    rules = task.rules
    oracle.whole_pool()
    S = np.ones(len(rules), bool)
    while S.sum() > 1:
        weights = rules.prior * S
        positive = rules.votes(weights)
        x = int(np.minimum(positive, weights.sum() - positive).argmax())
        S &= rules.column(x) == oracle.label(x)
    return S


def _seconds(task: Task[FiniteClass]) -> float:
    return math.log2(2 * len(task.rules)) * (2e-5 + 3 * task.rules.pass_seconds)


LEARNER = Learner("greedy", learn, Failure.MISLABEL, _seconds)
