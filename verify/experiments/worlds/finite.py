"""Trials on a finite class, or on k-CNF, judged in exact integers."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from verify.errors import LearnerError
from verify.experiments.arrays import Flags, Ints, Stack
from verify.experiments.classes.boolean import Cnf
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.noise import least_weight, wrong_mass
from verify.experiments.oracles import Oracle
from verify.experiments.task import Failure, Noise, Task


@dataclass(frozen=True, eq=False)
class Labelling:
    """An output that gives a label for each point, and need not be a rule."""

    labels: Flags


@dataclass(frozen=True, eq=False)
class Ambiguous:
    """An output that reads both as rules and as a labelling."""

    flags: Flags
    labelling: Labelling


Output: TypeAlias = Flags | Labelling | Ambiguous


class FiniteWorld:
    """The target is drawn from the prior unless it is given."""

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

    def failed(self, output: Output, failure: Failure) -> Flags:
        """Whether the labelling, or the worst of the flagged rules, fails. To flag none fails."""
        if isinstance(output, Ambiguous):
            as_rules = self.failed(output.flags, failure)
            if as_rules and not self.failed(output.labelling, failure):
                raise LearnerError(
                    "the learner's output could name rules or label the points, and it fails only "
                    'as the former; set returns (in a file, RETURNS) to "rules" or "labels"'
                )
            return as_rules
        if failure is Failure.SPREAD:
            assert not isinstance(output, Labelling)
            return np.asarray(not output[self._target] or self._too_spread(output))
        costs, limit = self._costs(failure)
        errors = self._task.rules.differences(self._truth, costs)
        best = errors.min(axis=-1, keepdims=True)
        if isinstance(output, Labelling):
            return np.asarray(((output.labels != self._truth) * costs).sum() - best.item() > limit)
        return np.asarray((output & (errors - best > limit)).any(axis=-1) | ~output.any(axis=-1))

    def _costs(self, failure: Failure) -> tuple[Ints | int, int]:
        """The cost of departing from the target at each point, and the excess that is allowed."""
        rules, eps = self._task.rules, self._task.eps
        if failure is Failure.MISLABEL:
            return 1, 0
        if failure is Failure.DISTANCE:
            return rules.weights, least_weight(eps, rules) - 1
        # Departing from the target at a point costs its right labels and saves its wrong ones.
        scale = self._task.eta.denominator
        return rules.weights * scale - 2 * self._wrong, math.floor(eps * rules.total * scale)

    def _too_spread(self, live: Flags) -> bool:
        rules = self._task.rules
        posterior = rules.prior * live
        whole = int(posterior.sum())
        disputed = rules.disputed(live)
        votes = rules.votes(posterior)[disputed].astype(object)
        apart = int(2 * (rules.weights[disputed] * votes * (whole - votes)).sum())
        return apart > self._task.eps * rules.total * whole**2


class CnfWorld:
    """The target is one of `cnf_targets`. An output flags a set of clauses."""

    def __init__(
        self, task: Task[Cnf], noise: Noise, coins: np.random.Generator, stack: Stack = ()
    ) -> None:
        formulas = task.rules
        self._task = task
        self._truth = cnf_targets(formulas, coins, stack)
        chance = np.where(self._truth, float(1 - task.eta), float(task.eta))
        self.oracle = Oracle(formulas.clauses, chance, coins, persistent=noise is Noise.PERSISTENT)

    def failed(self, output: Flags, failure: Failure) -> Flags:
        """Whether the conjunction of the flagged clauses is at distance >= eps from the target."""
        formulas = self._task.rules
        distance = (formulas.conjunction(output) != self._truth).sum(axis=-1)
        return np.asarray(distance >= least_weight(self._task.eps, formulas.clauses))


def cnf_targets(formulas: Cnf, coins: np.random.Generator, stack: Stack) -> Flags:
    """For each trial, the labels that a conjunction of up to n random clauses gives."""
    sizes = coins.integers(1, min(formulas.variables, 2**formulas.width) + 1, (*stack, 1))
    ranks = coins.random((*stack, formulas.clause_count)).argsort(axis=-1)
    return formulas.conjunction(ranks < sizes)


def _from_prior(rules: FiniteClass, coins: np.random.Generator, stack: Stack) -> Ints:
    totals = np.cumsum(rules.prior)
    return np.asarray(np.searchsorted(totals, coins.integers(0, totals[-1], stack), side="right"))
