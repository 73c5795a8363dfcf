"""Hegedüs's MembHalving, without noise.

If the oracle agrees with the majority vote of V on a specifying set, at most one rule is left.
If it disagrees anywhere, at least half of V is contradicted.
"""

import math
from functools import lru_cache

import numpy as np

from verify.errors import RequestError
from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.budget import Budget, OverBudget
from verify.experiments.dimensions.specifying import smallest_specifying_set
from verify.experiments.oracles import Oracle
from verify.experiments.task import Failure, Learner, Task

MAX_POINTS = 4096
MAX_CONFLICTS = 30_000


def learn(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    """The one rule that is left in the version space V."""
    rules = task.rules
    oracle.whole_pool()
    V = np.ones(len(rules), bool)
    while V.sum() > 1:
        for x in _specify_majority(rules, np.packbits(V).tobytes()):
            V &= rules.column(x) == oracle.label(x)
    return V


@lru_cache(maxsize=256)  # all trials pass through the same first few version spaces
def _specify_majority(rules: FiniteClass, packed: bytes) -> tuple[int, ...]:
    V = np.unpackbits(np.frombuffer(packed, np.uint8), count=len(rules)).view(bool)
    majority = 2 * rules.votes(V.astype(np.int64)) > V.sum()
    try:
        return smallest_specifying_set(rules, majority, V, Budget(conflicts=MAX_CONFLICTS))
    except OverBudget:
        raise RequestError(
            "a smallest specifying set is too hard to find for this class; "
            "fewer rules or points would work, as would greedy"
        ) from None


def _seconds(task: Task[FiniteClass]) -> float:
    rules = task.rules
    if rules.points > MAX_POINTS:
        raise RequestError(
            f"memb-halving takes at most {MAX_POINTS:,} points, and this class has "
            f"{rules.points:,}; a smaller class would work, as would greedy"
        )
    queries = min(rules.points, 4 * math.sqrt(len(rules)))
    return 2e-3 + queries * (1e-5 + 2e-8 * len(rules)) + 30 * rules.pass_seconds


LEARNER = Learner("memb-halving", learn, Failure.MISLABEL, _seconds)
