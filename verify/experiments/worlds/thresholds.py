"""Passive trials on thresholds under random noise, in time that grows like log N.

The examples are placed by halving: of those in a stretch of the line, a binomial share falls in
its left half. A stretch is halved only while a best rule could lie inside it, so most examples
are never placed. The best rules have the same distribution as if all had been.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from verify.experiments.arrays import Flags, Ints, Reals, Stack
from verify.experiments.classes.geometric import Line
from verify.experiments.oracles import Meter, drawable
from verify.experiments.task import Failure, Task


@dataclass(frozen=True, eq=False)
class SearchedExamples:
    """Each trial's examples, as far as they bear on the best rules."""

    least: Ints
    outermost: Ints

    def fewest(self) -> Ints:
        """The least number of disagreements that any rule has."""
        return self.least

    def best_rules(self) -> Ints:
        """The first and the last rule with the fewest disagreements. One of them is the worst."""
        return self.outermost


class ThresholdOracle(Meter):
    """Draws uniform points, and flips each trial's target's label with probability `eta`."""

    def __init__(self, length: int, targets: Ints, eta: float, coins: np.random.Generator) -> None:
        super().__init__(coins)
        self._length = length
        self._targets = targets
        self._eta = eta

    def examples(self, count: int | Ints) -> SearchedExamples:
        """`count` labelled draws in each trial."""
        drawable(int(np.max(count)))
        self.points += count
        self.labels += count
        trial = np.arange(len(self._targets))
        start, stop = np.zeros_like(trial), np.full_like(trial, self._length)
        positive_mass = self._masses(trial, start, stop)[0]
        positives = self.coins.binomial(count, np.minimum(positive_mass / self._length, 1))
        negatives = count - positives
        # The first rule errs on every negative example, and the last on every positive one.
        at_start, least = negatives, np.minimum(negatives, positives)
        scored = [np.array([trial, start, negatives]), np.array([trial, stop, positives])]
        stretches = np.array([trial, start, stop, positives, negatives, at_start])
        while stretches.size:
            trial, start, stop, positives, negatives, at_start = stretches
            middle = (start + stop) // 2
            left, whole = self._masses(trial, start, middle), self._masses(trial, start, stop)
            shares = np.divide(left, whole, out=np.zeros_like(left), where=whole > 0)
            plus, minus = self.coins.binomial([positives, negatives], np.minimum(shares, 1))
            at_middle = at_start + plus - minus
            np.minimum.at(least, trial, at_middle)
            scored.append(np.array([trial, middle, at_middle]))
            first = [trial, start, middle, plus, minus, at_start]
            second = [trial, middle, stop, positives - plus, negatives - minus, at_middle]
            stretches = _promising(np.concatenate([first, second], axis=1), least)
        return SearchedExamples(least, self._outermost(np.concatenate(scored, axis=1), least))

    def _masses(self, trial: Ints, start: Ints, stop: Ints) -> Reals:
        """The weights of the positive and of the negative examples in each stretch."""
        below = np.clip(self._targets[trial], start, stop) - start
        above, eta = stop - start - below, self._eta
        return np.array([eta * below + (1 - eta) * above, (1 - eta) * below + eta * above])

    def _outermost(self, scored: Ints, least: Ints) -> Ints:
        trial, rule, _ = scored[:, scored[2] == least[scored[0]]]
        first, last = np.full_like(least, self._length), np.zeros_like(least)
        np.minimum.at(first, trial, rule)
        np.maximum.at(last, trial, rule)
        return np.array([first, last])


def _promising(stretches: Ints, least: Ints) -> Ints:
    """The stretches that could hold a best rule which their ends do not already tie with.

    At best, a rule inside gets all the stretch's negatives right and loses none of its positives.
    """
    trial, start, stop, positives, negatives, at_start = stretches
    divisible = (stop - start > 1) & (positives + negatives > 0)
    return stretches[:, np.flatnonzero(divisible & (at_start - negatives <= least[trial]))]


class ThresholdWorld:
    """A stack of trials, each with a uniform target."""

    def __init__(self, task: Task[Line], coins: np.random.Generator, stack: Stack) -> None:
        self._far = math.ceil(task.eps * task.rules.length)
        self._targets = coins.integers(0, len(task.rules), stack)
        self.oracle = ThresholdOracle(task.rules.length, self._targets, float(task.eta), coins)

    def failed(self, output: Ints, failure: Failure) -> Flags:
        """Whether either of a trial's two rules is at distance >= eps from its target."""
        return np.asarray((np.abs(output - self._targets) >= self._far).any(axis=0))


def halvings(line: Line, eta: Fraction) -> float:
    """Roughly how many stretches one trial halves."""
    at_a_time = float(2 / (1 - 2 * eta))
    return min(at_a_time * line.length.bit_length(), line.length)
