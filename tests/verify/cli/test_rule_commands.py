"""What `solve` says about a rule, and `predict`."""

import sqlite3
from pathlib import Path

import pytest

from reductions import minimize
from reductions.rules import shapes

LOANS = [Path(__file__).parents[3] / "examples" / "loans.csv", "--label=repaid", "--ignore=id"]


@pytest.fixture
def solve(cli, tmp_path):
    """Solve a table whose rows are parted by blanks."""

    def call(rows, *options):
        (tmp_path / "t.csv").write_text(rows.replace(" ", "\n"))
        return cli("solve", tmp_path / "t.csv", *options)

    return call


def said(outcome):
    return " ".join(outcome.out.split())


def test_a_rule_that_accepts_nothing_is_said_in_words(solve):
    rows = "dose,y 1,0 2,0 3,0 1,0 2,1 2,0 3,0 2,0"
    for options in ([], ["--terms=2"], ["--cost=2:1"]):
        text = said(solve(rows, *options))
        assert text.startswith("result nothing beats calling every row negative")
        assert "dose >=" not in text
    assert solve(rows, "--terms=2", "--json").json["terms"] == []


def test_a_rule_that_loses_to_the_constant_says_so_first(solve):
    rows = "flag,y 1,0 1,0 1,0 1,1"
    text = said(solve(rows))
    assert 'the constant "no" gets 1 wrong rule' in text
    assert "optimal only among the conjunctions" in text
    assert solve(rows, "--json").json["disagreements"] == 3
    assert solve(rows, "--terms=1", "--json").json["disagreements"] == 1


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("smoker,y yes,0 no,1 yes,0 no,1", ["smoker", "=", "no"]),
        ("colour,y red,1 blue,1 grey,0 red,1 blue,1 grey,0", ["colour", "!=", "grey"]),
        ("day,y 2024-01-01,0 2024-01-02,1 2024-01-03,1", ["day", "!=", "2024-01-01"]),
        ("day,y 2024-01-01,0 2024-01-02,0 2024-01-03,1 2024-01-04,1", ["day", ">=", "2024-01-03"]),
        ("n,y 1,0 ?,1 3,0", ["n", "missing", None]),
    ],
)
def test_conditions_that_are_not_offered_are_pointed_to(solve, rows, condition):
    assert "--conditions all adds" in said(solve(rows))
    found = solve(rows, "--conditions=all", "--max-size=1", "--json").json
    assert found["disagreements"] == 0
    assert list(found["conditions"][0].values()) in (condition, ["day", ">=", "2024-01-02"])
    assert "--conditions" not in solve(rows, "--conditions=all").out


def test_a_category_that_looks_missing(solve):
    rows = "region,y NA,1 EU,0 NA,1 EU,0 APAC,0 NA,1"
    assert "3 cells in region. If 'NA' is a category, add --missing ''" in said(solve(rows))
    assert solve(rows, "--json").json["reading"]["missing"] == {"region": 3}
    assert solve(rows, "--missing", "", "--json").json["rule"] == ["region = NA"]


def test_fractional_weights_are_balanced_prices(solve):
    rows = "x,w,y 1,0.6,0 2,0.6,0 3,0.6,0 4,0.6,0 5,0.6,0 4,3.0,1"
    for options in (["--weight=w"], ["--balanced", "--ignore=w"]):
        found = solve(rows, *options, "--json").json
        expected = {"rule": ["x >= 4", "x <= 4"], "cost": 0.6, "lower_bound": 0.6, "optimal": True}
        assert found.items() >= expected.items()
        assert list(found["confusion"].values()) == [1, 1, 0, 4]


def test_terms_and_held_out_as_json(cli):
    outcome = cli("solve", *LOANS, "--terms=2", "--max-size=2", "--cv=4", "--json")
    found = outcome.json
    assert (outcome.status, found["rule"], found["conditions"]) == (0, None, None)
    assert [len(term) for term in found["terms"]] == [2, 2]
    held_out = found["held_out"]
    assert (
        held_out["rate"]
        == held_out["errors"] / held_out["rows"]
        == found["by_size"][-1]["held_out"]
    )
    assert held_out["interval"][0] < held_out["rate"] < held_out["interval"][1]


def test_ctrl_c_in_a_fold_keeps_the_rule(cli, monkeypatch):
    def pressed_in_folds(sample, *given, **options):
        if sample.rows < 80:
            raise KeyboardInterrupt
        return minimize(sample, *given, **options)

    monkeypatch.setattr(shapes, "minimize", pressed_in_folds)
    outcome = cli("solve", *LOANS, "--cv=5", "--json")
    assert (outcome.status, outcome.json["disagreements"]) == (3, 9)
    assert "held_out" not in outcome.json


def test_save_predict_and_sql(cli, tmp_path):
    saved, new = tmp_path / "rule.json", tmp_path / "new.csv"
    query = cli("solve", *LOANS, "--save", saved, "--as=sql", "--json").json["query"]
    assert cli("solve", *LOANS, "--as=sql").out.splitlines()[-1] == query
    assert sum(cli("predict", saved, LOANS[0], "--json").json["predictions"]) == 44
    new.write_text("Employed;debts;income\nyes;2;32000\n\nyes;?;50000\n")
    assert cli("predict", saved, new).out == "line,prediction\n2,true\n4,false\n"
    rows = "SELECT 'yes' AS employed, 2 AS debts, 32000 AS income UNION SELECT 'yes', NULL, 50000"
    found = sqlite3.connect(":memory:").execute(f"SELECT income FROM ({rows}) WHERE {query}")
    assert found.fetchall() == [(32000,)]
    assert "is not a rule that" in cli("predict", new, saved).err


@pytest.mark.parametrize(
    ("rows", "status", "said"),
    [
        ("town,age -,years Rome,30 Oslo,40", 2, "line 2: this is a row of units"),
        ("town,age Rome,30 Oslo,40 Total,70", 0, "line 4 was read as data, though it starts with"),
        (
            "town,age Oslo,30 ROME,40",
            0,
            "'ROME' is read as another category than the rule's 'Rome'",
        ),
        ('[{"town":"Rome","age":30}]', 2, "this is JSON"),
        ('[ { "town":"Rome", "age":30 } ]', 2, "this is JSON"),
    ],
)
def test_predict_names_what_is_odd_in_a_new_table(cli, solve, tmp_path, rows, status, said):
    saved, new = tmp_path / "rule.json", tmp_path / "new.csv"
    solve("town,age,y Rome,20,0 Rome,30,1 Rome,40,1 Oslo,30,0 Oslo,40,0", "--save", saved)
    new.write_text(rows.replace(" ", "\n"))
    outcome = cli("predict", saved, new)
    assert outcome.status == status
    assert said in outcome.err


def test_a_rule_that_an_editor_broke_is_refused_at_its_line(cli, tmp_path):
    saved = tmp_path / "rule.json"
    cli("solve", *LOANS, "--save", saved)
    saved.write_text(saved.read_text().replace('"format": 1,', '"format": 1,,'))
    assert "line 3 column" in cli("predict", saved, LOANS[0]).err


def test_a_long_rule_breaks_between_its_comparisons(solve):
    names = [f"measurement{j}" for j in range(8)]
    rows = [[*("7" if j == k else "5" for j in range(8)), "1" if k == 8 else "0"] for k in range(9)]
    printed = solve(" ".join(map(",".join, [[*names, "y"], *rows]))).out
    rule = printed.partition("disagreements")[0]
    assert rule.count("\n") > 1
    assert all(f"{name} <= 5" in rule for name in names)


def test_outputs_never_replace_the_test_table(cli, tmp_path):
    test = tmp_path / "test.txt"
    test.write_bytes(LOANS[0].read_bytes())
    assert cli("solve", *LOANS, "--test", test, "--save", test).status == 2
    assert test.read_bytes() == LOANS[0].read_bytes()


def test_a_certificate_at_prices(cli, tmp_path):
    options = ["--cost=1.5:1", "--conditions=all", "--max-size=2", "--certificate", tmp_path / "c"]
    assert cli("solve", *LOANS, *options).status == 0
    assert cli("certify", tmp_path / "c", "--table", LOANS[0], "--json").json["valid"]
    assert cli("solve", *LOANS, "--terms=2", "--certificate", tmp_path / "d").status == 2


@pytest.mark.parametrize(
    ("rows", "options", "shown"),
    [
        ("$a^$,b,c,y 1,u,7,0 2,u,7,1 3,v,7,0 3,u,7,1 inf,u,7,1 ?,w,7,0", [], ["$a^$", "b"]),
        (
            "day,y 2024-01-01,0 2024-02-02,0 ,0 2024-03-03,1 2024-04-04,1",
            ["--conditions=all"],
            ["y"],
        ),
        ("a,y 1,0 1,0 1,1", ["--terms=1"], ["a"]),
        ("y 1 0", [], ["y"]),
    ],
)
def test_a_plot_names_the_columns_that_matter(solve, tmp_path, rows, options, shown):
    assert solve(rows, *options, "--plot", tmp_path / "p.svg").status == 0
    picture = (tmp_path / "p.svg").read_text()
    assert all(f"<!-- {name}" in picture for name in shown)
    assert "<!-- c -->" not in picture
    assert solve(rows, "--plot", tmp_path / "p.bmp").status == 2
