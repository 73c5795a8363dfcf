"""Vertex Cover reduces to Set Cover: a vertex is the set of the edges that it touches."""

from collections.abc import Iterator

from reductions.problems import SetCover, VertexCover
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand, edge, kept
from reductions.problems.problem import Name

SOURCE, TARGET = VertexCover, SetCover
SIZE = "m elements, and n sets"


def reduce(instance: VertexCover) -> SetCover:
    touched: dict[Name, list[Name]] = {v: [] for v in instance.graph}
    for ends in instance.graph.edges:
        for v in ends:
            touched[v].append(ends)
    return SetCover(instance.graph.edges, touched, instance.k)


def lift(instance: VertexCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: VertexCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: VertexCover) -> Explanation:
    return Explanation(
        "The edges are the universe. Each vertex becomes the set of the edges that it touches.",
        f"Take a cover of {instance.limit()}. Every edge has an end in it, and lies in that end's "
        "set.",
        f"Take any set cover of size at most {instance.k:,}. Every edge lies in one of its sets, "
        "so that set's vertex is an end of the edge.",
    )


def links(instance: VertexCover) -> Iterator[Link]:
    yield from kept(map(choice, instance.graph))
    for u, v in instance.graph.edges:
        yield edge(u, v), demand((u, v))
