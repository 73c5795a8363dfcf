"""3-Colouring: can three colours be put on the vertices so that the ends of each edge differ?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from reductions.problems import truth_tables
from reductions.problems.fields import InstanceError, brief, kind_of
from reductions.problems.graphs import Graph, OnGraph
from reductions.problems.problem import Name
from reductions.problems.solving import Clause

COLOURS = (0, 1, 2)


@dataclass
class ThreeColouring(OnGraph[dict[Name, int]]):
    """`ThreeColouring(graph)`. A solution gives each vertex the colour 0, 1 or 2."""

    graph: Graph

    name, title = "3-colouring", "3-Colouring"

    @classmethod
    def on(cls, graph: Graph) -> Self:
        return cls(graph)

    def question(self) -> str:
        return "Can the vertices take three colours so that no edge has the same at both ends?"

    def flaw(self, solution: dict[Name, int]) -> str | None:
        for v in self.graph:
            if solution.get(v) not in COLOURS:
                return f"vertex {v} has the colour {brief(solution.get(v))}, not 0, 1 or 2"
        for u, v in self.graph.edges:
            if solution[u] == solution[v]:
                return f"both ends of the edge {u}–{v} have the colour {solution[u]}"
        return None

    @classmethod
    def candidate(cls, value: Any) -> dict[Name, int]:
        if not isinstance(value, Mapping):
            raise InstanceError(f"{kind_of(value)}; expected a dict from vertices to colours")
        return dict(value)

    def choices(self) -> Sequence[Name]:
        return [(v, colour) for v in self.graph for colour in COLOURS]

    def cnf(self) -> list[Clause]:
        x = self.numbering()
        # Each vertex has a colour,
        clauses: list[Clause] = [[x[v, colour] for colour in COLOURS] for v in self.graph]
        # and only one.
        clauses += [(-x[v, a], -x[v, b]) for v in self.graph for a, b in combinations(COLOURS, 2)]
        # The ends of an edge share none.
        return clauses + [(-x[u, c], -x[v, c]) for u, v in self.graph.edges for c in COLOURS]

    def truth_table(self, variables: int) -> int:
        return truth_tables.satisfying(self.cnf(), variables)

    def assemble(self, chosen: Iterable[Name]) -> dict[Name, int]:
        return dict(chosen)
