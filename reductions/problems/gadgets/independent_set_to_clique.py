"""Independent Set reduces to Clique: an independent set is a clique of the complement."""

from collections.abc import Iterator

import networkx as nx

from reductions.problems import Clique, IndependentSet
from reductions.problems.gadgets.clique_to_independent_set import complement
from reductions.problems.gadgets.gadget import Explanation, Link, choice, kept
from reductions.problems.problem import Name

SOURCE, TARGET = IndependentSet, Clique
SIZE = "at most n vertices, and n(n - 1)/2 edges"


def reduce(instance: IndependentSet) -> Clique:
    graph = complement(instance.graph)
    graph.remove_nodes_from(nx.nodes_with_selfloops(instance.graph))
    return Clique(graph, instance.k)


def lift(instance: IndependentSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: IndependentSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: IndependentSet) -> Explanation:
    return Explanation(
        "A vertex with a self-loop is in no independent set, and is dropped. Two others are joined "
        "in the new graph exactly when they are not joined in the old one.",
        f"Take an independent set of {instance.limit()}. No two of them are joined in the old "
        "graph, so every two are joined in the new one.",
        f"Take any clique of {instance.limit()} in the new graph. Every two of them are joined "
        "there, so no two are joined in the old one, and none has a self-loop.",
    )


def links(instance: IndependentSet) -> Iterator[Link]:
    return kept(choice(v) for v in instance.graph if not instance.graph.has_edge(v, v))
