"""A sample as chains of nested variables, in the form that the kernel reads."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from reductions import native
from reductions.columns import DenseCells, SparseCells
from reductions.engines.task import Stoppable, Task

# Thresholds of one column may be interleaved with those of a few others, such as their negations.
_INTERLEAVED = 4
_BYTES_A_STEP = 1 << 22
_CELLS_A_STEP = 1 << 26

# Packed for the kernel: the variables, then either the rows that they exclude or each row's rank.
_PackedChain = tuple[bytes, bytes | None, bytes | None]


class Chains:
    """The declared chains, and those that the `plain` variables make. Each form is built once."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._cells = cells = task.sample.cells
        self.plain = cells.plain if isinstance(cells, DenseCells) else []
        self._packed: list[_PackedChain] | None = None
        self._grid = None

    def drop_dear(self) -> Stoppable[None]:
        """Offer the best plain variable, and drop those that lose too much to be in a better rule.

        That is the end of an id column: each of its categories loses all positives but one.
        Without a declared chain the bitset search leads, which does this by itself.
        """
        task, sample = self._task, self._task.sample
        if not sample.chains:
            return
        priced = []
        for index, variable in enumerate(self.plain, start=1):
            column = self._cells.column(variable)
            price = sample.weigh(sample.labels & ~column)
            priced.append((price + sample.weigh(column & ~sample.labels), price, variable))
            if index % (_CELLS_A_STEP // (sample.rows + 4096) + 1) == 0:
                yield None
        if priced and task.max_size != 0:
            task.offer(task.engine, min(priced)[2:])
        self.plain = [variable for _, price, variable in priced if price < task.target]

    @cached_property
    def runs(self) -> list[list[int]]:
        """The plain variables as chains. An observer knows only of those that are declared."""
        if self._task.observer is None and isinstance(self._cells, DenseCells):
            return nested_runs(self._cells, self.plain)
        return [[variable] for variable in self.plain]

    def packed(self) -> Stoppable[tuple[bytes, list[_PackedChain]]]:
        """What excluding each row takes off F, and the chains."""
        if self._packed is None:
            packed = []
            size = 0
            for chain in self._pack():
                packed.append(chain)
                size += len(chain[1] or chain[2] or b"")
                if size >= _BYTES_A_STEP:
                    size = 0
                    yield None
            self._packed = packed
        return self._gains, self._packed

    def grid(self, path: int = 0) -> Stoppable[Any]:
        """The chains as bitsets, for the instruction set `native.kernel.paths()[path]`."""
        gains, chains = yield from self.packed()
        if self._grid is None:
            self._grid = native.kernel.grid(gains, chains, path)
        return self._grid

    @cached_property
    def _gains(self) -> bytes:
        return array("q", map(int.__neg__, self._task.sample.signed_weights)).tobytes()

    def _pack(self) -> Iterator[_PackedChain]:
        cells = self._cells
        if isinstance(cells, SparseCells):
            for variable, rows in sorted(cells.excluded_by.items()):
                yield _packed([variable]), _packed(rows), None
            return
        for start, chain in cells.chains.items():
            yield _packed(range(start, start + chain.length)), None, chain.ranks.tobytes()
        for run in self.runs:
            columns = b"".join(map(cells.packed_column, run))
            yield _packed(run), None, native.kernel.ranks(columns, cells.rows)


def nested_runs(cells: DenseCells, plain: Iterable[int]) -> list[list[int]]:
    """Plain variables in groups, in each of which a variable implies those before it."""
    runs: list[list[int]] = []
    # The latest runs, each with the columns of its loosest and its tightest variable.
    recent: list[tuple[list[int], int, int]] = []
    for variable in plain:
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
