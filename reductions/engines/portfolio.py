"""Which engines run on a sample, and their race.

No engine suits every sample, and which one will win is hard to foresee. So those that stand a
chance take turns, and share the best rule and bound. Modules that only a hard sample needs are
imported when one turns up, to keep small solves quick.
"""

from functools import partial
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from reductions import native
from reductions.engines import bitset, search, sweep
from reductions.engines.shape import Shape
from reductions.engines.task import WAITING, Steps, Stoppable, Task

if TYPE_CHECKING:
    from reductions.engines.graph import Graph

# The kernel counts in 64 bits, with room to spare.
_KERNEL_WEIGHT = 1 << 58
# Steps that the likeliest search has to itself, and that pass before a SAT solver joins.
_HEAD_START = 2
_BEFORE_CLAUSES = 6
_GREEDY_STEPS = 64
# CaDiCaL leaves the race on a graph once a cover is known to exceed the clique bound by more.
_MOST_SLACK = 2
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
    shape = Shape(task.sample)
    if not in_kernel:
        first = search.python_search(task)
    else:
        first = sweep.sweep_search(task) if shape.sweep_leads() else bitset.bitset_search(task)
    # Most tables are solved here. A sparse sample is more likely to be a graph.
    if not shape.is_sparse:
        yield from islice(first, _HEAD_START)
    graph = yield from _graph_of(task, shape)
    if not in_kernel:
        engines = [first]
    elif graph is not None and len(graph.variables) <= _CLIQUE_VERTICES:
        engines = [_clique(task, graph)]
    elif shape.sweep_leads():
        engines = [first, bitset.bitset_search(task)] if shape.suits_bitsets() else [first]
    else:
        engines = [first] if shape.suits_bitsets() or not shape.suits_sweep() else []
        engines += [sweep.sweep_search(task)] if shape.suits_sweep() else []
    if with_clauses and graph is not None:
        engines.append(_later(_sat(task, graph, _MOST_SLACK)))
    if with_clauses and (graph is not None or shape.suits_maxsat()):
        engines.append(_later(_maxsat(task, graph)))
    yield from race(engines)


def _graph_of(task: Task, shape: Shape) -> Stoppable["Graph | None"]:
    """The sample's graph, if it has one. Its quick bounds go to the task."""
    if task.max_size is not None or not shape.may_be_graph():
        return None
    from reductions.engines.graph import as_graph

    graph = yield from as_graph(task.sample)
    if graph is not None:
        task.offer(task.engine, graph.rule(graph.independent))
        task.prove(task.engine, graph.count(len(graph.variables) - len(graph.cliques)))
        yield None
    return graph


def _clique(task: Task, graph: "Graph") -> Steps:
    from reductions.engines.clique import clique_search

    return clique_search(task, graph)


def _later(engine: Steps) -> Steps:
    yield from [None] * _BEFORE_CLAUSES
    yield from engine


def _clause_engine(task: Task, engine: str) -> Steps:
    """RC2 or CaDiCaL alone, after a greedy rule that stands if time runs out."""
    graph = yield from _graph_of(task, Shape(task.sample))
    if graph is None:
        yield from islice(search.greedy_rule(task, engine), _GREEDY_STEPS)
    yield from _maxsat(task, graph) if engine == "maxsat" else _sat(task, graph, inf)


def _maxsat(task: Task, graph: "Graph | None") -> Steps:
    from reductions.engines.child import in_child
    from reductions.engines.maxsat import solve_by_maxsat, solve_cover_by_maxsat

    engine = solve_by_maxsat if graph is None else partial(solve_cover_by_maxsat, graph)
    yield from in_child(task, engine)


def _sat(task: Task, graph: "Graph | None", most_slack: float) -> Steps:
    from reductions.engines.child import in_child
    from reductions.engines.sat import solve_by_sat, solve_cover_by_sat

    engine = solve_by_sat if graph is None else partial(solve_cover_by_sat, graph, most_slack)
    yield from in_child(task, engine)
