"""The proofs in Coq, and what ties them to the Python. Each tie is shown to be able to fail."""

import re
import shutil
from dataclasses import replace
from itertools import islice

import pytest

from bounds.sizes.catalogue import entries
from reductions.problems import MinimumDisagreement
from tests.conftest import ROOT
from verify.claims.ledger import all_claims
from verify.experiments.controls import SCAN
from verify.formal import agreement, sizes, theorems
from verify.formal.checking import LIBRARY_AXIOMS, compile_all
from verify.formal.theorems import FORMAL


def needs_coq(test):
    absent = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq: apt install coq")
    return pytest.mark.slow(absent(test))


def fault(claim):
    return compile_all([FORMAL[claim]], 2)[FORMAL[claim]].fault


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Have Coq read a changed copy of one module."""

    def change(module, old, new):
        path = shutil.copytree(theorems.FOLDER, tmp_path / "formal") / f"{module}.v"
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        monkeypatch.setattr(theorems, "FOLDER", path.parent)

    return change


def test_the_shipped_sizes_are_current():
    assert (theorems.FOLDER / "Sizes.v").read_text("utf-8") == sizes.source()


@pytest.mark.parametrize("claim", FORMAL)
def test_each_example_applies_its_theorem(claim):
    formal = FORMAL[claim]
    assert claim in all_claims()
    example = (ROOT / formal.file).read_text("utf-8").partition(f"{formal.theorem}_example :")[2]
    assert re.search(rf"\b{formal.theorem}\b", example.partition("Qed.")[0])


def test_the_definitions_of_a_statement_are_found():
    text = "\n".join(text for _, text in theorems.definitions([FORMAL["theorem-3"]]))
    wanted = "algorithm_E halts e_margin round_up ceil oracle coin andthen draws indicator"
    assert set(wanted.split()) <= set(re.findall(r"(?:Definition|Fixpoint) (\w+)", text))
    assert "Lemma" not in text


def test_without_coq(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    claims = cli("audit", "xtd/at-least-td", "a2/labels", "--jobs", 1, "--json").json["claims"]
    assert claims[0]["formal"] is None
    assert (claims[1]["formal"]["theorem"], claims[1]["formal"]["checked"]) == (
        "xtd_at_least_td",
        None,
    )
    outcome = cli("audit", "--coq")
    assert outcome.status == 2 and "apt install coq" in outcome.err


def test_all_labelled_graphs_are_compared():
    assert len(list(agreement._graphs())) == 1 + 1 + 2 + 8 + 64 + 1024


@needs_coq
def test_coq_accepts_all_eight():
    compiled = compile_all(FORMAL.values(), 2).values()
    assert [each.fault for each in compiled] == [None] * 8
    assert [set(each.axioms) for each in compiled] == [LIBRARY_AXIOMS] * 4 + [set()] * 4


@needs_coq
def test_a_halved_constant_fails(monkeypatch):
    for name in "THEOREM_1", "THEOREM_2", "CHERNOFF", "E_ROUND_SIZE":
        bound = getattr(entries, name)
        monkeypatch.setattr(entries, name, replace(bound, formula=f"({bound.formula})/2"))
    formals = list(islice(FORMAL.values(), 4))
    for formal, compiled in compile_all(formals, 2).items():
        assert f"{formal.module}.v" in compiled.fault


@needs_coq
@pytest.mark.parametrize(
    ("claim", "module", "old", "new"),
    [
        ("theorem-1", "Theorem1", ">= eps) <= delta.", ">= eps) <= delta / 2."),
        ("theorem-4", "Theorem4", "min (Z.to_nat k) n + 1", "min (Z.to_nat k) n + 2"),
        ("greedy/line", "Greedy", "labels <= Nat.log2_up (m + 1).", "labels <= Nat.log2_up m."),
    ],
)
def test_a_changed_statement_fails(doctor, claim, module, old, new):
    doctor(module, old, new)
    assert f"{module}.v" in fault(claim)


PROOF = "Proof. intros X H td xtd [_ Hleast] [Hall _]. apply Hleast. auto. Qed."


@needs_coq
@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        ("Admitted.", "holds the word Admitted"),
        ("Proof. Variable magic : False. destruct magic. Qed.", "reals do not: Teaching.magic"),
    ],
)
def test_an_assumed_proof_fails_the_audit_and_leaves_the_verdict(cli, doctor, proof, cause):
    doctor("Teaching", PROOF, proof)
    outcome = cli("audit", "xtd/at-least-td", "--coq", "--json")
    (claim,) = outcome.json["claims"]
    assert (outcome.status, claim["verdict"], claim["formal"]["checked"]) == (1, "tested", False)
    assert cause in claim["formal"]["fault"]


@needs_coq
@pytest.mark.parametrize("change", ["c", "examples", "F"])
def test_another_reduction_in_the_python_fails(monkeypatch, change):
    reduce, count = agreement.gadget.reduce, MinimumDisagreement.disagreements

    def changed(source):
        target = reduce(source)
        one_copy = [example._replace(copies=1) for example in target.examples]
        return replace(target, **{change: target.c + 1 if change == "c" else one_copy})

    monkeypatch.setattr(agreement, "MOST_VERTICES", 3)
    if change == "F":
        monkeypatch.setattr(MinimumDisagreement, "disagreements", lambda *a: min(count(*a), 9))
    else:
        monkeypatch.setattr(agreement.gadget, "reduce", changed)
    assert "Coq and the Python differ" in fault("theorem-4")


@needs_coq
def test_another_greedy_in_the_python_fails(monkeypatch):
    monkeypatch.setattr(agreement.greedy, "LEARNER", SCAN)
    assert "Coq and the Python differ" in fault("greedy/line")
