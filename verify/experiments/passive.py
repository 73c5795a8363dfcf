"""What the passive learners share: the kinds of task that they take, and a trial's cost."""

from collections.abc import Iterator
from typing import TypeAlias

from reductions.sample import Rule
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.boolean import Monomials
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.geometric import Line
from verify.experiments.oracles import Oracle, drawable
from verify.experiments.task import Task
from verify.experiments.worlds.monomials import MonomialOracle, sample_rows
from verify.experiments.worlds.thresholds import ThresholdOracle, halvings

PassiveOracle: TypeAlias = Oracle | ThresholdOracle | MonomialOracle
PassiveTask: TypeAlias = Task[FiniteClass | Line | Monomials]
BestRules: TypeAlias = Flags | Ints | Iterator[Rule]

PASSIVE_CLASSES = (FiniteClass, Line, Monomials)


def sample_seconds(task: PassiveTask, examples: int) -> float:
    """A rough figure for drawing a sample and finding its best rules. Refuses too large a one."""
    drawable(examples)
    rules = task.rules
    if isinstance(rules, Line):
        return 3e-7 * halvings(rules, task.eta)
    if isinstance(rules, Monomials):
        return 3e-4 + 2e-8 * sample_rows(rules.variables, examples) * rules.variables
    return 2e-7 * rules.points + rules.pass_seconds
