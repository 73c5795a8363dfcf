"""Dominating Set: is every vertex one of at most k, or next to one? Self-loops play no part."""

from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import Name
from reductions.problems.solving import Clause


class DominatingSet(VertexSelection):
    """`DominatingSet(graph, k)`. A solution is a set of vertices."""

    name, title, noun = "dominating-set", "Dominating Set", "dominating set"
    minimises = True

    def question(self) -> str:
        return f"Is there a set of {self.limit()} that holds every vertex or a neighbour of it?"

    def neighbourhoods(self) -> dict[Name, list[Name]]:
        """For each vertex, those that dominate it: itself and its neighbours."""
        return {v: [v, *(u for u in near if u != v)] for v, near in self.graph.adjacency()}

    def unmet(self, solution: set[Name]) -> str | None:
        for v, near in self.graph.adjacency():
            if v not in solution and solution.isdisjoint(near):
                return f"vertex {v} is not dominated"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        return [[x[u] for u in near] for near in self.neighbourhoods().values()]
