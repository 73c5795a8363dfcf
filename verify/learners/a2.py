"""A², the agnostic active learner of Balcan, Beygelzimer and Langford.

H is the class of a round, w the mass of its region of disagreement, and S the round's sample from
that region. UB and LB are Hoeffding's bounds, which hold for all N rules at once except with
probability delta_k = delta/(k(k+1)) at the k-th evaluation.
"""

import math
from itertools import count

import numpy as np

from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.oracles import Oracle, drawable
from verify.experiments.task import Failure, Learner, Noise, Task


def learn(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    """The rules of least UB, or all that are left once they differ on at most eps."""
    rules, eps = task.rules, task.eps
    evaluations = count(1)
    H = np.ones(len(rules), bool)
    region = rules.disputed(H)
    while (w := rules.mass(region)) > eps:
        S, size = oracle.examples(0), 0
        kept, kept_region = H, region
        while rules.mass(kept_region) >= w / 2:
            S += oracle.examples(2 * size + 1, region)
            size += 2 * size + 1
            k = next(evaluations)
            radius = math.sqrt(math.log(2 * len(rules) * k * (k + 1) / task.delta) / (2 * size))
            errors = S.disagreements / size
            UB, LB = np.minimum(errors + radius, 1), np.maximum(errors - radius, 0)
            least_UB = UB[H].min()
            kept = H & (least_UB >= LB)
            # The bounds are on errors within the round's region, so it is w that scales them.
            if w * (least_UB - LB[H].min()) <= eps:
                return np.where(least_UB == UB, H, False)
            kept_region = rules.disputed(kept)
        H, region = kept, kept_region
    return H


def _seconds(task: Task[FiniteClass]) -> float:
    drawable(float((task.eta + task.eps) / task.eps**2))
    rounds = math.log2(2 * min(float(1 / task.eps), task.rules.points))
    return 5 * rounds * (1e-4 + 5e-8 * task.rules.points + 3 * task.rules.pass_seconds)


LEARNER = Learner("a2", learn, Failure.EXCESS, _seconds, noises=tuple(Noise))
