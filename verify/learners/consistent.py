"""Theorem 1's learner: draw m examples, and output any of the N rules that agrees with all."""

from bounds.sizes.catalogue.entries import THEOREM_1
from verify.experiments.passive import (
    PASSIVE_CLASSES,
    BestRules,
    PassiveOracle,
    PassiveTask,
    sample_seconds,
)
from verify.experiments.task import Failure, Learner


def learn(oracle: PassiveOracle, task: PassiveTask) -> BestRules:
    """Without noise the target has no disagreement, so the best rules are the consistent ones."""
    return oracle.examples(_m(task)).best_rules()


def _m(task: PassiveTask) -> int:
    return task.sample_size(THEOREM_1, N=len(task.rules))


def _seconds(task: PassiveTask) -> float:
    return sample_seconds(task, _m(task))


LEARNER = Learner(
    "consistent",
    learn,
    Failure.DISTANCE,
    _seconds,
    classes=PASSIVE_CLASSES,
    passive=True,
)
