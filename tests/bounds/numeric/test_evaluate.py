"""Values are exact or enclosed, and exist exactly where the language says."""

from fractions import Fraction

import mpmath
import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from bounds.language.printing import to_text
from bounds.numeric.evaluate import NoValue, accurate_value, enclosure, holds
from tests.bounds.judging import VARIABLES, expression, point, statement


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0^0", 1),
        ("0^(1/2)", 0),
        ("0^pi", 0),
        ("(-2)^(-3)", Fraction(-1, 8)),
        ("(-1)^(10^30 + 1)", -1),
        ("(-2)^(ln(8)/ln(2))", -8),
        ("(8/27)^(2/3)", Fraction(4, 9)),
        ("sqrt(9/4)", Fraction(3, 2)),
        ("log2(1/1024)", -10),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("sum(k, k, 5, 2)", 0),
        ("sum(1/0, k, 1, 0)", 0),
        ("sum(sum(j, j, 1, k), k, 1, 3)", 10),
        ("binomial(5, 2)", 10),
        ("binomial(5, 6) + binomial(5, -1)", 0),
        ("floor(log2(2^31 - 1) + 1)", 31),
        ("ceil(ln(8)/ln(2))", 3),
        ("floor(exp(pi*sqrt(163)))", 262537412640768743),
        ("floor(-1/2) + ceil(-1/2)", -1),
        ("min(pi, 3, e + 1) + max(1/2, ln(1))", Fraction(7, 2)),
        ("sqrt(ln(6) - ln(2) - ln(3))", 0),
    ],
)
def test_exact_values(text, expected):
    value = accurate_value(expression(text), {}, bits=10**6)
    assert isinstance(value, Fraction)
    assert value == expected


@pytest.mark.parametrize(
    ("text", "subterm"),
    [
        ("1 + x/x", "x/x"),
        ("0*ln(x)", "ln(x)"),
        ("sqrt(x - 1)^2", "sqrt(x - 1)"),
        ("x^(-2)", "x^(-2)"),
        ("(x - 8)^(1/3)", "(x - 8)^(1/3)"),
        ("(x - 1)^pi", "(x - 1)^pi"),
        ("ln(x)^0", "ln(x)"),
        ("1/(exp(ln(2)) - 2)", "1/(exp(ln(2)) - 2)"),
        ("binomial(x - 1, 0)", "binomial(x - 1, 0)"),
        ("binomial(2, x + 1/2)", "binomial(2, x + 1/2)"),
        ("sum(k, k, 1, x + 1/2)", "sum(k, k, 1, x + 1/2)"),
        ("sum(1/k, k, x, 3)", "1/k"),
        ("sum(1/k, k, 1, oo)", "sum(1/k, k, 1, oo)"),
    ],
)
def test_the_subterm_without_a_value_is_named(text, subterm):
    with pytest.raises(NoValue) as caught:
        accurate_value(expression(text), point(x=0))
    assert to_text(caught.value.subterm) == subterm


@given(st.fractions(Fraction(1, 100), 50), st.fractions(-5, 5))
def test_balls_enclose_an_independent_value(x, y):
    formula = expression("x^y - ln(x)*exp(y) + sqrt(x)/(1 + abs(y)) + log2(x) + pi")
    value = accurate_value(formula, point(x=x, y=y), bits=100)
    with mpmath.workdps(200):
        x, y = (mpmath.mpf(v.numerator) / v.denominator for v in (x, y))
        expected = x**y - mpmath.log(x) * mpmath.exp(y) + mpmath.sqrt(x) / (1 + abs(y))
        expected += mpmath.log(x, 2) + mpmath.pi
        middle, radius = (mpmath.ldexp(*map(int, v.man_exp())) for v in (value.mid(), value.rad()))
        assert abs(middle - expected) <= radius


def test_precision_rises_until_a_relation_is_settled():
    assert holds(*statement("1 + exp(-5000) > 1"), {}) is True
    assert holds(*statement("exp(1e-900) <= 1 + 1e-900"), {}) is False


def test_a_tie_needs_algebra():
    (tie,) = statement("ln(6) <= ln(2) + ln(3)")
    assert holds(tie, {}, algebra=False) is None
    assert holds(tie, {}) is True
    assert holds(tie.negated(), {}) is False


def test_a_gap_below_every_precision_is_unknown_and_no_tie():
    assert holds(*statement("1 + exp(-100000) = 1"), {}) is None


def test_a_closed_form_may_be_a_variables_value():
    assert holds(*statement("exp(-x/2) = 1/2"), {VARIABLES["x"]: expression("2*ln(2)")}) is True


def test_huge_powers_become_balls_or_unknown():
    assert holds(*statement("3^n > 2^n"), point(n=10**40)) is True
    assert accurate_value(expression("exp(exp(exp(n)))"), point(n=1000)) is None


def test_a_value_with_an_extreme_exponent_is_compared_without_a_crash():
    assert holds(*statement("2^(-n) > 0"), point(n=10**30)) is True


def test_a_very_long_sum_is_enclosed():
    total = accurate_value(expression("sum(1/k, k, 1, n)"), point(n=10**12), bits=4)
    assert total.contains(arb(10**12 + 1).digamma() + arb.const_euler())


def test_a_box_has_a_value_only_if_all_its_points_have():
    box = {VARIABLES["x"]: arb(0, 1)}
    square = enclosure(expression("x^2"), box)
    assert square.contains(0) and square.contains(1)
    assert enclosure(expression("sqrt(x)"), box) is None
    assert enclosure(expression("1/x"), box) is None
