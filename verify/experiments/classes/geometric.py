"""Thresholds, intervals and rectangles, whose sums come from running totals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import FiniteClass


@dataclass(frozen=True, eq=False)
class Thresholds(FiniteClass):
    """On `length` points in a line, rule t calls the first t negative and the rest positive."""

    length: int

    def __len__(self) -> int:
        return self.length + 1

    @property
    def points(self) -> int:
        return self.length

    def says(self, rules: Ints, points: Ints) -> Flags:
        return points >= rules

    def covered(self, values: Ints) -> Ints:
        totals = _running_totals(values)
        return totals[..., -1:] - totals

    def votes(self, values: Ints) -> Ints:
        return np.cumsum(values[..., :-1], axis=-1)

    def rule_name(self, rule: int) -> str:
        return f"x > {rule}"


@dataclass(frozen=True)
class Line:
    """The same thresholds, left unlisted for passive learners to search by halving."""

    length: int

    def __len__(self) -> int:
        return self.length + 1

    def listed(self) -> FiniteClass:
        """The same class with its rules numbered."""
        return Thresholds(self.length)


@dataclass(frozen=True, eq=False)
class Rectangles(FiniteClass):
    """The empty rule, then every rectangle of a grid. On a grid of height 1 they are intervals."""

    height: int
    width: int

    def __len__(self) -> int:
        return 1 + self.height * (self.height + 1) * self.width * (self.width + 1) // 4

    @property
    def points(self) -> int:
        return self.height * self.width

    def says(self, rules: Ints, points: Ints) -> Flags:
        down, across = np.divmod(rules - 1, len(self._across))
        row, column = np.divmod(points, self.width)
        return (rules > 0) & self._down.holds(down, row) & self._across.holds(across, column)

    def covered(self, values: Ints) -> Ints:
        stack = values.shape[:-1]
        grid = values.reshape(*stack, self.height, self.width)
        strips = self._down.covered(grid.swapaxes(-1, -2)).swapaxes(-1, -2)
        sums = self._across.covered(strips).reshape(*stack, -1)
        return np.concatenate([np.zeros((*stack, 1), np.int64), sums], axis=-1)

    def votes(self, values: Ints) -> Ints:
        stack = values.shape[:-1]
        strips = self._across.votes(values[..., 1:].reshape(*stack, len(self._down), -1))
        return self._down.votes(strips.swapaxes(-1, -2)).swapaxes(-1, -2).reshape(*stack, -1)

    def rule_name(self, rule: int) -> str:
        if rule == 0:
            return "empty"
        down, across = divmod(rule - 1, len(self._across))
        columns = self._across.name(across)
        return columns if self.height == 1 else f"{self._down.name(down)} by {columns}"

    def point_name(self, point: int) -> str:
        row, column = divmod(point, self.width)
        return f"{column + 1}" if self.height == 1 else f"({row + 1},{column + 1})"

    @cached_property
    def _down(self) -> "_Spans":
        return _Spans(self.height)

    @cached_property
    def _across(self) -> "_Spans":
        return _Spans(self.width)


class _Spans:
    """The stretches start <= x < stop of a line that are not empty."""

    def __init__(self, length: int) -> None:
        self.length = length
        self.start, self.stop = np.triu_indices(length + 1, k=1)

    def __len__(self) -> int:
        return len(self.start)

    def holds(self, spans: Ints, positions: Ints) -> Flags:
        inside: Flags = (self.start[spans] <= positions) & (positions < self.stop[spans])
        return inside

    def covered(self, values: Ints) -> Ints:
        totals = _running_totals(values)
        return totals.take(self.stop, axis=-1) - totals.take(self.start, axis=-1)

    def votes(self, values: Ints) -> Ints:
        by_ends = np.zeros((*values.shape[:-1], self.length + 1, self.length + 1), np.int64)
        by_ends[..., self.start, self.stop] = values
        opened_less_closed = by_ends.sum(axis=-1) - by_ends.sum(axis=-2)
        return np.cumsum(opened_less_closed[..., :-1], axis=-1)

    def name(self, span: int) -> str:
        return f"{self.start[span] + 1}..{self.stop[span]}"


def _running_totals(values: Ints) -> Ints:
    """The sums of the first 0, 1, 2, ... values."""
    totals = np.zeros((*values.shape[:-1], values.shape[-1] + 1), np.int64)
    np.cumsum(values, axis=-1, out=totals[..., 1:])
    return totals
