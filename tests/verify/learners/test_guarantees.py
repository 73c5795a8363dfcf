"""Property tests of the other learners' guarantees, each with a broken learner as its control.

The null hypothesis is "the failure probability is at most delta". A learner that keeps its
guarantee fails its test with probability at most FALSE_ALARM.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.experiments import baseline, controls
from verify.experiments.classes.boolean import Cnf
from verify.experiments.classes.sphere import Sphere
from verify.experiments.guarantee import failures_of, search
from verify.experiments.simulation import simulate
from verify.experiments.task import Task
from verify.experiments.trials import prepare
from verify.learners import a2, greedy, k_cnf, memb_halving, noise_bound, perceptron, qbc, tda
from verify.strategies import problems

FALSE_ALARM = 1e-4
TENTH = Fraction(1, 10)


def assume_little_noise(oracle, task):
    return oracle.examples(noise_bound.theorem_2_size(task, 1)).best_rules()


def ask_once(oracle, task):
    return task.rules.column(0) == oracle.label(0)


def from_the_prior(problem):
    return replace(problem, target=None)


NOISELESS = problems(eta=0)
WITHIN_TDA = {"eps": 0.03, "eta": (0, 0.005), "delta": 0.1, "max_rules": 5, "max_points": 4}

# The learner, its problems, the trials on each, and the control.
FINITE = {
    "noise-bound": (
        noise_bound.LEARNER,
        problems(eps=(0.5, 0.25), eta=(0.49, 0.3, 0)),
        500,
        replace(noise_bound.LEARNER, learn=assume_little_noise),
    ),
    "qbc": (qbc.LEARNER, NOISELESS.map(from_the_prior), 40, controls.IMPATIENT_QBC),
    "greedy": (greedy.LEARNER, NOISELESS, 15, replace(greedy.LEARNER, learn=ask_once)),
    "memb-halving": (memb_halving.LEARNER, NOISELESS, 15, replace(greedy.LEARNER, learn=ask_once)),
    "a2": (
        a2.LEARNER,
        problems(eps=(0.05, 0.1), delta=0.05, eta=(0.3, 0.1), noise="adversarial"),
        40,
        controls.TRUSTING_SEARCH,
    ),
    "tda": (tda.LEARNER, problems(**WITHIN_TDA, noise="persistent"), 7, controls.REDUCE_ONLY),
}


def verdict(learner, drawn, trials):
    failures = failures_of(learner)
    result = search(failures, drawn, "", max_problems=25, trials=trials, false_alarm=FALSE_ALARM)
    return result.verdict


@pytest.mark.parametrize("name", FINITE)
def test_on_drawn_classes(name):
    learner, drawn, trials, control = FINITE[name]
    assert verdict(learner, drawn, trials) == "tested"
    assert verdict(control, drawn, trials) == "refuted"


def never_turn(oracle, task):
    return oracle.signed(oracle.draw(1)[0])


def far_too_lax(oracle, task):
    return qbc.learn(oracle, replace(task, eps=Fraction(9, 10), delta=Fraction(9, 10)))


RATES = st.sampled_from([Fraction(1, 20), Fraction(1, 40)])
SPHERES = st.builds(Task, st.builds(Sphere, st.integers(3, 5)), RATES, st.just(TENTH))
FORMULAS = st.builds(
    Task,
    st.builds(Cnf, st.integers(2, 5), st.integers(1, 2)),
    RATES,
    RATES,
    st.sampled_from([TENTH, Fraction(1, 4), Fraction(9, 20)]),
)
UNLISTED = {
    "k-cnf": (k_cnf.LEARNER, FORMULAS, 500, controls.NOISE_BLIND_CNF.learn),
    "perceptron": (perceptron.LEARNER, SPHERES, 20, never_turn),
    "qbc": (qbc.LEARNER, SPHERES, 12, far_too_lax),
    "passive": (baseline.LEARNER, SPHERES, 30, never_turn),
}


@pytest.mark.parametrize("name", UNLISTED)
def test_on_spheres_and_formulas(name):
    learner, tasks, trials, broken = UNLISTED[name]

    @settings(max_examples=4)
    @given(tasks)
    def check(task):
        for learn, expected in (learner.learn, "tested"), (broken, "refuted"):
            experiment = prepare(replace(learner, learn=learn), task)
            assert simulate(experiment, trials, level=FALSE_ALARM / 4).verdict == expected

    check()


def test_label_draws_the_runs_that_touch_a_point_in_their_true_proportions():
    wanted = np.arange(10) < 2
    picks = tda.runs_that_touch(wanted, 100_000, 3, np.random.default_rng(0))
    shares = np.bincount(wanted[picks].sum(axis=1)) / 100_000
    assert shares == pytest.approx([0, 0.384, 0.096, 0.008], abs=0.005)
