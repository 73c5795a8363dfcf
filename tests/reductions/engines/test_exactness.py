"""Every engine against brute force."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reductions import Sample, decide, minimize
from reductions.engines.bands import band_search
from reductions.engines.bitset import bitset_search
from reductions.engines.exhaustive import optimal_rules
from reductions.engines.maxsat import solve_by_maxsat
from reductions.engines.sat import solve_by_sat
from reductions.engines.search import python_search
from reductions.engines.sweep import sweep_search
from tests.reductions.engines.support import (
    assert_exact,
    cases,
    finish,
    in_process,
    least_count,
    needs_kernel,
    noisy_sample,
)

every_engine = pytest.mark.parametrize(
    "engine",
    [
        pytest.param(python_search, id="python"),
        pytest.param(bitset_search, id="bitset", marks=needs_kernel),
        pytest.param(sweep_search, id="sweep", marks=needs_kernel),
        pytest.param(band_search, id="bands", marks=needs_kernel),
        pytest.param(in_process(solve_by_maxsat), id="maxsat"),
        pytest.param(in_process(solve_by_sat), id="sat"),
    ],
)

EDGE_CASES = {
    "no rows": ([], [], 0),
    "no variables": ([[], [], []], [1, 0, 0], 2),
    "only positives": ([[0, 1], [1, 0]], [1, 1], 0),
    "only negatives": ([[0, 1], [1, 0]], [0, 0], 0),
    "repeated rows": ([[0], [0], [0], [1]], [0, 0, 0, 1], 0),
    "contradictory rows": ([[0, 1], [0, 1], [0, 1]], [1, 0, 0], 1),
    "an all-ones negative": ([[1, 1], [0, 1], [1, 1]], [0, 0, 1], 1),
    "only an all-ones negative": ([[1, 1]], [0], 1),
}


@every_engine
@pytest.mark.parametrize("name", EDGE_CASES)
def test_edge_cases(engine, name):
    cells, labels, optimum = EDGE_CASES[name]
    sample = Sample.from_arrays(cells, labels)
    assert_exact(engine, sample, optimum)
    assert finish(engine, sample, below=0).best[0] >= 0
    assert finish(engine, sample, below=len(labels) + 1).best[0] <= len(labels)


@every_engine
@settings(max_examples=60)
@given(case=cases())
def test_small_samples(engine, case):
    task = assert_exact(engine, case.sample, case.optimum(), case.max_size)
    assert case.count(task.best[1]) == case.optimum()


@every_engine
@pytest.mark.parametrize("lengths", [[1] * 9, [5, 1, 5, 1, 3]], ids=["plain", "chains"])
def test_noisy_samples_on_which_greedy_rules_fail(engine, lengths):
    for seed in range(8):
        sample = noisy_sample(seed, 40, lengths, heaviest=(None, 9)[seed % 2])
        max_size = (None, None, 2, 3)[seed // 2]
        assert_exact(engine, sample, least_count(sample, max_size), max_size)


@given(cases(heaviest=10**30), st.integers(-1, 16))
def test_public_answers_are_optimal_and_have_no_redundant_variable(case, below):
    best = minimize(case.sample, max_size=case.max_size)
    assert best.optimal
    assert best.disagreements == case.count(best.variables) == case.optimum()
    assert best.variables in case.rules()
    for part in combinations(best.variables, len(best.variables) - 1) if best.variables else ():
        assert case.count(part) > best.disagreements
    decision = decide(case.sample, below, max_size=case.max_size)
    assert decision.answer is (best.disagreements < below)
    assert decision.lower_bound <= best.disagreements <= case.count(decision.variables)
    assert decision.disagreements == case.count(decision.variables)


@settings(max_examples=40)
@given(cases())
def test_every_optimal_rule_is_listed_once(case):
    case.max_size = None
    optimum = case.optimum()
    expected = [rule for rule in case.rules() if case.count(rule) == optimum]
    assert sorted(optimal_rules(case.sample)) == sorted(expected)
