"""Theorem 4: Vertex Cover reduces to Minimum Disagreement.

Each of the n vertices is a variable, and gives a positive example that is 0 only there. Each edge
gives n + 1 copies of a negative example that is 0 only at its ends. So

    F = the product's size + (n + 1) * the uncovered edges,

and with c = min(k, n) + 1 the products with F < c are exactly the covers of at most k vertices.
"""

from collections.abc import Iterator

from reductions.problems import MinimumDisagreement, VertexCover
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand, edge
from reductions.problems.minimum_disagreement import Example
from reductions.problems.problem import Name

SOURCE, TARGET = VertexCover, MinimumDisagreement
SIZE = "n variables, and n + m distinct examples"

NEGATIVE_BOUND = Explanation(
    "No set has a negative size, so this is a no-instance. It maps to a fixed one: the same "
    "example labelled both ways, and c = 1.",
    "There is no solution to map.",
    "Every product disagrees with one of the two examples, so none has F < 1.",
)


def no_instance() -> MinimumDisagreement:
    """Where a negative k goes, since the theorem wants a positive c."""
    return MinimumDisagreement(["x"], [Example((), True), Example((), False)], 1)


def reduce(instance: VertexCover) -> MinimumDisagreement:
    if instance.k < 0:
        return no_instance()
    graph, n = instance.graph, len(instance.graph)
    positives = [Example((v,), True) for v in graph]
    negatives = [Example(ends, False, copies=n + 1) for ends in graph.edges]
    return MinimumDisagreement(graph, positives + negatives, min(instance.k, n) + 1)


def lift(instance: VertexCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: VertexCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: VertexCover) -> Explanation:
    if instance.k < 0:
        return NEGATIVE_BOUND
    n = len(instance.graph)
    k = min(instance.k, n)
    return Explanation(
        "Each vertex is a variable, and gives a positive example that is 0 only there: using the "
        f"variable costs 1. Each edge gives n + 1 = {n + 1:,} copies of a negative example that is "
        f"0 only at its ends: using neither end costs {n + 1:,}.",
        f"Take the product of the variables of a cover of {instance.limit()}. It rejects one "
        "positive example for each vertex in the cover. It rejects every negative example, as it "
        f"should, because it uses an end of each edge. So F ≤ {k:,} < c = {k + 1:,}.",
        f"Take any product with F < {k + 1:,}. One uncovered edge would cost {n + 1:,}, which is "
        "too much, so its variables touch every edge. Each of them costs 1, so they are a cover "
        f"of at most {count(k, 'vertex', 'vertices')}.",
    )


def links(instance: VertexCover) -> Iterator[Link]:
    if instance.k >= 0:
        for row, v in enumerate(instance.graph):
            yield choice(v), choice(v)
            yield choice(v), demand(row)
        for row, (u, v) in enumerate(instance.graph.edges, len(instance.graph)):
            yield edge(u, v), demand(row)
