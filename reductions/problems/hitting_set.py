"""Hitting Set: do at most k elements of the universe meet every set?"""

from collections.abc import Sequence

from reductions.problems.problem import Name
from reductions.problems.set_systems import SetSystem
from reductions.problems.solving import Clause


class HittingSet(SetSystem):
    """`HittingSet(universe, sets, k)`. A solution is a set of elements."""

    name, title, noun = "hitting-set", "Hitting Set", "hitting set"
    minimises, unit = True, ("element", "elements")

    def question(self) -> str:
        return f"Is there a choice of {self.limit()} that meets every set?"

    def choices(self) -> Sequence[Name]:
        return list(self.universe)

    def unmet(self, solution: set[Name]) -> str | None:
        for name, members in self.sets.items():
            if solution.isdisjoint(members):
                return f"the set {name} is not hit"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        return [sorted(x[element] for element in members) for members in self.sets.values()]
