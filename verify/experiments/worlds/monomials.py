"""Passive trials on monomials, where the exact solver finds the fewest disagreements."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from reductions import Sample, minimize
from reductions.engines.exhaustive import optimal_rules
from reductions.sample import Rule
from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.boolean import MAX_LISTED_VARIABLES, Monomials
from verify.experiments.oracles import Meter, drawable
from verify.experiments.task import Failure, Task

MAX_ROWS = 2 ** (MAX_LISTED_VARIABLES + 1)


@dataclass(frozen=True)
class SolvedExamples:
    """Labelled examples, as a sample for the solver."""

    sample: Sample

    def fewest(self) -> Ints:
        """The least number of disagreements that any monomial has."""
        best = minimize(self.sample)
        if best.interrupted:
            raise KeyboardInterrupt
        return np.asarray(best.disagreements)

    def best_rules(self) -> Iterator[Rule]:
        """The monomials with the fewest disagreements, one at a time."""
        return optimal_rules(self.sample)


class MonomialOracle(Meter):
    """Draws uniform points, and flips the target's label for each with probability `eta`."""

    def __init__(self, variables: int, target: int, eta: float, coins: np.random.Generator) -> None:
        super().__init__(coins)
        self._variables = variables
        self._target = target
        self._eta = eta

    def examples(self, count: int | Ints) -> SolvedExamples:
        """`count` labelled draws, as counts once they outnumber the rows that can occur."""
        count, size = int(count), 1 << self._variables
        rows = sample_rows(self._variables, count)
        self.points += count
        self.labels += count
        if rows == count:
            points, weights = self.coins.integers(0, size, count), None
            flipped = self.coins.random(count) < self._eta
        else:
            flipped, points = np.arange(rows) >= size, np.arange(rows) % size
            shares = np.where(flipped, self._eta, 1 - self._eta) / size
            drawn = np.flatnonzero(shares)
            weights = self.coins.multinomial(count, shares[drawn]).tolist()
            flipped, points = flipped[drawn], points[drawn]
        octets = points.astype("<u8").view(np.uint8).reshape(-1, 8)
        cells = np.unpackbits(octets, axis=1, count=self._variables, bitorder="little")
        labels = (points & self._target == self._target) ^ flipped
        return SolvedExamples(Sample.from_arrays(cells.view(bool), labels, weights))


class MonomialWorld:
    """The target is a random monomial of mass above eps, since all lighter ones are alike."""

    def __init__(self, task: Task[Monomials], coins: np.random.Generator) -> None:
        variables = task.rules.variables
        longest = (math.ceil(1 / task.eps) - 1).bit_length() - 1
        size = coins.integers(0, min(longest, variables) + 1)
        self._eps = task.eps
        self._target = set(coins.choice(variables, size, replace=False).tolist())
        bits = sum(1 << variable for variable in self._target)
        self.oracle = MonomialOracle(variables, bits, float(task.eta), coins)

    def failed(self, output: Iterable[Rule], failure: Failure) -> Flags:
        """Whether any of the rules is at distance >= eps from the target."""
        return np.asarray(any(distance(self._target, set(rule)) >= self._eps for rule in output))


def distance(first: set[int], second: set[int]) -> Fraction:
    """The share of {0,1}^n on which two monomials differ."""
    half = Fraction(1, 2)
    return half ** len(first) + half ** len(second) - 2 * half ** len(first | second)


def sample_rows(variables: int, count: int) -> int:
    """The rows that it takes to write `count` examples down. Refuses too many."""
    drawable(count)
    rows = min(count, 2 << variables)
    if rows > MAX_ROWS:
        raise RequestError(
            f"this run gives the solver {count:,} examples a trial, and it takes {MAX_ROWS:,}; "
            f"a larger eps, less noise or monomials:{MAX_LISTED_VARIABLES} would work"
        )
    return rows
