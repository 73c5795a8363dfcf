"""Core-guided MaxSAT, by python-sat's RC2. It is the fastest on large samples with small cores."""

from collections.abc import Sequence
from typing import Any

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from reductions.encoding.disagreement import soft_rows
from reductions.encoding.formula import Tick
from reductions.engines.metering import Meter
from reductions.engines.task import Task

NAME = "maxsat"


class _SettledError(Exception):
    """Leaves RC2 as soon as its bound answers the question."""


class _ReportingRC2(RC2Stratified):  # type: ignore[misc]
    """RC2 that meters its SAT calls, and reports its cost so far, which is a lower bound."""

    def __init__(self, formula: Any, task: Task, constant: int, tick: Tick) -> None:
        self._task, self._constant, self._meter = task, constant, Meter(tick)
        self._minimizing = False
        super().__init__(formula, solver="g4", adapt=True, exhaust=True, minz=True)

    def report(self) -> None:
        bound = min(self._constant + self.cost, self._task.target)
        if bound > self._task.lower_bound:
            self._task.prove(NAME, bound)

    def minimize_core(self) -> None:
        self._minimizing = True
        super().minimize_core()
        self._minimizing = False

    def _call_oracle(self, assumptions: Sequence[int] = (), expect_interrupt: bool = False) -> Any:
        self.report()
        if self._task.settled:
            raise _SettledError
        return self._meter.solve(self.oracle, assumptions, once=self._minimizing)


def solve_by_maxsat(task: Task, tick: Tick) -> None:
    """Settle the task. Rows too heavy for any rule of interest to get wrong become hard clauses."""
    sample = task.sample
    formula, constant = soft_rows(sample, task.max_size, tick)
    too_heavy = task.target - constant
    if task.max_size is None:
        # Taking every variable loses at most all the positives.
        too_heavy = min(too_heavy, sample.weigh(sample.labels) + 1)
    wcnf = WCNF()
    wcnf.nv, wcnf.hard = formula.variables, formula.hard
    for weight, clause in formula.soft:
        wcnf.append(clause, weight=weight if weight < too_heavy else None)
    # RC2 needs a soft clause, and can always satisfy this one.
    wcnf.append([formula.fresh()], weight=min(wcnf.wght, default=1))
    with _ReportingRC2(wcnf, task, constant, tick) as solver:
        try:
            model = solver.compute()
        except _SettledError:
            return
        if model is None:
            # Nothing interrupts this solver, so the hard clauses have no model.
            task.prove(NAME, task.target)
        else:
            task.offer(NAME, [literal - 1 for literal in model if 0 < literal <= sample.variables])
            solver.report()
