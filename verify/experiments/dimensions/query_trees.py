"""Optimal query trees: the fewest labels that identify a rule, at worst or on average.

Both come from one search over version spaces, each an integer with a bit for every live rule.
The most even split is tried first, and a lower bound ends the search where it is met.
"""

import heapq
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from reductions.bitsets import from_flags, members
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.budget import UNLIMITED, Budget, OverBudget

MAX_DEPTH = 300


@dataclass(frozen=True)
class Query:
    """Ask for a point's label, and go on by the answer."""

    point: int
    negative: "Tree"
    positive: "Tree"


# A leaf is the rule that has been identified.
Tree: TypeAlias = Query | int


@dataclass(frozen=True)
class OptimalTree:
    """A tree, and the number of labels that makes it optimal."""

    labels: Fraction
    tree: Tree


def least_worst_case(rules: FiniteClass, budget: Budget = UNLIMITED) -> OptimalTree:
    """A tree of least depth."""
    return _WorstCase(rules, budget).solve(1)


def least_mean(rules: FiniteClass, budget: Budget = UNLIMITED) -> OptimalTree:
    """A tree of least mean depth under the prior."""
    return _Mean(rules, budget).solve(int(rules.prior.sum()))


class _Search(ABC):
    def __init__(self, rules: FiniteClass, budget: Budget) -> None:
        self.prior: list[int] = rules.prior.tolist()
        self._budget = budget
        self._columns = [
            from_flags(rules.column(point).astype(np.uint8).tobytes())
            for point in range(rules.points)
        ]
        self._best: dict[int, tuple[int, Tree]] = {}

    @abstractmethod
    def floor(self, live: int) -> int:
        """A cost that no tree for these rules can beat."""

    @abstractmethod
    def join(self, live: int, negative: int, positive: int) -> int:
        """The cost of a query, from the costs of its two branches."""

    def solve(self, scale: int) -> OptimalTree:
        cost, tree = self._optimum((1 << len(self.prior)) - 1, 0)
        return OptimalTree(Fraction(cost, scale), tree)

    def _optimum(self, live: int, depth: int) -> tuple[int, Tree]:
        if live.bit_count() == 1:
            return 0, live.bit_length() - 1
        if live in self._best:
            return self._best[live]
        self._budget.check()
        if depth > MAX_DEPTH:
            raise OverBudget
        best, floor = None, self.floor(live)
        for positive, point in self._splits(live):
            negative = live ^ positive
            if best and self.join(live, self.floor(negative), self.floor(positive)) >= best[0]:
                continue
            no, yes = self._optimum(negative, depth + 1), self._optimum(positive, depth + 1)
            cost = self.join(live, no[0], yes[0])
            if best is None or cost < best[0]:
                best = cost, Query(point, no[1], yes[1])
            if cost == floor:
                break
        assert best is not None
        self._best[live] = best
        return best

    def _splits(self, live: int) -> list[tuple[int, int]]:
        splits = {live & column: point for point, column in enumerate(self._columns)}
        proper = (split for split in splits.items() if split[0] not in (0, live))
        size = live.bit_count()
        return sorted(proper, key=lambda split: abs(2 * split[0].bit_count() - size))


class _WorstCase(_Search):
    def floor(self, live: int) -> int:
        """An answer at best halves the rules, and an adversary gives up the smaller side."""
        size = live.bit_count()
        sides = ((live & column).bit_count() for column in self._columns)
        most = max(min(side, size - side) for side in sides)
        return max((size - 1).bit_length(), -(-(size - 1) // max(most, 1)))

    def join(self, live: int, negative: int, positive: int) -> int:
        return 1 + max(negative, positive)


class _Mean(_Search):
    def floor(self, live: int) -> int:
        """Huffman's cost, which is the optimum when every split is on offer."""
        weights = sorted(self.prior[rule] for rule in members(live))
        cost = 0
        while len(weights) > 1:
            merged = heapq.heappop(weights) + weights[0]
            heapq.heapreplace(weights, merged)
            cost += merged
        return cost

    def join(self, live: int, negative: int, positive: int) -> int:
        return sum(self.prior[rule] for rule in members(live)) + negative + positive
