"""The SAT and tree searches agree with brute force."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.experiments.classes.finite import Table
from verify.experiments.classes.geometric import Rectangles
from verify.experiments.dimensions.budget import Budget, OverBudget
from verify.experiments.dimensions.query_trees import Query, least_mean, least_worst_case
from verify.experiments.dimensions.shattering import largest_shattered_set
from verify.experiments.dimensions.specifying import smallest_specifying_set
from verify.experiments.dimensions.subsamples import Majority
from verify.experiments.dimensions.teaching import extended_teaching_dimension, teaching_dimension
from verify.experiments.exhaustive import all_classes, random_classes


@st.composite
def tables(draw):
    row = st.tuples(*[st.booleans()] * draw(st.integers(1, 5)))
    rows = draw(st.lists(row, min_size=1, max_size=10, unique=True))
    prior = draw(st.tuples(*[st.integers(1, 20)] * len(rows)))
    return Table(np.array(rows), rule_weights=prior)


def specifies(cells, labelling, points):
    agree = (cells == labelling)[:, list(points)].all(axis=1)
    return len({row.tobytes() for row in cells[agree]}) <= 1


def least_size(cells, labelling):
    points = range(len(labelling))
    sets = (chosen for size in range(len(points) + 1) for chosen in combinations(points, size))
    return next(len(chosen) for chosen in sets if specifies(cells, labelling, chosen))


@settings(max_examples=60)
@given(tables())
def test_specifying_sets_and_both_dimensions(rules):
    sizes = {}
    for labelling in product((False, True), repeat=rules.points):
        points = smallest_specifying_set(rules, np.array(labelling))
        sizes[labelling] = least_size(rules.cells, labelling)
        assert specifies(rules.cells, labelling, points) and len(points) == sizes[labelling]
    assert teaching_dimension(rules).size == max(sizes[tuple(row)] for row in rules.cells)
    hardest = extended_teaching_dimension(rules)
    assert hardest.size == sizes[tuple(hardest.labelling)] == max(sizes.values())


def depth_of(rule, tree, rules):
    if not isinstance(tree, Query):
        assert tree == rule
        return 0
    branch = tree.positive if rules.cells[rule, tree.point] else tree.negative
    return 1 + depth_of(rule, branch, rules)


@settings(max_examples=60)
@given(tables())
def test_query_trees(rules):
    @cache
    def optimum(live, mean):
        sides = (frozenset(r for r in live if column[r]) for column in rules.cells.T)
        costs = [(optimum(s, mean), optimum(live - s, mean)) for s in sides if set() < s < live]
        weight = sum(rules.rule_weights[rule] for rule in live)
        return min((weight + sum(pair) if mean else 1 + max(pair) for pair in costs), default=0)

    everyone = range(len(rules))
    worst, mean = least_worst_case(rules), least_mean(rules)
    assert worst.labels == optimum(frozenset(everyone), False)
    assert worst.labels == max(depth_of(rule, worst.tree, rules) for rule in everyone)
    total = sum(rules.rule_weights[rule] * depth_of(rule, mean.tree, rules) for rule in everyone)
    assert total == optimum(frozenset(everyone), True)
    assert mean.labels == Fraction(total, sum(rules.rule_weights))


@settings(max_examples=40)
@given(tables(), st.sampled_from([2, 5, 9, 64, 70]))
def test_subsamples_get_smallest_sets(rules, n):
    majority = Majority(rules.cells)
    subsamples = np.random.default_rng(n).integers(rules.points, size=(4, n))
    runs = majority.specify(subsamples)
    for points, chosen in zip(subsamples, runs.flags(runs.smallest), strict=True):
        assert specifies(rules.cells[:, points], majority.vote[points], np.flatnonzero(chosen))
        distinct = np.unique(points)
        assert chosen.sum() == least_size(rules.cells[:, distinct], majority.vote[distinct])


def test_many_singletons():
    rules = Table(np.eye(40, dtype=bool))
    assert (teaching_dimension(rules).size, extended_teaching_dimension(rules).size) == (1, 39)
    assert least_worst_case(rules).labels == 39


@pytest.mark.parametrize(
    "search", [teaching_dimension, extended_teaching_dimension, least_worst_case, least_mean]
)
def test_a_spent_budget_ends_each_search(search):
    with pytest.raises(OverBudget):
        search(Rectangles(3, 3), Budget.of_seconds(-1))


def test_the_shattered_set_is_a_largest_one():
    def shatters(rules, points):
        return len({tuple(row) for row in rules.cells[:, list(points)]}) == 2 ** len(points)

    for rules in (*all_classes(3), *random_classes(60, 90, 8)):
        found = largest_shattered_set(rules)
        assert found.largest and shatters(rules, found.points)
        larger = combinations(range(rules.points), len(found.points) + 1)
        assert not any(shatters(rules, points) for points in larger)
