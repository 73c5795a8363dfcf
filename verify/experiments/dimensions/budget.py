"""Limits on searches that can take exponential time."""

import math
import time
from dataclasses import dataclass


class OverBudget(Exception):
    """A search ran out of time or of conflicts."""


@dataclass(frozen=True)
class Budget:
    """A deadline on the monotonic clock, and the conflicts allowed to one SAT problem."""

    deadline: float = math.inf
    conflicts: float = math.inf

    @classmethod
    def of_seconds(cls, seconds: float) -> "Budget":
        """A budget that starts now."""
        return cls(deadline=time.monotonic() + seconds)

    def check(self, conflicts: int = 0) -> None:
        """Raise `OverBudget` if either limit has passed."""
        if conflicts > self.conflicts or time.monotonic() > self.deadline:
            raise OverBudget


UNLIMITED = Budget()
