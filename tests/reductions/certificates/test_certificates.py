"""True claims are certified, and no change to a file gets a false one accepted."""

import json
import random
import shutil
from itertools import combinations, product
from pathlib import Path

import pytest
from pysat.solvers import Solver

from reductions import DataError, Optimum, certify, decide, minimize
from reductions.certificates import checking, contents, writing
from reductions.certificates.clauses import better_formula
from reductions.certificates.contents import Row, StoredSample
from reductions.certificates.writing import NoCertificate, write_certificate
from reductions.encoding import Formula
from reductions.tables.options import Options
from reductions.tables.table import read_table

STORED = Path(__file__).parent / "format-1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "certificate"))


def table_of(tmp_path, text, **options):
    path = tmp_path / "table.csv"
    path.write_text(text)
    return read_table(path, Options(**options))


def edit_json(path, change):
    stored = json.loads(path.read_text())
    change(stored)
    path.write_text(json.dumps(stored) + "\n")


def edit_lines(path, change):
    path.write_text("".join(f"{line}\n" for line in change(path.read_text().splitlines())))


def edit_claim(folder, **claim):
    edit_json(folder / "manifest.json", lambda stored: stored["claim"].update(claim))


def edit_sample(folder, change):
    """A forger also corrects the hash in the manifest."""
    edit_json(folder / "sample.json", change)
    digest = contents.digest((folder / "sample.json").read_text())
    edit_json(folder / "manifest.json", lambda stored: stored.update(sample_sha256=digest))


def rebuild_formula(folder):
    claim = contents.Manifest.parse((folder / "manifest.json").read_text()).claim
    sample = StoredSample.parse((folder / "sample.json").read_text())
    formula = better_formula(sample, claim.lower_bound, claim.max_size)
    edit_lines(folder / "better.cnf", lambda _: formula.lines())


def use_empty_rule(folder):
    (folder / "rule.json").write_text('{"variables": [], "names": []}')
    rows = json.loads((folder / "sample.json").read_text())["rows"]
    edit_claim(folder, disagreements=sum(weight for label, weight, *_ in rows if not label))


def refusal(folder, table=None):
    result = certify(folder, table)
    assert (result.valid, result.rule, result.lower_bound) == (False, (), None)
    return result.reason


def test_a_stored_certificate_of_format_1_is_accepted():
    result = certify(STORED, STORED / "table.csv")
    assert (result.valid, result.table_checked) == (True, True)
    assert (result.disagreements, result.lower_bound, result.max_size) == (22, 22, 2)


def test_line_ends_may_change(folder):
    for name in contents.FILES:
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    assert certify(folder).valid


def random_sample(rng):
    chains = [["v"] * rng.choice([1, 1, 3]) for _ in range(rng.randint(0, 4))]
    weights = rng.choice([[1], [0, 1, 2], [1, 17, 999]])
    rows = [
        Row(rng.randint(0, 1), rng.choice(weights), [rng.randint(0, len(c)) for c in chains])
        for _ in range(rng.randint(0, 14))
    ]
    return StoredSample(chains, rows)


@pytest.mark.parametrize("seed", range(60))
def test_the_formula_is_satisfiable_just_above_the_minimum(seed):
    rng = random.Random(seed)
    sample, max_size = random_sample(rng), rng.choice([None, 0, 1, 2])
    places = [(c, k) for c, chain in enumerate(sample.chains) for k in range(len(chain))]
    least = min(
        sum(
            row.weight for row in sample.rows if all(row.ranks[c] > k for c, k in rule) != row.label
        )
        for size in range(5 if max_size is None else max_size + 1)
        for rule in combinations(places, size)
    )
    for bound in (0, least, least + 1, least + 1000):
        with Solver(bootstrap_with=better_formula(sample, bound, max_size).hard) as solver:
            assert solver.solve() == (bound > least)


def test_a_changed_label(folder):
    def flip(stored):
        stored["rows"][0][0] ^= 1

    edit_json(folder / "sample.json", flip)
    assert "SHA-256" in refusal(folder)
    edit_sample(folder, lambda stored: None)
    assert "the rule's disagreements are" in refusal(folder)


def test_a_changed_cell_outside_the_rule(folder):
    def flip(stored):
        stored["rows"][0][-1] ^= 1

    edit_sample(folder, flip)
    assert "better.cnf" in refusal(folder)
    assert "the sample is not that of" in refusal(folder, STORED / "table.csv")


@pytest.mark.parametrize("row", [[2, 1], [1, -1], [1, 1.5], [1, 1, 999], [True, 1], [1, 10**30]])
def test_a_row_out_of_range(folder, row):
    def change(stored):
        stored["rows"][0][: len(row)] = row

    edit_sample(folder, change)
    assert "row 1 is not" in refusal(folder)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"variables": [], "names": []}, "the rule's disagreements are"),
        ({"names": ["size >= 1", "ripe"]}, "does not name"),
        ({"variables": [0]}, "a variable that the sample has not"),
        ({"variables": [1] * 3, "names": ["size >= 1"] * 3}, "more than 2 conditions"),
    ],
)
def test_a_changed_rule(folder, rule, reason):
    edit_json(folder / "rule.json", lambda stored: stored.update(rule))
    assert reason in refusal(folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [*lines, "1 0", "-1 0"],
        lambda lines: lines[:-1],
        lambda lines: [lines[0], "1 0", *lines[2:]],
    ],
)
def test_a_changed_clause(folder, change):
    edit_lines(folder / "better.cnf", change)
    assert "better.cnf, line" in refusal(folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: lines[: len(lines) // 2],
        lambda lines: [*lines[:2], "0"],
        lambda lines: [],
        lambda lines: ["one 0", *lines],
        lambda lines: ["99999999999 0", *lines],
    ],
)
def test_a_changed_proof(folder, change):
    edit_lines(folder / "proof.drat", change)
    assert "proof.drat" in refusal(folder)


def test_a_worse_rule_claimed_to_be_best(folder):
    use_empty_rule(folder)
    assert "better.cnf" in refusal(folder)
    rebuild_formula(folder)
    assert "proof.drat" in refusal(folder)


def test_a_deletion_before_a_rat_step_proves_nothing(folder):
    use_empty_rule(folder)
    rebuild_formula(folder)
    x = int((folder / "better.cnf").read_text().split()[2]) + 1
    y = x + 1
    (folder / "proof.drat").write_text(f"{x} 0\n{y} -{x} 0\nd {y} -{x} 0\n-{y} 0\n0\n")
    assert "proof.drat, step 1" in refusal(folder)


def test_random_proofs_refute_only_formulas_without_a_model():
    """Each proof keeps the random steps that the checker lets pass, as a forger would."""
    rng = random.Random(0)

    def clause(variables):
        return [rng.randint(1, variables) * rng.choice([1, -1]) for _ in range(rng.randint(1, 3))]

    def flaw(formula, steps):
        try:
            checking._check_proof(formula, iter(steps))
        except contents.Flaw as found:
            return str(found)
        return None

    verdicts = []
    for _ in range(150):
        formula = Formula(4, [clause(4) for _ in range(rng.randint(3, 12))])
        steps, known = [], list(formula.hard)
        for _ in range(40):
            deletes = rng.random() < 0.3
            literals = rng.choice(known[-4:]) if deletes else clause(6)
            step = " ".join(map(str, ["d"] * deletes + literals + [0]))
            if "never derives" in (flaw(formula, [*steps, step]) or "never derives"):
                steps.append(step)
                known.append(literals)
        satisfiable = any(
            all(any(model[abs(x) - 1] == (x > 0) for x in each) for each in formula.hard)
            for model in product([False, True], repeat=4)
        )
        verdicts.append((satisfiable, flaw(formula, [*steps, "0"]) is None))
    assert (True, True) not in verdicts
    assert min(verdicts.count((True, False)), verdicts.count((False, True))) > 20


def test_a_weaker_claim_is_accepted_only_as_that(folder):
    use_empty_rule(folder)
    edit_claim(folder, below=22)
    result = certify(folder)
    assert (result.valid, result.lower_bound) == (True, 22)
    assert result.disagreements > 22
    assert result.reason.endswith("has fewer than 22")


def test_a_claim_about_larger_rules(folder):
    edit_claim(folder, max_size=None)
    assert "better.cnf" in refusal(folder)
    rebuild_formula(folder)
    assert "proof.drat" in refusal(folder)


@pytest.mark.parametrize("claim", [{"disagreements": "7"}, {"optimal": True}, {"max_size": 1.5}])
def test_a_malformed_claim(folder, claim):
    edit_claim(folder, **claim)
    assert "manifest.json" in refusal(folder)


@pytest.mark.parametrize("name", contents.FILES)
@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[" * 100_000], ids=["empty", "raw", "deep"]
)
def test_a_ruined_file(folder, name, content):
    (folder / name).write_bytes(content)
    assert name in refusal(folder)


def test_a_missing_file_or_a_later_format(folder):
    (folder / "proof.drat").unlink()
    assert refusal(folder) == "proof.drat is missing"
    edit_json(folder / "manifest.json", lambda stored: stored.update(format=3))
    with pytest.raises(DataError, match="format 3 is unknown"):
        certify(folder)
    with pytest.raises(DataError, match="is not a certificate"):
        certify(folder.parent)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda lines: lines[:-1], "the sample is not that of"),
        (lambda lines: [*lines, ""], "gives the same sample, but does not have the SHA-256"),
        (lambda lines: ["a,b", "1,0"], "cannot be read with the certificate's options"),
    ],
)
def test_another_table(folder, change, reason):
    edit_lines(folder / "table.csv", change)
    assert reason in refusal(folder, folder / "table.csv")


def test_a_check_out_of_time_is_undecided():
    assert certify(STORED, time_limit=0).valid is None


@pytest.mark.parametrize(
    ("text", "below", "counts"),
    [
        ("a,label\n1,1\n0,0\n", None, (0, 0)),
        ("label\n1\n0\n0\n", None, (2, 2)),
        ("a,b,label\n1,1,0\n1,0,1\n0,1,1\n0,0,0\n", 2, (2, 2)),
        ("a,b,label\n1,1,0\n1,0,1\n0,1,1\n0,0,0\n", 3, (2, 0)),
        ("a,label\n1,0\n", -5, (1, 0)),
    ],
)
def test_edge_answers_are_certified(tmp_path, text, below, counts):
    table = table_of(tmp_path, text)
    best = minimize(table.sample) if below is None else decide(table.sample, below)
    write_certificate(tmp_path, table, best, None)
    result = certify(tmp_path, tmp_path / "table.csv")
    assert (result.valid, result.disagreements, result.lower_bound) == (True, *counts)


@pytest.mark.parametrize(
    ("best", "reason"),
    [
        (Optimum((), 1, 1, "search", False), "found a better rule"),
        (Optimum((), 1, 0, "search", False), "stopped before it had an answer"),
    ],
)
def test_what_is_not_proved_gets_no_certificate(tmp_path, best, reason):
    with pytest.raises(NoCertificate, match=reason):
        write_certificate(tmp_path / "c", table_of(tmp_path, "a,label\n1,1\n0,0\n"), best, None)
    assert not (tmp_path / "c").exists()


def test_the_time_limit_stops_the_sat_solver(tmp_path, monkeypatch):
    sleeper = tmp_path / "sleeper.py"
    sleeper.write_text("import time; time.sleep(600)")
    monkeypatch.setattr(writing.refute, "__file__", str(sleeper))
    table = table_of(tmp_path, "a,label\n1,1\n0,0\n")
    with pytest.raises(NoCertificate, match=r"limit of 0\.3 s"):
        write_certificate(tmp_path / "c", table, minimize(table.sample), None, seconds=0.3)
    assert not (tmp_path / "c").exists()


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    table = table_of(tmp_path, "a,label\n1,1\n0,0\n")
    (tmp_path / "proof.drat").write_text("mine")
    with pytest.raises(FileExistsError):
        write_certificate(tmp_path, table, minimize(table.sample), None)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["proof.drat", "table.csv"]
    assert (tmp_path / "proof.drat").read_text() == "mine"


@pytest.mark.parametrize("name", ["vote", "hepatitis", "lymph", "primary-tumor"])
def test_public_tables_are_certified(shared_data, tmp_path, name):
    path = shared_data / "tables" / f"{name}.txt"
    table = read_table(path, Options(label="first"))
    best = minimize(table.sample)
    write_certificate(tmp_path, table, best, None)
    result = certify(tmp_path, path)
    assert (result.valid, result.lower_bound) == (True, best.disagreements)
