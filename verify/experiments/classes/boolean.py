"""Monomials and k-CNF, on the uniform distribution over {0,1}^n.

A point, like a monomial, is an integer whose bit j stands for variable j.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import comb

import numpy as np

from reductions.bitsets import from_flags, to_flags
from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import MAX_CELLS, FiniteClass, Table

MAX_LISTED_VARIABLES = 20
MAX_LISTED_FORMULAS = 2**15


@dataclass(frozen=True)
class Monomials:
    """The 2^n conjunctions of n variables, left unlisted for the exact solver to search."""

    variables: int

    def __len__(self) -> int:
        return 1 << self.variables

    def listed(self) -> FiniteClass:
        """The same class with its rules numbered."""
        if self.variables > MAX_LISTED_VARIABLES:
            raise RequestError(
                f"this run lists the rules, and monomials:{self.variables} has too many; "
                f"monomials:{MAX_LISTED_VARIABLES} is the largest that would work"
            )
        return ListedMonomials(self.variables)


@dataclass(frozen=True, eq=False)
class ListedMonomials(FiniteClass):
    """The monomials as a finite class, whose sums are subset-sum transforms."""

    variables: int

    def __len__(self) -> int:
        return 1 << self.variables

    @property
    def points(self) -> int:
        return 1 << self.variables

    @property
    def pass_seconds(self) -> float:
        return 3e-9 * self.variables * self.points

    def says(self, rules: Ints, points: Ints) -> Flags:
        satisfied: Flags = rules & points == rules
        return satisfied

    def covered(self, values: Ints) -> Ints:
        return self.votes(values[..., ::-1])[..., ::-1]

    def votes(self, values: Ints) -> Ints:
        sums = values.copy()
        for variable in range(self.variables):
            halves = sums.reshape(-1, 2, 1 << variable)
            halves[:, 1] += halves[:, 0]
        return sums

    def rule_name(self, rule: int) -> str:
        return " ".join(f"x{j + 1}" for j in range(self.variables) if rule >> j & 1) or "true"

    def point_name(self, point: int) -> str:
        return _bits(point, self.variables)


@dataclass(frozen=True)
class Cnf:
    """The conjunctions of clauses that have at most `width` literals each."""

    variables: int
    width: int

    @property
    def clause_count(self) -> int:
        """M, the number of possible clauses."""
        return sum(comb(self.variables, size) << size for size in range(1, self.width + 1))

    @cached_property
    def clauses(self) -> Table:
        """The possible clauses, each as a rule."""
        points = np.arange(1 << self.variables)
        rows = [
            np.any([points >> j & 1 == sign for j, sign in zip(chosen, signs, strict=True)], axis=0)
            for size in range(1, self.width + 1)
            for chosen in combinations(range(self.variables), size)
            for signs in product((1, 0), repeat=size)
        ]
        return Table(np.array(rows))

    def conjunction(self, chosen: Flags) -> Flags:
        """The label that the conjunction of the `chosen` clauses gives each point."""
        satisfied = self.clauses.votes(chosen.astype(np.int64))
        labelling: Flags = satisfied == chosen.sum(axis=-1, keepdims=True)
        return labelling

    def listed(self) -> FiniteClass:
        """The distinct functions that the formulas compute."""
        points = self.clauses.points
        formulas = {(1 << points) - 1}
        for clause in map(from_flags, map(bytes, self.clauses.cells)):
            formulas |= {formula & clause for formula in formulas}
            if len(formulas) > min(MAX_LISTED_FORMULAS, MAX_CELLS // points):
                raise RequestError(
                    f"this run lists the rules, and cnf:{self.variables}:{self.width} has too "
                    "many; cnf:4:2, cnf:3:3 and cnf:8:1 would work, as would the learner k-cnf"
                )
        names = tuple(_bits(point, self.variables) for point in range(points))
        cells = [np.frombuffer(to_flags(formula, points), bool) for formula in sorted(formulas)]
        return Table(np.array(cells), point_names=names)


def _bits(point: int, variables: int) -> str:
    return f"{point:0{variables}b}"[::-1]
