"""Which engines run on a sample, and their race.

No engine suits every sample, and which one will win is hard to foresee. So those that stand a
chance take turns, and share the best rule and bound. Modules that only a hard sample needs are
imported when one turns up, to keep small solves quick.
"""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from reductions import native
from reductions.columns import DenseCells, SparseCells
from reductions.engines import bitset, search, sweep
from reductions.engines.task import WAITING, Steps, Stoppable, Task
from reductions.sample import Sample

if TYPE_CHECKING:
    from reductions.engines.graph import Graph

# The kernel counts in 64 bits.
_KERNEL_WEIGHT = 1 << 60
# Steps that the likeliest engine has to itself, and that the kernel has before a SAT solver joins.
_HEAD_START = 2
_KERNEL_ONLY = 4
# With more variables to a chain than this, on average, only the sweep stands a chance.
_LONG_CHAINS = 24
# With at most this many zeros to a row, cores are small enough to help the sweep, and RC2.
_FEW_ZEROS = 12
_VERY_FEW_ZEROS = 4
# Limits on the copies that an engine makes of a sample, which bound its memory.
_EXPANDED_CELLS = 1 << 27
_SWEEP_ZEROS = 1 << 23
_CLAUSE_ZEROS = 1 << 20
_CLIQUE_VERTICES = 4096


def start(task: Task, engine: str) -> Steps:
    """Set the named engine to work."""
    if engine in ("maxsat", "sat"):
        task.engine = engine
        return _clause_engine(task, engine)
    sample = task.sample
    in_kernel = native.kernel is not None and (
        sample.weights is None or sum(sample.weights) < _KERNEL_WEIGHT
    )
    task.engine = bitset.NAME if in_kernel else search.NAME
    return _searches(task, in_kernel, with_clauses=engine == "auto")


def race(engines: list[Steps]) -> Steps:
    """Give each engine a step in turn, for as long as any has one to take."""
    running = list(engines)
    try:
        while running:
            for engine in list(running):
                for signal in engine:
                    yield signal
                    if signal is not WAITING:
                        break
                else:
                    running.remove(engine)
    finally:
        for engine in engines:
            engine.close()


def _searches(task: Task, in_kernel: bool, with_clauses: bool) -> Steps:
    sample = task.sample
    first = _likeliest_search(task) if in_kernel else search.python_search(task)
    if isinstance(sample.cells, DenseCells):
        yield from islice(first, _HEAD_START)
    graph = yield from _graph_of(task)
    if graph is not None:
        engines = [_clique(task, graph)] if _suits_clique(graph, in_kernel) else [first]
    else:
        engines = [first, *(_other_searches(task) if in_kernel else ())]
    if with_clauses and graph is not None:
        engines += [_later(_sat(task, graph)), _later(_maxsat(task))]
    elif with_clauses and _has_few_zeros(sample, _VERY_FEW_ZEROS, _CLAUSE_ZEROS):
        engines.append(_later(_maxsat(task)))
    yield from race(engines)


def _likeliest_search(task: Task) -> Steps:
    return sweep.sweep_search(task) if _sweep_leads(task.sample) else bitset.bitset_search(task)


def _sweep_leads(sample: Sample) -> bool:
    if isinstance(sample.cells, SparseCells):
        return True
    chains = len(sample.chains) + len(sample.cells.plain)
    return bool(sample.chains) and (sample.variables > 3 * chains or not _expands(sample))


def _expands(sample: Sample) -> bool:
    """Whether a bitset for each variable is affordable."""
    return (sample.rows + 1024) * sample.variables <= _EXPANDED_CELLS


def _other_searches(task: Task) -> Iterable[Steps]:
    sample, cells = task.sample, task.sample.cells
    chains = sample.variables
    if isinstance(cells, DenseCells):
        chains = len(sample.chains) + len(sweep.nested_runs(cells))
    if _sweep_leads(sample):
        if _expands(sample) and (sample.variables <= _LONG_CHAINS * chains or task.max_size):
            yield bitset.bitset_search(task)
    elif _has_few_zeros(sample, _FEW_ZEROS, _SWEEP_ZEROS) or (
        sample.variables >= 2 * chains and sample.rows * chains <= _SWEEP_ZEROS
    ):
        yield sweep.sweep_search(task)


def _has_few_zeros(sample: Sample, in_a_row: int, in_all: int) -> bool:
    return sample.cells.count_zeros() <= min(in_a_row * sample.rows, in_all)


def _graph_of(task: Task) -> Stoppable["Graph | None"]:
    """The sample's graph, if it has one. Its quick bounds go to the task."""
    if task.max_size is not None or not _has_few_zeros(task.sample, 2, _CLAUSE_ZEROS):
        return None
    from reductions.engines.graph import as_graph

    graph = yield from as_graph(task.sample)
    if graph is not None:
        task.offer(task.engine, graph.rule(graph.independent))
        task.prove(task.engine, graph.count(len(graph.variables) - len(graph.cliques)))
        yield None
    return graph


def _suits_clique(graph: "Graph", in_kernel: bool) -> bool:
    return in_kernel and len(graph.variables) <= _CLIQUE_VERTICES


def _clique(task: Task, graph: "Graph") -> Steps:
    from reductions.engines.clique import clique_search

    return clique_search(task, graph)


def _later(engine: Steps) -> Steps:
    yield from [None] * _KERNEL_ONLY
    yield from engine


def _clause_engine(task: Task, engine: str) -> Steps:
    """RC2 or CaDiCaL alone, after a greedy rule that stands if time runs out."""
    graph = yield from _graph_of(task)
    if graph is None:
        yield from islice(search.greedy_rule(task, engine), 64)
    yield from _maxsat(task) if engine == "maxsat" else _sat(task, graph)


def _maxsat(task: Task) -> Steps:
    from reductions.engines.child import in_child
    from reductions.engines.maxsat import solve_by_maxsat

    yield from in_child(task, solve_by_maxsat)


def _sat(task: Task, graph: "Graph | None") -> Steps:
    from reductions.engines.child import in_child
    from reductions.engines.sat import solve_by_sat, solve_cover_by_sat

    yield from in_child(task, solve_by_sat if graph is None else partial(solve_cover_by_sat, graph))
