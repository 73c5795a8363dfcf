"""What the tests of the export share."""

import shutil

import pytest

from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import assume
from bounds.language.plain import read_derivation


def needs_coq(test):
    absent = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq: apt install coq")
    return pytest.mark.slow(absent(test))


def formula(text):
    letters = "real a, b, x, y\nint k, m, n\n"
    (claim,) = read_derivation(f"{letters}show {text}").entries[-1].claim
    return claim


def term(text):
    return formula(f"{text} = 0").left


def by_arithmetic(goal, form, *facts):
    return arithmetic(formula(goal), term(form), *(assume(formula(fact)) for fact in facts))
