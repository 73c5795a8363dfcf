"""What the problems on a family of sets share."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from random import Random
from typing import Any, Self

from reductions.problems.fields import InstanceError, brief, integer, items, names
from reductions.problems.problem import Name
from reductions.problems.selection import Selection


def subsets(n: int) -> list[tuple[int, ...]]:
    """The subsets of 0..n-1, smallest first."""
    return [subset for size in range(n + 1) for subset in combinations(range(n), size)]


def random_subset(n: int, rng: Random) -> list[int]:
    """Up to four of 0..n-1."""
    return sorted({rng.randrange(n) for _ in range(rng.randint(1, 4))})


def _frozen(members: Any) -> frozenset[Name]:
    return members if type(members) is frozenset else frozenset(names("a set", members))


@dataclass
class SetSystem(Selection):
    """A universe, named subsets of it, and any integer k. A list of sets is named 0, 1, ..."""

    universe: Collection[Name]
    sets: Mapping[Name, Collection[Name]]
    k: int

    def __post_init__(self) -> None:
        self.universe = names("universe", self.universe)
        named = self.sets
        if not isinstance(named, Mapping):
            named = dict(enumerate(items("sets", named)))
        self.sets = {name: _frozen(members) for name, members in named.items()}
        self.k = integer("k", self.k)
        if strangers := frozenset().union(*self.sets.values()).difference(self.universe):
            raise InstanceError(f"a set holds {min(map(brief, strangers))}; the universe does not")

    def holders(self) -> dict[Name, list[Name]]:
        """For each element, the names of the sets that hold it."""
        holders: dict[Name, list[Name]] = {element: [] for element in self.universe}
        for name, members in self.sets.items():
            for element in members:
                holders[element].append(name)
        return holders

    def sizes(self) -> dict[str, int]:
        return {"elements": len(self.universe), "sets": len(self.sets)}

    def data(self) -> dict[str, Any]:
        place = {element: i for i, element in enumerate(self.universe)}
        sets = {name: sorted(members, key=place.__getitem__) for name, members in self.sets.items()}
        return {"universe": list(self.universe), "sets": sets, "k": self.k}

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        for n, most_sets in enumerate((3, 3, 4, 3, 2)):
            for m in range(most_sets + 1):
                for sets in combinations_with_replacement(subsets(n), m):
                    yield cls(range(n), dict(enumerate(sets)), 0)

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        sets = [random_subset(size, rng) for _ in range(rng.randint(size // 2, 2 * size))]
        return cls(range(size), dict(enumerate(sets)), 0)

    def smaller(self) -> Iterator[Self]:
        kind, sets = type(self), list(self.sets.values())
        for i in range(len(sets)):
            yield kind(self.universe, dict(enumerate(sets[:i] + sets[i + 1 :])), self.k)
        for gone in self.universe:
            number = {e: i for i, e in enumerate(e for e in self.universe if e != gone)}
            kept = [[number[e] for e in members if e != gone] for members in sets]
            yield kind(number.values(), dict(enumerate(kept)), self.k)
