"""The kernel's band search, for short rules on numeric columns. `kernel/bands.h` describes it."""

from reductions import native
from reductions.engines.chains import Chains
from reductions.engines.crew import run_crew
from reductions.engines.task import Steps, Task

NAME = "bands"


def band_search(task: Task, chains: Chains | None = None) -> Steps:
    """Search these chains, or all of the sample's."""
    grid = yield from (chains or Chains(task)).grid()
    yield from run_crew(task, NAME, native.kernel.bands(grid, task.kernel_size))
