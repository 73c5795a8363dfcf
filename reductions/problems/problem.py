"""What every problem offers: a solution check, a CNF encoding, and instances to test on."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from reductions.problems.solving import Clause, Meter, models

Name: TypeAlias = Any
"""What a vertex, an element or a variable is called: anything hashable."""

Solution = TypeVar("Solution")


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

    @abstractmethod
    def flaw(self, solution: Solution) -> str | None:
        """Why this is no solution, or None if it is one. It takes polynomial time."""

    @abstractmethod
    def choices(self) -> Sequence[Name]:
        """What a solution picks from. Choice i is variable i + 1 of `cnf`."""

    @abstractmethod
    def cnf(self) -> list[Clause]:
        """Clauses whose models, on the variables of `choices`, are exactly the solutions."""

    @abstractmethod
    def assemble(self, chosen: Iterable[Name]) -> Solution:
        """The candidate that makes these choices and no others."""

    def solutions(self, meter: Meter | None = None) -> Iterator[Solution]:
        """Every solution, in a varied order. A meter counts and limits the solver's work."""
        choices = self.choices()
        for model in models(self.cnf(), len(choices), meter or Meter()):
            yield self.assemble(choices[variable - 1] for variable in model)

    def solve(self) -> Solution | None:
        """A solution found by python-sat, or None for a no-instance."""
        return next(self.solutions(), None)

    def variants(self) -> Sequence[Self]:
        """This instance at each bound that matters, the no-instances before the yes-instances."""
        return [self]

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
    @abstractmethod
    def random(cls, size: int, rng: Random) -> Self:
        """An instance on this many vertices, variables or elements."""

    @classmethod
    def landmarks(cls, size: int) -> Iterator[Self]:
        """Well-known instances of this size, which chance would rarely produce."""
        return iter(())

    @abstractmethod
    def smaller(self) -> Iterator[Self]:
        """The instances that lack one part of this one."""

    def numbering(self) -> dict[Hashable, int]:
        """Each choice's variable in `cnf`."""
        return {choice: variable for variable, choice in enumerate(self.choices(), 1)}


AnyProblem: TypeAlias = Problem[Any]
