"""What every problem offers: a solution check, a solver, and instances to test on."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from reductions.problems import truth_tables
from reductions.problems.fields import InstanceError, kind_of
from reductions.problems.solving import Clause, Meter, TooHardError, models

Name: TypeAlias = Any
"""What a vertex, an element or a variable is called: anything hashable."""

Solution = TypeVar("Solution")

_CANDIDATES_A_CONFLICT = 12


class Problem(ABC, Generic[Solution]):
    """An instance of a decision problem in NP.

    Instances can be changed in place, since many reductions are written that way.
    """

    name: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def question(self) -> str:
        """What this instance asks, in a sentence."""

    @abstractmethod
    def sizes(self) -> dict[str, int]:
        """How many parts of each kind the instance has. The first kind is what it is built on."""

    @abstractmethod
    def data(self) -> dict[str, Any]:
        """The whole instance, as lists and dictionaries."""

    def bound(self) -> dict[str, int]:
        """The number in the question, under its letter, if there is one."""
        return {}

    def integers(self) -> Iterable[int]:
        """The numbers in the instance that its size does not limit."""
        return self.bound().values()

    @abstractmethod
    def flaw(self, solution: Solution) -> str | None:
        """Why this is no solution, or None if it is one. It takes polynomial time."""

    def stray(self, solution: Solution) -> str | None:
        """Why `flaw` should not even be asked about this, where it trusts its argument."""
        return None

    @classmethod
    def candidate(cls, value: Any) -> Any:
        """A proposed solution in the form that `flaw` takes, from any collection."""
        if not isinstance(value, Iterable):
            raise InstanceError(f"{kind_of(value)}; expected a set")
        members = list(value)
        try:
            return set(members)
        except TypeError:
            raise InstanceError("unhashable names") from None

    def choices(self) -> Sequence[Name]:
        """What a solution picks from. Choice i is variable i + 1 of `cnf`."""
        return ()

    def assemble(self, chosen: Iterable[Name]) -> Any:
        """The candidate that makes these choices and no others."""
        return set(chosen)

    def candidates(self) -> Iterable[Any]:
        """Everything that might be a solution."""
        choices = list(self.choices())
        for size in range(len(choices) + 1):
            yield from map(self.assemble, combinations(choices, size))

    def cnf(self) -> list[Clause] | None:
        """Clauses whose models, on the variables of `choices`, are exactly the solutions."""
        return None

    def truth_table(self, variables: int) -> int | None:
        """The same models as one of `truth_tables`, if the problem has a quick way to that."""
        return None

    def solutions(self, meter: Meter | None = None) -> Iterator[Solution]:
        """Every solution, in a varied order. A meter counts and limits the work."""
        choices, meter = list(self.choices()), meter or Meter()
        n = len(choices)
        if n <= truth_tables.MOST_VARIABLES and (table := self.truth_table(n)) is not None:
            found = truth_tables.rows(table, n, meter)
        elif (clauses := self.cnf()) is not None:
            found = models(clauses, n, meter)
        else:
            return self._tried(meter)
        return (self.assemble([choices[variable - 1] for variable in model]) for model in found)

    def _tried(self, meter: Meter) -> Iterator[Solution]:
        for tried, candidate in enumerate(self.candidates()):
            meter.work += 2
            if meter.conflicts is not None and tried > _CANDIDATES_A_CONFLICT * meter.conflicts:
                raise TooHardError
            if self.flaw(candidate) is None:
                yield candidate

    def solve(self) -> Solution | None:
        """A solution, or None for a no-instance."""
        return next(self.solutions(), None)

    def variants(self) -> Sequence[Self]:
        """This instance at each bound that matters, the no-instances before the yes-instances."""
        return [self]

    def no_variants(self) -> int | None:
        """How many of `variants` are no-instances, if that is quick to tell for all at once."""
        return None

    @classmethod
    @abstractmethod
    def shapes(cls) -> Iterator[Self]:
        """The small instances in order of size, each at one bound."""

    @classmethod
    def further_shapes(cls) -> Iterator[Self]:
        """More of them in order of size, too many to try at every bound."""
        return iter(())

    @classmethod
    def small(cls) -> Iterator[Self]:
        """The small instances in order of size, each at every bound."""
        for shape in cls.shapes():
            yield from shape.variants()

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        """An instance on this many vertices, variables or elements."""
        raise NotImplementedError

    @classmethod
    def has_random(cls) -> bool:
        """Whether the problem defines `random`."""
        return any("random" in vars(base) for base in cls.__mro__ if base is not Problem)

    @classmethod
    def landmarks(cls, size: int) -> Iterator[Self]:
        """Well-known instances of this size, which chance would rarely produce."""
        return iter(())

    def smaller(self) -> Iterator[Self]:
        """The instances that lack one part of this one."""
        return iter(())

    def numbering(self) -> dict[Hashable, int]:
        """Each choice's variable in `cnf`."""
        return {choice: variable for variable, choice in enumerate(self.choices(), 1)}


AnyProblem: TypeAlias = Problem[Any]
