"""Folds, held-out errors, the choice of a size, and the guarantee."""

import random
from fractions import Fraction
from math import comb

import pytest

from reductions import DataError, solve_table
from reductions.rules import outlook
from reductions.rules.folds import splits
from reductions.rules.held_out import wilson
from reductions.tables.offer import Offer
from reductions.tables.options import Options
from reductions.tables.table import read_table


def rows_of(count, seed, label, noise=0.0, columns="abcd"):
    rng = random.Random(seed)
    rows = [{name: rng.randrange(100) for name in columns} for _ in range(count)]
    return [row | {"y": label(row) != (rng.random() < noise)} for row in rows]


def box(row):
    return row["a"] >= 30 and row["b"] < 70


def two_boxes(row):
    return (row["a"] >= 50 and row["b"] < 50) or (row["c"] >= 50 and row["d"] < 50)


def cells(data, name):
    column = data.columns[name]
    return [column.values[column.places[code]] for code in column.codes]


@pytest.mark.parametrize("bins", [None, 3])
def test_a_fold_offers_what_its_rows_would_as_a_table_of_their_own(bins):
    rows = [{"n": n * n, "word": f"w{n // 2}", "y": n % 3 == 0} for n in range(23)]
    options = Options(bins=bins, conditions="all")
    held = []
    for others, own in splits(read_table(rows, options).data, 4, seed=1):
        alone = read_table([row for row in rows if row["n"] in cells(others, "n")], options)
        fold = Offer(others, options, "fold")
        assert fold.names() == alone.names()
        assert fold.sample.zeros() == alone.sample.zeros()
        assert own.truth.labels.bit_count() == 2
        assert not set(cells(own, "n")) & set(cells(others, "n"))
        held += cells(own, "n")
    assert sorted(held) == [row["n"] for row in rows]


def test_copies_of_a_row_are_dealt_out():
    rows = [{"a": 0, "w": 20, "y": 0}, {"a": 1, "w": 10, "y": 1}]
    data = read_table(rows, Options(weight="w")).data
    for others, own in splits(data, 5, 0, copies=[10, 5]):
        assert (others.truth.weights, own.truth.weights) == ((16, 8), (4, 2))


def test_leaving_one_out_by_hand():
    # The threshold is the least positive that was seen, so only that one is lost when held out.
    rows = [{"x": x, "y": x >= 5} for x in (1, 2, 3, 4, 5, 6, 7, 8)]
    held_out = solve_table(rows, cv=8).held_out
    assert (held_out.rows, held_out.errors, held_out.rate) == (8, 1, 0.125)
    assert held_out.confusion == (3, 0, 1, 4)


@pytest.mark.parametrize("options", [{}, {"max_size": "auto"}, {"terms": 2, "max_size": 1}])
def test_random_labels_cannot_be_learned(options):
    # A leak would bring the rate near that of training. Chance takes it below 0.3 once in 10,000.
    rows = rows_of(80, 3, lambda row: False, noise=0.5, columns="abcdefghijkl")
    best = solve_table(rows, cv=4, **options)
    assert best.held_out.rate > 0.3 or best.held_out.errors > 2 * best.disagreements
    assert best.held_out.errors > best.disagreements
    assert best.notes.likely_overfit == (not options)


def test_a_test_table_is_counted_as_predict_counts_it():
    seen, unseen = rows_of(150, 1, box, 0.1), rows_of(400, 2, box, 0.1)
    best = solve_table(seen, test=unseen, max_size=3)
    wrong = sum(call != row["y"] for call, row in zip(best.predict(unseen), unseen, strict=True))
    assert (best.held_out.rows, best.held_out.errors, best.held_out.folds) == (400, wrong, None)
    assert [row.max_size for row in best.by_size] == [1, 2, 3]
    assert best.by_size[-1][2:] == (best.disagreements / 150, wrong / 400)
    assert best.conditions == solve_table(seen, max_size=3).conditions


def test_the_labels_of_a_test_table():
    seen = [{"x": n, "y": "high" if n > 2 else "low"} for n in range(6)]

    def tested(*labels):
        return solve_table(seen, positive="high", test=[{"x": 5, "y": y} for y in labels])

    assert tested("low", "low").held_out.errors == 2
    assert "'other' count as negative" in tested("HIGH", "other").reading.warnings[0]
    with pytest.raises(DataError, match="Spell the labels of both in one way"):
        tested("high.", "low.")
    with pytest.raises(DataError, match="needs rows with the label 'y'"):
        solve_table(seen, positive="high", test=[{"x": 1}])


def test_auto_finds_the_planted_shape():
    best = solve_table(rows_of(600, 4, box, 0.05), max_size="auto")
    assert (best.max_size, best.held_out) == (2, None)
    best = solve_table(rows_of(600, 5, two_boxes, 0.05), max_size="auto", terms="auto")
    assert (best.max_terms, best.max_size, best.rule) == (2, 2, None)
    assert sorted(each.column for term in best.terms for each in term) == list("abcd")


def test_held_out_cost_is_at_the_prices():
    held_out = solve_table(rows_of(90, 6, box, 0.2), cv=3, cost="2.5:1", max_size=2).held_out
    _, false_alarms, missed, _ = held_out.confusion
    assert held_out.cost == Fraction(5, 2) * missed + false_alarms


def test_wilsons_interval():
    assert wilson(0.1, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_what_each_condition_adds(seed):
    rows = rows_of(60, seed, two_boxes, 0.1)
    best = solve_table(rows, terms=2, max_size=2)
    for j, (term, additions) in enumerate(zip(best.terms, best.notes.additions, strict=True)):
        for condition, more in zip(term, additions, strict=True):
            terms = [*best.terms[:j], [c for c in term if c != condition], *best.terms[j + 1 :]]
            calls = best.model._replace(terms=terms).predict(rows)
            wrong = sum(call != row["y"] for call, row in zip(calls, rows, strict=True))
            assert wrong - best.disagreements == more > 0


def test_the_guarantee_is_a_union_bound_that_tightens_with_rows():
    rates = []
    for count in (100, 1000):
        best = solve_table(rows_of(count, 7, box, 0.1), max_size=2)
        rate, others = best.notes.guarantee, count - 2
        counts = range(best.disagreements + 1)
        one = sum(comb(others, k) * rate**k * (1 - rate) ** (others - k) for k in counts)
        # The rules of two conditions get a 24th of the risk, and Chernoff's bound loses little.
        risk = 24 * one * comb(4 * (4 * count + 2), 2)
        assert 0.001 < risk <= 1 - outlook.CONFIDENCE
        rates.append(rate)
    assert 0.1 < rates[1] < 0.2 < rates[0]
    weighted = [row | {"w": 2} for row in rows_of(50, 7, box)]
    assert solve_table(weighted, weight="w").notes.guarantee is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": 1}, "cv is 1"),
        ({"cv": 9}, "8 rows cannot fill 9 folds"),
        ({"cv": 2, "below": 3}, "--below asks about this table alone"),
        ({"terms": 101}, "limit of 100"),
        ({"terms": "two"}, "terms is 'two'"),
        ({"terms": 2, "engine": "sat"}, "takes only one term"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(DataError, match=message):
        solve_table(rows_of(8, 0, box), **options)
