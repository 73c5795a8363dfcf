"""The kernel's bitset search, which `search.py` describes. It is the fastest on most 0/1 tables."""

from collections import Counter

from reductions import native
from reductions.columns import DenseCells, column_bytes
from reductions.engines.crew import run_crew
from reductions.engines.search import python_search
from reductions.engines.task import Steps, Task
from reductions.sample import Sample

NAME = "search"
_CELLS_A_STEP = 1 << 22


def bitset_search(task: Task, path: int = 0) -> Steps:
    """Search with the instruction set `native.kernel.paths()[path]`."""
    sample = task.sample
    if not sample.variables:
        yield from python_search(task)
        return
    if isinstance(sample.cells, DenseCells) and not sample.chains:
        packed = sample.cells.packed
    else:
        columns = []
        for variable in range(sample.variables):
            columns.append(_packed(sample, sample.cells.column(variable)))
            if (variable + 1) % (_CELLS_A_STEP // (sample.rows + 1024) + 1) == 0:
                yield None
        packed = b"".join(columns)
    positives = _layers(sample, sample.labels)
    negatives = _layers(sample, sample.labels ^ (1 << sample.rows) - 1)
    size = task.kernel_size
    search = native.kernel.search(packed, sample.variables, positives, negatives, size, path)
    yield from run_crew(task, NAME, search)


def _packed(sample: Sample, rows: int) -> bytes:
    return rows.to_bytes(column_bytes(sample.rows), "little")


def _layers(sample: Sample, rows: int) -> list[tuple[int, bytes]]:
    """Sets of rows, each with a weight, that add up to the weights of these rows."""
    if sample.weights is None:
        return [(1, _packed(sample, rows))]
    layers: Counter[int] = Counter()
    for bit, plane in sample.weight_planes:
        layers[plane & rows] += 1 << bit
    return [(weight, _packed(sample, layer)) for layer, weight in layers.items() if layer]
