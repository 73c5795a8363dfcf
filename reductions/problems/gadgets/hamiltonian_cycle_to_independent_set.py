"""Hamiltonian Cycle reduces to Independent Set: the vertex (v, i) says that v comes i-th.

Two such statements are joined when they cannot both hold. A cycle may start anywhere, so the first
vertex has place 1, and only that place.
"""

from collections.abc import Iterator
from itertools import combinations

from reductions.problems import HamiltonianCycle, IndependentSet
from reductions.problems.gadgets.gadget import Explanation, Link, check_edges, choice, edge
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name

SOURCE, TARGET = HamiltonianCycle, IndependentSet
SIZE = "fewer than n² vertices, and fewer than 2n³ edges"


def _places(instance: HamiltonianCycle) -> dict[Name, range]:
    n = len(instance.graph)
    return {v: range(2, n + 1) if i else range(1, 2) for i, v in enumerate(instance.graph) if n > 2}


def reduce(instance: HamiltonianCycle) -> IndependentSet:
    old, n, places = instance.graph, len(instance.graph), _places(instance)
    check_edges(n * n * (2 * n - 3) - 2 * n * old.number_of_edges(), "the graph of places")
    graph = graph_of((v, i) for v in places for i in places[v])
    for v in places:
        graph.add_edges_from(((v, i), (v, j)) for i, j in combinations(places[v], 2))
    for u, v in combinations(places, 2):
        for gap in (0,) if old.has_edge(u, v) else (0, 1, -1):
            pairs = ((i, (i + gap - 1) % n + 1) for i in places[u])
            graph.add_edges_from(((u, i), (v, j)) for i, j in pairs if j in places[v])
    return IndependentSet(graph, max(n, 1))


def lift(instance: HamiltonianCycle, solution: list[Name]) -> set[Name]:
    start = solution.index(next(iter(instance.graph)))
    return {(v, (i - start) % len(solution) + 1) for i, v in enumerate(solution)}


def recover(instance: HamiltonianCycle, solution: set[Name]) -> list[Name]:
    return [v for v, _ in sorted(solution, key=lambda statement: statement[1])]


def explain(instance: HamiltonianCycle) -> Explanation:
    n = len(instance.graph)
    if n < 3:
        return Explanation(
            "A cycle needs three vertices, so this is a no-instance. It maps to an empty graph.",
            "There is no solution to map.",
            "An empty graph has no independent set with a vertex in it.",
        )
    return Explanation(
        "The new vertex v:i says that v comes i-th on the cycle, which starts at the first vertex. "
        "Two are joined if they share a vertex or a place, or if they put next to each other two "
        f"vertices that no edge joins. The bound is the number of places, k = {n:,}.",
        "Take a cycle, and number its vertices from the first. No two of these statements "
        f"conflict, so they are an independent set of size {n:,}.",
        f"Take any independent set of {n:,} vertices. No two share a vertex or a place, so they "
        "put all the vertices in an order. Those at neighbouring places, the last and the first "
        "too, are joined by an edge, so the order is a cycle.",
    )


def links(instance: HamiltonianCycle) -> Iterator[Link]:
    for v, places in _places(instance).items():
        for u in instance.graph[v]:
            if u != v:
                yield from ((choice(edge(u, v)), choice((v, i))) for i in places)
