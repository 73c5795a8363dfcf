"""A lower bound that rises while a long search runs.

A depth-first search knows little until it ends. But it refutes "F < c" far sooner for a smaller c,
so the ladder asks that for a rising c, in strides that each take a few times as long as the last.
"""

from collections.abc import Callable, Iterable
from math import inf, log

from reductions.engines.task import Steps, Task

# Work below this is mostly set-up, and says little about the next rung.
_LEAST_WORK = 4_000_000
_GROWTH = log(3)
# Its work as a share of the other engines'. Past the early work, that rises threefold for each of
# these factors by which the whole search seems likely to outlast what they have done.
_SHARE = 1 / 4
_EARLY_WORK = 100_000_000
_FACTORS = (log(4), log(16), log(100))


class _Rung(Task):
    """Whether some rule has F < `below`. What it finds goes to the whole task."""

    def __init__(self, whole: Task, below: int) -> None:
        self.sample, self.max_size, self.jobs = whole.sample, whole.max_size, whole.jobs
        self.best, self.below, self.whole = whole.best, below, whole

    @property
    def target(self) -> int:
        return min(super().target, self.whole.target)

    def offer(self, engine: str, variables: Iterable[int]) -> None:
        self.whole.offer(engine, variables)
        self.best = self.whole.best

    def prove(self, engine: str, lower_bound: int) -> None:
        self.whole.prove(engine, lower_bound)


def ladder(task: Task, engine: Callable[[Task], Steps], most_share: float = inf) -> Steps:
    """Climb with an exact engine, which gets more of the work while the end is far off."""
    stride = (task.target - task.lower_bound) / 8
    work, growth = _LEAST_WORK, 0.0
    done = credit = 0.0
    while not task.settled:
        start = task.lower_bound
        rung = _Rung(task, start + max(1, int(min(stride, (task.target - start) / 2))))
        end = log(work) + growth * (task.target - start) if done > _EARLY_WORK else 0
        for _ in engine(rung):
            while rung.work >= credit:
                others = task.work
                yield None
                share = _SHARE * 3 ** sum(end - log(others + 1) > factor for factor in _FACTORS)
                credit += max(task.work - others, _LEAST_WORK) * min(share, most_share)
            if task.lower_bound >= rung.target:
                break
        done, credit = done + rung.work, credit - rung.work
        climbed = max(rung.target - start, 1)
        growth = log(max(rung.work / work, 1.1)) / climbed
        stride = min(2.0 * climbed, _GROWTH / growth)
        work = max(rung.work, _LEAST_WORK)
