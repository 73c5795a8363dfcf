"""The kernel's sweep search, for numeric columns and for samples with few zeros a row.

It treats nested variables as one chain, halves a chain's range of thresholds at each branch, and
bounds by disjoint cores. `kernel/sweep.h` has the details.
"""

from reductions import native
from reductions.engines.chains import Chains
from reductions.engines.crew import run_crew
from reductions.engines.task import Steps, Task

NAME = "sweep"


def sweep_search(task: Task, chains: Chains | None = None) -> Steps:
    """Search these chains, or all of the sample's."""
    gains, packed = yield from (chains or Chains(task)).packed()
    yield from run_crew(task, NAME, native.kernel.sweep(gains, packed, task.kernel_size))
