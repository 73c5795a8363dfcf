"""3-Colouring reduces to Independent Set: the vertex (v, c) says that v takes the colour c."""

from collections.abc import Iterator
from itertools import combinations

from reductions.problems import IndependentSet, ThreeColouring
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, check_edges, choice, edge, kept
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name
from reductions.problems.three_colouring import COLOURS

SOURCE, TARGET = ThreeColouring, IndependentSet
SIZE = "3n vertices, and 3n + 3m edges"


def reduce(instance: ThreeColouring) -> IndependentSet:
    old = instance.graph
    check_edges(3 * (len(old) + old.number_of_edges()), "the graph of colour choices")
    graph = graph_of(instance.choices())
    graph.add_edges_from(((v, a), (v, b)) for v in old for a, b in combinations(COLOURS, 2))
    graph.add_edges_from(((u, c), (v, c)) for u, v in old.edges for c in COLOURS)
    return IndependentSet(graph, len(old))


def lift(instance: ThreeColouring, solution: dict[Name, int]) -> set[Name]:
    return set(solution.items())


def recover(instance: ThreeColouring, solution: set[Name]) -> dict[Name, int]:
    return dict(solution)


def explain(instance: ThreeColouring) -> Explanation:
    n = len(instance.graph)
    return Explanation(
        "Each vertex becomes a triangle with a corner for each colour, so that at most one can be "
        "picked. Each edge joins the corners of equal colour at its two ends. The bound is the "
        f"number of triangles, k = {n:,}.",
        "Take a colouring, and pick in each triangle the corner of its vertex's colour. The ends "
        f"of an edge differ, so no two picks are joined: an independent set of size {n:,}.",
        f"Take any independent set of {count(n, 'vertex', 'vertices')}. A triangle can give only "
        "one, so each gives exactly one, and that is its vertex's colour. Equal colours at the "
        "ends of an edge would be joined, so they differ.",
    )


def links(instance: ThreeColouring) -> Iterator[Link]:
    yield from kept(map(choice, instance.choices()))
    for u, v in instance.graph.edges:
        for c in COLOURS:
            yield edge(u, v), edge((u, c), (v, c))
