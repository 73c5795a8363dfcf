"""The audit of the theorems and sizes, and how it ends when something is wrong."""

import multiprocessing
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from bounds.sizes.derivations import FOLDER
from verify.claims import proofs, theorem_1, witnesses
from verify.claims.audit import audit
from verify.claims.claim import Finding
from verify.claims.ledger import all_claims, select

VERDICTS = {
    "proved": "theorem-1 theorem-1/solve-for-m theorem-2 theorem-2/unsquared-small-eps "
    "theorem-2/chernoff theorem-3 a2/points a2/rounds tda/rounds tda/pool tda/label-size",
    "refuted": "theorem-1/any-x theorem-1/subsample theorem-2/unsquared theorem-3/published-step "
    "theorem-3/17-32 theorem-3/no-margin theorem-3/product theorem-3/floor a2/rounds-half "
    "tda/labels-lower-bound",
    "undefined": "theorem-2/half tda/one-rule",
    "cited": "a2/labels tda/labels agnostic/lower-bound",
}
FIGURES = {
    "theorem-1/any-x": ["4 <= 0.00247875"],
    "theorem-1/subsample": ["256719/262144"],
    "theorem-2/unsquared": ["m = 351", "0.086044", "0.098536"],
    "theorem-3/published-step": ["3/16", "5/16"],
    "theorem-3/17-32": ["15/32"],
    "theorem-3/no-margin": ["0.41766"],
    "theorem-3/product": ["0.00112"],
    "theorem-3/floor": ["0.00913"],
    "tda/labels-lower-bound": ["103.5"],
    "a2/points": ["SymPy derives m >=", "is cited"],
    "tda/pool": ["is cited", "reconstructed"],
}
LONG_PROOFS = (
    *("theorem-2/unsquared-small-eps", "theorem-2/chernoff", "theorem-3"),
    *("theorem-1", "theorem-2", "a2/points", "tda/pool"),
)
QUICK = ("theorem-1/any-x", "theorem-2/half", "theorem-3/17-32")


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        pytest.param(name, word, marks=[pytest.mark.slow] * (name in LONG_PROOFS))
        for word, names in VERDICTS.items()
        for name in names.split()
    ],
)
def test_verdict_and_figures(name, verdict):
    claim = all_claims()[name]
    finding = claim.judge()
    assert finding.verdict == claim.expected == verdict, finding.evidence
    assert all(figure in finding.evidence for figure in FIGURES.get(name, ()))
    assert bool(finding.derivations) == (verdict == "proved")
    if verdict in ("refuted", "undefined"):
        assert finding.witness and claim.formula != claim.correction
        assert claim.variant_of in all_claims()
    if finding.curve:
        assert finding.curve.witness in finding.curve.points


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("theorem-1", ["independence", "the union bound"]),
        ("theorem-2", ["Hoeffding's inequality", "the union bound"]),
        ("theorem-3", ["Hoeffding's inequality", "the union bound"]),
        ("theorem-2/chernoff", ["Chernoff's inequality", "the union bound"]),
    ],
)
def test_a_proof_checks_its_facts_and_trusts_only_the_modelling(name, facts):
    finding = all_claims()[name].judge()
    steps = [step for result in finding.derivations for step in result.steps]
    assert all(step.certified for step in steps)
    assert all(any(fact in step.reason for step in steps) for fact in facts)
    assert [each.split()[1] for each in finding.rests_on] == ["modelling"]


def test_an_id_selects_its_variants_in_the_ledgers_order():
    chosen = [claim.id for claim in select(["theorem-3/floor", "Theorem-1/"])]
    assert chosen == [*(claim.id for claim in theorem_1.CLAIMS), "theorem-3/floor"]
    assert [claim.id for claim in select(["a2/rounds"])] == ["a2/rounds"]
    assert len(select([])) == len(all_claims())


@pytest.mark.parametrize(("typed", "meant"), [("theorem2", "theorem-2"), ("pool", "tda/pool")])
def test_an_unknown_id_suggests_the_nearest(cli, typed, meant):
    outcome = cli("audit", typed, "--json")
    assert outcome.status == 2
    assert f"did you mean {meant!r}" in outcome.json["error"]


def test_workers_give_what_one_process_gives(cli):
    alone, together = (cli("audit", *QUICK, "--json", "--jobs", jobs) for jobs in (1, 2))
    assert (together.status, together.out) == (0, alone.out)
    keys = {"id", "statement", "verdict", "expected", "evidence", "rests_on", "witness"}
    assert all(keys <= claim.keys() for claim in together.json["claims"])


def test_the_terminal_shows_witness_and_correction(cli):
    out = cli("audit", *QUICK, "--jobs", 1).out
    assert "x = 3, m = 2, left = 4" in out and "eta <= eta_b < 1/2" in out
    assert "Every verdict is as expected." in out
    assert max(map(len, out.splitlines())) <= 80


def test_halving_a_constant_in_the_catalogue_fails_the_audit():
    program = """
import dataclasses, sys
from bounds.sizes.catalogue import entries
entries.THEOREM_1 = dataclasses.replace(entries.THEOREM_1, formula="ln(N/delta)/(2*eps)")
from verify.cli.main import run
sys.exit(run(["audit", "theorem-1", "--jobs", "1"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 1
    assert "theorem-1  undecided  (expected: proved)" in done.stdout


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Have the audit read a changed copy of one derivation."""

    def change(name, old, new):
        path = shutil.copytree(FOLDER, tmp_path / "derivations") / f"{name}.pac"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        monkeypatch.setattr(proofs, "FOLDER", path.parent)
        monkeypatch.setattr(proofs, "_checked", proofs._checked.__wrapped__)

    return change


@pytest.mark.parametrize(
    ("new", "evidence"),
    [
        ("given union: (1/2)^k <= eps\nshow (1/2)^k <= eps", "does not prove the theorem"),
        ("show k >= 2\nshow (1/2)^k <= eps", "is refuted: k >= 2"),
    ],
)
def test_a_slipped_in_conclusion_or_a_false_step_fails_the_audit(cli, doctor, new, evidence):
    size = "assume k >= log2(1/eps)\n"
    doctor("a2-rounds", f"{size}show (1/2)^k <= eps", size + new)
    outcome = cli("audit", "a2/rounds", "--json")
    assert outcome.status == 1
    assert evidence in outcome.json["claims"][0]["evidence"]


def test_a_stored_point_that_shows_nothing_is_a_fault():
    sweep, half = ("x", []), Fraction(1, 2)
    findings = [
        witnesses.false_at("x <= 1", {"x": 1}, assuming="x > 0", sweep=sweep, remark=""),
        witnesses.false_at("x <= 1", {"x": 2}, assuming="x < 0", sweep=sweep, remark=""),
        witnesses.undefined_at("1/x", {"x": 1}, ""),
        witnesses.fails_too_often(lambda _: half, {"delta": half}, sweep=sweep, evidence=""),
    ]
    assert all(finding.verdict == "undecided" and finding.faulty for finding in findings)


@pytest.mark.parametrize(("verdict", "status"), [("proved", 1), ("undecided", 3)])
def test_an_unexpected_verdict_sets_the_exit_status(cli, monkeypatch, verdict, status):
    claims = [replace(claim, judge=lambda: Finding(verdict, "")) for claim in theorem_1.CLAIMS]
    monkeypatch.setattr(theorem_1, "CLAIMS", claims)
    assert cli("audit", "theorem-1/any-x").status == status


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_what_is_known_and_leaves_no_worker(jobs):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    before = multiprocessing.active_children()
    result = audit(QUICK, jobs=jobs, progress=interrupt)
    assert result.interrupted
    assert sorted(entry.as_expected for entry in result.entries) == [False, False, True]
    assert not any(entry.failed for entry in result.entries)
    assert multiprocessing.active_children() == before
