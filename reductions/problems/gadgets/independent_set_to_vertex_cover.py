"""Independent Set reduces to Vertex Cover: a set is independent iff the rest is a cover."""

from collections.abc import Iterator

from reductions.problems import IndependentSet, VertexCover
from reductions.problems.gadgets.gadget import Explanation, Link, choice, edge, kept
from reductions.problems.problem import Name

SOURCE, TARGET = IndependentSet, VertexCover
SIZE = "the same graph, with n - k for k"


def reduce(instance: IndependentSet) -> VertexCover:
    return VertexCover(instance.graph, len(instance.graph) - instance.k)


def lift(instance: IndependentSet, solution: set[Name]) -> set[Name]:
    return set(instance.graph) - solution


def recover(instance: IndependentSet, solution: set[Name]) -> set[Name]:
    return set(instance.graph) - solution


def explain(instance: IndependentSet) -> Explanation:
    n, k = len(instance.graph), instance.k
    return Explanation(
        "The graph stays as it is, and the question turns to the vertices that are left out. The "
        f"bound becomes n − k = {n - k:,}.",
        f"Take an independent set of {instance.limit()}. No edge has both ends in it, so every "
        f"edge has an end among the other vertices, and they number at most {n - k:,}.",
        f"Take any cover of size at most {n - k:,}. Every edge has an end in it, so no edge lies "
        f"among the other vertices, and they number at least {k:,}.",
    )


def links(instance: IndependentSet) -> Iterator[Link]:
    yield from kept(map(choice, instance.graph))
    yield from kept(edge(u, v) for u, v in instance.graph.edges)
