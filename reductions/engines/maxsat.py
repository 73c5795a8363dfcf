"""Core-guided MaxSAT, by python-sat's RC2. It is the fastest on large samples with small cores."""

from collections.abc import Callable, Sequence
from typing import Any

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from reductions.encoding.disagreement import soft_rows
from reductions.encoding.formula import Formula, Tick, true_variables
from reductions.engines.graph import Graph
from reductions.engines.metering import Meter
from reductions.engines.task import Task

NAME = "maxsat"


class _SettledError(Exception):
    """Leaves RC2 as soon as its bound answers the question."""


class _ReportingRC2(RC2Stratified):  # type: ignore[misc]
    """RC2 that meters its SAT calls, and reports its cost so far, which is a lower bound."""

    def __init__(self, formula: Any, task: Task, constant: int, tick: Tick) -> None:
        self._task, self._constant = task, constant
        self._meter = Meter(tick, len(formula.hard) + 2 * len(formula.soft))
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
    for weight, clause in formula.soft:
        if weight >= too_heavy:
            formula.require(clause)
    formula.soft = [(weight, clause) for weight, clause in formula.soft if weight < too_heavy]
    _solve(task, formula, constant, lambda model: true_variables(model, sample.variables), tick)


def solve_cover_by_maxsat(graph: Graph, task: Task, tick: Tick) -> None:
    """Settle a task that is Vertex Cover, on just the part of the graph that needs a search."""
    vertices = len(graph.variables)
    formula = graph.edge_formula(tick)
    formula.soft = [(graph.unit, [vertex + 1]) for vertex in range(vertices)]
    _solve(
        task, formula, graph.base, lambda model: graph.rule(true_variables(model, vertices)), tick
    )


def _solve(
    task: Task, formula: Formula, constant: int, rule: Callable[[list[int]], list[int]], tick: Tick
) -> None:
    wcnf = WCNF()
    wcnf.nv, wcnf.hard = formula.variables, formula.hard
    for weight, clause in formula.soft:
        wcnf.append(clause, weight=weight)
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
            task.offer(NAME, rule(model))
            solver.report()
