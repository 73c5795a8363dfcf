"""Query by committee (Freund, Seung, Shamir and Tishby), without noise.

V is the version space: the prior, cut down to the rules that agree with the n labels so far.
"""

import math
from fractions import Fraction
from typing import cast

import numpy as np

from bounds.sizes.catalogue.bound import Bound
from verify.experiments.arrays import Flags, Reals
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.sphere import Sphere, hit_and_run
from verify.experiments.oracles import Oracle, drawable
from verify.experiments.task import Failure, Learner, Task, catalogue_size
from verify.experiments.worlds.sphere import SphereOracle

WALKERS = 64
PATIENCE = Bound(
    "qbc/patience",
    "ln(pi^2*r^2/(3*delta))/eps",
    "agreements in a row that QBC must exceed to stop, after r - 1 labels",
)


def patience(n: int, eps: Fraction, delta: Fraction) -> int:
    """The agreements in a row on which QBC stops after n labels."""
    return catalogue_size(PATIENCE, r=n + 1, eps=eps, delta=delta)


def learn(oracle: Oracle | SphereOracle, task: Task[FiniteClass | Sphere]) -> Flags | Reals:
    """The final version space, from which each prediction draws a rule."""
    V = _version_space(oracle, task.rules)
    n = 0
    while V.label_next_disagreement(patience(n, task.eps, task.delta)):
        n += 1
    return V.members


class ListedVersionSpace:
    """A version space whose members are flagged, so that a committee's odds are known."""

    def __init__(self, oracle: Oracle, rules: FiniteClass) -> None:
        self.members = np.ones(len(rules), bool)
        self._oracle = oracle
        self._rules = rules

    def label_next_disagreement(self, limit: int) -> bool:
        posterior = self._rules.prior * self.members
        positive = self._rules.votes(posterior) / posterior.sum()
        x = self._oracle.first(2 * positive * (1 - positive), limit)
        if x is not None:
            self.members &= self._rules.column(x) == self._oracle.label(x)
        return x is not None


class _Cone:
    """A version space on the sphere, given by its walls. Committees are pairs of its walkers."""

    def __init__(self, oracle: SphereOracle, sphere: Sphere) -> None:
        self.members: Reals = np.empty((0, sphere.dimension))
        self._oracle = oracle
        self._walkers = sphere.draw(WALKERS, oracle.coins)

    def label_next_disagreement(self, limit: int) -> bool:
        x = self._oracle.first(self._committees_disagree, limit)
        if x is not None:
            wall = self._oracle.signed(x)
            self.members = np.vstack([self.members, wall])
            inside = self._walkers[self._walkers @ wall > 0]
            self._walkers = np.resize(inside, self._walkers.shape)
            self._walk(len(x))
        return x is not None

    def _committees_disagree(self, points: Reals) -> Flags:
        self._walk(1)
        first = self._oracle.coins.integers(WALKERS, size=len(points))
        second = (first + self._oracle.coins.integers(1, WALKERS, len(points))) % WALKERS
        says = np.einsum("cij,ij->ci", self._walkers[[first, second]], points) > 0
        disagree: Flags = says[0] != says[1]
        return disagree

    def _walk(self, steps: int) -> None:
        self._walkers = hit_and_run(self._walkers, self.members, steps, self._oracle.coins)


def _version_space(
    oracle: Oracle | SphereOracle, rules: FiniteClass | Sphere
) -> ListedVersionSpace | _Cone:
    if isinstance(rules, Sphere):
        return _Cone(cast(SphereOracle, oracle), rules)
    return ListedVersionSpace(cast(Oracle, oracle), rules)


def _seconds(task: Task[FiniteClass | Sphere]) -> float:
    wait = patience(0, task.eps, task.delta)
    drawable(wait)
    if isinstance(task.rules, Sphere):
        d = task.rules.dimension
        labels = d * math.log2(8 / task.eps)
        return labels * (d + 4) * (6e-5 + 3e-7 * labels) + 2e-7 * wait * d * d
    return math.log2(2 * len(task.rules)) * (5e-5 + 4 * task.rules.pass_seconds)


LEARNER = Learner("qbc", learn, Failure.SPREAD, _seconds, classes=(FiniteClass, Sphere))
