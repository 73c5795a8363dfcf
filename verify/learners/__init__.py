"""The learners, one to a module, each of which describes itself in `LEARNER`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify.experiments.task import Learner

NAMES = (
    "consistent",
    "min-disagreement",
    "noise-bound",
    "k-cnf",
    "qbc",
    "greedy",
    "a2",
    "memb-halving",
    "tda",
    "perceptron",
)


def learner_named(name: str) -> "Learner":
    """The learner that has one of the `NAMES`."""
    learner: Learner = import_module(f"{__name__}.{name.replace('-', '_')}").LEARNER
    return learner
