"""Property tests of Theorems 1, 2 and 3.

Hypothesis draws a class, a distribution, a target, eps, delta and eta. The null hypothesis on each
problem is "the failure probability is at most delta", and it gets an exact binomial test. The
levels add up to FALSE_ALARM, so a true theorem fails its test with probability at most 10^-6.
Each test has a control, a misprint or a broken learner, which the same search must catch.
"""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from bounds.sizes.catalogue.entries import E_ROUND_SIZE, E_ROUNDS, THEOREM_1
from verify.experiments.guarantee import failures_of, search
from verify.experiments.statistics import BinomialTest
from verify.experiments.task import Noise
from verify.experiments.worlds.finite import FiniteWorld
from verify.learners import consistent, min_disagreement, noise_bound
from verify.strategies import Problem, problems

FALSE_ALARM = 1e-6
TRIALS = 4000


def checked(failures, drawn):
    return search(failures, drawn, "", max_problems=100, trials=TRIALS, false_alarm=FALSE_ALARM)


def with_size(size):
    """The minimum-disagreement learner, at another sample size."""

    def learn(oracle, task):
        return oracle.examples(math.ceil(size(task))).best_rules()

    return failures_of(replace(min_disagreement.LEARNER, learn=learn))


def test_theorem_1():
    assert checked(failures_of(consistent.LEARNER), problems(eta=0)).verdict == "tested"


def test_theorem_1_control_forgets_the_union_bound():
    one_rule = with_size(lambda task: THEOREM_1.size(N=1, eps=task.eps, delta=task.delta))
    drawn = problems(eta=0, eps=(Fraction(1, 20), Fraction(1, 50)))
    problem = checked(one_rule, drawn).counterexample
    assert len(problem.rules) >= 3


def test_theorem_2():
    assert checked(failures_of(min_disagreement.LEARNER), problems()).verdict == "tested"


def unsquared(task):
    return 2 * math.log(2 * len(task.rules) / task.delta) / (task.eps**2 * (1 - 2 * task.eta))


def test_theorem_2_control_drops_the_square():
    drawn = problems(eps=(0.5, 0.25), eta=(0, 0.25, 0.45, 0.49))
    problem = checked(with_size(unsquared), drawn).counterexample
    assert problem.eps > 1 - 2 * problem.eta


def test_theorem_2_control_at_351_examples():
    problem = Problem([[0, 0], [1, 0]], [1, 1], 0, eps=0.5, delta=0.05, eta=0.45)
    assert math.ceil(unsquared(problem.task())) == 351
    failures = with_size(unsquared)(problem, 100_000, 0)
    test = BinomialTest(failures, 100_000, problem.task().delta, FALSE_ALARM)
    assert test.rejects
    assert test.interval[0] < 0.098536 < test.interval[1]


def failures_of_e(algorithm):
    """E fails unless it halts within the theorem's rounds, with eta < output < 1/2."""

    def failures(problem, trials, seed):
        task, coins = problem.task(), np.random.default_rng(seed)
        oracle = FiniteWorld(task, Noise.FLIP, coins, (trials,), problem.target).oracle
        rounds = algorithm(oracle, len(task.rules), task.delta)
        allowed = range(1, E_ROUNDS.size(eta=task.eta) + 1)
        good = [r for r in allowed if task.eta < noise_bound.guess(r) < Fraction(1, 2)]
        return int((~np.isin(rounds, good)).sum())

    return failures


def e_with_margin(margin):
    def algorithm(oracle, rules, delta):
        halted = np.zeros(TRIALS, int)
        for r in range(1, 8):
            m = E_ROUND_SIZE.size(r=r, N=rules, delta=delta)
            passed = oracle.examples(m).fewest() / m < float(margin(noise_bound.guess(r), r))
            halted[(halted == 0) & passed] = r
        return halted

    return algorithm


NEAR_THE_GUESSES = problems(eta=(0, 0.1, 0.2, 0.25, 0.26, 0.375, 0.38, 0.45))


def test_theorem_3():
    assert checked(failures_of_e(noise_bound.algorithm_e), NEAR_THE_GUESSES).verdict == "tested"


@pytest.mark.parametrize(
    "margin",
    [lambda guess, r: guess, lambda guess, r: guess / 2 ** (r + 2)],
    ids=["no-margin", "product"],
)
def test_theorem_3_controls(margin):
    assert checked(failures_of_e(e_with_margin(margin)), NEAR_THE_GUESSES).verdict == "refuted"
