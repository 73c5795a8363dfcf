"""A derivation passes only as a proof of the theorem that it is filed under."""

from dataclasses import replace

import pytest

from bounds import check
from bounds.language.plain import read_derivation
from bounds.sizes.derivations import FOLDER
from bounds.sizes.theorems.filing import MisfiledError, require_proof_of
from bounds.sizes.theorems.statements import THEOREMS

SIZE = "assume m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)"
APART = "assume for all h with 0 <= h <= B: independent(family(indicator(Wrong(h, i)), i, 1, m))"
TARGET = "assume for all i: Pr(Wrong(0, i)) = eta"
LAST = "\nshow Pr(failure) <= delta\n"


def source(name):
    return (FOLDER / f"{name}.pac").read_text(encoding="utf-8")


def test_each_shipped_file_is_a_proof_of_one_theorem():
    assert {path.stem for path in FOLDER.glob("*.pac")} == set(THEOREMS)
    for name, theorem in THEOREMS.items():
        require_proof_of(theorem, read_derivation(source(name)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SIZE, SIZE.replace(">= 2*", ">= 4*"), "does not start from the theorem's m >="),
        (SIZE, f"{SIZE}, m >= 10^6", "assumes m >= 10\\^6; the theorem does not"),
        ("0 < eps < 1,", "0 < eps < 1, eps <= 1/2,", "the theorem does not"),
        ("eta_b < 1/2\n", "eta_b < 1/4\n", "does not start from"),
        ("random event function", "event function", "does not start from"),
        (TARGET, f"{TARGET}\nassume Pr(failure) <= delta", "assumes Pr"),
        (TARGET, f"{TARGET}\ngiven obvious: Pr(failure) <= delta", "takes 'obvious' on trust"),
        (TARGET, TARGET.replace("= eta", "= 0"), "does not start from"),
        ("let gap = eps*", "let gap = 2*eps*", "does not start from"),
        ("count(h) <= count(0), h, 1, B)\n", "count(h) < count(0), h, 1, B)\n", "ends the proof"),
        (LAST, "\n", "ends the proof, but is not Pr"),
        (LAST, "\nshow Pr(failure) <= 2*delta\n", "ends the proof"),
        (LAST, "\nshow Pr(failure) <= delta iff 2*Pr(failure) <= 2*delta\n", "ends the proof"),
    ],
)
def test_a_doctored_proof_of_theorem_2_is_misfiled(old, new, message):
    text = source("theorem-2")
    assert text.count(old) == 1
    with pytest.raises(MisfiledError, match=message):
        require_proof_of(THEOREMS["theorem-2"], read_derivation(text.replace(old, new)))


def test_the_proof_does_not_carry_over_to_a_smaller_size():
    theorem = THEOREMS["theorem-2"]
    halved = replace(theorem, hypotheses=theorem.hypotheses.replace("m >= 2*", "m >= "))
    with pytest.raises(MisfiledError, match="does not start from"):
        require_proof_of(halved, read_derivation(source("theorem-2")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [(APART, ""), (TARGET, ""), ("<= exp(-m*gap^2/2)\n", "<= exp(-m*gap^2)\n")],
    ids=["no independence", "no rate", "twice the exponent"],
)
def test_hoeffdings_inequality_is_no_instance_without_its_conditions(old, new):
    text = source("theorem-2").partition("show for all h")[0]
    assert text.count(old) == 1
    assert check(text.replace(old, new), time_limit=4).steps[-1].verdict != "proved"
