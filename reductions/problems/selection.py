"""Problems that ask for at most k, or at least k, of their choices."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from reductions.problems import truth_tables
from reductions.problems.fields import brief, count
from reductions.problems.problem import Name, Problem
from reductions.problems.solving import Clause, at_most


class Selection(Problem[set[Name]]):
    """A solution is a set of choices that meets the problem's demands and the bound k."""

    k: int
    minimises: ClassVar[bool]
    unit: ClassVar[tuple[str, str]]  # one choice, and several
    noun: ClassVar[str]  # a solution

    @abstractmethod
    def unmet(self, solution: set[Name]) -> str | None:
        """A demand that this set of choices fails, whatever its size."""

    @abstractmethod
    def demands(self) -> list[Clause]:
        """The clauses that say the same as `unmet`."""

    def limit(self) -> str:
        """The bound in words: `at most 3 vertices`."""
        return f"at {'most' if self.minimises else 'least'} {count(self.k, *self.unit)}"

    def bound(self) -> dict[str, int]:
        return {"k": self.k}

    def flaw(self, solution: set[Name]) -> str | None:
        if strangers := solution.difference(self.choices()):
            return f"the instance has no {self.unit[0]} {min(map(brief, strangers))}"
        if len(solution) > self.k if self.minimises else len(solution) < self.k:
            return f"it has {count(len(solution), *self.unit)}, and must have {self.limit()}"
        return self.unmet(solution)

    def cnf(self) -> list[Clause]:
        n = len(self.choices())
        if self.minimises:
            return self.demands() + at_most(range(1, n + 1), self.k, n)
        return self.demands() + at_most(range(-1, -n - 1, -1), n - self.k, n)

    def truth_table(self, variables: int) -> int:
        return truth_tables.satisfying(self.demands(), variables) & self._within(self.k, variables)

    def _within(self, k: int, variables: int) -> int:
        fewer = truth_tables.with_fewer_than(
            max(0, min(k + self.minimises, variables + 1)), variables
        )
        return fewer if self.minimises else ~fewer

    def no_variants(self) -> int | None:
        if (n := len(self.choices())) > truth_tables.MOST_VARIABLES:
            return None
        table = truth_tables.satisfying(self.demands(), n)
        return sum(not table & self._within(k, n) for k in range(n + 2))

    def at(self, k: int) -> Self:
        """The same instance with another bound."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), k=k)
        return other

    def variants(self) -> Sequence[Self]:
        bounds = range(len(self.choices()) + 2)
        return [self.at(k) for k in (bounds if self.minimises else reversed(bounds))]
