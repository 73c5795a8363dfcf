"""The kernel's sweep search, for numeric columns and for samples with few zeros a row.

It treats nested variables as one chain, halves a chain's range of thresholds at each branch, and
bounds by disjoint cores. `kernel/sweep.h` has the details.
"""

from array import array
from collections.abc import Iterable, Iterator

from reductions import native
from reductions.columns import DenseCells, SparseCells
from reductions.engines.crew import run_crew
from reductions.engines.task import Steps, Task

NAME = "sweep"
# Thresholds of one column may be interleaved with those of a few others, such as their negations.
_INTERLEAVED = 4

# Packed for the kernel: the variables, then either the rows that they exclude or each row's rank.
_PackedChain = tuple[bytes, bytes | None, bytes | None]


def sweep_search(task: Task) -> Steps:
    """Search, after finding the chains that the sample does not declare."""
    cells = task.sample.cells
    found = _sparse_chains(cells) if isinstance(cells, SparseCells) else _dense_chains(cells)
    chains = []
    size = 0
    for chain in found:
        chains.append(chain)
        size += len(chain[1] or chain[2] or b"")
        if size >= 1 << 22:
            size = 0
            yield None
    gains = array("q", map(int.__neg__, task.sample.signed_weights)).tobytes()
    search = native.kernel.sweep(gains, chains, -1 if task.max_size is None else task.max_size)
    del chains
    yield from run_crew(task, NAME, search)


def nested_runs(cells: DenseCells) -> list[list[int]]:
    """The plain variables in groups, in each of which a variable implies those before it."""
    runs: list[list[int]] = []
    # The latest runs, each with the columns of its loosest and its tightest variable.
    recent: list[tuple[list[int], int, int]] = []
    for variable in cells.plain:
        column = cells.column(variable)
        for index, (run, loosest, tightest) in enumerate(recent):
            if column & tightest == column:
                run.append(variable)
                recent[index] = (run, loosest, column)
                break
            if column & loosest == loosest:
                run.insert(0, variable)
                recent[index] = (run, column, tightest)
                break
        else:
            runs.append([variable])
            recent = [(runs[-1], column, column), *recent[: _INTERLEAVED - 1]]
    return runs


def _packed(numbers: Iterable[int]) -> bytes:
    return array("I", numbers).tobytes()


def _sparse_chains(cells: SparseCells) -> Iterator[_PackedChain]:
    for variable, rows in sorted(cells.excluded_by.items()):
        yield _packed([variable]), _packed(rows), None


def _dense_chains(cells: DenseCells) -> Iterator[_PackedChain]:
    for start, chain in cells.chains.items():
        yield _packed(range(start, start + chain.length)), None, chain.ranks.tobytes()
    for run in nested_runs(cells):
        columns = b"".join(map(cells.packed_column, run))
        yield _packed(run), None, native.kernel.ranks(columns, cells.rows)
