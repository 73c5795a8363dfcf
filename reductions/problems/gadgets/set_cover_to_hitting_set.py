"""Set Cover reduces to Hitting Set: sets and elements change places."""

from collections.abc import Iterator

from reductions.problems import HittingSet, SetCover
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand, kept
from reductions.problems.problem import Name

SOURCE, TARGET = SetCover, HittingSet
SIZE = "an element for each set, and a set for each element"


def reduce(instance: SetCover) -> HittingSet:
    return HittingSet(instance.sets.keys(), instance.holders(), instance.k)


def lift(instance: SetCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: SetCover, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: SetCover) -> Explanation:
    return Explanation(
        "The names of the sets are the new universe. Each old element becomes the set of the names "
        "of the sets that hold it.",
        f"Take a set cover of {instance.limit()}. Each old element lies in one of them, so their "
        "names meet each new set.",
        f"Take any hitting set of size at most {instance.k:,}. For each old element it names a set "
        "that holds it, so the sets named cover the universe.",
    )


def links(instance: SetCover) -> Iterator[Link]:
    yield from kept(map(choice, instance.sets))
    yield from kept(map(demand, instance.universe))
