"""Each tactic proves what it is for, and no near miss, even without the samples that guide it."""

import random
import time

import pytest

from bounds.algebra.trees import to_constraint
from bounds.prover.engine.problem import Subgoal
from bounds.prover.engine.samples import Samples
from bounds.prover.engine.search import Searcher
from bounds.prover.ranking import TACTICS
from tests.bounds.prover.tactics.oracle import counterexample, goal, mutant

# The tactics that may help arithmetic, a true step, and a change that makes it false.
CASES = [
    ("", "| 0 < x < 1 | ln(1 + x) < x", ("0 < x", "0 <= x")),
    ("", "| a >= 0, b >= 0 | sqrt(a + b) <= sqrt(a) + sqrt(b)", ("<=", "<")),
    ("", "| x >= 0 | sqrt(x^2) = x", ("x >= 0", "x >= -1")),
    ("", "| x < 0, y < 0 | ln(x*y) = ln(-x) + ln(-y)", ("ln(-x) +", "ln(-x) -")),
    ("", "| x >= 0, x*y >= 0, y >= 0 | sqrt(x*y)*y >= -y", (", y >= 0", "")),
    ("", "n | n > 1 | log2(n) >= 1", ("n |", "|")),
    ("", "n | | floor(n/2) + ceil(n/2) = n", ("n |", "|")),
    ("", "n | | 2*n != 7", ("7", "8")),
    ("", "n | n >= 0 | (-1)^(2*n) = 1", ("2*n", "3*n")),
    ("", "| x > 0 | 0^x = 0", ("x > 0", "x >= 0")),
    ("equations take_logarithms", "| d > 0, m = ln(1/d) | exp(-m) = d", ("1/d", "2/d")),
    ("factoring", "| x >= 1, y > 0 | ln(x)*(y - ln(1 + y)) >= 0", ("x >= 1", "x >= 1/2")),
    ("take_logarithms", "| 0 < x < 1, m >= 0 | (1 - x)^m <= exp(-m*x)", ("m >= 0", "m >= -1")),
    ("exponentiate", "| x >= 1 | ln(x^2 + 1) <= 2*ln(x) + ln(2)", ("x >= 1", "x >= 0.99")),
    ("roots", "| a >= 0, b >= 0 | sqrt(a^2 + b^2) <= a + b", ("a >= 0", "a >= -1")),
    ("extremes", "| a > 0, b > 0 | ln(max(a, b)) = max(ln(a), ln(b))", ("= max", "= min")),
    (
        "power_bases equations take_logarithms",
        "| 0 <= x <= 1, m >= 1 | x^m <= x",
        ("m >= 1", "m >= 0"),
    ),
    ("small_integers", "n | 4 <= n <= 9 | n^2 <= 2^n", ("4 <=", "3 <=")),
    ("rounding take_logarithms", "| x > 0 | 2^ceil(log2(x)) < 2*x", ("2*x", "1.9*x")),
    ("monotonicity", "| x >= 0 | ln(1 + x) >= x - x^2/2", ("x >= 0", "x >= -1/2")),
    ("monotonicity", "| x > 0 | exp(x) > 1 + x + x^2/2", ("x > 0", "x >= 0")),
    ("monotonicity", "| a > 0, x > 0 | ln(x) <= a*x - ln(a) - 1", ("- 1", "- 1.01")),
    ("monotonicity", "| x > 0 | ln(1 + 1/x) > 2/(2*x + 1)", ("x + 1)", "x + 0.9)")),
    ("monotonicity", "| x >= 1 | x + 1/(x + 2) >= 4/3", ("x >= 1", "x >= -3, x != -2")),
    ("concavity", "| 0 <= x <= 1 | exp(s*x) <= 1 - x + x*exp(s)", ("x <= 1", "x <= 2")),
    ("subdivision", "| 0.1 <= x <= 0.796 | 1 - x >= exp(-2*x)", ("0.796", "0.797")),
    ("library_bounds", "| x >= 0 | ln(1 + x) >= 2*x/(2 + x)", ("x >= 0", "x > -1")),
    ("assumed_bounds", "| a > 0, exp(x) <= b | a*exp(x) <= a*b", ("a > 0", "a > -1")),
    (
        "substitution monotonicity",
        "| 0 < b <= a | ln(a/b) >= 2*(a - b)/(a + b)",
        ("b <= a", "b <= 2*a"),
    ),
    (
        "contraposition monotonicity",
        "| x > 0, x*exp(x) <= 2*exp(2) | x <= 2",
        ("| x <= 2", "| x < 2"),
    ),
]
STEPS = 60


def searcher(stated, tactics):
    subgoal = Subgoal(tuple(map(to_constraint, stated.facts)), to_constraint(stated.claim))
    return Searcher(tactics, iter([subgoal]), time.monotonic() + 120)


def chosen(names):
    return [t for t in TACTICS if t.rule.__name__ in ("arithmetic", *names.split())]


def proved_within_steps(search):
    return any(search.step() for _ in range(STEPS) if not search.exhausted)


@pytest.fixture
def unguided(monkeypatch):
    monkeypatch.setattr(Samples, "refute", lambda *_: False)


@pytest.mark.parametrize(("names", "line", "_"), CASES)
def test_true_step(names, line, _):
    assert searcher(goal(line), chosen(names)).run(20) is not None


@pytest.mark.parametrize(("names", "line", "change"), CASES)
def test_near_miss(names, line, change, unguided):
    assert change[0] in line
    assert not proved_within_steps(searcher(goal(line.replace(*change, 1)), chosen(names)))


def test_false_mutants_are_never_proved(unguided):
    rng = random.Random(0)
    mutants = [mutant(goal(line), rng) for _, line, _ in CASES * 2]
    false = [stated for stated in mutants if counterexample(stated, rng, tries=40)]
    assert len(false) >= 20
    for stated in false:
        assert not proved_within_steps(searcher(stated, TACTICS)), stated
