"""Vertex Cover reduces to Dominating Set: each edge becomes a triangle.

The third corner of an edge's triangle is dominated only from within it. An isolated vertex is in
no smallest cover but in every dominating set, so it is dropped.
"""

from collections.abc import Iterator

from reductions.problems import DominatingSet, VertexCover
from reductions.problems.gadgets.gadget import Explanation, Link, Made, choice, demand, edge, kept
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name

SOURCE, TARGET = VertexCover, DominatingSet
SIZE = "at most n + m vertices, and 3m edges"


def _corners(instance: VertexCover) -> dict[Made, tuple[Name, Name]]:
    return {Made(f"{u}–{v}", (u, v)): (u, v) for u, v in instance.graph.edges}


def reduce(instance: VertexCover) -> DominatingSet:
    old = instance.graph
    graph = graph_of((v for v in old if old[v]), old.edges)
    graph.add_edges_from((new, v) for new, ends in _corners(instance).items() for v in ends)
    return DominatingSet(graph, instance.k)


def lift(instance: VertexCover, solution: set[Name]) -> set[Name]:
    return {v for v in solution if instance.graph[v]}


def recover(instance: VertexCover, solution: set[Name]) -> set[Name]:
    corners = _corners(instance)
    return {corners[v][0] if v in corners else v for v in solution}


def explain(instance: VertexCover) -> Explanation:
    return Explanation(
        "Each edge gets a new vertex that is joined to its two ends, and to nothing else. Isolated "
        "vertices are dropped, and k stays.",
        f"Take a cover of {instance.limit()}. It has a corner of every edge's triangle, and every "
        "vertex lies in such a triangle. So it dominates them all.",
        f"Take any dominating set of size at most {instance.k:,}, and replace each new vertex in "
        "it by an end of its edge. Every new vertex was dominated from its own triangle, so now "
        "every edge has an end in the set.",
    )


def links(instance: VertexCover) -> Iterator[Link]:
    yield from kept(choice(v) for v in instance.graph if instance.graph[v])
    for new, (u, v) in _corners(instance).items():
        yield from ((edge(u, v), part) for part in (choice(new), demand(new), edge(u, v)))
