"""Calling a python-sat solver in slices, and counting its work as steps."""

from collections.abc import Sequence
from typing import Any

from reductions.encoding.formula import Tick

_CONFLICTS_A_SLICE = 1000
# Work is counted in propagations. Conflicts and calls from Python cost about this many.
_CONFLICT_WORK = 100
_CALL_WORK = 300
_STEP_WORK = 250_000


class Meter:
    """Calls `tick` for about every 16 ms of one solver's work, by count and not by clock."""

    def __init__(self, tick: Tick) -> None:
        self._tick = tick
        self._outside_work = 0
        self._steps = 0

    def solve(self, solver: Any, assumptions: Sequence[int] = (), once: bool = False) -> Any:
        """True or False. With `once`, None if one slice was not enough."""
        while True:
            solver.conf_budget(_CONFLICTS_A_SLICE)
            answer = solver.solve_limited(assumptions=assumptions)
            self._outside_work += _CALL_WORK + len(assumptions)
            counts = solver.accum_stats()
            work = counts["propagations"] + _CONFLICT_WORK * counts["conflicts"]
            while self._steps < (work + self._outside_work) // _STEP_WORK:
                self._steps += 1
                self._tick()
            if once or answer is not None:
                return answer
