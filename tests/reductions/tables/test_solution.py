"""`solve_table`, on files and data frames, and its predictions."""

from itertools import combinations
from pathlib import Path

import pytest

from reductions import DataError, solve_table
from tests.reductions.tables.saving import written
from tests.reductions.tables.test_saved_forms import random_table

LOANS = Path(__file__).parents[3] / "examples" / "loans.csv"


@pytest.fixture(scope="module")
def loans():
    return solve_table(LOANS, label="repaid", ignore="id")


def wrong(rule, labels):
    return sum(all(column[i] for column in rule) != label for i, label in enumerate(labels))


@pytest.mark.parametrize("seed", range(15))
def test_the_rule_is_the_best_and_predicts_its_own_errors(saved, seed):
    rows, variables, labels = random_table(seed)
    path = saved(written(rows))
    solution = solve_table(path, label="last", max_size=2)
    rules = [rule for size in range(3) for rule in combinations(variables, size)]
    assert solution.disagreements == min(wrong(rule, labels) for rule in rules)
    pairs = list(zip(solution.predict(path), labels, strict=True))
    assert solution.confusion == tuple(map(pairs.count, [(1, 1), (1, 0), (0, 1), (0, 0)]))
    shorter = [rule for rule in rules if len(rule) < len(solution.rule)]
    assert all(wrong(rule, labels) >= solution.disagreements for rule in shorter)


def test_the_rule_is_in_the_tables_words(loans):
    assert loans.rule == ("income >= 32000", "debts <= 2", "employed")
    assert (loans.disagreements, loans.optimal, loans.answer) == (9, True, None)


def test_below(loans):
    answers = [solve_table(LOANS, label="repaid", ignore="id", below=c).answer for c in (9, 10)]
    assert answers == [False, True]


def test_predict_on_new_values(loans):
    good = {"income": 32000.5, "debts": 0, "employed": True}
    changes = [{}, {"income": 31999}, {"debts": None}, {"employed": False}, {"debts": "2"}]
    assert loans.predict([good | change for change in changes]) == [True, False, False, False, True]
    assert loans.predict([]) == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"income": 1, "debts": 0}, "the rule's column 'employed' is missing"),
        ({"income": "high", "debts": 0, "employed": "y"}, "'high' is not a number"),
        ({"income": 1, "debts": 0, "employed": "maybe"}, "'maybe' is not Boolean"),
    ],
)
def test_predict_refuses_what_it_cannot_read(loans, row, message):
    with pytest.raises(DataError, match=message):
        loans.predict([row])


def test_predict_without_a_header_needs_every_column(saved):
    solution = solve_table(saved("1,1,0\n0,0,0\n"), label="first")
    with pytest.raises(DataError, match="must have the 3 columns"):
        solution.predict(saved("1,0\n0,0\n", "new.csv"))


def test_a_data_frame_gives_what_its_file_gives(loans):
    pandas = pytest.importorskip("pandas", reason="needs the dev extra")
    frame = pandas.read_csv(LOANS, skiprows=1, na_values="?")
    frame["employed"] = frame["employed"] == "yes"
    frame["housing"] = frame["housing"].astype("category")
    for typed in (frame, frame.convert_dtypes().set_index("id", drop=False)):
        solution = solve_table(typed, label="repaid", ignore=["id"])
        assert (solution.rule, solution.confusion) == (loans.rule, loans.confusion)
        assert solution.reading.variables == loans.reading.variables
        assert solution.predict(typed) == loans.predict(LOANS)


@pytest.mark.parametrize("table", [[[1, 0], [0, 1]], 7, [], "no/such/file.csv"])
def test_what_is_not_a_table(table):
    with pytest.raises(DataError):
        solve_table(table)
