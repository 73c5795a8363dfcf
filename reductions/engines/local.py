"""The kernel's local search, which finds good rules early. `kernel/local.c` describes it."""

from reductions import native
from reductions.engines.chains import Chains
from reductions.engines.crew import run_crew
from reductions.engines.task import Steps, Task

NAME = "local"
# It sits out one more turn for each failure to find a better rule, up to this many.
_LONGEST_REST = 24


def local_search(task: Task, chains: Chains | None = None) -> Steps:
    """Improve the rule for ever, and ever more seldom while that fails."""
    grid = yield from (chains or Chains(task)).grid()
    failures, count = 0, task.best[0]
    for _ in run_crew(task, NAME, native.kernel.local(grid, task.kernel_size)):
        failures = 0 if count > (count := task.best[0]) else failures + 1
        yield from [None] * (1 + min(failures * failures, _LONGEST_REST))
