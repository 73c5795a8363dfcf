"""Set Cover: do at most k of the sets hold the whole universe between them?"""

from collections.abc import Sequence

from reductions.problems.problem import Name
from reductions.problems.set_systems import SetSystem
from reductions.problems.solving import Clause


class SetCover(SetSystem):
    """`SetCover(universe, sets, k)`. A solution is a set of the sets' names."""

    name, title, noun = "set-cover", "Set Cover", "set cover"
    minimises, unit = True, ("set", "sets")

    def question(self) -> str:
        return f"Is there a choice of {self.limit()} that holds every element?"

    def choices(self) -> Sequence[Name]:
        return list(self.sets)

    def unmet(self, solution: set[Name]) -> str | None:
        covered = {element for name in solution for element in self.sets[name]}
        for element in self.universe:
            if element not in covered:
                return f"the element {element} is not covered"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        return [[x[name] for name in holders] for holders in self.holders().values()]
