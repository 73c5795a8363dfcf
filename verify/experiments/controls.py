"""Broken learners. A test of a guarantee counts for something only if it catches one of these."""

from dataclasses import replace

import numpy as np

from bounds.sizes.catalogue.entries import K_CNF
from verify.experiments.arrays import Flags
from verify.experiments.classes.boolean import Cnf
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.oracles import Oracle
from verify.experiments.task import Failure, Noise, Task
from verify.learners import greedy, k_cnf, qbc, tda


def _clauses_of_all_positives(oracle: Oracle, task: Task[Cnf]) -> Flags:
    clauses = task.rules.clauses
    positives = oracle.examples(task.sample_size(K_CNF, M=len(clauses))).positives
    satisfied: Flags = clauses.covered(positives) == positives.sum(axis=-1, keepdims=True)
    return satisfied


def _stop_at_an_agreement(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    V = qbc.ListedVersionSpace(oracle, task.rules)
    while V.label_next_disagreement(limit=1):
        pass
    return V.members


def _reduce_only(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    rows = task.rules.row(np.arange(len(task.rules)))
    return tda.reduce(oracle, rows, 10**6, float(task.delta), task.eta + 3 * task.eps / 4)


def _scan(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    rules = task.rules
    live = np.arange(len(rules))
    for x in range(rules.points):
        says = rules.says(live, np.asarray(x))
        if 0 < np.count_nonzero(says) < len(live):
            live = live[says == oracle.label(x)]
        if len(live) == 1:
            break
    return np.isin(np.arange(len(rules)), live)


NOISE_BLIND_CNF = replace(
    k_cnf.LEARNER,
    name="keeping the clauses that no positive example falsifies",
    learn=_clauses_of_all_positives,
)
IMPATIENT_QBC = replace(
    qbc.LEARNER, name="QBC stopped at its first agreement", learn=_stop_at_an_agreement
)
TRUSTING_SEARCH = replace(
    greedy.LEARNER,
    name="a binary search that trusts every label",
    failure=Failure.EXCESS,
    noises=tuple(Noise),
)
REDUCE_ONLY = replace(tda.LEARNER, name="one Reduce with no Label", learn=_reduce_only)
SCAN = replace(greedy.LEARNER, name="a left-to-right scan", learn=_scan)
