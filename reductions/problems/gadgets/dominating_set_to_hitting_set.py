"""Dominating Set reduces to Hitting Set: a vertex with its neighbours is a set to be hit."""

from collections.abc import Iterator

from reductions.problems import DominatingSet, HittingSet
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand, kept
from reductions.problems.problem import Name

SOURCE, TARGET = DominatingSet, HittingSet
SIZE = "n elements, and n sets"


def reduce(instance: DominatingSet) -> HittingSet:
    return HittingSet(instance.graph, instance.neighbourhoods(), instance.k)


def lift(instance: DominatingSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: DominatingSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: DominatingSet) -> Explanation:
    return Explanation(
        "The vertices are the universe. Each vertex gives the set of itself and its neighbours: "
        "those that could dominate it. The bound k stays.",
        f"Take a dominating set of {instance.limit()}. It holds each vertex or a neighbour of it, "
        "so it meets each set.",
        f"Take any hitting set of size at most {instance.k:,}. It meets each vertex's set, so it "
        "holds that vertex or a neighbour.",
    )


def links(instance: DominatingSet) -> Iterator[Link]:
    yield from kept(map(choice, instance.graph))
    yield from kept(map(demand, instance.graph))
