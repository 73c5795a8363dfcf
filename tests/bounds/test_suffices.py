"""Verdicts on users' formulas. Each witness is confirmed again, by other means."""

import math
from fractions import Fraction

import mpmath
import pytest

from bounds import FormulaError, sample_sizes, suffices
from bounds.checking.check import check_derivations
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.numeric.evaluate import holds
from bounds.sizes.catalogue.bound import ceiling
from bounds.sizes.catalogue.parameters import expression, setting, statement
from bounds.sizes.derivations import FOLDER
from bounds.sizes.probability.two_rules import Race
from bounds.sizes.sufficiency.question import Question
from bounds.sizes.theorems.filing import require_proof_of
from bounds.sizes.theorems.statements import THEOREMS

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
        ("ln((N - 1)/delta)/eps", "eta = 0", "theorem-1/rivals"),
        ("ln(delta)/ln(1 - eps)", "eta = 0, N = 2", "chernoff/rivals"),
        ("491.1", "eps = 0.1, delta = 0.05, eta = 0.2, N = 1024", "chernoff"),
        ("min(ln(N/delta)/eps, 9*ln(N/delta)/eps^2)", "eta = 0", "theorem-1, theorem-2"),
    ],
)
def test_proved(formula, assume, bound):
    result = suffices(formula, assume=assume, time_limit=PATIENT)
    assert (result.verdict, result.bound, result.witness) == ("proved", bound, None)
    assert result.rests_on[0].startswith("theorem-")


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


@pytest.mark.slow
def test_a_true_size_below_every_proved_one_is_not_refuted():
    assert Race(100, Fraction(1, 10), Fraction(1, 5)).exact_failure() < Fraction(1, 20)
    result = suffices("100", assume="eps = 0.1, delta = 0.05, eta = 0.2, N = 2", time_limit=PATIENT)
    assert (result.verdict, result.witness) == ("undecided", None)
    assert result.open_region.startswith("ceil(100) < ln((N - 1)/delta)")
    assert result.point["N"] == "2"


@pytest.mark.slow
def test_the_many_rule_floor_refutes_where_the_crowds_sums_are_too_long():
    floor = sample_sizes(eps=1e-8, delta=0.05, eta=0.3, rules=100)["many-rule-floor"].value
    setting = "eps = 1e-8, delta = 0.05, eta = 0.3, N = 100"
    found = suffices(str(floor * 999 // 1000), assume=setting, time_limit=PATIENT).witness
    assert found.kind == "bits" and 0.05 < found.failure < 0.051


@pytest.mark.parametrize(
    ("formula", "assume", "bound"),
    [
        ("(4*log2(2/delta) + 8*d*log2(13/eps))/eps", (), "vc-consistent/sum"),
        ("max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps))", "int d", "vc-consistent/max"),
        ("2198", "eps = 0.1, delta = 0.01, d = 10", "vc-consistent"),
    ],
)
def test_a_proof_in_d_is_without_noise_and_rests_on_a_citation(formula, assume, bound):
    result = suffices(formula, assume=assume, time_limit=PATIENT)
    assert (result.verdict, result.bound) == ("proved", bound)
    assert "eta = 0" in result.range and "(cited)" in result.rests_on[0]


def test_a_size_in_d_is_refuted_if_noise_is_allowed():
    formula = "(4*log2(2/delta) + 8*d*log2(13/eps))/eps"
    found = suffices(formula, assume="eta >= 0", time_limit=PATIENT).witness
    assert found.eta > 0 and found.d >= math.log2(found.N)


def test_hannekes_size_is_not_enough_for_every_consistent_rule():
    found = suffices("1800*(d + ln(18/delta))/eps", time_limit=PATIENT).witness
    assert (found.kind, found.N, found.eta) == ("subsets", None, 0)
    # Far more than d points are expected to go unseen.
    log_points = math.log(found.d // found.eps)
    assert log_points - float(found.m * found.eps / found.d) > math.log(found.d)


@pytest.mark.parametrize("name", ["N", "|H|"])
def test_a_defined_class_is_held_to_its_size(name):
    options = {"let": f"{name} = 3^n", "assume": "eta = 0", "time_limit": PATIENT}
    assert suffices("(n*ln(3) + ln(1/delta))/eps", **options).verdict == "proved"
    found = suffices("(n + ln(1/delta))/eps", **options).witness
    assert found.rivals + 1 == found.N == 3 ** found.names["n"]
    assert 1 - (1 - (1 - found.eps) ** found.m) ** found.rivals > found.delta


def read(formula, *, assume=(), let=(), log_base=None):
    return Question.read(formula, assume, let, log_base, 1)


@pytest.mark.parametrize(
    ("formula", "options", "plain"),
    [
        ("(ln|H| + ln(1/δ))/ε", {}, "(ln(N) + ln(1/delta))/eps"),
        (r"$m \geq \frac{1}{\epsilon}\ln\frac{\left|{\cal H}\right|}{\delta}$", {},
         "1/eps*ln(N/delta)"),
        (r"\[ 2\lvert\mathcal C\rvert(1 - 2\eta_b) \]", {}, "2*N*(1 - 2*eta)"),
        (r"\frac{8\,\mathrm{VCdim}(\mathcal{H}) + d_{VC}}{\epsilon}", {}, "(8*d + d)/eps"),
        ("VC(H)*log(1/eps)", {"log_base": "2"}, "d*log2(1/eps)"),
        (r"d\log\frac1\epsilon", {"log_base": "e"}, "d*ln(1/eps)"),
        ("m > N", {}, "floor(N) + 1"),
        (r"\ln|H|/\gamma", {"let": [r"\gamma = 1 - 2\eta", r"|H| = 2^{nk}"]},
         "ln(2^(n*k))/(1 - 2*eta)"),
    ],
)  # fmt: skip
def test_the_notation_of_textbooks(formula, options, plain):
    assert to_text(read(formula, **options).size) == plain


def test_a_d_that_defines_the_number_of_rules_is_no_vc_dimension():
    question = read("d/eps", let=["N = 3^d"])
    assert [measure.name for measure in question.measures] == ["N"]
    assert question.range.endswith("0 <= eta < 1/2, N >= 2, N = 3^d, d >= 1")


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        (r"\frac{k}{\epsilon}", {}, "unknown name 'k'.*--let"),
        (r"\log N", {}, "--log-base"),
        (r"O(d/\epsilon)", {}, "expected an expression in numbers"),
        (r"\ln N/2\delta", {}, "ambiguous"),
        ("N", {"let": ["N"]}, "expected a definition"),
        ("N", {"let": ["N = 2*N"]}, "defined by itself"),
        ("N", {"let": ["N = 2^d", "d = 3"]}, "after its first use"),
        ("N", {"let": ["eps = 0.1"]}, "already in use"),
        ("N", {"let": ["gap = 1 - 2*etta"]}, "did you mean 'eta'"),
        ("N", {"assume": ["vector v"]}, "'real' or 'int'"),
    ],
)
def test_unreadable_notation_names_its_cause(formula, options, message):
    with pytest.raises(FormulaError, match=message):
        read(formula, **options)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rivals", "vc-sum", "vc-max", "vc-more"])
def test_the_derivations_behind_the_sharper_and_the_vc_sizes_are_proved(name):
    derivation = read_derivation((FOLDER / f"{name}.pac").read_text(encoding="utf-8"))
    require_proof_of(THEOREMS[name], derivation)
    result = check_derivations([derivation], time_limit=PATIENT)
    assert [step.text for step in result.steps if step.verdict != "proved"] == []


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
