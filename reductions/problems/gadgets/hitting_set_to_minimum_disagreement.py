"""Hitting Set reduces to Minimum Disagreement: Theorem 4's reduction, with sets for edges.

With n elements, F = the product's size + (n + 1) * the sets that it misses.
"""

from collections.abc import Iterator

from reductions.problems import HittingSet, MinimumDisagreement
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand
from reductions.problems.gadgets.vertex_cover_to_minimum_disagreement import (
    NEGATIVE_BOUND,
    no_instance,
)
from reductions.problems.minimum_disagreement import Example
from reductions.problems.problem import Name

SOURCE, TARGET = HittingSet, MinimumDisagreement
SIZE = "a variable for each element, and a distinct example for each element and each set"


def reduce(instance: HittingSet) -> MinimumDisagreement:
    if instance.k < 0:
        return no_instance()
    n = len(instance.universe)
    positives = [Example((element,), True) for element in instance.universe]
    negatives = [Example(members, False, n + 1) for members in instance.data()["sets"].values()]
    return MinimumDisagreement(instance.universe, positives + negatives, min(instance.k, n) + 1)


def lift(instance: HittingSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def recover(instance: HittingSet, solution: set[Name]) -> set[Name]:
    return set(solution)


def explain(instance: HittingSet) -> Explanation:
    if instance.k < 0:
        return NEGATIVE_BOUND
    n = len(instance.universe)
    k = min(instance.k, n)
    return Explanation(
        "Each element is a variable, and gives a positive example that is 0 only there: using the "
        f"variable costs 1. Each set gives n + 1 = {n + 1:,} copies of a negative example that is "
        f"0 only at its members: using none of them costs {n + 1:,}.",
        f"Take the product of the variables of a hitting set of {instance.limit()}. It rejects "
        "one positive example for each of them. It rejects every negative example, as it should, "
        f"because it uses a member of each set. So F ≤ {k:,} < c = {k + 1:,}.",
        f"Take any product with F < {k + 1:,}. One missed set would cost {n + 1:,}, which is too "
        "much, so its variables meet every set. Each of them costs 1, so they are a hitting set "
        f"of at most {count(k, 'element')}.",
    )


def links(instance: HittingSet) -> Iterator[Link]:
    if instance.k >= 0:
        for row, element in enumerate(instance.universe):
            yield choice(element), choice(element)
            yield choice(element), demand(row)
        for row, name in enumerate(instance.sets, len(instance.universe)):
            yield demand(name), demand(row)
