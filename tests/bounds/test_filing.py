"""A derivation passes only as a proof of the theorem that it is filed under."""

from dataclasses import replace

import pytest

from bounds.checking.check import check_derivations
from bounds.language.derivation import Given
from bounds.language.plain import read_derivation
from bounds.sizes.derivations import FOLDER
from bounds.sizes.theorems import facts
from bounds.sizes.theorems.filing import MisfiledError, as_proof_of
from bounds.sizes.theorems.statements import THEOREMS, Theorem

SIZE = "assume m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)"
UNION = "given union: P <= (N - 1)*P_rival + P_target"
TARGET = "given hoeffding: P_target <= exp(-2*m*(gap/2)^2)"
LAST = "\nshow P <= delta\n"


def source(name):
    return (FOLDER / f"{name}.pac").read_text(encoding="utf-8")


def test_each_shipped_file_is_filed_under_one_theorem():
    assert {path.stem for path in FOLDER.glob("*.pac")} == set(THEOREMS)


@pytest.mark.parametrize("name", THEOREMS)
def test_each_given_gains_a_step_for_its_side_conditions(name):
    derivation = read_derivation(source(name))
    givens = sum(isinstance(entry, Given) for entry in derivation.entries)
    assert givens == len(THEOREMS[name].events)
    assert len(as_proof_of(THEOREMS[name], derivation).entries) == len(derivation.entries) + givens


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SIZE, SIZE.replace(">= 2*", ">= 4*"), "does not start from the theorem's m >="),
        (SIZE, f"{SIZE}, m >= 10^6", "assumes m >= 10\\^6; the theorem does not"),
        ("0 < eps < 1,", "0 < eps < 1, eps <= 1/2,", "the theorem does not"),
        ("eta_b < 1/2, eps", "eta_b < 1/4, eps", "does not start from"),
        ("P_target, P_rival\nint N, m", "P_target\nint N, m, P_rival", "no instance"),
        (UNION, "assume P <= delta", "assumes P <= delta"),
        (UNION, "given union: P <= delta", "no instance of the union bound"),
        (UNION, "given hoeffding: P <= delta", "no instance of Hoeffding's inequality"),
        (UNION, f"{UNION}, P <= delta", "no instance"),
        (UNION, "given obvious: P <= delta", "takes 'obvious' on trust"),
        (UNION, "given union: delta >= P", "none of the theorem's probabilities"),
        (UNION, "given union: P <= P_rival + P_target", "no instance"),
        (TARGET, TARGET.replace("-2*m", "-4*m"), "no instance"),
        (TARGET, TARGET.replace("P_target", "P"), "no instance"),
        ("let gap = eps*", "let gap = 2*eps*", "no instance"),
        (LAST, "\n", "ends the proof, but is not P <= delta"),
        (LAST, "\nshow P <= 2*delta\n", "ends the proof"),
        (LAST, "\nshow P <= delta iff 2*P <= 2*delta\n", "ends the proof"),
    ],
)
def test_a_doctored_proof_of_theorem_2_is_misfiled(old, new, message):
    text = source("theorem-2")
    assert text.count(old) == 1
    with pytest.raises(MisfiledError, match=message):
        as_proof_of(THEOREMS["theorem-2"], read_derivation(text.replace(old, new)))


def test_the_proof_does_not_carry_over_to_a_smaller_size():
    theorem = THEOREMS["theorem-2"]
    halved = replace(theorem, hypotheses=theorem.hypotheses.replace("m >= 2*", "m >= "))
    with pytest.raises(MisfiledError, match="does not start from"):
        as_proof_of(halved, read_derivation(source("theorem-2")))


def test_a_fact_used_outside_its_side_conditions_leaves_a_refuted_step():
    bound = "P <= exp(-2*m*(1/4)^2)"
    events = {"P": facts.rate_at_least("m", "p", cut="1/2", margin="1/4")}
    theorem = Theorem("p, P", "m", "0 <= p <= 1, m >= 1", bound, events=events)
    text = f"real p, P\nint m\nassume 0 <= p <= 1, m >= 1\ngiven hoeffding: {bound}\nshow {bound}"
    conditions, _ = check_derivations([as_proof_of(theorem, read_derivation(text))]).steps
    assert conditions.verdict == "refuted"
