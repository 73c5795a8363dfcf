"""The prover as a whole, on steps that need several tactics."""

import pytest

from bounds.algebra.model import model
from bounds.prover.prove import left_to_show, prove
from tests.bounds.prover.tactics.oracle import goal, holds

STEPS = [
    "m N | 0 < eps < 1, 0 < delta < 1, N >= 1, m >= ln(N/delta)/eps | N*(1 - eps)^m <= delta",
    "| 0 < p < 1, 0 < q < 1 | p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 2*(p - q)^2",
    "| 0 <= p <= 1 | ln(1 - p + p*exp(h)) - p*h <= h^2/8",
    "| a > 0, b > 0, 0 <= t <= 1 | a^t*b^(1 - t) <= t*a + (1 - t)*b",
    "m | 0 < eps < 1, m >= 0 | (1 - eps)^m >= 1 - m*eps",
    "n | n >= 1 | (1 + 1/n)^(n + 1) > e",
    "n | n >= 3 | ln(ln(n)) > 0",
    "| x >= 0 | x^20*exp(-x) <= (20/e)^20",
]


@pytest.mark.parametrize("line", STEPS)
def test_step_is_proved_and_rests_on_nothing(line):
    proof = prove(goal(line), 120)
    assert proof.argument and not proof.rests_on


def test_the_argument_names_the_worst_case():
    proof = prove(goal("| x >= 0 | (1 + x)*ln(1 + x) - x >= x^2/(2 + 2*x/3)"), 120)
    assert "ln(u) <=" in proof.argument or "x = 0" in proof.argument


def test_the_needed_fact_is_found_among_hundreds():
    noise = ", ".join(f"ln(x + {k}) <= x + {k} + y" for k in range(1, 200))
    assert prove(goal(f"| x > 0, y > 0, {noise}, y >= ln(2/x) | exp(-y) <= x/2"), 120)


def test_a_term_too_large_to_multiply_out_is_an_unknown():
    assert prove(goal("| (9^9000*x)^9000 < y | (9^9000*x)^9000 < y + 1"), 120)
    assert prove(goal("| x > 0 | (9^9000*x)^9000 < 0"), 0.2) is None


def test_no_time_means_no_proof():
    assert prove(goal("| x > 0 | ln(x) < x"), 0) is None


def test_what_is_left_to_show_is_simplified():
    assert left_to_show(goal("| x > 0, c > 0 | c*x*ln(x) + c*x^2 <= c*x^3")) == "x^2 >= x + ln(x)"


def test_a_model_meets_polynomial_facts_whatever_was_solved_before():
    assert len(model(goal("m n | 3*m = 2*n, m > 0 | m > 0").facts, 120)) == 2
    stated = goal("n | 1000 < 7*n < 1005, 3*x = n | x > 0")
    point = model(stated.facts, 120)
    assert all(holds(fact, point) for fact in stated.facts)


@pytest.mark.parametrize(
    "line",
    [
        "| 0 <= x < 1/2 | 1 - 2*sqrt(x*(1 - x)) != 0",
        "| y > 0 | max(y, 1) <= ceil(y)",
        "n | | n*n != 2",
        "n | n >= 1 | 1 <= ceil(abs(n))",
        "| | (a + b)^4 <= 8*(a^4 + b^4)",
        "| a > 0, b > 0, c > 0 | a/(b + c) + b/(a + c) + c/(a + b) >= 3/2",
        "| 0 < x < 1 | exp(-x)/(1 - x)^(1 - x) <= exp(-x^2/2)",
    ],
)
def test_what_z3_or_the_algebra_sees_is_written_out_for_the_kernel(line):
    stated = goal(line)
    theorem = prove(stated, 120).theorem
    assert theorem.conclusion == stated.claim
    assert theorem.hypotheses <= set(stated.facts)
