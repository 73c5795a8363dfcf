"""Verdicts on users' formulas. Each witness is confirmed again, by other means."""

from fractions import Fraction

import mpmath
import pytest

from bounds import FormulaError, suffices
from bounds.numeric.evaluate import holds
from bounds.sizes.catalogue.bound import ceiling
from bounds.sizes.catalogue.parameters import expression, setting, statement
from bounds.sizes.probability.two_rules import Race

NOISE = "(1-2*eta)^2"
PATIENT = 120  # so that a busy machine changes no verdict


@pytest.mark.parametrize(
    ("formula", "assume", "bound"),
    [
        (f"2/(eps^2*{NOISE})*ln(2*N/delta)", (), "theorem-2"),
        (f"2*ln(N/delta)/(eps*{NOISE})", (), "chernoff/corollary"),
        ("m >= 3*(ln(N) + ln(1/δ))/(ε*(1-2*eta_b)^2) + 1", (), "chernoff/corollary"),
        ("ln(N/delta)/eps", "eta = 0", "theorem-1"),
        ("8*ln(N/delta)/eps", "eta <= 1/4", "chernoff/corollary"),
        ("ln(N/delta)/(eps*(1 - 2*sqrt(eta*(1 - eta))))", (), "chernoff/linear"),
        ("ln(N/delta)/(-ln(1 - eps))", "eta = 0", "chernoff"),
        ("491.1", "eps = 0.1, delta = 0.05, eta = 0.2, N = 1024", "chernoff"),
        ("min(ln(N/delta)/eps, 9*ln(N/delta)/eps^2)", "eta = 0", "theorem-1, theorem-2"),
    ],
)
def test_proved(formula, assume, bound):
    result = suffices(formula, assume=assume, time_limit=PATIENT)
    assert (result.verdict, result.bound, result.witness) == ("proved", bound, None)
    assert "the union bound" in result.rests_on


@pytest.mark.parametrize(
    ("formula", "assume", "many"),
    [
        ("2/(eps^2*(1-2*eta))*ln(2*N/delta)", "", False),
        (f"1.9*ln(N/delta)/(eps*{NOISE})", "", False),
        (f"1000*ln(N/delta)/(sqrt(eps)*{NOISE})", "", False),
        (f"100*(ln(N) + ln(3 + ln(1/delta)))/(eps*{NOISE})", "", False),
        (f"min(10^9, 2*ln(N/delta)/(eps*{NOISE}))", "", False),
        ("ln(N/delta)/eps", "eta = 0.3, N >= 1000, delta <= 1e-9", False),
        ("-10^5000", "", False),
        (f"100*ln(1/delta)/(eps*{NOISE})", "", True),
        (f"100*ln(2/delta)/(eps^2*{NOISE})", "", True),
        ("14000", "eps = 0.05, delta = 0.01, eta = 0.4, N = 2^20", True),
        (f"100*(ln(N) + ln(2/delta)/{NOISE})/eps", "", True),
    ],
)
def test_refuted(formula, assume, many):
    result = suffices(formula, assume=[assume] if assume else [], time_limit=PATIENT)
    assert result.verdict == "refuted"
    found = result.witness
    point = setting({"eps": found.eps, "delta": found.delta, "eta": found.eta, "N": found.N})
    assert all(holds(relation, point) for relation in statement(assume))
    assert found.m == ceiling(expression(f"max(0, {formula})"), point)
    assert found.delta < found.failure <= 1
    assert (found.rivals > 1) == many
    with mpmath.workdps(800):
        eps, eta, failure = (
            mpmath.mpf(x.numerator) / x.denominator for x in (found.eps, found.eta, found.failure)
        )
        chernoff = (1 - eps * (1 - 2 * mpmath.sqrt(eta * (1 - eta)))) ** found.m
        assert failure <= found.rivals * chernoff * (1 + 1e-12)
        if many and not eta:
            assert mpmath.almosteq(failure, 1 - (1 - chernoff) ** found.rivals, 1e-12)


def test_the_misprint_has_a_small_witness_with_an_exact_failure():
    found = suffices("2/(eps^2*(1-2*eta))*ln(2*N/delta)", time_limit=PATIENT).witness
    assert (found.N, found.accuracy) == (2, "exact") and found.m <= 351
    assert found.failure == Race(found.m, found.eps, found.eta).exact_failure()


def test_a_true_size_below_every_proved_one_is_not_refuted():
    # With two rules and no noise the failure probability is (1 - eps)^m, so this is exactly enough.
    result = suffices("ln(delta)/ln(1 - eps)", assume="eta = 0, N = 2", time_limit=PATIENT)
    assert (result.verdict, result.witness) == ("undecided", None)
    assert result.open_region.startswith("ceil(ln(delta)/ln(1 - eps)) < ")
    assert result.point["N"] == "2"


def test_undefined_outranks_refuted_and_gives_the_point():
    result = suffices("1/eta", time_limit=PATIENT)
    assert result.verdict == "undefined"
    assert Fraction(result.point["eta"]) == 0


@pytest.mark.parametrize(
    ("formula", "assume", "message"),
    [
        ("ln(N/detla)/eps", (), "delta"),
        ("log(N)/eps", (), "ambiguous|ln"),
        ("N", "eta > 1", "no point meets"),
        ("N", "1/eta > 3", "has no value"),
        (3, (), "expected a str"),
    ],
)
def test_bad_input(formula, assume, message):
    with pytest.raises(FormulaError, match=message):
        suffices(formula, assume=assume, time_limit=PATIENT)
