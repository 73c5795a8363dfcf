"""Every reduction, in both directions, on yes-instances and no-instances."""

from itertools import islice
from random import Random

import networkx as nx
import pytest

from reductions.errors import DataError
from reductions.problems import (
    SAT,
    HamiltonianCycle,
    MinimumDisagreement,
    SubsetSum,
    ThreeColouring,
    ThreeSAT,
)
from reductions.problems.catalogue import PROBLEMS
from reductions.problems.gadgets import GADGETS, route, three_sat_to_independent_set
from reductions.problems.graphs import VertexSelection
from reductions.problems.selection import Selection
from reductions.problems.set_systems import SetSystem

MOST_SOLUTIONS = 200


def corners(problem):
    looped = nx.Graph([("a", "a"), ("a", (1, 2)), ((1, 2), 3)])
    if problem is SubsetSum:
        lists = [], [0, 0], [5, -3, 6, -1], [2**70, 3]
        return [problem(numbers, t) for numbers in lists for t in (-5, -4, 0, 2, 9, 2**70 + 3)]
    if problem is HamiltonianCycle:
        ring = nx.Graph(["aa", "ab", "bc", "ca"])
        return [problem(g) for g in (looped, ring, *map(nx.complete_graph, range(3)))]
    if problem is ThreeColouring:
        return [problem(looped), problem(nx.complete_graph(4))]
    if issubclass(problem, VertexSelection):
        return [problem(g, k) for g in (looped, nx.Graph()) for k in (-9, -1, 0, 1, 2, 3, 10**9)]
    if issubclass(problem, SetSystem):
        families = {"A": "xy", "B": ""}, {"A": "x"}, {}
        return [problem("xy", sets, k) for sets in families for k in (-1, 0, 1, 10**9)]
    long = (
        [problem(2, [(1, 1, 2, -1, 2, 2), (-2,) * 5]), problem(1, [(1,) * 4, (-1,) * 7])]
        if problem is SAT
        else []
    )
    return [problem(2, [(1, 1, -1), (-2, -2)]), problem(1, [(1,), ()]), *long]


def instances(problem, sizes):
    rng = Random(0)
    drawn = [problem.random(size, rng) for size in sizes]
    small = islice(problem.small(), 100 if issubclass(problem, Selection) else 12)
    return [*small, *corners(problem), *(v for shape in drawn for v in shape.variants())]


@pytest.mark.parametrize("gadget", GADGETS, ids=lambda gadget: gadget.__name__.split(".")[-1])
def test_answers_are_kept_and_solutions_map_both_ways(gadget):
    answers = set()
    for source in instances(
        gadget.SOURCE, (3, 4) if gadget.TARGET is HamiltonianCycle else range(3, 7)
    ):
        before = source.data()
        target = gadget.reduce(source)
        assert type(target) is gadget.TARGET
        forward = list(islice(source.solutions(), MOST_SOLUTIONS))
        backward = list(islice(target.solutions(), MOST_SOLUTIONS))
        assert bool(forward) == bool(backward), before
        assert not any(target.flaw(gadget.lift(source, s)) for s in forward), before
        assert not any(source.flaw(gadget.recover(source, s)) for s in backward), before
        assert all(vars(gadget.explain(source)).values())
        assert source.data() == before
        answers.add(bool(forward))
    assert answers == {True, False}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_problem_lies_between_sat_and_theorem_4(problem):
    chain = route(SAT, problem) + route(problem, MinimumDisagreement)
    assert [gadget.SOURCE for gadget in chain[1:]] == [gadget.TARGET for gadget in chain[:-1]]
    assert (SAT, MinimumDisagreement) == (chain[0].SOURCE, chain[-1].TARGET)


def test_a_graph_too_large_to_build_is_refused_first():
    with pytest.raises(DataError, match="the formula's graph would have"):
        three_sat_to_independent_set.reduce(ThreeSAT(1, [(1,), (-1,)] * 2000))
