"""Samples that come from graphs."""

import random
from functools import partial
from itertools import combinations
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reductions import Sample, decide, minimize, native
from reductions.engines.clique import clique_search
from reductions.engines.maxsat import solve_by_maxsat, solve_cover_by_maxsat
from reductions.engines.sat import solve_cover_by_sat
from tests.reductions.engines.support import (
    assert_exact,
    cover_sample,
    finish,
    graph_of,
    in_process,
    least_count,
)


@st.composite
def graph_like_samples(draw):
    """Graphs with loops, free vertices and scaled weights, and near misses that are no graphs."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    vertices, unit = rng.randint(6, 11), draw(st.integers(1, 3))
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
    assert_exact(in_process(partial(solve_cover_by_sat, graph, inf)), sample, optimum)
    assert_exact(in_process(partial(solve_cover_by_maxsat, graph)), sample, optimum)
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
    edges = [(u, v) for u in range(3) for v in range(3, 6)]
    rows = [[v] for v in range(6)] + edges * 7
    sample = Sample.from_arrays(
        [[v not in row for v in range(6)] for row in rows], [1] * 6 + [0] * 63
    )
    assert graph_of(sample) == graph_of(cover_sample(6, edges))
    assert len(graph_of(sample).edges) == 9


def test_a_long_cycle_needs_no_search():
    sample = cover_sample(5001, [(v, (v + 1) % 5001) for v in range(5001)])
    graph = graph_of(sample)
    assert (graph.variables, graph.base, sample.disagreements(graph.rule([]))) == ([], 2501, 2501)


def test_shrinking_keeps_the_optimum_and_the_cliques():
    folded = 0
    for seed in range(60):
        edges = random.Random(seed).sample(list(combinations(range(24), 2)), 55)
        sample = cover_sample(24, edges)
        graph = graph_of(sample)
        assert sorted(v for clique in graph.cliques for v in clique) == list(
            range(len(graph.variables))
        )
        assert all(
            set(combinations(sorted(clique), 2)) <= set(graph.edges) for clique in graph.cliques
        )
        assert minimize(sample).disagreements == finish(in_process(solve_by_maxsat), sample).best[0]
        folded += bool(graph.folds and graph.variables)
    assert folded > 10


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
