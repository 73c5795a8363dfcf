"""The kernel's local searches, which find good rules early and prove nothing."""

from reductions import native
from reductions.engines.chains import Chains
from reductions.engines.crew import RULES, Costs, run_crew
from reductions.engines.racing import rest
from reductions.engines.task import Steps, Task

NAME = "local"
# Work in vain for each turn that a search sits out, and the most turns that it does.
_WORK_A_CELL = 4
_LEAST_PATIENCE = 1_000_000
_LONGEST_REST = 24


def local_search(task: Task, chains: Chains | None = None) -> Steps:
    """Move, drop and add conditions for ever. `kernel/local.c` has the details."""
    chains = chains or Chains(task)
    grid = yield from chains.grid()
    cells = task.sample.rows * (len(task.sample.chains) + len(chains.runs))
    patience = max(_WORK_A_CELL * cells, _LEAST_PATIENCE)
    yield from tiring(task, native.kernel.local(grid, task.kernel_size), patience)


def tiring(task: Task, searcher: object, patience: int, costs: Costs = RULES) -> Steps:
    """Run a local search, ever more seldom while it finds nothing better."""
    count, before, in_vain = task.best[0], task.work, 0
    for _ in run_crew(task, NAME, searcher, costs):
        in_vain = 0 if task.best[0] < count else in_vain + task.work - before
        yield from rest(1 + min(in_vain // patience, _LONGEST_REST))
        count, before = task.best[0], task.work
