"""Clique reduces to Independent Set: a clique is an independent set of the complement."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import networkx as nx

from reductions.problems import Clique, IndependentSet
from reductions.problems.gadgets.gadget import Explanation, Link, check_edges, choice, kept
from reductions.problems.graphs import Graph, graph_of
from reductions.problems.problem import Name

SOURCE, TARGET = Clique, IndependentSet
SIZE = "the same n vertices, and n(n - 1)/2 - m edges"


def complement(graph: Graph) -> Graph:
    """The graph that joins the pairs of distinct vertices that this one does not."""
    joined = graph.number_of_edges() - nx.number_of_selfloops(graph)
    check_edges(comb(len(graph), 2) - joined, "the complement")
    return graph_of(graph, (pair for pair in combinations(graph, 2) if not graph.has_edge(*pair)))


def reduce(instance: Clique) -> IndependentSet:
    return IndependentSet(complement(instance.graph), instance.k)


def lift(instance: Clique, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: Clique, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: Clique) -> Explanation:
    return Explanation(
        "The vertices and k stay. Two vertices are joined in the new graph exactly when they are "
        "not joined in the old one.",
        f"Take a clique of {instance.limit()}. Every two of them are joined in the old graph, so "
        "no two are joined in the new one.",
        f"Take any independent set of {instance.limit()} in the new graph. No two of them are "
        "joined there, so every two are joined in the old one.",
    )


def links(instance: Clique) -> Iterator[Link]:
    return kept(map(choice, instance.graph))
