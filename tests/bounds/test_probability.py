"""Each failure probability is confirmed by a second method."""

from fractions import Fraction
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from flint import ctx
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats

from bounds.logic.values import ball
from bounds.sizes.catalogue import entries
from bounds.sizes.probability import bits
from bounds.sizes.probability.binomial import at_most
from bounds.sizes.probability.bits import Bits
from bounds.sizes.probability.digits import brief
from bounds.sizes.probability.floor import TOSSED, many_rule_floor, two_rule_floor
from bounds.sizes.probability.many_rules import Crowd
from bounds.sizes.probability.two_rules import Race
from bounds.sizes.probability.unseen import Unseen

shares = st.integers(1, 99).map(lambda k: Fraction(k, 100))
noise = st.integers(0, 49).map(lambda k: Fraction(k, 100))
tie_losses = st.sampled_from([Fraction(0), TOSSED, Fraction(1)])


def encloses(enclosure, exact):
    with ctx.workprec(400):
        return enclosure.overlaps(ball(exact))


def enumerated_failure(m, distance, eta, rivals, tie_loss=1):
    """Go through every sample: for each example, whether it is flipped and who differs on it."""
    kinds = [
        (
            (eta if flipped else 1 - eta) * prod(distance if b else 1 - distance for b in point),
            [-bit if flipped else bit for bit in point],
        )
        for flipped in (False, True)
        for point in product((0, 1), repeat=rivals)
    ]
    failure = Fraction(0)
    for sample in product(kinds, repeat=m):
        lead = min(sum(steps[i] for _, steps in sample) for i in range(rivals))
        failure += prod(chance for chance, _ in sample) * (tie_loss if lead == 0 else lead < 0)
    return failure


@given(st.integers(-1, 12), st.integers(0, 10), st.fractions(0, 1, max_denominator=9))
def test_binomial_tail_is_the_sum_of_its_terms(successes, draws, chance):
    terms = (
        comb(draws, k) * chance**k * (1 - chance) ** (draws - k)
        for k in range(min(successes, draws) + 1)
    )
    assert at_most(successes, draws, chance) == sum(terms)


@settings(max_examples=40)
@given(st.integers(0, 4), shares, noise, tie_losses)
def test_race_agrees_with_enumeration(m, distance, eta, tie_loss):
    expected = enumerated_failure(m, distance, eta, 1, tie_loss)
    assert Race(m, distance, eta).exact_failure(tie_loss) == expected


@given(st.integers(0, 1200), shares, noise, tie_losses)
@example(1001, Fraction(1), Fraction(1, 4), Fraction(1))
@example(1000, Fraction(1), Fraction(49, 100), TOSSED)
@example(1, Fraction(1, 2), Fraction(1, 10**30), Fraction(1))
def test_race_in_balls_encloses_the_rational_tightly(m, distance, eta, tie_loss):
    race = Race(m, distance, eta)
    enclosure = race.failure(tie_loss)
    assert encloses(enclosure, race.exact_failure(tie_loss))
    assert tie_loss == 0 or enclosure.rel_accuracy_bits() >= 50


def test_a_long_race_with_rare_differences_is_a_race_of_poisson_counts():
    failure = Race(40 * 10**100, Fraction(1, 10**100), Fraction(1, 4)).failure()
    assert float(failure) == pytest.approx(stats.skellam.cdf(0, 30, 10), rel=1e-9)


def test_a_long_race_under_heavy_noise_is_normal():
    failure = Race(8 * 10**40, Fraction(1, 2), Fraction(1, 2) - Fraction(1, 2 * 10**20)).failure()
    assert float(failure) == pytest.approx(stats.norm.cdf(-2), rel=1e-9)


def test_the_misprints_race_has_the_known_odds():
    race = Race(351, Fraction(1, 2), Fraction(9, 20))
    assert float(race.exact_failure()) == pytest.approx(0.098536, abs=5e-7)
    assert float(race.exact_failure(Fraction(0))) == pytest.approx(0.086044, abs=5e-7)


@settings(max_examples=20)
@given(st.sampled_from([(0, 2), (1, 3), (2, 3), (3, 2)]), shares, noise)
@example((3, 2), Fraction(1, 2), Fraction(0))
def test_crowd_agrees_with_enumeration(shape, distance, eta):
    m, rivals = shape
    crowd, expected = Crowd(m, distance, eta, rivals), enumerated_failure(m, distance, eta, rivals)
    assert encloses(crowd.failure(), expected)
    assert crowd.exact_failure() == (None if eta else expected)


def test_crowd_agrees_with_simulation():
    """A true value falls outside five standard errors less than once in a million seeds."""
    m, rivals, trials = 60, 20, 4000
    random = np.random.default_rng(0)
    steps = np.where(random.random((trials, 1, m)) < 0.2, -1, 1)
    leads = ((random.random((trials, rivals, m)) < 0.25) * steps).sum(axis=2)
    failure = float(Crowd(m, Fraction(1, 4), Fraction(1, 5), rivals).failure())
    error = (failure * (1 - failure) / trials) ** 0.5
    assert (leads.min(axis=1) <= 0).mean() == pytest.approx(failure, abs=5 * error)


@settings(max_examples=25)
@given(st.integers(0, 90), shares, noise, st.sampled_from([2, 100, 10**9]))
def test_the_crowds_lower_bounds_are_below_it(m, distance, eta, rivals):
    crowd = Crowd(m, distance, eta, rivals)
    failure = crowd.failure()
    assert not crowd.failure_at_least() > failure
    assert not eta or not crowd.failure_nearly(nats=5) > failure


def test_the_crowds_close_bound_is_close():
    crowd = Crowd(200, Fraction(1, 10), Fraction(1, 5), 100)
    assert 0.9 < float(crowd.failure_nearly(nats=15) / crowd.failure()) <= 1


def floor_of(eps, delta, eta):
    return two_rule_floor(
        eps, delta, eta, entries.CHERNOFF.size(eps=eps, delta=delta, eta=eta, N=1)
    )


@settings(max_examples=60)
@given(shares.filter(lambda eps: eps > 0.1), shares, noise.filter(lambda eta: eta < 0.4))
@example(Fraction(1, 2), Fraction(1, 4), Fraction(0))
@example(Fraction(1, 2), Fraction(3, 8), Fraction(1, 4))
def test_the_floor_is_the_first_size_that_is_enough(eps, delta, eta):
    m = floor_of(eps, delta, eta)
    assert Race(m, eps, eta).exact_failure(TOSSED) <= delta
    assert m == 0 or Race(m - 1, eps, eta).exact_failure(TOSSED) > delta


@settings(max_examples=60)
@given(shares, st.integers(0, 9), shares, st.integers(0, 40), noise, st.integers(2, 2**40))
def test_the_floor_never_exceeds_a_proved_bound(eps, zeros, delta, more_zeros, eta, rules):
    setting = {"eps": eps / 10**zeros, "delta": delta / 10**more_zeros, "eta": eta}
    proved = entries.SUFFICIENT if eta == 0 else (entries.THEOREM_2, entries.CHERNOFF)
    # Theorem 2's size brackets the search here, so the Chernoff bound is no part of the answer.
    floor = two_rule_floor(*setting.values(), 2 * entries.THEOREM_2.size(**setting, N=rules))
    assert all(floor <= bound.size(**setting, N=rules) for bound in proved)


def enumerated_bits(m, p, eta, rules):
    """Go through every sample. Rule 0 is the target, and ties are tossed."""
    kinds = [
        (
            (eta if flip else 1 - eta) * prod(p if bit else 1 - p for bit in point),
            [bit != point[0] ^ flip for bit in point],
        )
        for flip in (0, 1)
        for point in product((0, 1), repeat=rules)
    ]
    success = Fraction(0)
    for sample in product(kinds, repeat=m):
        counts = [sum(wrong[i] for _, wrong in sample) for i in range(rules)]
        if counts[0] == min(counts):
            success += prod(chance for chance, _ in sample) / Fraction(counts.count(counts[0]))
    return 1 - success


@settings(max_examples=15)
@given(st.sampled_from([(0, 3), (1, 4), (2, 3), (4, 2)]), st.integers(1, 50), noise)
@example((3, 3), 50, Fraction(0))
def test_bits_agree_with_enumeration(shape, percent, eta):
    (m, rules), p = shape, Fraction(percent, 100)
    failure = Bits(m, 2 * p * (1 - p), eta, rules, nats=20).failure_at_least()
    assert encloses(failure, enumerated_bits(m, p, eta, rules))
    assert failure.rad() < 1e-12


@settings(max_examples=15)
@given(st.integers(10, 50), st.integers(1, 60), st.integers(0, 30))
@example(50, 25, 0)
def test_two_bits_have_the_two_rule_floor(eps, delta, eta):
    setting = [Fraction(x, 100) for x in (eps, delta, eta)]
    assert many_rule_floor(*setting, 2, enough=2000) == floor_of(*setting)


@pytest.mark.parametrize("limit", ["_EFFORT", "_MOST_COUNTS"])
def test_coarser_blocks_only_lower_the_floor(limit, monkeypatch):
    monkeypatch.setattr(bits, limit, 3000 if limit == "_EFFORT" else 1)
    floor = many_rule_floor(Fraction(1, 10), Fraction(1, 20), Fraction(1, 5), 1024, enough=492)
    assert floor_of(Fraction(1, 10), Fraction(1, 20), Fraction(1, 5)) < floor < 313


@pytest.mark.parametrize(
    ("rules", "eps", "eta", "m"),
    [(2, 0.1, 0.2, 70), (1024, 0.1, 0.2, 313), (2**20, 0.01, 0.1, 2671)]
)  # fmt: skip
def test_a_simulation_fails_as_often_as_delta_at_each_reference_floor(rules, eps, eta, m):
    """A true value falls outside five standard errors less than once in a million seeds."""
    random, trials, p = np.random.default_rng(0), 20_000, (1 - (1 - 2 * eps) ** 0.5) / 2
    ones = random.binomial(m, p, trials)
    kept, raised = random.binomial(ones, 1 - eta), random.binomial(m - ones, eta)
    positives, score = kept + raised, kept - (ones - kept)
    lost = 0
    for k in np.unique(positives):  # draw how many rivals score above the target, and how many tie
        gains, losses = (stats.binom.pmf(np.arange(200), n, p) for n in (k, m - k))
        chances, here = np.convolve(gains, losses[::-1]), score[positives == k] + 199
        above = np.cumsum(chances[::-1])[::-1][here + 1]
        higher = random.binomial(rules - 1, above)
        level = random.binomial(rules - 1 - higher, np.minimum(1, chances[here] / (1 - above)))
        lost += np.sum((higher > 0) | (random.integers(level + 1) > 0))
    assert lost / trials == pytest.approx(0.05, abs=5 * (0.05 * 0.95 / trials) ** 0.5)


@given(st.integers(0, 80), st.integers(10, 99), st.integers(1, 3))
def test_the_bound_on_unseen_points_is_below_the_exact_chance(m, percent, d):
    eps = Fraction(percent, 100)
    points = d // eps
    # Inclusion and exclusion for "at least d of the events".
    exact = sum(
        (-1) ** (j - d) * comb(j - 1, d - 1) * comb(points, j) * (1 - j * eps / d) ** m
        for j in range(d, points + 1)
    )
    with ctx.workprec(400):
        assert not Unseen(m, eps, d).failure_at_least() > ball(exact)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(1, 20), "0.05"),
        (Fraction(1, 3), "1/3"),
        (Fraction(1200), "1200"),
        (Fraction(1, 10**300), "1e-300"),
        (Fraction(2**200), "2^200"),
        (Fraction(1, 2) - Fraction(1, 10**90), "1/2 - 1e-90"),
        (Fraction(3**100), "about 5.15378e47"),
    ],
)
def test_numbers_are_shown_as_they_would_be_typed(number, text):
    assert brief(number) == text
