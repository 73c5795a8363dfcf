"""Vertex Cover reduces to Hamiltonian Cycle: k tours of vertices must sweep every edge's widget.

An edge's widget is two rails of six vertices, one for each end, with four rungs. A cycle can cross
it in only three ways: in and out on one rail by way of all twelve vertices, the same on the other,
or straight along both. The rails of one vertex are strung into a path, and each of k selectors is
joined to both ends of every path. A self-loop has a single rail, so its vertex must be toured.
"""

from collections.abc import Iterator
from itertools import pairwise

from reductions.problems import HamiltonianCycle, VertexCover
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, Made, check_edges, choice, edge
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name

SOURCE, TARGET = VertexCover, HamiltonianCycle
SIZE = "at most 12m + k vertices, and 16m + 2kn edges"

_RUNGS = (0, 2), (2, 0), (3, 5), (5, 3)


def _rail(v: Name, other: Name) -> list[Made]:
    return [Made(f"{v}{other}{i}", (v, other, i)) for i in range(1, 7)]


def _paths(instance: VertexCover) -> dict[Name, list[Made]]:
    paths = {v: [x for u in near for x in _rail(v, u)] for v, near in instance.graph.adjacency()}
    return {v: path for v, path in paths.items() if path}


def _selectors(instance: VertexCover) -> list[Made]:
    most = sum(1 for _, near in instance.graph.adjacency() if near)
    return [Made(f"s{i}", i) for i in range(1, min(instance.k, most) + 1)]


def _fixed_answer(instance: VertexCover) -> bool | None:
    """Without an edge or a selector there is nothing to build, and the answer is plain."""
    if not instance.graph.edges:
        return instance.k >= 0
    return None if instance.k > 0 else False


def reduce(instance: VertexCover) -> HamiltonianCycle:
    if (answer := _fixed_answer(instance)) is not None:
        return HamiltonianCycle(graph_of(range(3), [(0, 1), (1, 2), (2, 0)] if answer else []))
    paths, selectors, edges = _paths(instance), _selectors(instance), instance.graph.edges
    check_edges(16 * len(edges) + 2 * len(selectors) * len(paths), "the graph of widgets")
    graph = graph_of(selectors)
    for path in paths.values():
        graph.add_edges_from(pairwise(path))
        graph.add_edges_from((s, end) for s in selectors for end in (path[0], path[-1]))
    for u, v in edges:
        if u != v:
            one, other = _rail(u, v), _rail(v, u)
            graph.add_edges_from((one[i], other[j]) for i, j in _RUNGS)
    return HamiltonianCycle(graph)


def lift(instance: VertexCover, solution: set[Name]) -> list[Name]:
    if _fixed_answer(instance):
        return [0, 1, 2]
    selectors, cycle = _selectors(instance), []
    toured = sorted(_paths(instance), key=lambda v: v not in solution)[: len(selectors)]
    for selector, v in zip(selectors, toured, strict=True):
        cycle.append(selector)
        for u in instance.graph[v]:
            own = _rail(v, u)
            cycle += own[:3] + ([] if u in toured else _rail(u, v)) + own[3:]
    return cycle


def recover(instance: VertexCover, solution: list[Name]) -> set[Name]:
    selectors = set(_selectors(instance))
    steps = pairwise([*solution, solution[0]])
    entered = {after for before, after in steps if before in selectors}
    return {v for v, path in _paths(instance).items() if entered & {path[0], path[-1]}}


def explain(instance: VertexCover) -> Explanation:
    if (answer := _fixed_answer(instance)) is not None:
        return Explanation(
            "With no edge, or no vertex to spend, the answer is plain. The instance maps to three "
            f"vertices that {'form a triangle' if answer else 'have no edges'}.",
            "The triangle is a cycle." if answer else "There is no solution to map.",
            "The empty set is a cover." if answer else "Without edges there is no cycle.",
        )
    selectors = count(len(_selectors(instance)), "selector")
    return Explanation(
        "Each edge becomes a widget: two rails of six vertices, one for each end, with four rungs. "
        "A cycle that enters on a rail must leave on it, having visited that rail alone or both. "
        f"The rails of one vertex are strung into a path, whose ends are joined to {selectors}.",
        f"Take a cover, and fill it up to one vertex for each of the {selectors}. Go from each "
        "selector along its vertex's path to the next selector. Where an edge's other end is not "
        "in the cover, sweep its rail too. That visits every widget whole.",
        f"Take any Hamiltonian cycle, and cut it at the {selectors}. Each piece follows the path "
        "of one vertex. Every widget is visited, so every edge has an end among these vertices.",
    )


def links(instance: VertexCover) -> Iterator[Link]:
    if _fixed_answer(instance) is None:
        for v, near in instance.graph.adjacency():
            for u in near:
                for pair in pairwise(_rail(v, u)):
                    yield choice(v), choice(edge(*pair))
                    yield edge(u, v), choice(edge(*pair))
