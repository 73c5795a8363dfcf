"""Samples that come from graphs."""

import random
from functools import partial
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reductions import Sample, decide, minimize, native
from reductions.engines.clique import clique_search
from reductions.engines.sat import solve_cover_by_sat
from tests.reductions.engines.support import (
    assert_exact,
    cover_sample,
    graph_of,
    in_process,
    least_count,
)


@st.composite
def graph_like_samples(draw):
    """Graphs with loops, free vertices and scaled weights, and near misses that are no graphs."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    vertices, unit = draw(st.integers(1, 10)), draw(st.integers(1, 3))
    density, oddness = draw(st.sampled_from([0.3, 0.5, 0.7])), draw(st.sampled_from([0, 0.05]))
    rows = [([v], 1, unit) for v in range(vertices)]
    rows += [
        (edge, 0, rng.choice([unit, 50]))
        for edge in combinations(range(vertices), 2)
        if rng.random() < density
    ]
    rows += [
        (zeros, rng.random() < 0.3, rng.randint(1, 4))
        for zeros, *_ in rows
        if rng.random() < oddness
    ]
    return Sample.from_zeros(vertices, *zip(*rows, strict=True))


@settings(max_examples=120)
@given(graph_like_samples())
def test_graph_engines_against_brute_force(sample):
    optimum = least_count(sample)
    assert minimize(sample).disagreements == optimum
    graph = graph_of(sample)
    if graph is None:
        return
    assert graph.count(len(graph.variables) - len(graph.cliques)) <= optimum
    if not graph.variables:
        assert sample.disagreements(graph.rule([])) == graph.base == optimum
        return
    assert_exact(in_process(partial(solve_cover_by_sat, graph)), sample, optimum)
    if native.kernel:
        assert_exact(partial(clique_search, graph=graph), sample, optimum)


@pytest.mark.parametrize(
    ("zeros", "labels", "weights"),
    [
        ([[0], [1], [0, 1]], [1, 1, 0], [2, 2, 1]),
        ([[0], [1], [0, 1]], [1, 1, 0], [1, 2, 9]),
        ([[0, 1], [1, 2]], [1, 0], [1, 9]),
        ([[0], [1], [2], [0, 1, 2]], [1, 1, 1, 0], [1, 1, 1, 9]),
    ],
    ids=["light edge", "unequal prices", "shared price", "three ends"],
)
def test_near_misses_are_not_taken_for_graphs(zeros, labels, weights):
    assert graph_of(Sample.from_zeros(3, zeros, labels, weights)) is None


def test_copies_of_rows_in_a_plain_table_make_the_same_graph():
    cycle = [(v, (v + 1) % 5) for v in range(5)]
    rows = [[v] for v in range(5)] + cycle * 6
    sample = Sample.from_arrays(
        [[v not in row for v in range(5)] for row in rows], [1] * 5 + [0] * 30
    )
    assert graph_of(sample) == graph_of(cover_sample(5, cycle))
    assert len(graph_of(sample).edges) == 5


def test_a_long_path_needs_no_search():
    best = minimize(cover_sample(5001, [(v, v + 1) for v in range(5000)]))
    assert (best.disagreements, best.optimal) == (2500, True)


def test_the_graph_of_an_unsatisfiable_formula_is_refused_by_sat():
    rng = random.Random(0)
    literals = [v * rng.choice([1, -1]) for _ in range(180) for v in rng.sample(range(1, 26), 3)]
    edges = [
        (u, v)
        for u, v in combinations(range(len(literals)), 2)
        if u // 3 == v // 3 or literals[u] == -literals[v]
    ]
    decision = decide(cover_sample(len(literals), edges), below=2 * 180 + 1)
    assert (decision.answer, decision.engine) == (False, "sat")
