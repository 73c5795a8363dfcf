"""The catalogue's sizes, forwards and backwards."""

import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bounds import FormulaError, sample_sizes
from bounds.language.printing import to_text
from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.parameters import setting as at
from bounds.sizes.catalogue.sizes import forwards
from bounds.sizes.derivations import FOLDER

PASSIVE = ("theorem-1", "theorem-2", "chernoff", "two-rule-floor")


@pytest.mark.parametrize(
    ("eps", "delta", "eta", "rules", "expected"),
    [
        (0.15, 0.01, 0, 1024, [77, 1088, 71, 25]),
        (0.1, 0.05, 0.2, 1024, [None, 5901, 492, 70]),
        (0.01, 0.05, 0.1, 2**20, [None, 548_495, 4207, 377]),
        (0.05, 0.01, 0.4, 2**20, [None, 383_226, 18_273, 2683]),
    ],
)
def test_the_reference_sizes(eps, delta, eta, rules, expected):
    sizes = sample_sizes(eps=eps, delta=delta, eta=eta, rules=rules)
    assert [sizes[name].value for name in PASSIVE] == expected
    assert sizes.recommended.bound.name == "chernoff"
    assert sizes.times_floor == Fraction(expected[2], expected[3])


@pytest.mark.parametrize(
    ("eps", "eta", "rules", "floor", "chernoff"),
    [(0.1, 0.2, 2, 70, 183), (0.1, 0.2, 1024, 313, 492), (0.01, 0.1, 2**20, 2671, 4207)],
)
def test_the_reference_floors(eps, eta, rules, floor, chernoff):
    sizes = sample_sizes(eps=eps, delta=0.05, eta=eta, rules=rules)
    assert sizes["many-rule-floor"].value == floor
    assert sizes.times_best_floor == Fraction(chernoff, floor)


@pytest.mark.parametrize("eps", [0.1, 1e-6, 1e-100])
def test_the_many_rule_floor_grows_up_to_huge_classes(eps):
    tables = [sample_sizes(eps=eps, delta=0.05, rules=2**bits) for bits in (1, 20, 200)]
    floors = [sizes["many-rule-floor"].value for sizes in tables]
    assert floors[0] < floors[1] < floors[2] <= tables[2]["chernoff"].value


@pytest.mark.parametrize(
    ("change", "reason"), [({"eps": 0.6}, "eps <= 1/2"), ({"eta": 0.49999}, "too long")]
)
def test_the_two_rule_floor_is_the_best_where_there_is_no_other(change, reason):
    sizes = sample_sizes(**{"eps": 0.1, "delta": 0.05, "rules": 100, **change})
    assert reason in sizes["many-rule-floor"].reason
    assert sizes.times_best_floor == sizes.times_floor > 1


@pytest.mark.parametrize(("eps", "delta", "d"), [(0.1, 0.01, 10), (0.9, 0.9, 1), (1e-4, 1e-9, 500)])
def test_the_vc_size_is_the_first_at_which_the_cited_error_is_below_eps(eps, delta, d):
    def error(m):
        return 2 / m * (d * math.log2(2 * math.e * m / d) + math.log2(2 / delta))

    m = sample_sizes(eps=eps, delta=delta, dim=d)["vc-consistent"].value
    assert error(m) < eps < error(m - 1)


@pytest.mark.parametrize(
    ("eps", "delta", "eta", "floor"),
    [(0.1, 0.01, 0, 313), (0.1, 0.02, 0, 36), (0.2, 0.01, 0, 19), (0.5, 0.01, 0, None),
     (0.1, 0.01, 0.1, None)],
)  # fmt: skip
def test_each_vc_floor_is_used_only_in_its_range(eps, delta, eta, floor):
    assert sample_sizes(eps=eps, delta=delta, eta=eta, dim=1001)["vc-floor"].value == floor


def test_the_vc_size_runs_backwards():
    eps = sample_sizes(samples=2198, delta=0.01, dim=10)["vc-consistent"].value
    assert 0.0999 < eps < 0.1
    assert sample_sizes(eps=eps, delta=0.01, dim=10)["vc-consistent"].value == 2198


@settings(max_examples=25)
@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 30), st.integers(1, 200))
def test_sizes_are_exact_at_any_magnitude(a, b, c, bits):
    setting = {
        "eps": Fraction(1, 10**a),
        "delta": Fraction(1, 10**b),
        "eta": Fraction(1, 2) - Fraction(1, 10**c),
        "N": 2**bits,
    }
    with mpmath.workdps(1200):
        eps, delta, eta, rules = (mpmath.mpf(x.numerator) / x.denominator for x in setting.values())
        hoeffding = 2 * mpmath.log(2 * rules / delta) / (eps * (1 - 2 * eta)) ** 2
        signal = 1 - 2 * mpmath.sqrt(eta * (1 - eta))
        chernoff = -mpmath.log(rules / delta) / mpmath.log1p(-eps * signal)
        assert entries.THEOREM_2.size(**setting) == int(mpmath.ceil(hoeffding))
        assert entries.CHERNOFF.size(**setting) == int(mpmath.ceil(chernoff))


@pytest.mark.parametrize(("nudge", "size"), [(0, 3), (1, 3), (-1, 4)])
def test_no_size_is_rounded_across_an_integer(nudge, size):
    delta = Fraction(1, 4) + Fraction(nudge, 10**200)
    assert entries.CHERNOFF.size(eps=Fraction(1, 2), delta=delta, eta=0, N=2) == size


def test_counts_of_rounds_are_exact_at_powers_of_two():
    assert [entries.E_ROUNDS.size(eta=eta) for eta in (0, 0.25, 0.26, 0.375)] == [1, 2, 3, 3]
    assert entries.A2_ROUNDS.size(eps=Fraction(1, 2**31)) == 31


def test_algorithm_e_draws_the_sum_of_its_rounds():
    rounds = [entries.E_ROUND_SIZE.size(r=r, N=1, delta=0.1) for r in (1, 2)]
    assert rounds == [141, 650]
    assert entries.E_EXAMPLES.size(N=1, delta=0.1, eta=0.2) == sum(rounds)


def test_a_row_without_a_value_says_why():
    sizes = sample_sizes(eps=0.1, delta=0.1, eta=0, rules=1)
    assert all((row.value is None) != (row.reason is None) for row in sizes.rows)
    assert sizes["two-rule-floor"].reason == sizes["tda/pool"].reason == "needs N >= 2"
    assert sizes["tda/label-size"].reason == "needs eta > 0"
    assert sizes["a2/points"].reason == "needs --dim"
    assert "constant is unknown" in sizes["qbc/labels"].reason


def test_tda_runs_on_a_cover_when_only_the_dimension_is_known():
    setting = {"eps": 0.01, "delta": 0.1, "eta": 0.001}
    row = sample_sizes(**setting, dim=3)["tda/pool"]
    assert row.value == entries.TDA_POOL.size(**setting, N=entries.TDA_COVER.size(eps=0.01, d=3))
    assert "cover" in row.bound.reconstructed


def test_sizes_past_the_limits_are_refused_with_a_reason():
    sizes = sample_sizes(eps=Fraction(1, 10**2500), delta=0.1, rules=2)
    assert sizes["theorem-1"].value > 10**2500
    assert "4000 digits" in sizes["theorem-2"].reason
    assert "10^400" in sizes["two-rule-floor"].reason


@pytest.mark.parametrize("unknown", ["eps", "delta"])
def test_backwards_gives_the_least_value_that_forwards_accepts(unknown):
    setting = {"eps": 0.2, "delta": 0.05, "eta": 0.1, "rules": 50, "dim": 1}
    table = sample_sizes(**{**setting, unknown: None}, samples=40_000)
    solved = [row for row in table.rows if row.value is not None]
    assert {"theorem-2", "chernoff", "two-rule-floor", "a2/points"} <= {
        r.bound.name for r in solved
    }
    for row in solved:
        point = {**table.parameters, "m": None}
        sizes = [
            forwards(row.bound, at({**point, unknown: Fraction(row.value) * scale})).value
            for scale in (1, 1 - Fraction(1, 10**10))
        ]
        assert sizes[0] <= 40_000 < sizes[1], row.bound.name


def test_backwards_has_a_closed_form_just_where_one_exists():
    sizes = sample_sizes(delta=0.1, rules=1024, dim=2, samples=10**6)
    assert to_text(sizes["theorem-1"].closed_form) == "ln(N/delta)/m"
    assert sizes["theorem-2"].closed_form and sizes["chernoff"].closed_form
    assert all(
        sizes[name].value and not sizes[name].closed_form for name in ("a2/points", "tda/pool")
    )
    assert sizes["algorithm-e/examples"].reason == "it does not depend on eps"


def test_backwards_reaches_far_below_the_floats():
    sizes = sample_sizes(eps=0.5, rules=2, samples=10**7)
    assert sizes["chernoff"].value == Decimal("2.20998936476e-3010300")
    assert sizes["two-rule-floor"].value == Decimal("5.52497341188e-3010301")


def test_too_few_samples_guarantee_nothing():
    sizes = sample_sizes(delta=0.01, eta=0.3, rules=1024, samples=3)
    assert sizes["theorem-2"].reason == "too few for any eps below 1"
    assert sizes.recommended is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"eps": 0}, "eps = 0 is out of range: it needs 0 < eps < 1"),
        ({"delta": 1}, "0 < delta < 1"),
        ({"eta": 0.5}, "0 <= eta < 1/2"),
        ({"rules": 2.5}, "rules = 2.5 is not a whole number"),
        ({"eps": float("nan")}, "expected a finite number"),
        ({"samples": 10}, "just one of those"),
        ({"eps": None, "samples": 0}, "samples = 0 is out of range"),
    ],
)
def test_bad_parameters_name_their_range(change, message):
    with pytest.raises(FormulaError, match=message):
        sample_sizes(**{"eps": 0.1, "delta": 0.1, **change})


def test_a_bound_refuses_a_setting_outside_its_conditions():
    with pytest.raises(FormulaError, match="theorem-1 needs eta = 0"):
        entries.THEOREM_1.size(eps=0.1, delta=0.1, eta=0.1, N=2)


def test_every_proved_bound_names_a_shipped_derivation():
    bounds = [bound for bound in vars(entries).values() if isinstance(bound, Bound)]
    proved = [bound for bound in bounds if bound.standing == "proved"]
    assert len(proved) >= 7
    assert all((FOLDER / f"{bound.derivation}.pac").is_file() for bound in proved)
