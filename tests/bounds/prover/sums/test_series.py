import mpmath
import pytest

from bounds.logic.values import ball
from bounds.numeric.evaluate import NoValue, value
from bounds.prover.sums.values import converges


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("sum(k/((k + 2)*(k + 4)*(k + 8)), k, 1, oo)", 4 / 35),
        ("sum((-1/2)^k, k, 3, oo)", -1 / 12),
        ("sum(1/(2*k + 3)^4, k, 1, oo)", mpmath.zeta(4, 2.5) / 16),
        ("sum(1/(k*3^k), k, 2, oo)", mpmath.log(1.5) - 1 / 3),
        ("sum(1/k^3, k, 1, oo)", mpmath.zeta(3)),
        ("sum((-1)^(k + 1)/(3*k), k, 1, oo)", mpmath.log(2) / 3),
        ("sum(sum(sum(1/k^4, i, 1, k), j, 1, k), k, 1, oo)", mpmath.zeta(2)),
        ("sum(ln(k)/k^2, k, 1, oo)", -mpmath.zeta(2, derivative=1)),
        ("sum(exp(-k^2), k, 0, oo)", (1 + mpmath.jtheta(3, 0, mpmath.exp(-1))) / 2),
    ],
)
def test_a_series_is_enclosed(read, text, reference):
    enclosure = ball(value(read.expression(text), {}))
    assert abs(float(enclosure.mid()) - reference) <= float(enclosure.rad()) + 1e-14 < 1e-3


@pytest.mark.parametrize(
    "term", ["1/k", "1/(k*ln(k))", "(-1)^k", "k/(k^2 + 1)", "ln(1 + 1/k)", "1.001^k/k^9"]
)
def test_a_divergent_series_has_no_value(read, term):
    with pytest.raises(NoValue, match="diverges"):
        value(read.expression(f"sum({term}, k, 2, oo)"), {})


@pytest.mark.parametrize(
    ("term", "enough", "too_little"),
    [
        ("k^2*q^k", "-1 < q < 1", "-1 <= q < 1"),
        ("1/k^a", "a > 1", "a >= 1"),
        ("(-1)^k/k^a", "a > 0", "a >= 0"),
        ("1/(k*ln(k)^a)", "a > 1", "a > 0"),
        ("exp(-a*sqrt(k))", "a > 0", "a >= 0"),
        ("1/(a*k^2 + k)", "a > 0", "a >= 0"),
        ("binomial(2*k, k)*q^k", "0 < q < 1/4", "0 < q <= 1/4"),
        ("factorial(k)*(q/k)^k", "0 < q < e", "0 < q <= e"),
        ("exp(-a*ln(k))*floor(k/2)", "a > 2", "a >= 2"),
    ],
)
def test_convergence_needs_its_condition(read, term, enough, too_little):
    series = read.expression(f"sum({term}, k, 2, oo)")
    weak, strong = read.context(too_little), read.context(enough)
    assert converges(weak.facts, series, weak.search) is None
    assert converges(strong.facts, series, strong.search) is not None
