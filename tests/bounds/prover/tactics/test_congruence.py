"""Comparing like parts: what it proves, and that each of its reductions is valid."""

from fractions import Fraction
from itertools import product

import pytest

from bounds.logic.terms import free_variables
from bounds.prover.tactics.congruence import reductions
from tests.bounds.judging import judged
from tests.bounds.prover.tactics.oracle import NoValueError, goal, holds

FORMS = [
    *(f"a {op} c ? b {op} d" for op in "+-*/"),
    *(f"a {op} c ? b {op} c" for op in "+-*/^"),
    *(f"c {op} a ? c {op} b" for op in "+-*/^"),
    *(f"a {op} c ? c {op} b" for op in "+*"),
    *(f"{f}(a) ? {f}(b)" for f in ("-", "ln", "exp", "sqrt", "floor", "ceil")),
    *(f"{f}(a, c) ? {f}(b, d)" for f in ("min", "max")),
]
VALUES = [Fraction(halves, 2) for halves in (-4, -2, -1, 0, 1, 2, 4)]


def truth(relation, point):
    try:
        return holds(relation, point)
    except NoValueError:
        return None


@pytest.mark.parametrize("form", FORMS)
def test_each_reduction_gives_its_claim(form):
    used = 0
    for op in ("<=", ">"):
        claim = goal("| | " + form.replace("?", op)).claim
        variables, ways = list(free_variables(claim)), list(reductions(claim))
        for values in product(VALUES, repeat=len(variables)):
            point = dict(zip(variables, values, strict=True))
            if any(all(truth(r, point) for r in (*needs, *parts)) for needs, parts in ways):
                used += 1
                assert truth(claim, point) is not False, (op, point)
    assert used


@pytest.mark.parametrize(
    "claim",
    [
        "min(1, floor(N*(1 - eps)^m)/sqrt(m)) <= min(1, floor(N*exp(-eps*m))/sqrt(m))",
        "1/sum(1/k, k, 1, m) <= 1/ln(m + 1)",
    ],
)
def test_a_bound_inside_a_larger_form(claim):
    judgement = judged("m >= 1, N >= 2, 0 < eps < 1", claim)
    assert judgement.verdict == "proved", judgement.reason
