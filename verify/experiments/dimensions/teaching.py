"""The teaching dimension and the extended teaching dimension, XTD."""

from dataclasses import dataclass

import numpy as np
from pysat.solvers import Solver

from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.budget import UNLIMITED, Budget
from verify.experiments.dimensions.specifying import satisfiable, smallest_specifying_set


@dataclass(frozen=True, eq=False)
class Hardest:
    """A labelling that is hardest to specify, its smallest set, and the rule that it is, if any."""

    labelling: Flags
    points: tuple[int, ...]
    rule: int | None

    @property
    def size(self) -> int:
        """The dimension that this labelling attains."""
        return len(self.points)


def teaching_dimension(rules: FiniteClass, budget: Budget = UNLIMITED) -> Hardest:
    """The rule that takes the most points to tell from all the others."""
    hardest = Hardest(rules.row(0), (), 0)
    for rule in range(len(rules)):
        if hardest.size == _ceiling(rules):
            break
        budget.check()
        labelling = rules.row(rule)
        points = smallest_specifying_set(rules, labelling, budget=budget)
        if len(points) > hardest.size:
            hardest = Hardest(labelling, points, rule)
    return hardest


def extended_teaching_dimension(rules: FiniteClass, budget: Budget = UNLIMITED) -> Hardest:
    """The labelling, a rule or not, whose smallest specifying set is largest.

    A solver proposes labellings. The set that specifies one specifies all that agree with it
    there, so a clause rules those out, until none is left.
    """
    hardest = None
    with Solver("glucose4") as solver:
        solver.add_clause([rules.points, -rules.points])
        while satisfiable(solver, (), budget):
            labelling = np.zeros(rules.points, bool)
            labelling[[literal - 1 for literal in solver.get_model() if literal > 0]] = True
            points = smallest_specifying_set(rules, labelling, budget=budget)
            if hardest is None or len(points) > hardest.size:
                same = np.flatnonzero(rules.differences(labelling, 1) == 0)
                hardest = Hardest(labelling, points, int(same[0]) if len(same) else None)
            if hardest.size == _ceiling(rules):
                break
            solver.add_clause([-(x + 1) if labelling[x] else x + 1 for x in points])
    assert hardest is not None
    return hardest


def _ceiling(rules: FiniteClass) -> int:
    """No labelling needs more: each point of a smallest set rules out a rule of its own."""
    return min(rules.points, len(rules) - 1)
