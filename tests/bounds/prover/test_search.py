"""The search finds witnesses of each kind, simple ones, and none for a true claim."""

import math

import pytest

from bounds.logic.relevance import needed, related
from bounds.numeric.evaluate import holds
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem
from tests.bounds.judging import VARIABLES, point, statement

FALSE_CLAIMS = {
    "at a bound": ("x <= 1.8", "exp(x) <= 1 + x + x^2"),
    "at a dependent bound": ("a > 0, x > 0, x >= 1.58*a*ln(a)", "x >= a*ln(x)"),
    "at an irrational bound": ("0 < eps < 1, x >= ln(3)/eps", "3*exp(-x*eps) < 1"),
    "at a tiny value": ("x > 0", "ln(1 + x) <= 0.999999999*x"),
    "at a huge integer": ("m >= 3", "m^(1/100) <= ln(m)"),
    "past all that can be printed": ("x > 0", "ln(x) <= 10^6"),
    "at one integer": ("n >= 1", "n^2 - 1000*n + 249999.5 >= 0"),
    "on a sliver": ("x > 0", "ln(x) <= 3.6787*x^(1/10)"),
    "on a sliver in the plane": ("0 <= p <= 1", "ln(1 - p + p*exp(x)) - p*x <= x^2/8.001"),
    "at a jump": ("0 < delta < 1", "ceil(ln(1/delta)) > ln(1/delta)"),
    "at a tangent": ("x > 0", "ln(x) < x/e"),
    "on a curve": ("x^2 + y^2 = 1", "x + y < sqrt(2)"),
    "under several equations": ("x + y + z = 1, x - y = 1/7, x + 2*z = 0.3", "x > 5"),
    "in a long sum": ("n >= 1", "sum(1/k, k, 1, n) >= ln(n) + 0.578"),
    "below the first precision": ("x > 0", "1 + exp(-1000*x - 1000) <= 1"),
}


def hunt(assume, claim, tries=None):
    (relation,) = statement(claim)
    return Hunt(Problem(statement(assume), (relation.negated(),))).run(math.inf, tries)


@pytest.mark.parametrize(("assume", "claim"), FALSE_CLAIMS.values(), ids=FALSE_CLAIMS)
def test_a_witness_is_found(assume, claim):
    witness = hunt(assume, claim)
    assert all(holds(fact, witness) for fact in statement(assume))
    assert holds(*statement(claim), witness) is False
    assert all(x.denominator == 1 for v, x in witness.items() if v.integer)


@pytest.mark.parametrize(
    ("assume", "claim"),
    [
        ("", "exp(x) >= 1 + x"),
        ("x > 0, y > 0", "ln(x*y) = ln(x) + ln(y)"),
        ("0 < eps < 1, x >= ln(3)/eps", "3*exp(-x*eps) <= 1"),
        ("n > 1", "log2(n) >= 1"),
    ],
)
def test_rounding_never_refutes_a_tight_claim(assume, claim):
    assert hunt(assume, claim, tries=400) is None


@pytest.mark.parametrize(
    ("assume", "claim", "expected"),
    [
        ("n >= 1", "n^2 <= 2^n", {"n": 3}),
        ("0 < eps < 1", "ceil(1/eps) > 1/eps", {"eps": "1/2"}),
        ("0 < x < 1", "ln(1 + x) <= 0.999999999*x", {"x": "1e-10"}),
        ("m >= 737", "2*exp(-2*m*0.05^2) <= 0.05", {"m": 737}),
    ],
)
def test_the_witness_is_a_simple_one(assume, claim, expected):
    assert hunt(assume, claim) == point(**expected)


def test_facts_are_related_through_shared_variables():
    facts = statement("x < y, p > 0, y < z, 1 < 2")
    assert related(facts, [VARIABLES["x"]]) == statement("x < y, y < z")


@pytest.mark.parametrize(
    ("facts", "kept"),
    [
        ("x > 0, y >= 1/x, z > y", "x > 0"),
        ("0 < y, y < x", "0 < y, y < x"),
        ("x >= y^2", "x >= y^2"),
        ("y >= x*y", "y >= x*y"),
        ("x >= 1, x < 9, x > 5, x >= 5, x <= 9", "x > 5, x < 9"),
        ("n = 2*x", "n = 2*x"),
    ],
)
def test_only_facts_that_say_nothing_about_a_variable_are_dropped(facts, kept):
    assert needed(statement(facts), frozenset([VARIABLES["x"]])) == statement(kept)
