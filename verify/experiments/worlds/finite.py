"""Trials on a finite class, or on k-CNF, judged in exact integers."""

import math

import numpy as np

from verify.experiments.arrays import Flags, Ints, Stack
from verify.experiments.classes.boolean import Cnf
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.noise import least_weight, wrong_mass
from verify.experiments.oracles import Oracle
from verify.experiments.task import Failure, Noise, Task


class FiniteWorld:
    """The target is drawn from the prior unless it is given. An output flags a set of rules."""

    def __init__(
        self,
        task: Task[FiniteClass],
        noise: Noise,
        coins: np.random.Generator,
        stack: Stack = (),
        target: int | None = None,
    ) -> None:
        rules = task.rules
        self._task = task
        self._target = (
            _from_prior(rules, coins, stack) if target is None else np.full(stack, target)
        )
        self._truth = rules.row(self._target)
        self._wrong = wrong_mass(task, noise, self._truth, coins)
        rate = self._wrong / np.maximum(rules.weights * task.eta.denominator, 1)
        chance = np.where(self._truth, 1 - rate, rate)
        self.oracle = Oracle(rules, chance, coins, persistent=noise is Noise.PERSISTENT)

    def failed(self, output: Flags, failure: Failure) -> Flags:
        """Whether the worst of the flagged rules fails. To flag none is to fail."""
        if failure is Failure.SPREAD:
            return np.asarray(not output[self._target] or self._too_spread(output))
        return np.asarray((output & self._bad_rules(failure)).any(axis=-1) | ~output.any(axis=-1))

    def _bad_rules(self, failure: Failure) -> Flags:
        rules, eps = self._task.rules, self._task.eps
        if failure is Failure.MISLABEL:
            return rules.differences(self._truth, 1) > 0
        if failure is Failure.DISTANCE:
            return rules.differences(self._truth, rules.weights) >= least_weight(eps, rules)
        # Departing from the target at a point costs its right labels and saves its wrong ones.
        scale = self._task.eta.denominator
        errors = rules.differences(self._truth, rules.weights * scale - 2 * self._wrong)
        excess: Ints = errors - errors.min(axis=-1, keepdims=True)
        return excess > math.floor(eps * rules.total * scale)

    def _too_spread(self, live: Flags) -> bool:
        rules = self._task.rules
        posterior = rules.prior * live
        whole = int(posterior.sum())
        disputed = rules.disputed(live)
        votes = rules.votes(posterior)[disputed].astype(object)
        apart = int(2 * (rules.weights[disputed] * votes * (whole - votes)).sum())
        return apart > self._task.eps * rules.total * whole**2


class CnfWorld:
    """The target is a conjunction of up to n random clauses. An output flags a set of clauses."""

    def __init__(
        self, task: Task[Cnf], noise: Noise, coins: np.random.Generator, stack: Stack = ()
    ) -> None:
        formulas = task.rules
        self._task = task
        sizes = coins.integers(1, min(formulas.variables, 2**formulas.width) + 1, (*stack, 1))
        ranks = coins.random((*stack, formulas.clause_count)).argsort(axis=-1)
        self._truth = formulas.conjunction(ranks < sizes)
        chance = np.where(self._truth, float(1 - task.eta), float(task.eta))
        self.oracle = Oracle(formulas.clauses, chance, coins, persistent=noise is Noise.PERSISTENT)

    def failed(self, output: Flags, failure: Failure) -> Flags:
        """Whether the conjunction of the flagged clauses is at distance >= eps from the target."""
        formulas = self._task.rules
        distance = (formulas.conjunction(output) != self._truth).sum(axis=-1)
        return np.asarray(distance >= least_weight(self._task.eps, formulas.clauses))


def _from_prior(rules: FiniteClass, coins: np.random.Generator, stack: Stack) -> Ints:
    totals = np.cumsum(rules.prior)
    return np.asarray(np.searchsorted(totals, coins.integers(0, totals[-1], stack), side="right"))
