"""Clique: are there at least k vertices, each joined to all the others? Self-loops play no part."""

from itertools import combinations

from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import Name
from reductions.problems.solving import Clause


class Clique(VertexSelection):
    """`Clique(graph, k)`. A solution is a set of vertices."""

    name, title, noun = "clique", "Clique", "clique"
    minimises = False

    def question(self) -> str:
        return f"Is there a set of {self.limit()} in which every two are joined?"

    def unmet(self, solution: set[Name]) -> str | None:
        for u, v in combinations([v for v in self.graph if v in solution], 2):
            if not self.graph.has_edge(u, v):
                return f"{u} and {v} are not joined"
        return None

    def demands(self) -> list[Clause]:
        x = self.numbering()
        near = dict(self.graph.adjacency())
        return [(-x[u], -x[v]) for u, v in combinations(x, 2) if v not in near[u]]
