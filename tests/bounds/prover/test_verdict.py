"""Each verdict, their ranking, and what `proved` needs."""

import pytest

from bounds.kernel.logic import assume
from bounds.language.printing import to_text
from bounds.prover import attempts
from bounds.prover.goal import Proof
from tests.bounds.judging import expression, judged


@pytest.fixture
def prover(monkeypatch):
    """Put a function in the place of the tactics."""
    monkeypatch.setattr(attempts, "_proved", {})
    return lambda stand_in: monkeypatch.setattr(attempts, "prove", stand_in)


@pytest.mark.parametrize(
    ("assume", "claim"),
    [
        ("", "floor(ln(9.99999999)/ln(10)) = 0"),
        ("x != 0", "x/x = 1"),
        ("x >= 0, y >= 0", "0*x^y = 0"),
        ("x < 0", "x^3 < 0"),
        ("x > 0, y >= 1/x", "y > 0"),
        ("x^2 = 2", "x^4 = 4"),
    ],
)
def test_proved(assume, claim):
    assert judged(assume, claim).verdict == "proved"


def test_refuted_gives_a_value_to_every_variable_and_to_both_sides():
    judgement = judged("n >= 1, 0 < y < 1", "n^2 <= 2^n")
    witness = judgement.witness
    assert judgement.verdict == "refuted"
    assert (witness.values, witness.left, witness.right) == ({"n": "3", "y": "1/2"}, "9", "8")


def test_one_false_part_refutes_a_conjunction():
    assert to_text(judged("0 < x < 1", "0 < x^2 < x^3").witness.relation) == "x^2 < x^3"


@pytest.mark.parametrize(
    ("assume", "claim", "reason"),
    [
        ("x >= ln(3)", "exp(x) > 3", "at x = ln(3): both sides are 3"),
        ("", "exp(pi*sqrt(163)) >= 262537412640768744", "is 262537412640768743.999999999999 and"),
        ("", "1 + exp(-2000) <= 1", "the left side is 1 + 2.58e-869 and the right side is 1"),
        ("0 < x < 1", "sum(6*x/(pi^2*k^2), k, 1, oo) < x", "both sides are 1/2"),
        ("x > 10^5000", "x < 10^5001", "at x = 10^5001"),
    ],
)
def test_the_sides_are_shown_to_differ_unless_they_tie(assume, claim, reason):
    assert reason in judged(assume, claim).reason


@pytest.mark.parametrize(
    ("assume", "claim", "subterm", "values"),
    [
        ("", "x/x = 1", "x/x", {"x": "0"}),
        ("x = 0", "x^(-2) = 0", "x^(-2)", {"x": "0"}),
        ("x >= 0", "x^y >= 0", "x^y", {"x": "0", "y": "-1"}),
        ("", "x^(1/3) <= abs(x) + 1", "x^(1/3)", {"x": "-1"}),
        ("x > 0", "1/(-x*abs(y - 3)^2/x) < 0", "1/(-x*abs(y - 3)^2/x)", {"x": "1", "y": "3"}),
        ("x > 0", "1/(x^2 - 2)^2 > 0", "1/(x^2 - 2)^2", {"x": "sqrt(2)"}),
        ("n >= 2", "binomial(n, n/2) >= 0", "binomial(n, n/2)", {"n": "3"}),
        ("n >= 1", "sum(1/k, k, 0, n) >= 1", "1/k", {"n": "1", "k": "0"}),
        ("n >= 1", "sum(1/n, n, 0, 5) >= 1", "1/n'", {"n": "1", "n'": "0"}),
        ("0 < q <= 1", "sum(q^k, k, 0, oo) >= 1", "sum(q^k, k, 0, oo)", {"q": "1"}),
        ("y >= 1/x, x > 0", "y > 0", "1/x", {"y": "1", "x": "0"}),
    ],
)
def test_undefined(assume, claim, subterm, values):
    judgement = judged(assume, claim)
    assert judgement.verdict == "undefined"
    assert (to_text(judgement.witness.subterm), judgement.witness.values) == (subterm, values)


def test_undefined_outranks_refuted():
    assert judged("", "1/(x - 17) < -1").verdict == "undefined"


@pytest.mark.parametrize("assume", ["1 > 2", "0 < n < 1", "y > 1, y < 0", "x > 0, x < 0, 1/x > 1"])
def test_contradictory_outranks_whatever_follows(assume):
    assert judged(assume, "1/x < 0").verdict == "contradictory"


def trusted(goal):
    return Proof("anything", assume(goal.claim))


def test_nothing_is_proved_without_a_point_that_meets_the_assumptions(prover):
    prover(lambda goal, seconds: trusted(goal) if goal.claim.op == ">" else None)
    judgement = judged("x^7 + x = 3", "x > 0")
    assert judgement.verdict == "undecided"
    assert "no point was found" in judgement.reason


def test_nothing_is_proved_or_refuted_while_a_value_is_in_doubt(prover):
    divisor = expression("exp(x) - 3*x")
    prover(lambda goal, seconds: None if goal.claim.left == divisor else trusted(goal))
    for claim in ("1/(exp(x) - 3*x)^2 > 0", "1/(exp(x) - 3*x) > 0"):
        judgement = judged("", claim)
        assert judgement.verdict == "undecided"
        assert "has a value" in judgement.reason


def test_samples_that_agree_prove_nothing(prover):
    prover(lambda goal, seconds: None)
    judgement = judged("", "x^2 >= 0")
    assert judgement.verdict == "undecided"
    assert judgement.reason.startswith("left to show")


def test_an_error_in_a_tactic_is_reported_and_decides_nothing(prover):
    prover(lambda goal, seconds: 1 / 0)
    judgement = judged("", "x^2 >= 0")
    assert judgement.verdict == "undecided"
    assert "internal error: ZeroDivisionError" in judgement.reason
    assert judged("", "x^2 >= x").verdict == "refuted"


def test_a_series_that_is_evaluated_by_a_lemma_lists_it():
    (lemma,) = judged("", "sum(1/k^2, k, 1, oo) <= 1.645").rests_on
    assert "Euler" in lemma


def test_sides_that_are_known_only_roughly_are_not_shown_as_equal():
    witness = judged("", "sum((-1)^(k + 1)/sqrt(k), k, 1, oo) <= 0.5").witness
    assert "+/-" in witness.left
    assert witness.right == "0.5"
