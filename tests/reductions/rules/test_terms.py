"""The search for an "or" of conjunctions, against brute force and the public optima."""

import json
import random
from functools import reduce
from itertools import combinations
from operator import or_

import pytest

from reductions import Sample, solve_table
from reductions.columns import Chain
from reductions.rules import exact, native, search
from reductions.rules.bands import Bands
from reductions.rules.exact import ExactSearch
from reductions.rules.local import LocalSearch
from reductions.rules.shapes import Effort, Shape, best_rule
from reductions.rules.terms import disagreements


@pytest.fixture(params=["kernel", "python"])
def either(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(native, "kernel", None)
    elif native.kernel is None:
        pytest.skip("needs the C kernel")


def random_case(seed):
    """A sample with plain variables, chains and any kind of weight, and a shape."""
    rng = random.Random(seed)
    rows = rng.choice([0, 1, 6, 14, 30, 70, 140])
    columns = [rng.getrandbits(rows) | rng.getrandbits(rows) for _ in range(rng.randint(0, 5))]
    for length in rng.choices(range(1, 6), k=rng.randint(0, 2)):
        chain = Chain(rng.choices(range(length + 1), k=rows), length)
        columns.insert(rng.randint(0, len(columns)), chain)
    most = rng.choice([None, None, 2, 40, 10**18])
    weights = most and [rng.randint(0, most) for _ in range(rows)]
    sample = Sample.from_columns(columns, rng.getrandbits(rows), rows, weights)
    terms = rng.randint(0, 4)
    sizes = [0, 1, 2, 2] + [3, None] * (terms < 3 or sample.variables < 6)
    return sample, terms, rng.choice(sizes) if terms < 4 or sample.variables < 8 else 1


def brute_force(sample, terms, size):
    sizes = range(sample.variables + 1 if size is None else size + 1)
    covers = {sample.accepted(t) for k in sizes for t in combinations(range(sample.variables), k)}
    unions = {0}
    for _ in range(terms):
        unions |= {union | cover for union in unions for cover in covers}
    return min(sample.weigh(union ^ sample.labels) for union in unions)


def finished(found, target):
    while not found.finished:
        if (rule := found.step(target)) is not None:
            assert found.cost(rule) < target
            target = found.cost(rule)
    return target


@pytest.mark.parametrize("first", range(0, 300, 50))
def test_the_optimum_is_that_of_brute_force(either, first):
    for seed in range(first, first + 50):
        sample, terms, size = random_case(seed)
        found = best_rule(sample, Shape(terms, size), Effort())
        least = brute_force(sample, terms, size)
        assert (found.disagreements, found.lower_bound) == (least, least), seed
        covered = reduce(or_, map(sample.accepted, found.terms), 0)
        assert sample.weigh(covered ^ sample.labels) == least
        assert len(found.terms) <= terms
        assert size is None or all(len(term) <= size for term in found.terms)


@pytest.mark.parametrize("first", range(300, 600, 50))
def test_the_exact_search_needs_no_first_rule_and_bands_give_a_bound(either, first, monkeypatch):
    monkeypatch.setattr(exact, "STEP", 300)
    for seed in range(first, first + 50):
        sample, terms, size = random_case(seed)
        terms, bands = terms or 2, Bands(sample)
        least, worst = brute_force(sample, terms, size), sample.weigh(sample.labels) + 1
        for count in (1, 2, 5):
            bound = finished(
                ExactSearch(sample, bands.columns(bands.even(count)), terms, size), worst
            )
            assert bound == least if count >= bands.most else bound <= least, seed


def test_the_bound_alone_rises_to_the_optimum_and_no_further(either, monkeypatch):
    monkeypatch.setattr(search._Search, "_exact", lambda *_: iter(()))
    monkeypatch.setattr(search._Search, "_local", lambda *_: iter([None]))
    for seed in range(600, 700):
        sample, terms, size = random_case(seed)
        least = brute_force(sample, terms + 1, size)
        found = search.minimize_terms(sample, terms + 1, size, Effort(steps=5000))
        assert found.lower_bound <= least <= found.disagreements, seed
        assert found.optimal


def test_below_is_answered_on_both_sides_of_the_optimum(either):
    for seed in range(700, 760):
        sample, terms, size = random_case(seed)
        least = brute_force(sample, terms, size)
        assert best_rule(sample, Shape(terms, size), Effort(), least).lower_bound >= least
        assert best_rule(sample, Shape(terms, size), Effort(), least + 1).disagreements == least


def planted(rows):
    """Two boxes in six columns, and no noise."""
    rng = random.Random(1)
    cells = [rng.choices(range(1000), k=rows) for _ in range(6)]
    labels = sum(
        ((a > 600 and b < 300) or (c > 500 and d > 550 and a < 400)) << row
        for row, (a, b, c, d, *_) in enumerate(zip(*cells, strict=True))
    )
    chains = [Chain(ranks, 999) for its in cells for ranks in (its, [999 - v for v in its])]
    return Sample.from_columns(chains, labels, rows)


def test_local_search_finds_planted_boxes_and_repeats_itself(either):
    sample = planted(1500)
    first, again = (LocalSearch(sample).improved((), 2, 3, 5, 10**8, 100) for _ in range(2))
    assert first == again
    assert disagreements(sample, first) <= (0 if native.kernel else 30)


def noisy():
    sample, rng = planted(1500), random.Random(2)
    flips = sum((rng.random() < 0.1) << row for row in range(sample.rows))
    return Sample.from_columns(sample.chains.values(), sample.labels ^ flips, sample.rows), flips


def test_out_of_reach_gives_a_good_rule_and_a_bound():
    if native.kernel is None:
        pytest.skip("needs the C kernel")
    sample, flips = noisy()
    found = best_rule(sample, Shape(2, 3), Effort(steps=80))
    assert 0 < found.lower_bound < found.disagreements <= flips.bit_count()


@pytest.mark.parametrize("seed", range(6))
def test_finer_and_finer_bands_prove_what_all_thresholds_do(monkeypatch, seed):
    rng = random.Random(seed)
    cells = [rng.choices(range(40), k=70) for _ in range(2)]
    chains = [Chain(ranks, 39) for its in cells for ranks in (its, [39 - v for v in its])]
    sample = Sample.from_columns(chains, rng.getrandbits(70), 70, rng.choices([1, 2], k=70))
    every = {j: sample.column(j) for j in range(sample.variables)}
    least = finished(ExactSearch(sample, every, 2, 2), 1000)
    monkeypatch.setattr(search, "_FEW_THRESHOLDS", -1)
    monkeypatch.setattr(search._Search, "_local", lambda *_: iter([None]))
    found = best_rule(sample, Shape(2, 2), Effort())
    assert (found.disagreements, found.lower_bound) == (least, least)


def test_too_long_a_list_is_no_proof(either, monkeypatch):
    rng = random.Random(3)
    sample = Sample.from_columns([rng.getrandbits(99) for _ in range(30)], rng.getrandbits(99), 99)
    monkeypatch.setattr(exact, "MOST_BYTES", 5000)
    assert not best_rule(sample, Shape(2, 3), Effort(steps=20)).optimal


def test_ctrl_c_gives_the_best_so_far():
    def press(found):
        raise KeyboardInterrupt

    sample, _ = noisy()
    found = best_rule(sample, Shape(2, 3), Effort(), progress=press)
    assert found.interrupted
    assert found.disagreements == disagreements(sample, found.terms) < sample.labels.bit_count()


@pytest.mark.slow
def test_the_32_public_optima(shared_data):
    lines = (shared_data / "tables" / "terms.jsonl").read_text().splitlines()
    proved = [known for known in map(json.loads, lines) if known["proved"]]
    assert len(proved) == 32
    for known in proved:
        options = {key: known[key] for key in ("positive", "terms", "max_size")}
        found = solve_table(shared_data / "tables" / known["file"], label="first", **options)
        assert (found.disagreements, found.optimal) == (known["best"], True), known
