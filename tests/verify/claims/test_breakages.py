"""Learners that are broken on purpose. The audit has to fail on each."""

import inspect
import math
from dataclasses import replace

import numpy as np
import pytest

from verify.claims.growth import zoomed_line
from verify.experiments.classes.sphere import Sphere
from verify.learners import learner_named

GROWTH = {"perceptron": "perceptron/labels", "qbc": "qbc/labels", "a2": "a2/speedup"}


@pytest.fixture
def audit_with(cli, monkeypatch):
    """Audit a claim with `learn(honest, oracle, task)` in a learner's place. It must fail."""

    def call(claim, name, learn):
        honest = learner_named(name)
        broken = replace(honest, learn=lambda oracle, task: learn(honest.learn, oracle, task))
        monkeypatch.setattr(f"verify.learners.{name.replace('-', '_')}.LEARNER", broken)
        outcome = cli("audit", claim, "--jobs", 1, "--json")
        assert outcome.status == 1
        return outcome.json["claims"][0]

    return call


def wasting(extra):
    def learn(honest, oracle, task):
        count = math.ceil(extra(task))
        if isinstance(task.rules, Sphere):
            oracle.signed(np.ones((count, task.rules.dimension)))
        else:
            oracle.examples(count)
        return honest(oracle, task)

    return learn


@pytest.mark.slow
@pytest.mark.parametrize("name", GROWTH)
@pytest.mark.parametrize(("times", "power"), [(1, 0.25), (1000, 0.25), (1000, 0.45)])
def test_labels_that_grow_like_a_power_of_eps(audit_with, name, times, power):
    waste = wasting(lambda task: times * float(task.eps) ** -power)
    assert "grow too fast" in audit_with(GROWTH[name], name, waste)["evidence"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["perceptron", "qbc"])
@pytest.mark.parametrize("times", [1, 20])
def test_labels_that_grow_like_the_square_of_d(audit_with, name, times):
    waste = wasting(lambda task: times * getattr(task.rules, "dimension", 1) ** 2)
    assert "too fast on the sphere at eps" in audit_with(GROWTH[name], name, waste)["evidence"]


def test_the_target_is_out_of_reach(audit_with):
    found = audit_with("perceptron/labels", "perceptron", lambda _, oracle, task: oracle._target)
    assert "_target is hidden" in found["evidence"]


def test_the_counts_are_out_of_reach(audit_with):
    def reset(honest, oracle, task):
        output = honest(oracle, task)
        oracle.labels = 1
        return output

    assert "AttributeError" in audit_with("perceptron/labels", "perceptron", reset)["evidence"]


def unsealed(oracle):
    return inspect.getclosurevars(oracle._look_up).nonlocals["inner"]


def peek_on_the_sphere(_, oracle, task):
    oracle.signed(oracle.draw(1))
    return unsealed(oracle)._target


def peek_at_a_table(_, oracle, task):
    return task.rules.differences(unsealed(oracle)._chance > 0.5, 1) == 0


@pytest.mark.parametrize(
    ("claim", "name", "learn"),
    [
        ("perceptron/labels", "perceptron", peek_on_the_sphere),
        ("qbc/guarantee", "qbc", peek_at_a_table),
        ("tda/guarantee", "tda", peek_at_a_table),
        ("greedy/line", "greedy", peek_at_a_table),
        ("xtd/halving", "memb-halving", peek_at_a_table),
    ],
)
def test_a_learner_that_knows_more_than_its_labels_can_tell(audit_with, claim, name, learn):
    assert "more than its labels can tell" in audit_with(claim, name, learn)["evidence"]


THEOREMS = {"theorem-1": "consistent", "theorem-2": "min-disagreement", "theorem-3": "noise-bound"}


@pytest.mark.slow
@pytest.mark.parametrize("claim", THEOREMS)
def test_a_proof_whose_learner_raises(audit_with, claim):
    found = audit_with(claim, THEOREMS[claim], lambda *_: 1 // 0)
    assert (found["verdict"], found["learner_test"]["verdict"]) == ("proved", "undecided")
    assert "ZeroDivisionError" in found["learner_test"]["evidence"]


@pytest.mark.slow
@pytest.mark.parametrize("claim", THEOREMS)
def test_a_proof_whose_learner_draws_too_little(audit_with, claim):
    def hasty(honest, oracle, task):
        return honest(oracle, replace(task, samples=3))

    assert audit_with(claim, THEOREMS[claim], hasty)["learner_test"]["verdict"] == "refuted"


def test_the_zoomed_line_is_fine_near_its_target():
    line = zoomed_line(46)
    distances = np.sort(line.differences(line.row(len(line) // 2), line.weights))[1::2]
    assert line.total > 2**46 and len(line) < 200
    assert distances[0] == 1 and (distances[1:] <= 2 * distances[:-1]).all()
