"""Vertex Cover: do at most k vertices touch every edge? A self-loop forces its vertex in."""

from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import Name
from reductions.problems.solving import Clause


class VertexCover(VertexSelection):
    """`VertexCover(graph, k)`. A solution is a set of vertices."""

    name, title, noun = "vertex-cover", "Vertex Cover", "cover"
    minimises = True

    def question(self) -> str:
        return f"Is there a set of {self.limit()} that touches every edge?"

    def unmet(self, solution: set[Name]) -> str | None:
        for u, near in self.graph.adjacency():
            if u not in solution and not solution.issuperset(near):
                return f"the edge {u}–{next(v for v in near if v not in solution)} is not covered"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        return [(x[u], x[v]) for u, v in self.graph.edges]
