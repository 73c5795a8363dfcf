"""A rule, its saved file, its SQL and its pandas query must accept the same rows."""

import csv
import json
import random
import sqlite3
from decimal import Decimal
from pathlib import Path

import pytest

from reductions import DataError, load_rule, solve_table
from reductions.rules.rule import rule_for
from reductions.tables.options import Options
from reductions.tables.table import read_table

STORED = Path(__file__).with_name("format-1.json")
NAMES = [
    *("plain", "two words", "it's", 'say "hi"', "back`tick", "a#b", "@x", "class_", "größe", "1st"),
    *(
        "and",
        "index",
        "a.b",
        "x); DROP TABLE t; --",
        "back\\slash",
        "datetime",
        "100%",
        "'",
        "(a",
        "m²",
    ),
]
CELLS = {
    "numbers": ["-2.5", "0", "3", "10", "100.25", "1e3", "inf"],
    "flags": ["0", "1"],
    "signs": ["-1", "1"],
    "answers": ["yes", "no", "Yes", "nO"],
    "truths": ["True", "False"],
    "words": ["red", "O'Hara", 'a "b"', "x`y", "@z", "a\\", "1 or 1", "#", "é", "a\xa0b", "l\nm"],
    "dates": ["2023-12-31", "2024-01-05", "2024-02-29", "2024-11-01"],
    "codes": ["7", "12", "300"],
}
GAPS = ["", "?", "NA"]


def random_table(path, seed):
    rng = random.Random(seed)
    names = rng.sample(NAMES, len(CELLS))
    pools = [cells + rng.sample(GAPS, rng.randint(0, 2)) for cells in CELLS.values()]
    rows = [[*map(rng.choice, pools), rng.choice("01")] for _ in range(40)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([[*names, "y"], *rows])
    table = read_table(path, Options(conditions="all", categorical=(names[-1],)))
    variables = range(table.sample.variables)
    # One of each comparison on each column, and every word.
    sorts = {}
    for j in rng.sample(variables, len(variables)):
        each = table.condition(j)
        sorts[each.column, each.op, each.column == names[5] and each.op == "=" and j] = j
    terms = [[], [()], *([[j]] for j in sorts.values())]
    terms += [[rng.sample(variables, 2) for _ in range(3)] for _ in range(3)]
    return table, [*names, "y"], rows, terms


def selected(database, query):
    found = {row for (row,) in database.execute(f"SELECT rowid - 1 FROM t WHERE {query}")}
    return [row in found for row in range(40)]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))]
)
def test_every_form_of_a_rule_accepts_the_same_rows(tmp_path, seed):
    pandas = pytest.importorskip("pandas", reason="needs the dev extra")
    path = tmp_path / "t.csv"
    table, names, rows, rules = random_table(path, seed)
    frames = [pandas.read_csv(path), pandas.read_csv(path, na_values=GAPS)]
    databases = [sqlite3.connect(":memory:") for _ in range(3)]
    for frame, database in zip(frames, databases, strict=False):
        frame.to_sql("t", database, index=False)
    # All as text, as sqlite3's own .import leaves it. That has no way to write infinity.
    quoted = ", ".join('"{}" TEXT'.format(name.replace('"', '""')) for name in names)
    databases[2].execute(f"CREATE TABLE t ({quoted})")
    texts = [[cell.replace("inf", "9e999") for cell in row] for row in rows]
    databases[2].executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", texts)
    if "inf" in frames[0][names[0]].tolist():
        del databases[0]
    for variables in rules:
        rule_for(table.reading, table.conditions(variables)).save(tmp_path / "rule.json")
        rule = load_rule(tmp_path / "rule.json")
        covers = [table.sample.accepted(term) for term in variables]
        expected = [any(cover >> row & 1 for cover in covers) for row in range(40)]
        assert rule.predict(path) == expected, rule
        for database in databases:
            assert selected(database, rule.query("sql")) == expected, rule.query("sql")
        for frame in frames:
            assert rule.predict(frame) == expected, rule
            kept = frame.query(rule.query("pandas")).index
            assert frame.index.isin(kept).tolist() == expected, rule.query("pandas")


def test_a_code_for_a_missing_number_is_missing_in_every_form(tmp_path):
    pandas = pytest.importorskip("pandas", reason="needs the dev extra")
    path = tmp_path / "t.csv"
    path.write_text("x,y\n-99,0\n1.5,1\n2,1\n-99.0,0\n7,0\n")
    best = solve_table(path, missing=-99)
    frame, database = pandas.read_csv(path), sqlite3.connect(":memory:")
    frame.to_sql("t", database, index=False)
    assert (best.rule, best.reading.missing) == (("x <= 2",), {"x": 2})
    assert best.predict(frame) == [False, True, True, False, False]
    assert frame.query(best.query("pandas")).index.tolist() == [1, 2]
    assert selected(database, best.query("sql"))[:5] == best.predict(path)


@pytest.mark.parametrize("name", ["inf", "a\nb", "µg"])
def test_a_name_that_pandas_cannot_spell_is_refused(name):
    best = solve_table([{name: 1, "y": 1}, {name: 0, "y": 0}])
    with pytest.raises(DataError, match="no pandas query can name"):
        best.query("pandas")


def test_a_flag_that_turns_out_to_be_a_count():
    rows = [{"visits": n % 2, "y": n % 2} for n in range(6)]
    new = [{"visits": n} for n in (0, 1, 2, 17, None)]
    assert solve_table(rows).predict(new) == [False, True, True, True, False]
    best = solve_table(rows, positive=0, negations=True)
    assert best.predict(new) == [True, False, False, False, False]


def test_dates_are_compared_as_times_however_the_new_table_writes_them():
    rows = [{"day": f"2024-01-0{n}", "y": n <= 3} for n in range(1, 7)]
    best = solve_table(rows, conditions="all")
    days = ["2024-01-03 00:00:00", "2024-01-03T09:30", "2024-01-03T01:00+02:00", "1999-12-31", None]
    assert best.predict([{"day": day} for day in days]) == [True, False, True, True, False]
    with pytest.raises(DataError, match="'3/1/2024' is not a date"):
        best.predict([{"day": "3/1/2024"}])


def test_a_stored_rule_keeps_opening():
    rule = load_rule(STORED)
    assert str(rule) == (
        "(income >= 32000.5 and not employed) or (housing != rent and age is missing) "
        "or since <= 2024-01-31"
    )
    assert rule.terms[0][0].value == Decimal("32000.5")
    no = {"income": 1, "employed": "no", "housing": "rent", "age": "-", "since": "2025-01-01"}
    changes = [{}, {"income": 32001}, {"housing": "own"}, {"since": "2024-01-31"}]
    assert rule.predict([no | change for change in changes]) == [False, True, True, True]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: stored.update(format=2), "has format 2, .* Upgrade"),
        (lambda stored: stored.update(format="1"), "damaged: format"),
        (lambda stored: stored.pop("kind"), "not a rule that"),
        (lambda stored: stored.update(terms=[3]), "damaged: terms"),
        (lambda stored: stored["terms"][0][0].update(value="much"), "'much' is not a numeric"),
        (lambda stored: stored["terms"][0][0].update(op="<"), "no condition '<'"),
        (lambda stored: stored["terms"][0][1].update(value="maybe"), "not a boolean"),
        (lambda stored: stored["reading"].update(decimal="dot"), "damaged: decimal"),
    ],
)
def test_a_damaged_rule_is_refused(tmp_path, change, message):
    stored = json.loads(STORED.read_text())
    change(stored)
    (tmp_path / "rule.json").write_text(json.dumps(stored))
    with pytest.raises(DataError, match=message):
        load_rule(tmp_path / "rule.json")
