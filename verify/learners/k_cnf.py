"""Angluin and Laird's polynomial-time learner of k-CNF under noise.

Of the M possible clauses, one is important if a share Q_I of the points falsify it, and harmful
if a share Q_H falsify it and are positive. h(C) is the positive share among the examples that
falsify C, which is about eta for a clause of the target and at least s more for a harmful one.
"""

import math

import numpy as np

from bounds.sizes.catalogue.entries import K_CNF
from verify.experiments.arrays import Flags
from verify.experiments.classes.boolean import Cnf
from verify.experiments.oracles import Oracle
from verify.experiments.passive import sample_seconds
from verify.experiments.task import RANDOM_NOISE, Failure, Learner, Task


def learn(oracle: Oracle, task: Task[Cnf]) -> Flags:
    """The clauses of the output."""
    clauses, m = task.rules.clauses, _m(task)
    M = len(clauses)
    Q_H, Q_I = task.eps / (2 * M), task.eps / (16 * M**2)
    s = Q_H * (1 - 2 * task.eta)

    examples = oracle.examples(m)
    positive = examples.positives.sum(axis=-1, keepdims=True)
    falsify = m - clauses.covered(examples.positives + examples.negatives)
    kept = falsify >= max(math.ceil(m * Q_I / 2), 1)
    h = (positive - clauses.covered(examples.positives)) / np.maximum(falsify, 1)

    least_h = h.min(axis=-1, keepdims=True, where=kept, initial=1)
    estimate = np.minimum((m - positive) / max(m, 1), least_h)
    output: Flags = kept & (h <= estimate + float(s / 2))
    return output


def _m(task: Task[Cnf]) -> int:
    return task.sample_size(K_CNF, M=task.rules.clause_count)


def _seconds(task: Task[Cnf]) -> float:
    return sample_seconds(Task(task.rules.clauses, task.eps, task.delta), _m(task))


LEARNER = Learner(
    "k-cnf",
    learn,
    Failure.DISTANCE,
    _seconds,
    classes=(Cnf,),
    noises=RANDOM_NOISE,
    passive=True,
)
