"""Oracles draw what they say and count it, and worlds judge at the exact boundary."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from scipy.stats import fisher_exact, ks_2samp

from verify.experiments.classes.boolean import Monomials
from verify.experiments.classes.finite import two_rules
from verify.experiments.classes.geometric import Line, Thresholds
from verify.experiments.classes.sphere import Sphere, distance
from verify.experiments.noise import wrong_mass
from verify.experiments.simulation import simulate
from verify.experiments.task import Failure, Noise, Task
from verify.experiments.trials import prepare
from verify.experiments.worlds import monomials
from verify.experiments.worlds.finite import FiniteWorld
from verify.experiments.worlds.thresholds import ThresholdWorld
from verify.learners import min_disagreement

TENTH = Fraction(1, 10)


def world(rules, eps=TENTH, eta=Fraction(0), noise=Noise.FLIP, target=0):
    task = Task(rules, eps, TENTH, eta)
    return FiniteWorld(task, noise, np.random.default_rng(0), target=target)


def test_ten_billion_examples_have_the_right_shares():
    oracle = world(Thresholds(4), eta=TENTH, target=1).oracle
    examples = oracle.examples(10**10)
    assert examples.positives.sum() + examples.negatives.sum() == oracle.labels == 10**10
    assert examples.positives / 10**10 == pytest.approx([0.025, 0.225, 0.225, 0.225], abs=1e-4)


def test_draws_outside_a_region_count_as_points_alone():
    oracle = world(Thresholds(10)).oracle
    examples = oracle.examples(10**6, np.arange(10) < 2)
    assert examples.positives[2:].sum() == 0
    assert (oracle.labels, oracle.points) == (10**6, pytest.approx(5 * 10**6, rel=0.01))


@pytest.mark.parametrize(("noise", "answers"), [(Noise.FLIP, 2), (Noise.PERSISTENT, 1)])
def test_only_persistent_noise_repeats_its_answer(noise, answers):
    oracle = world(Thresholds(4), eta=Fraction(2, 5), noise=noise).oracle
    assert len({oracle.label(2) for _ in range(100)}) == answers


def test_a_pool_counts_each_label_once():
    oracle = world(Thresholds(4), eta=Fraction(2, 5)).oracle
    pool = oracle.pool(1000, looked_at=50)
    first = pool.labels(np.array([3, 3, 7]))
    assert (pool.labels(np.array([3, 3, 7])) == first).all()
    assert (oracle.points, oracle.labels) == (1000, 2)


def test_the_adversary_spends_eta_and_ties_a_rival_with_the_target():
    rules = Thresholds(100)
    task, truth = Task(rules, Fraction(1, 50), TENTH, Fraction(1, 20)), rules.row(50)
    wrong = wrong_mass(task, Noise.ADVERSARIAL, truth, np.random.default_rng(0))
    assert Fraction(int(wrong.sum()), 100 * 20) == task.eta
    errors = rules.differences(truth ^ (wrong > 0), 1)
    assert errors[50] in (errors[40], errors[60])


def test_distance_eps_fails_but_an_excess_of_eps_does_not():
    hidden, rival = world(two_rules(TENTH)), np.array([False, True])
    assert hidden.failed(rival, Failure.DISTANCE)
    assert not hidden.failed(rival, Failure.EXCESS)
    assert world(two_rules(TENTH), eps=TENTH - Fraction(1, 10**9)).failed(rival, Failure.EXCESS)


def test_the_worst_tied_rule_counts_and_no_rule_is_a_failure():
    hidden = world(two_rules(TENTH))
    outputs = np.array([[True, False], [True, True], [False, False]])
    assert [bool(hidden.failed(o, Failure.DISTANCE)) for o in outputs] == [False, True, True]


def test_the_spread_of_two_rules_is_half_their_distance():
    both = np.array([True, True])
    assert not world(two_rules(2 * TENTH)).failed(both, Failure.SPREAD)
    assert world(two_rules(Fraction(21, 100))).failed(both, Failure.SPREAD)


@pytest.mark.parametrize("count", [0, 3, 20, 10**10])
def test_the_solver_yields_every_tied_monomial(count):
    examples = monomials.MonomialOracle(4, 0b0101, 0.3, np.random.default_rng(1)).examples(count)
    every = [tuple(j for j in range(4) if rule >> j & 1) for rule in range(16)]
    scores = {rule: examples.sample.disagreements(rule) for rule in every}
    assert examples.fewest() == min(scores.values())
    assert set(examples.best_rules()) == {r for r in every if scores[r] == examples.fewest()}


def test_the_distance_between_monomials():
    listed = Monomials(4).listed()
    sets = [{j for j in range(4) if rule >> j & 1} for rule in range(16)]
    expected = listed.differences(listed.row(0b0110), 1)
    assert [16 * monomials.distance({1, 2}, other) for other in sets] == expected.tolist()


@pytest.mark.parametrize(
    ("length", "eta", "samples"),
    [(1, "0.3", 3), (7, "0", 6), (40, "0", 25), (37, "0.2", 60), (100, "0.45", 500)],
)
def test_halving_fails_as_often_as_placing_every_example(length, eta, samples):
    """Fisher's exact test of equal failure rates, with a false-alarm rate of 10^-6."""
    learner = min_disagreement.LEARNER
    tests = [
        simulate(prepare(learner, Task(rules, TENTH, TENTH, Fraction(eta), samples)), 4000).test
        for rules in (Line(length), Thresholds(length))
    ]
    assert all(400 < test.failures < 3900 for test in tests)
    assert fisher_exact([[t.failures, t.trials - t.failures] for t in tests]).pvalue > 1e-6


def test_halving_finds_as_few_disagreements():
    task, coins = Task(Thresholds(50), TENTH, TENTH, Fraction(3, 10)), np.random.default_rng(0)
    worlds = (
        FiniteWorld(task, Noise.FLIP, coins, (5000,)),
        ThresholdWorld(replace(task, rules=Line(50)), coins, (5000,)),
    )
    assert ks_2samp(*(hidden.oracle.examples(40).fewest() for hidden in worlds)).pvalue > 1e-6


@pytest.mark.parametrize("d", [2, 3, 20])
def test_the_band_is_drawn_as_rejection_would_draw_it(d):
    sphere, coins, s = Sphere(d), np.random.default_rng(0), 0.3
    v, other = sphere.draw(2, coins)
    points = sphere.draw(40_000, coins)
    kept = points[np.abs(points @ v) <= s]
    drawn = np.array([sphere.draw_in_band(v, s, coins) for _ in range(3000)])
    assert sphere.band(s) == pytest.approx(len(kept) / len(points), abs=0.01)
    assert sphere.ball(0.4) == pytest.approx((distance(points, v) <= 0.4).mean(), abs=0.01)
    for direction in v, other:
        assert stats.ks_2samp(kept @ direction, drawn @ direction).pvalue > 1e-4
