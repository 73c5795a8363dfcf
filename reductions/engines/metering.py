"""Calling a python-sat solver in slices, and counting its work as steps."""

from collections.abc import Sequence
from typing import Any

from reductions.encoding.formula import Tick

_CONFLICTS_A_SLICE = 1000
# Work is counted in propagations. Each of these costs about as much as so many of them.
_CONFLICT_WORK = 100
_CALL_WORK = 300
_ASSUMPTION_WORK = 3
_CLAUSE_WORK = 50
_STEP_WORK = 180_000


class Meter:
    """Calls `tick` for about every 16 ms of one solver's work, by count and not by clock."""

    def __init__(self, tick: Tick, clauses: int) -> None:
        """Loading the clauses is counted now, in advance, since a solver cannot tick meanwhile."""
        self._tick = tick
        self._outside_work = _CLAUSE_WORK * clauses
        self._steps = 0
        self._catch_up(0)

    def _catch_up(self, solver_work: int) -> None:
        while self._steps < (solver_work + self._outside_work) // _STEP_WORK:
            self._steps += 1
            self._tick()

    def solve(self, solver: Any, assumptions: Sequence[int] = (), once: bool = False) -> Any:
        """True or False. With `once`, None if one slice was not enough."""
        while True:
            solver.conf_budget(_CONFLICTS_A_SLICE)
            answer = solver.solve_limited(assumptions=assumptions)
            self._outside_work += _CALL_WORK + _ASSUMPTION_WORK * len(assumptions)
            counts = solver.accum_stats()
            self._catch_up(counts["propagations"] + _CONFLICT_WORK * counts["conflicts"])
            if once or answer is not None:
                return answer
