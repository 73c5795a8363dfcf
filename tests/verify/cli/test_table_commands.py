"""`solve`, `encode` and `certify` from the command line."""

import io
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from reductions import Sample, decide, minimize
from reductions.certificates import contents
from reductions.rules import shapes
from verify.cli.output import emit

LOANS = [Path(__file__).parents[3] / "examples" / "loans.csv", "--label=repaid", "--ignore=id"]


@pytest.fixture
def hard_table(tmp_path):
    """Random labels and few zeros a row: no engine finishes this."""
    rng = random.Random(0)
    rows = ([*rng.choices("01", [1, 30], k=200), rng.choice("01")] for _ in range(1500))
    path = tmp_path / "hard.txt"
    path.write_text("".join(" ".join(row) + "\n" for row in rows))
    return [path, "--label=last"]


def test_solve_as_json(cli):
    outcome = cli("solve", *LOANS, "--json")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.json["conditions"] == [
        {"column": "income", "op": ">=", "value": 32000},
        {"column": "debts", "op": "<=", "value": 2},
        {"column": "employed", "op": "=", "value": "yes"},
    ]
    expected = {"rows": 80, "variables": 183, "disagreements": 9, "lower_bound": 9, "optimal": True}
    assert outcome.json.items() >= expected.items()
    assert outcome.json["best_constant"] == {"calls": "positive", "disagreements": 33}
    assert "answer" not in outcome.json


def test_solve_says_the_rule_and_how_the_file_was_read(cli):
    text = " ".join(cli("solve", *LOANS).out.split())
    assert "income >= 32000 and debts <= 2 and employed" in text
    assert "positive rows 41 6 negative rows 3 30" in text
    assert "80 rows, a header" in text
    assert "2 Boolean, 3 numeric, 1 categorical" in text
    assert "without negations" in text


@pytest.mark.parametrize(("below", "answer"), [(0, False), (9, False), (10, True), ("2^20", True)])
def test_both_answers_to_below_exit_0(cli, below, answer):
    outcome = cli("solve", *LOANS, "--below", below, "--json")
    assert (outcome.status, outcome.json["answer"]) == (0, answer)


def test_the_33_public_optima(cli, shared_data):
    lines = (shared_data / "tables" / "optima.jsonl").read_text().splitlines()
    assert len(lines) == 33
    for known in map(json.loads, lines):
        path = shared_data / "tables" / known["file"]
        options = ["--label", known["label"], "--positive", known["positive"], "--json"]
        found = cli("solve", path, *options).json
        assert (found["rows"], found["variables"]) == (known["rows"], known["variables"])
        assert (found["disagreements"], found["optimal"]) == (known["optimum"], True)


def test_standard_input_and_weights(cli, monkeypatch):
    table = "\ufeffn;size;label\r\n5;0,5;yes\r\n2;0,5;no\r\n9;2;no\r\n".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(table)))
    found = cli("solve", "-", "--weight", "n", "--json").json
    assert (found["rule"], found["disagreements"], found["rows"]) == (["size <= 0.5"], 2, 3)


def test_a_threshold_that_is_no_float_stays_exact(cli, tmp_path):
    (tmp_path / "t.csv").write_text("x,label\n9007199254740993,1\n9007199254740992,0\n")
    (condition,) = cli("solve", tmp_path / "t.csv", "--json").json["conditions"]
    assert condition["value"] == "9007199254740993"


def test_out_of_time_prints_the_best_so_far(cli, hard_table, tmp_path):
    options = ["--time-limit=0.1", "--certificate", tmp_path / "c", "--json"]
    outcome = cli("solve", *hard_table, *options)
    found = outcome.json
    assert (outcome.status, found["optimal"], found["certificate"]["written"]) == (3, False, False)
    assert found["lower_bound"] < found["disagreements"]
    assert found["gap"] == pytest.approx(1 - found["lower_bound"] / found["disagreements"])
    below = ["--below", found["disagreements"] * 3 // 4]
    outcome = cli("solve", *hard_table, *below, *options)
    assert (outcome.status, outcome.json["answer"]) == (3, None)


def test_ctrl_c_prints_the_best_so_far(cli, hard_table, monkeypatch):
    def press(best):
        raise KeyboardInterrupt

    monkeypatch.setattr(shapes, "minimize", lambda *given, **_: minimize(*given, progress=press))
    outcome = cli("solve", *hard_table)
    assert outcome.status == 3
    assert "not known (interrupted)" in outcome.out


def test_bad_input_exits_2(cli, tmp_path):
    outcome = cli("solve", tmp_path / "absent.csv", "--json")
    assert outcome.status == 2
    assert "absent.csv: No such file" in outcome.json["error"]


def test_cells_cannot_drive_the_terminal_or_leave_a_comment(cli, tmp_path):
    path, formula = tmp_path / "t.csv", tmp_path / "t.cnf"
    path.write_text('"[red]a\x1b[2J",label\n"u\n1 0\x85p cnf\u2028",1\nv,0\n', encoding="utf-8")
    shown = cli("solve", path).out
    assert r"[red]a\x1b[2J = u\n1 0\x85p cnf" in shown
    assert "\x1b" not in shown
    cli("encode", path, "--below=1", "-o", formula)
    lines = formula.read_text(encoding="utf-8").splitlines()
    assert all(line.isprintable() for line in lines)
    assert [line[0] for line in lines[:5]] == list("ccccp")


def test_solve_loads_no_heavy_module():
    program = (
        "import sys; from verify.cli.main import run; run(sys.argv[1:]);"
        "heavy = {'numpy', 'pandas', 'pysat', 'sympy', 'z3', 'scipy', 'networkx', 'dratify'};"
        "sys.exit(' '.join(heavy & set(sys.modules)) or 0)"
    )
    ended = subprocess.run([sys.executable, "-c", program, "solve", *LOANS], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("size", [[], ["--max-size=1"]])
def test_encoded_formulas_have_the_same_optimum(cli, tmp_path, size):
    least = cli("solve", *LOANS, *size, "--json").json["disagreements"]
    path = tmp_path / "formula"
    assert cli("encode", *LOANS, *size, "-o", path, "--json").json["format"] == "wcnf"
    assert "c var 183 guarantor\n" in path.read_text()
    with RC2(WCNF(from_file=str(path))) as maxsat:
        maxsat.compute()
        assert maxsat.cost == least
    for below in (least, least + 1):
        assert cli("encode", *LOANS, *size, "-o", path, "--below", below).status == 0
        with Solver(bootstrap_with=CNF(from_file=str(path))) as solver:
            assert solver.solve() == (below > least)


def test_wcnf_2022_has_the_same_clauses(cli, tmp_path):
    old, new = tmp_path / "old.wcnf", tmp_path / "new.wcnf"
    cli("encode", *LOANS, "--max-size=2", "-o", old)
    assert cli("encode", *LOANS, "--max-size=2", "--wcnf=2022", "-o", new).status == 0
    starts = {line.split()[0] for line in new.read_text().splitlines()}
    assert {word for word in starts if not word.isdecimal()} == {"c", "h"}
    first, second = (WCNF(from_file=str(path)) for path in (old, new))
    assert (first.hard, first.soft, first.wght) == (second.hard, second.soft, second.wght)
    assert cli("encode", *LOANS, "--wcnf=2022", "--below=3", "-o", new).status == 2


def test_encode_does_not_replace_its_table(cli, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("a,label\n1,1\n")
    assert cli("encode", path, "-o", path).status == 2
    assert path.read_text() == "a,label\n1,1\n"


def test_a_certificate_is_written_once_and_checked(cli, tmp_path):
    folder = tmp_path / "new" / "proof"
    assert cli("solve", *LOANS, "--certificate", folder).status == 0
    outcome = cli("certify", folder, "--table", LOANS[0], "--json")
    assert (outcome.status, outcome.json["valid"], outcome.json["lower_bound"]) == (0, True, 9)
    assert cli("certify", folder, "--table", tmp_path / "absent.csv").status == 2
    (folder / "proof.drat").write_text("0\n")
    assert cli("solve", *LOANS, "--certificate", folder).status == 2
    outcome = cli("certify", folder)
    assert outcome.status == 1
    assert "not valid" in outcome.out


def test_the_answer_stands_without_a_certificate(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MAX_ROWS", 50)
    outcome = cli("solve", *LOANS, "--certificate", tmp_path / "c", "--proof=drat", "--json")
    assert (outcome.status, outcome.json["disagreements"]) == (0, 9)
    assert "no certificate was written: the table has 80 rows" in outcome.err
    assert not (tmp_path / "c").exists()


def test_results_on_arrays_are_rendered(capsys):
    sample = Sample.from_arrays([[1, 1], [1, 0], [1, 1]], [1, 0, 1])
    emit(minimize(sample), as_json=False)
    assert "X[1]" in capsys.readouterr().out
    emit(decide(sample, below=0), as_json=True)
    assert json.loads(capsys.readouterr().out)["answer"] is False
