"""The tactics on their own, with no search for a witness before them to catch a false claim."""

import pytest

from bounds.prover.prove import prove
from bounds.prover.sums.context import Context
from bounds.prover.tactics.induction import induction
from bounds.prover.tactics.sums import sums


def assert_proves(proof, goal):
    assert proof.theorem.conclusion == goal.claim and proof.theorem.hypotheses <= set(goal.facts)


@pytest.mark.parametrize(
    ("facts", "claim", "argument"),
    [
        ("", "sum(k, k, 1, n) >= 0", "telescopes"),
        ("0 < q <= 1", "sum(k*q*(1 - q)^(k - 1), k, 1, oo) = 1/q", "telescopes"),
        ("n >= 1", "sum(ln(k), k, 1, n) <= (n + 1/2)*ln(n) - n + 1", "concave"),
        ("n >= 1", "sum(sqrt(ln(k)/k), k, 1, n) <= 2*sqrt(n*ln(n))", "the term is bounded"),
        ("n >= 1", "sum(n/(n - k), k, 0, n - 1) = n*sum(1/k, k, 1, n)", "term by term"),
        ("1 <= n <= m", "sum(1/sqrt(k), k, 1, n) <= sum(1/sqrt(k), k, 1, m)", "term by term"),
        ("1 <= d <= n", "d*binomial(n, d) = n*binomial(n - 1, d - 1)", "multiples"),
        ("a > 0, P <= sum(a/2^k, k, 1, oo)", "P <= a", "in a fact"),
        ("a > 0", "sum(a/k^3, k, 1, oo) <= 1.21*a", "evaluated"),
        ("n >= 1, a > 0", "sum(k*exp(-a*k), k, 1, n) <= 1/a^2", "telescopes"),
        ("n >= 1, 0 < q < 1", "sum(q^(n - k)/k, k, 1, n) <= 1/(1 - q)", "the term is bounded"),
        ("n >= 1", "sum((-1)^k/sqrt(k), k, 1, n) <= 0", "alternate"),
        ("n >= 1", "sum(1/k, k, 1, n) != 0", "no term is negative"),
    ],
)
def test_true_claims_are_proved_with_nothing_on_trust(read, facts, claim, argument):
    goal = read.goal(facts, claim)
    proof = sums(goal, read.context("").search)
    assert_proves(proof, goal)
    assert argument in proof.argument
    assert not proof.rests_on


@pytest.mark.parametrize(
    ("facts", "claim", "lemma"),
    [
        ("n >= 1", "sum(1/k^2, k, 1, n) <= pi^2/6", "Euler"),
        ("1 <= d <= n", "sum(binomial(n, k), k, 0, d) <= (e*n/d)^d", "Sauer"),
        ("n >= 0", "sum(binomial(n, k), k, 0, n) = 2^n", "binomial theorem"),
    ],
)
def test_a_library_lemma_is_listed(read, facts, claim, lemma):
    (listed,) = prove(read.goal(facts, claim), 120).rests_on
    assert lemma in listed


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        ("n >= 1", "sum(1/sqrt(k), k, 1, n) >= sqrt(n)"),
        ("n >= 4", "2^n >= n^2"),
        ("n >= 0, a >= 0", "(1 + a)^n >= 1 + n*a"),
        ("n >= 1", "binomial(2*n, n) <= 4^n/sqrt(3*n + 1)"),
        ("n >= 4", "factorial(n) > 2^n"),
    ],
)
def test_induction(read, facts, claim):
    goal = read.goal(facts, claim)
    proof = induction(goal, read.context("").search)
    assert_proves(proof, goal)
    assert "induction on n" in proof.argument


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        ("", "sum(k, k, 1, n) = n*(n + 1)/2"),  # an empty sum is 0
        ("n >= 1", "sum(1/k, k, 1, n) < 1 + ln(n)"),
        ("n >= 1", "sum(a/k^2, k, 1, n) <= 2*a"),
        ("n >= 1", "-sum(1/k, k, 1, n) <= -1 - ln(n)"),
        ("n >= 1, m >= 1", "sum(1/k, k, 1, n) <= sum(1/k, k, 1, m)"),
        ("n >= 1, d >= 1", "sum(binomial(n, k), k, 0, d) <= (e*n/d)^d"),
        ("n >= 1", "sum(1, k, 1, n) >= 2"),  # the step of the induction holds, and not its base
        ("n >= 1", "sum((-1)^k*sqrt(k), k, 1, n) <= 0"),  # the terms grow
        ("n >= 1", "sum((-1)^k/k, k, 1, n) <= -0.6"),
        ("n >= 1, P >= sum(1/k, k, 1, n)", "P >= 1 + ln(n)"),
    ],
)
def test_near_misses_are_not_proved(read, facts, claim, monkeypatch):
    monkeypatch.setattr(Context, "refutes", lambda *_: False)
    assert prove(read.goal(facts, claim), 0.7) is None
