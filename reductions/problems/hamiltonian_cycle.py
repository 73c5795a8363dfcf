"""Hamiltonian Cycle: does a cycle pass through every vertex once?

A cycle has at least three vertices, so a smaller graph is a no-instance. Self-loops play no part.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, Self

import networkx as nx

from reductions.problems.fields import InstanceError, brief, count, kind_of
from reductions.problems.graphs import Graph, OnGraph, graph_of
from reductions.problems.problem import Name
from reductions.problems.solving import Clause, Meter, at_most, models

_FEW_EDGES = 6  # at a vertex, up to which its triples are listed rather than counted


@dataclass
class HamiltonianCycle(OnGraph[list[Name]]):
    """`HamiltonianCycle(graph)`. A solution is a list of the vertices, in order."""

    graph: Graph

    name, title = "hamiltonian-cycle", "Hamiltonian Cycle"

    @classmethod
    def on(cls, graph: Graph) -> Self:
        return cls(graph)

    def question(self) -> str:
        return "Is there a cycle that passes through every vertex exactly once?"

    def flaw(self, solution: list[Name]) -> str | None:
        order, seen = list(solution), set()
        for v in order:
            if v not in self.graph:
                return f"the instance has no vertex {brief(v)}"
            if v in seen:
                return f"it lists vertex {v} twice"
            seen.add(v)
        for v in self.graph:
            if v not in seen:
                return f"it leaves out vertex {v}"
        if len(order) < 3:
            return f"it has {count(len(order), 'vertex', 'vertices')}, and a cycle needs three"
        for u, v in pairwise([*order, order[0]]):
            if not self.graph.has_edge(u, v):
                return f"{u} and {v} follow each other, and are not joined"
        return None

    @classmethod
    def candidate(cls, value: Any) -> list[Name]:
        if isinstance(value, Set | Mapping) or not isinstance(value, Iterable):
            raise InstanceError(f"{kind_of(value)}; expected a list of the vertices in order")
        return list(value)

    def choices(self) -> Sequence[Name]:
        return [(u, v) for u, v in self.graph.edges if u != v]

    def solutions(self, meter: Meter | None = None) -> Iterator[list[Name]]:
        """Each cycle once, from varying starts and in varying directions.

        The solver picks two edges at each vertex. Where they close early, it is told that some
        edge must leave each short cycle.
        """
        if len(self.graph) < 3:
            return
        edges, vertices, meter = self.choices(), list(self.graph), meter or Meter()

        def short_cycles(model: list[int]) -> list[Clause]:
            parts = list(nx.connected_components(Graph(edges[i - 1] for i in model)))
            meter.work += len(parts) * len(edges)
            return [
                [i for i, (u, v) in enumerate(edges, 1) if (u in part) != (v in part)]
                for part in parts
                if len(part) < len(vertices)
            ]

        found = models(self._two_at_each_vertex(edges), len(edges), meter, short_cycles)
        for turn, model in enumerate(found):
            cycle = graph_of(vertices, (edges[i - 1] for i in model))
            order = list(nx.dfs_preorder_nodes(cycle, vertices[(turn + len(edges)) % len(cycle)]))
            yield order[::-1] if (turn + len(vertices)) % 2 else order

    def _two_at_each_vertex(self, edges: Sequence[Name]) -> list[Clause]:
        touching: dict[Name, list[int]] = {v: [] for v in self.graph}
        for i, ends in enumerate(edges, 1):
            for v in ends:
                touching[v].append(i)
        clauses: list[Clause] = []
        top = len(edges)
        for near in touching.values():
            clauses += combinations(near, len(near) - 1) if near else [()]
            if len(near) <= _FEW_EDGES:
                clauses += combinations([-i for i in near], 3)
            else:
                counter = at_most(near, 2, top)
                top = max(abs(literal) for clause in counter for literal in clause)
                clauses += counter
        return clauses

    # Books differ on whether one or two vertices make a cycle, so no reduction is tried on those.

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        return (shape for shape in super().shapes() if len(shape.graph) >= 3)

    def smaller(self) -> Iterator[Self]:
        return (shape for shape in super().smaller() if len(shape.graph) >= 3)
