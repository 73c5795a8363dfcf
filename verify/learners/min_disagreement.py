"""Theorem 2's learner: draw m noisy examples, and output a rule with the fewest disagreements."""

from bounds.sizes.catalogue.entries import THEOREM_2
from verify.experiments.passive import (
    PASSIVE_CLASSES,
    BestRules,
    PassiveOracle,
    PassiveTask,
    sample_seconds,
)
from verify.experiments.task import RANDOM_NOISE, Failure, Learner, Noise


def learn(oracle: PassiveOracle, task: PassiveTask) -> BestRules:
    """The task's eta is the paper's bound eta_b."""
    return oracle.examples(_m(task)).best_rules()


def _m(task: PassiveTask) -> int:
    return task.sample_size(THEOREM_2, N=len(task.rules))


def _seconds(task: PassiveTask) -> float:
    return sample_seconds(task, _m(task))


LEARNER = Learner(
    "min-disagreement",
    learn,
    Failure.DISTANCE,
    _seconds,
    classes=PASSIVE_CLASSES,
    noises=RANDOM_NOISE,
    tolerates=(Noise.ADVERSARIAL,),
    passive=True,
)
