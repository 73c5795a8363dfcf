"""`check --certificate` and `certify`, and what the terminal and the page say of a proof."""

import json

import pytest

from bounds.checking import proof_files
from bounds.kernel.certificate import store
from bounds.kernel.logic import assume
from bounds.kernel.statement import Certified, Claim
from bounds.kernel.syntax import FUNCTION
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Call, Relation, Variable, bind
from tests.conftest import ROOT

X = Variable("x")
CHAIN = """real x, y
assume x > 0, y >= 1
show ln(x) <= x - 1
  <= x*y - 1
show ln(x) <= x*y - 1
show x > 1
"""


@pytest.fixture
def proofs(cli, tmp_path):
    (tmp_path / "a.pac").write_text(CHAIN)
    path = tmp_path / "proofs.json"
    outcome = cli("check", tmp_path / "a.pac", "--certificate", path, "--certified", "--json")
    assert [step["certified"] for step in outcome.json["steps"]] == [True, True, True, False]
    return path


def changed(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))
    return path


def test_the_statements_are_listed_from_the_proofs_themselves(cli, proofs):
    outcome = cli("certify", proofs, "--json")
    assert (outcome.status, outcome.json["valid"]) == (0, True)
    first, _, last = outcome.json["statements"]
    assert (first["line"], first["assumptions"]) == (3, ["x > 0", "y >= 1"])
    assert last["claims"] == ["ln(x) <= x*y - 1"]
    assert "ln(x) <= x - 1" in cli("certify", proofs).out


def test_a_proof_cannot_lean_on_a_step_that_is_gone(cli, proofs):
    outcome = cli("certify", changed(proofs, lambda data: data["steps"].pop(0)))
    assert outcome.status == 1
    assert "not proved above it" in outcome.out


def test_a_dropped_assumption_is_noticed(cli, proofs):
    outcome = cli("certify", changed(proofs, lambda data: data["steps"][0]["facts"].pop(0)))
    assert outcome.status == 1
    assert "proof 1 of 3" in outcome.out


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=2), "format version 2"),
        (lambda data: data.update(steps=[]), "no proof"),
        (lambda data: data.update(steps=[5]), "damaged"),
        (dict.clear, "damaged"),
    ],
)
def test_another_kind_of_file_is_refused(cli, proofs, change, message):
    outcome = cli("certify", changed(proofs, change))
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize("raw", [b"", b"\xff\xfe\x00", b"[" * 100_000, b'{"format": "noisypac pr'])
def test_a_damaged_file_is_refused(cli, tmp_path, raw):
    (tmp_path / "proofs.json").write_bytes(raw)
    outcome = cli("certify", tmp_path / "proofs.json")
    assert (outcome.status, "damaged" in outcome.err) == (2, True)


def test_a_file_past_the_limit_is_refused(cli, proofs, monkeypatch):
    monkeypatch.setattr(proof_files, "MOST_BYTES", 100)
    assert "the limit is 100 bytes" in cli("certify", proofs).err


def doubling(data):
    """Seventy rows that put x + x for x again and again."""
    rows = data["steps"][1]["rows"]
    x = len(rows)
    rows += [[["variable", "x", "real", False]], [["binary", "+"], x, x], [["relation", "<"], x, x]]
    rows += [[["rule", "assume"], x + 2]]
    rows += [[["rule", "instance"], x + 3 + i, x, x + 1] for i in range(66)]


def test_the_time_limit_ends_a_proof_halfway(cli, proofs):
    outcome = cli("certify", changed(proofs, doubling), "--time-limit", "0.5", "--json")
    assert outcome.json["valid"] is None
    assert "time ran out" in outcome.json["reason"]


def test_a_proof_that_would_never_end_is_given_up(cli, proofs, monkeypatch):
    monkeypatch.setattr(proof_files, "SECONDS_PER_PROOF", 0.5)
    outcome = cli("certify", changed(proofs, doubling), "--json")
    assert (outcome.json["valid"], len(outcome.json["statements"])) == (None, 1)
    assert "proof 2 of 3 needs over" in outcome.json["reason"]


def assuming(tmp_path, fact, presupposes=False):
    """A file with the proof that a fact follows from itself."""
    step = Certified((fact,), (Claim((), (fact,)),), (), {}, (assume(fact),), presupposes)
    steps = [{"file": "a.tex", "line": 1, **store(step)}]
    path = tmp_path / "proofs.json"
    path.write_text(json.dumps({"format": proof_files.FORMAT, "version": 1, "steps": steps}))
    return path


def test_a_statement_that_cannot_be_printed_is_refused(cli, tmp_path):
    outcome = cli("certify", assuming(tmp_path, Call("subset", (bind(FUNCTION, X, X), X))))
    assert (outcome.status, "cannot be written down" in outcome.out) == (1, True)


def test_the_list_shows_what_a_proof_may_use_unsaid(cli, tmp_path):
    count = Apply(Variable("f", Sort.FUNCTION), (X,), sort=Sort.INTEGER)
    path = assuming(tmp_path, Relation("<", count, X), presupposes=True)
    (statement,) = cli("certify", path, "--json").json["statements"]
    assert statement["variables"] == ["function f", "real x", "int f(x)"]
    assert statement["assumptions"] == ["f(x) < x", "the terms in these comparisons have values"]


def test_the_list_says_that_a_supremum_is_taken_to_be_finite(cli, tmp_path):
    path = assuming(tmp_path, Relation("<", bind("sup", X, X), X))
    assert "is finite" in cli("certify", path).out


def test_a_stored_file_of_version_1_still_replays(cli):
    outcome = cli("certify", ROOT / "tests" / "verify" / "cli" / "proofs-1.json", "--json")
    assert outcome.json["valid"] is True


def test_a_proof_opens_into_its_steps(cli, tmp_path, open_page):
    (tmp_path / "a.pac").write_text("real x; assume x >= 0; show ln(1 + x) >= x - x^2/2")
    assert cli("check", tmp_path / "a.pac", "--html", tmp_path / "a.html").status == 0
    page = open_page(tmp_path / "a.html")
    assert not page.get_by_text("The claim there").is_visible()
    page.get_by_text("The proof, step by step").click()
    assert page.get_by_text("The claim there").is_visible()
