"""Classes whose rules can be listed, and the sums over them that learners need."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.experiments.arrays import Flags, Ints, Reals

MAX_CELLS = 2**24


@dataclass(frozen=True, eq=False)
class FiniteClass(ABC):
    """Distinct rules, numbered from 0, on points that are numbered from 0.

    Masses are integers, so distances are exact. The last axis of an array runs over points or
    rules, and an axis before it over trials.
    """

    @abstractmethod
    def __len__(self) -> int:
        """The number of rules."""

    @property
    @abstractmethod
    def points(self) -> int:
        """The number of points."""

    @abstractmethod
    def says(self, rules: Ints, points: Ints) -> Flags:
        """The label that each rule gives its point. The two arrays are broadcast."""

    @abstractmethod
    def covered(self, values: Ints) -> Ints:
        """For each rule, the sum of `values` over the points that it calls positive."""

    @abstractmethod
    def votes(self, values: Ints) -> Ints:
        """For each point, the sum of `values` over the rules that call it positive."""

    @abstractmethod
    def rule_name(self, rule: int) -> str:
        """What reports call a rule."""

    def point_name(self, point: int) -> str:
        """What reports call a point."""
        return str(point + 1)

    @property
    def pass_seconds(self) -> float:
        """A rough figure for the time that a call of `covered` or `votes` takes."""
        return 1e-8 * (len(self) + self.points)

    @cached_property
    def weights(self) -> Ints:
        """A point is drawn with probability `weights[point] / total`."""
        return np.ones(self.points, np.int64)

    @cached_property
    def total(self) -> int:
        """The sum of the points' weights."""
        return int(self.weights.sum())

    @cached_property
    def prior(self) -> Ints:
        """The rules' weights, by which a target is drawn."""
        return np.ones(len(self), np.int64)

    def row(self, rule: int | Ints) -> Flags:
        """A rule's label for every point. For an array of rules, a row each."""
        return self.says(np.asarray(rule)[..., None], np.arange(self.points))

    def column(self, point: int) -> Flags:
        """Every rule's label for one point."""
        return self.says(np.arange(len(self)), np.asarray(point))

    def differences(self, labelling: Flags, weights: Ints | int) -> Ints:
        """For each rule, the weight of the points where it departs from `labelling`."""
        positive = labelling * weights
        missed: Ints = positive.sum(axis=-1, keepdims=True)
        return missed + self.covered(weights - 2 * positive)

    def disputed(self, live: Flags) -> Flags:
        """The points on which some two of the `live` rules disagree."""
        votes = self.votes(live.astype(np.int64))
        return (votes > 0) & (votes < int(live.sum()))

    def mass(self, region: Flags) -> Fraction:
        """The probability that a drawn point lies in `region`."""
        return Fraction(int(self.weights @ region), self.total)

    def __reduce__(self) -> tuple[Any, ...]:
        # Workers rebuild the cached arrays, which are far larger than the fields.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


@dataclass(frozen=True, eq=False)
class Table(FiniteClass):
    """A class written out, one row to a rule. Weights that are left out are all equal."""

    cells: Flags
    point_weights: tuple[int, ...] = ()
    rule_weights: tuple[int, ...] = ()
    point_names: tuple[str, ...] = ()
    rule_names: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def points(self) -> int:
        return int(self.cells.shape[1])

    @property
    def pass_seconds(self) -> float:
        return super().pass_seconds + 1e-9 * self.cells.size

    @cached_property
    def weights(self) -> Ints:
        return np.array(self.point_weights or [1] * self.points, np.int64)

    @cached_property
    def prior(self) -> Ints:
        return np.array(self.rule_weights or [1] * len(self), np.int64)

    def says(self, rules: Ints, points: Ints) -> Flags:
        return self.cells[rules, points]

    def covered(self, values: Ints) -> Ints:
        return _exact_product(values, self._matrix.T)

    def votes(self, values: Ints) -> Ints:
        return _exact_product(values, self._matrix)

    def rule_name(self, rule: int) -> str:
        return self.rule_names[rule] if self.rule_names else f"h{rule + 1}"

    def point_name(self, point: int) -> str:
        return self.point_names[point] if self.point_names else super().point_name(point)

    @cached_property
    def _matrix(self) -> Reals:
        return self.cells.astype(np.float64)


def first_occurrences(cells: Flags) -> Ints:
    """The positions of the rows that repeat no earlier row."""
    return np.sort(np.unique(row_keys(cells), return_index=True)[1])


def row_keys(cells: Flags) -> NDArray[np.void]:
    """One value for each row, such that equal rows have equal values."""
    packed = np.ascontiguousarray(np.packbits(cells, axis=1))
    return packed.view(np.dtype((np.void, packed.shape[1]))).ravel()


def two_rules(distance: Fraction) -> Table:
    """Two rules that differ on one point, whose probability is `distance`."""
    weights = (distance.numerator, distance.denominator - distance.numerator)
    return Table(np.array([[False, False], [True, False]]), weights)


def _exact_product(values: Ints, matrix: Reals) -> Ints:
    """Multiply in floating point, which is much the faster, wherever that is exact."""
    if np.abs(values).sum(axis=-1).max() < 2**53:
        return (values @ matrix).astype(np.int64)
    high, low = np.divmod(values, 2**26)
    return (_exact_product(high, matrix) << 26) + _exact_product(low, matrix)
