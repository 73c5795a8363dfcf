"""The Hypothesis tests that the audit sets beside the proofs of Theorems 1, 2 and 3.

A true theorem fails its test with probability at most 10^-6, and the test is `tested` only if it
also catches its control.
"""

import math
from dataclasses import replace

import pytest

from verify.claims.ledger import all_claims
from verify.experiments.guarantee import failures_of
from verify.experiments.statistics import BinomialTest
from verify.learners import min_disagreement
from verify.strategies import Problem


@pytest.mark.parametrize("name", ["theorem-1", "theorem-2", "theorem-2/chernoff", "theorem-3"])
def test_the_learner_keeps_its_theorem(name):
    finding = all_claims()[name].learner_test()
    assert finding.verdict == "tested", finding.evidence


def test_the_size_without_the_square_fails_at_351_examples():
    def learn(oracle, task):
        m = 2 * math.log(2 * len(task.rules) / task.delta) / (task.eps**2 * (1 - 2 * task.eta))
        assert math.ceil(m) == 351
        return oracle.examples(351).best_rules()

    problem = Problem([[0, 0], [1, 0]], [1, 1], 0, eps=0.5, delta=0.05, eta=0.45)
    failures = failures_of(replace(min_disagreement.LEARNER, learn=learn))(problem, 100_000, 0)
    test = BinomialTest(failures, 100_000, problem.task().delta, 1e-6)
    assert test.rejects
    assert test.interval[0] < 0.098536 < test.interval[1]
