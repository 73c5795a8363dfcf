"""Independent Set: are there at least k vertices with no edge among them?

A self-loop bars its vertex.
"""

from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import Name
from reductions.problems.solving import Clause


class IndependentSet(VertexSelection):
    """`IndependentSet(graph, k)`. A solution is a set of vertices."""

    name, title, noun = "independent-set", "Independent Set", "independent set"
    minimises = False

    def question(self) -> str:
        return f"Is there a set of {self.limit()} with no edge inside it?"

    def unmet(self, solution: set[Name]) -> str | None:
        for u, near in self.graph.adjacency():
            if u in solution and not solution.isdisjoint(near):
                v = next(v for v in near if v in solution)
                return f"it holds both ends of the edge {u}–{v}"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        return [(-x[u], -x[v]) for u, v in self.graph.edges]
