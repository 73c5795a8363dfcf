"""3-SAT reduces to Independent Set: pick one true literal in each clause.

The vertex (i, x) stands for the literal x in clause i, counted from 1. Edges join the vertices of
one clause, and opposite literals. With m clauses, k = m.
"""

from collections import defaultdict  # noqa: I001
from collections.abc import Iterator
from itertools import combinations, product

from reductions.gadgets.gadget import Explanation, Link, check_edges, choice, demand, edge
from reductions.problems import IndependentSet, ThreeSAT
from reductions.problems.fields import count
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name
from reductions.problems.sat import is_true

SOURCE, TARGET = ThreeSAT, IndependentSet
SIZE = "at most 3m vertices for m clauses, and at most 3m + 9m²/4 edges"


def _triangles(instance: ThreeSAT) -> list[list[tuple[int, int]]]:
    return [[(i, x) for x in dict.fromkeys(c)] for i, c in enumerate(instance.clauses, 1)]


def reduce(instance: ThreeSAT) -> IndependentSet:
    triangles = _triangles(instance)
    vertices = [vertex for triangle in triangles for vertex in triangle]
    uses = defaultdict(list)
    for i, literal in vertices:
        uses[literal].append((i, literal))
    rivals = [(uses[x], uses[-x]) for x in uses if x > 0 and -x in uses]
    check_edges(len(vertices) + sum(len(a) * len(b) for a, b in rivals), "the formula's graph")
    graph = graph_of(vertices)
    for triangle in triangles:
        graph.add_edges_from(combinations(triangle, 2))
    for plain, negated in rivals:
        graph.add_edges_from(product(plain, negated))
    return IndependentSet(graph, len(triangles))


def lift(instance: ThreeSAT, solution: set[int]) -> set[Name]:
    return {
        next(v for v in triangle if is_true(v[1], solution)) for triangle in _triangles(instance)
    }


def recover(instance: ThreeSAT, solution: set[Name]) -> set[int]:
    return instance.assemble(literal for _, literal in solution)


def explain(instance: ThreeSAT) -> Explanation:
    m = len(instance.clauses)
    return Explanation(
        "Each clause becomes a vertex for each of its literals, joined in a triangle, so that at "
        "most one can be picked. Opposite literals are joined too, so that the picks agree. The "
        f"bound is the number of clauses, k = {m:,}.",
        "Take a satisfying assignment, and pick one true literal in each clause. No two picks "
        f"share a clause, and no two are opposite, so they are an independent set of size {m:,}.",
        f"Take any independent set of {count(m, 'vertex', 'vertices')}. A clause can give only "
        "one, so each gives exactly one. No two are opposite, so all can be made true at once, "
        "and that satisfies every clause.",
    )


def links(instance: ThreeSAT) -> Iterator[Link]:
    for position, triangle in enumerate(_triangles(instance)):
        for vertex in triangle:
            yield choice(vertex[1]), choice(vertex)
            yield demand(position), choice(vertex)
        for u, v in combinations(triangle, 2):
            yield demand(position), edge(u, v)
