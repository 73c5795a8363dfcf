"""What a number of labels can tell. A learner that does better has seen the target.

Fix a learner's coins and the points that it draws. With at most L labels it then has at most 2^L
outputs. If no output suits targets of more than mass b, it stops within L labels and succeeds with
probability at most 2^L b.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from verify.experiments.classes.boolean import Cnf
from verify.experiments.classes.finite import FiniteClass, Table
from verify.experiments.classes.sphere import Sphere
from verify.experiments.simulation import Simulation
from verify.experiments.statistics import BinomialTest
from verify.experiments.task import Failure
from verify.experiments.trials import Experiment
from verify.experiments.worlds.finite import cnf_targets

LUCK = Fraction(1, 4)
_SAMPLED_TARGETS = 512


@dataclass(frozen=True)
class Floor:
    """Tests that a trial succeeds on at most so many `labels` with probability at most `LUCK`."""

    labels: int
    test: BinomialTest


def floor(run: Simulation) -> Floor:
    """The test on trials whose targets were drawn. `labels` is negative if guessing does well."""
    labels = math.floor(math.log2(LUCK / _best_guess(run.experiment)))
    lucky = max(run.tally.labels.at_most(labels) - run.test.failures, 0)
    return Floor(labels, BinomialTest(lucky, run.test.trials, LUCK, run.test.level))


def _best_guess(experiment: Experiment) -> float:
    """A bound on the mass of the targets that one output suits."""
    task, failure = experiment.task, experiment.learner.failure
    # Two targets that one output suits are within twice its allowed distance of each other.
    radii = {Failure.MISLABEL: Fraction(0), Failure.EXCESS: 2 * task.eps + 4 * task.eta}
    radius = radii.get(failure, 2 * task.eps)
    if isinstance(task.rules, Sphere):
        ball = task.rules.ball(float(radius))
    else:
        ball = _heaviest_ball(_targets(experiment), radius)
    # By Markov, half of a version space whose spread is at most eps lies in one such ball.
    return 2 * ball if failure is Failure.SPREAD else ball


def _targets(experiment: Experiment) -> FiniteClass:
    """The targets under their prior. Those of k-CNF are too many, so a sample stands for them."""
    rules = experiment.task.rules
    if isinstance(rules, Cnf):
        return Table(cnf_targets(rules, np.random.default_rng(0), (_SAMPLED_TARGETS,)))
    listed: FiniteClass = rules if isinstance(rules, FiniteClass) else rules.listed()
    return listed


def _heaviest_ball(rules: FiniteClass, radius: Fraction) -> float:
    distances = rules.differences(rules.row(np.arange(len(rules))), rules.weights)
    near = distances <= math.floor(radius * rules.total)
    return float((near @ rules.prior).max() / rules.prior.sum())
