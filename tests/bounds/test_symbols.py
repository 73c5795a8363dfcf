"""The table of symbols is all that a function needs, and what is not in it gets no verdict."""

import math
import random
from fractions import Fraction

import pytest

from bounds.logic import symbols
from bounds.logic.terms import Call, Relation, Variable, number
from bounds.numeric.evaluate import NoValue, holds
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication
from bounds.prover.table_lemmas import table_lemmas
from bounds.prover.verdict import decide

X = Variable("x")


def judged(op, function, bound):
    claim = Relation(op, Call(function, (X,)), number(bound))
    return decide((), [Implication((), (claim,))], Effort(math.inf))


@pytest.mark.parametrize("function", ["mystery", "norm", "Pr"])
def test_a_function_that_the_prover_does_not_know_ends_in_no_verdict(function):
    judgement = judged(">=", function, 0)
    assert judgement.verdict == "undecided"
    assert "internal error" in judgement.reason


def test_one_row_adds_a_function(monkeypatch):
    row = symbols._on_balls("erf", "erf", "-1 < it < 1")
    monkeypatch.setitem(symbols.SYMBOLS, "erf", row)
    assert [judged("<", "erf", 1).verdict, judged(">=", "erf", 0).verdict] == ["proved", "refuted"]


@pytest.mark.parametrize("name", [f for f in symbols.FUNCTIONS if symbols.SYMBOLS[f].lemmas])
def test_the_lemmas_of_a_function_hold_where_it_has_a_value(name):
    call, rng, tried = Call(name, (X,)), random.Random(0), 0
    for _ in range(200):
        point = {X: Fraction(rng.randint(-30, 30), rng.choice([1, 1, 7, 30]))}
        try:
            stated = [lemma.conclusion for lemma in table_lemmas(call)]
            assert stated and all(holds(r, point, most_bits=64) is not False for r in stated)
            tried += 1
        except NoValue:
            continue
    assert tried > 30
