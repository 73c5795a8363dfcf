"""The kernel's own machinery: code paths, threads, compaction, chains and packing."""

import random
from functools import partial
from itertools import combinations, islice

import pytest

from reductions import Sample, native
from reductions.engines import crew
from reductions.engines.bands import band_search
from reductions.engines.bitset import bitset_search
from reductions.engines.chains import nested_runs
from reductions.engines.clique import clique_search, tabu_search
from reductions.engines.local import local_search
from reductions.engines.maxsat import solve_by_maxsat
from reductions.engines.search import python_search
from reductions.engines.sweep import sweep_search
from reductions.engines.task import Task
from tests.reductions.engines.support import (
    assert_exact,
    cover_sample,
    finish,
    graph_of,
    in_process,
    least_count,
    needs_kernel,
    noisy_sample,
)

pytestmark = needs_kernel
PATHS = native.kernel.paths() if native.kernel else []


@pytest.fixture
def crowded(monkeypatch):
    """Three threads and short rounds, so that even a small search is split many times."""
    sizes = []
    advance = crew._advance

    def counting(members, target, work):
        sizes.append(len(members))
        return advance(members, target, work)

    monkeypatch.setattr(crew, "FIRST_ROUND", 1000)
    monkeypatch.setattr(crew, "LONGEST_ROUND", 15_000)
    monkeypatch.setattr(crew, "usable_cores", lambda: 3)
    monkeypatch.setattr(crew, "_advance", counting)
    yield
    assert max(sizes) in (2, 3)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("rows", [63, 64, 65, 700, 5000])
def test_each_instruction_set(path, rows):
    """At 5,000 rows the search lasts long enough for its nodes to be compacted."""
    engine = partial(bitset_search, path=PATHS.index(path))
    for heaviest, max_size in (None, None), (5, None), (2**40, 3):
        sample = noisy_sample(rows, rows, [1] * 10, 0.15, heaviest)
        assert_exact(engine, sample, least_count(sample, max_size), max_size)


def test_columns_too_long_to_read_all_at_once():
    rng = random.Random(0)
    rows = 40_000
    columns = [rng.getrandbits(rows) | rng.getrandbits(rows) for _ in range(10)]
    sample = Sample.from_columns(columns, rng.getrandbits(rows), rows)
    assert_exact(bitset_search, sample, least_count(sample))


@pytest.mark.parametrize(
    "lengths", [[1] * 18, [6, 6, 1, 6, 6, 1, 4, 4, 4]], ids=["plain", "chains"]
)
@pytest.mark.parametrize("engine", [bitset_search, sweep_search, band_search])
def test_split_searches_are_exact_and_repeat(crowded, engine, lengths):
    for seed in range(6):
        sample = noisy_sample(seed, 150, lengths, heaviest=(None, 20)[seed % 2])
        max_size = (None, None, 4)[seed % 3]
        optimum = finish(python_search, sample, None, max_size).best[0]
        task = assert_exact(engine, sample, optimum, max_size)
        assert finish(engine, sample, None, max_size).best == task.best


@pytest.mark.parametrize("heaviest", [None, 2, 1000])
def test_chains_of_many_thresholds(heaviest):
    """Their cells hold several steps each."""
    sample = noisy_sample(1, 700, [900, 600], zeros=1, heaviest=heaviest)
    cuts = [
        [sample.accepted(()), *map(sample.column, range(start, start + chain.length))]
        for start, chain in sample.chains.items()
    ]
    for max_size, rules in (1, cuts[0] + cuts[1]), (2, {a & b for a in cuts[0] for b in cuts[1]}):
        optimum = min(sample.weigh(rows ^ sample.labels) for rows in rules)
        assert_exact(band_search, sample, optimum, max_size)
        assert_exact(sweep_search, sample, optimum, max_size)


@pytest.mark.parametrize("seed", range(8))
def test_the_searches_for_numeric_columns_agree(seed):
    sample = noisy_sample(seed, 500, [300, 20, 400, 1, 150, 7, 1], 0.7, (None, 50)[seed % 2])
    max_size = (2, 3, 4, None)[seed // 2]
    optimum = finish(sweep_search, sample, None, max_size).best[0]
    assert_exact(band_search, sample, optimum, max_size)
    task = Task(sample, None, max_size, jobs=1)
    list(islice(local_search(task), 8))
    assert (task.best[0], task.lower_bound) == (optimum, 0)


def test_a_wide_sample_with_few_zeros_agrees_with_maxsat():
    """It has more chains than one move of the local search looks at."""
    rng = random.Random(2)
    zeros = [rng.sample(range(300), 2) for _ in range(900)]
    labels = [(min(row) >= 90) != (rng.random() < 0.1) for row in zeros]
    sample = Sample.from_zeros(300, zeros, labels)
    assert_exact(sweep_search, sample, finish(in_process(solve_by_maxsat), sample).best[0])


def test_split_clique_searches_agree_with_the_sweep(crowded):
    for seed, density in enumerate([0.1, 0.15, 0.3, 0.6, 0.9]):
        rng = random.Random(seed)
        edges = [edge for edge in combinations(range(70), 2) if rng.random() < density]
        sample = cover_sample(70, edges)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(crew, "FIRST_ROUND", 10**9)
            patch.setattr(crew, "LONGEST_ROUND", 10**9)
            optimum = finish(sweep_search, sample).best[0]
        assert_exact(partial(clique_search, graph=graph_of(sample)), sample, optimum)


@pytest.mark.parametrize("degree", [4, 5, 7, 12])
def test_graph_searches_agree_with_maxsat(degree):
    for seed in range(12):
        edges = random.Random(seed).sample(list(combinations(range(44), 2)), 22 * degree)
        sample = cover_sample(44, edges)
        optimum, graph = finish(in_process(solve_by_maxsat), sample).best[0], graph_of(sample)
        if graph.variables:
            assert_exact(partial(clique_search, graph=graph), sample, optimum)
            task = Task(sample, None, None)
            next(tabu_search(task, graph))
            assert task.best[0] == optimum


def test_thresholds_in_a_plain_table_are_found_as_chains():
    rng = random.Random(1)
    points = [(rng.randrange(8), rng.randrange(8)) for _ in range(200)]
    cells = [
        [test for value in point for cut in range(1, 8) for test in (value >= cut, value < cut)]
        for point in points
    ]
    labels = [(2 < x < 6 and y > 1) != (rng.random() < 0.3) for x, y in points]
    sample = Sample.from_arrays(cells, labels)
    rising, falling = range(0, 14, 2), range(13, 0, -2)
    assert nested_runs(sample.cells, range(28)) == [
        [first + variable for variable in run] for first in (0, 14) for run in (rising, falling)
    ]
    assert_exact(sweep_search, sample, least_count(sample))


@pytest.mark.parametrize(
    "call",
    [
        lambda kernel: kernel.search(bytes(8), 2, [], [], -1, 0),
        lambda kernel: kernel.search(bytes(8), 1, [(1, bytes(16))], [], -1, 0),
        lambda kernel: kernel.search(bytes(8), 1, [], [], -1, 9),
        lambda kernel: kernel.sweep(bytes(8), [(bytes(4), b"\7\7\7\7", None)], -1),
        lambda kernel: kernel.sweep(bytes(8), [(bytes(4), None, bytes(8))], -1),
        lambda kernel: kernel.clique(1, bytes(8)),
        lambda kernel: kernel.ranks(bytes(9), 1),
    ],
)
def test_arguments_that_do_not_fit_are_refused(call):
    with pytest.raises(ValueError, match=r"fit|differ|path|edge"):
        call(native.kernel)
