"""Greedy bounds on a minimum vertex cover, from both sides."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from reductions.engines.task import Stoppable

Neighbours = dict[int, set[int]]
VERTICES_A_STEP = 2048


def large_independent_set(neighbours: Neighbours) -> Stoppable[list[int]]:
    """Keep taking a vertex of least degree, and removing its neighbours."""
    degrees = {vertex: len(others) for vertex, others in neighbours.items()}
    heap = [(degree, vertex) for vertex, degree in degrees.items()]
    heapify(heap)
    independent = []
    while degrees:
        _, vertex = heappop(heap)
        if degrees.pop(vertex, None) is None:
            continue
        independent.append(vertex)
        for removed in neighbours[vertex] & degrees.keys():
            del degrees[removed]
            for other in neighbours[removed] & degrees.keys():
                degrees[other] -= 1
                heappush(heap, (degrees[other], other))
        if len(independent) % VERTICES_A_STEP == 0:
            yield None
    return independent


def few_cliques(neighbours: Neighbours) -> Stoppable[list[list[int]]]:
    """Split the vertices into cliques, by the best of three greedy passes.

    A reduction numbers each gadget's vertices together, so the given order finds its gadgets.
    If they are shuffled, they still show as the edges with the most common neighbours.
    """
    by_degree = sorted(neighbours, key=lambda vertex: len(neighbours[vertex]))
    splits = []
    for order, by_overlap in (neighbours, False), (neighbours, True), (by_degree, True):
        splits.append((yield from _greedy_cliques(neighbours, order, by_overlap)))
    return min(splits, key=len)


def _greedy_cliques(
    neighbours: Neighbours, order: Iterable[int], by_overlap: bool
) -> Stoppable[list[list[int]]]:
    unused = set(neighbours)
    cliques = []
    for vertex in order:
        if vertex not in unused:
            continue
        clique, candidates = [vertex], neighbours[vertex] & unused
        overlap = {v: len(neighbours[v] & candidates) if by_overlap else 0 for v in candidates}
        for other in sorted(sorted(overlap), key=overlap.__getitem__, reverse=True):
            if other in candidates:
                clique.append(other)
                candidates &= neighbours[other]
        unused.difference_update(clique)
        cliques.append(clique)
        if len(cliques) % VERTICES_A_STEP == 0:
            yield None
    return cliques
