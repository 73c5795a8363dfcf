"""The claims that are judged by running learners, against their reference figures."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from verify.claims import growth, measuring
from verify.claims.ledger import all_claims
from verify.experiments.controls import IMPATIENT_QBC
from verify.learners import consistent, qbc

FIGURES = {
    "k-cnf": "level of 0.001",
    "qbc/guarantee": "level of 0.001",
    "qbc/one-draw": r"\(19/20\)\^58/2 = 0.025523",
    "qbc/fixed-target": "probability 0.993 ",
    "qbc/labels": r"2\^-44.* 0\.\d+\*eps\^\(-1/4\) more is rejected.* 0\.\d\*d\^2 more is rejected",
    "greedy/line": "up to 64 points",
    "greedy/uniform": "the optimum is 10 and the bound 277; .* needs 512",
    "greedy/any-prior": "34.68 labels .* 2.015: the ratio 17.21 exceeds 4 ln 71",
    "greedy/depth": "mean depth 14/5",
    "a2/guarantee": "level of 0.001",
    "a2/speedup": r"eta = eps/32.* 1\*eps\^\(-1/4\) more is rejected",
    "tda/guarantee": "level of 0.001",
    "xtd/at-least-td": "255 classes .* XTD is 3 and the teaching dimension 1",
    "xtd/halving": "255 classes",
    "td/separators": "2, 4, 8, 16 for d = 1, 2, 3, 4",
    "td/origin": "dimension is 2, 3, 6 for d = 2, 3, 4, and XTD is 2, 3, 6",
    "perceptron/labels": r" 1\*eps\^\(-1/4\) more is rejected.* 1\*d\^2 more is rejected",
}


SLOW = {"greedy/uniform", "perceptron/labels", "qbc/labels", "a2/speedup", "tda/guarantee"}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in FIGURES]
)
def test_verdict_and_figures(name):
    claim = all_claims()[name]
    finding = claim.judge()
    assert finding.verdict == claim.expected
    assert re.search(FIGURES[name], finding.evidence)
    if finding.verdict == "refuted":
        assert finding.witness
        assert finding.curve.witness in finding.curve.points


CASES = [measuring.Case("thresholds:64", "0.02")]


def test_a_broken_learner_is_refuted():
    assert measuring.guarantee(IMPATIENT_QBC, CASES, 30, IMPATIENT_QBC).verdict == "refuted"


def test_a_control_that_passes_voids_the_test():
    finding = measuring.guarantee(qbc.LEARNER, CASES, 30, control=qbc.LEARNER)
    assert (finding.verdict, finding.faulty) == ("undecided", True)


def test_neither_a_passive_learner_nor_a_careless_one_shows_a_speed_up():
    def careless(oracle, task):
        return consistent.learn(oracle, replace(task, eps=Fraction(1, 2)))

    for learn in (consistent.learn, careless):
        learner = replace(consistent.LEARNER, learn=learn)
        finding = growth.linear_growth(learner, growth.on_thresholds(20))
        assert finding.verdict == "undecided"
