"""Which engines run on a sample, and their race.

No engine suits every sample, and which one will win is hard to foresee. So those that stand a
chance take turns, and share the best rule and bound. Modules that only a hard sample needs are
imported when one turns up, to keep small solves quick.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice, repeat
from math import inf
from typing import TYPE_CHECKING

from reductions import native
from reductions.engines import bands, bitset, local, search, sweep
from reductions.engines.chains import Chains
from reductions.engines.ladder import ladder
from reductions.engines.shape import Shape
from reductions.engines.task import WAITING, Child, Steps, Stoppable, Task

if TYPE_CHECKING:
    from reductions.engines.graph import Graph

# The kernel counts in 64 bits, with room to spare.
_KERNEL_WEIGHT = 1 << 58
# Steps that the likeliest search has to itself, and that pass before a SAT solver joins.
_HEAD_START = 2
_BEFORE_CLAUSES = 6
_BEFORE_LADDER = 8
# Beside the clique search and its local search, which settle most graphs in less.
_BEFORE_CADICAL = 9
_BEFORE_RC2 = 20
_RC2_PATIENCE = 64
_GREEDY_STEPS = 64
# An engine that is unlikely to win takes one turn in this many.
_OUTSIDER = 8
# CaDiCaL leaves the race on a graph once a cover is known to exceed the clique bound by more.
_MOST_SLACK = 2
_CLIQUE_VERTICES = 4096

Engine = Callable[[Task], Steps]


def start(task: Task, engine: str) -> Steps:
    """Set the named engine to work."""
    if engine in ("maxsat", "sat"):
        task.engine = engine
        return _clause_engine(task, engine)
    task.engine = bitset.NAME if _in_kernel(task) else search.NAME
    return _searches(task, with_clauses=engine == "auto")


def _in_kernel(task: Task) -> bool:
    """Whether there is a kernel that can take the sample."""
    weights = task.sample.weights
    return native.kernel is not None and (weights is None or sum(weights) < _KERNEL_WEIGHT)


def observable_searches(task: Task, winner: str) -> list[Engine]:
    """The searches that suit the sample and can report their trees, the likeliest first."""
    if not _in_kernel(task):
        return [search.python_search]
    sample = task.sample
    shape = Shape(sample, Chains(task))
    engines = {sweep.NAME: partial(_without_dear, sweep.sweep_search)}
    if sample.chains and task.max_size is not None and shape.suits_grid():
        engines[bands.NAME] = partial(_without_dear, bands.band_search)
    # To the bitset search two thresholds of one chain are two conditions, and to an observer one.
    with_bitsets = not sample.chains or (task.max_size is None and shape.suits_bitsets())
    first: list[Engine] = [bitset.bitset_search] * (with_bitsets and winner == bitset.NAME)
    last: list[Engine] = [bitset.bitset_search] * (with_bitsets and winner != bitset.NAME)
    return [*first, *(engines[name] for name in sorted(engines, key=winner.__ne__)), *last]


def _without_dear(engine: Callable[[Task, Chains], Steps], task: Task) -> Steps:
    chains = Chains(task)
    if task.sample.chains:
        yield from chains.drop_dear(task.engine)
    yield from engine(task, chains)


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


def _searches(task: Task, with_clauses: bool) -> Steps:
    chains = Chains(task)
    shape = Shape(task.sample, chains)
    if _in_kernel(task) and task.sample.chains:
        yield from chains.drop_dear(task.engine)
    improving = local.local_search(task, chains)
    if _in_kernel(task) and shape.sweep_leads() and shape.suits_grid():
        yield from islice(improving, 1)
    leader = _leader(task, shape, chains)
    first = leader(task)
    # Most tables are solved here. A sparse sample is more likely to be a graph.
    if not shape.is_sparse:
        yield from islice(first, _HEAD_START)
    graph = yield from _graph_of(task, shape)
    if not _in_kernel(task):
        engines = [first]
    elif graph is not None and len(graph.variables) <= _CLIQUE_VERTICES:
        engines = _graph_searches(task, graph)
    else:
        engines = _rivals(task, shape, chains, first) + [improving] * shape.suits_grid()
    if with_clauses:
        engines += _clause_rivals(task, shape, graph)
    yield from race(engines)


def _leader(task: Task, shape: Shape, chains: Chains) -> Engine:
    """The exact search that is likeliest to win."""
    if not _in_kernel(task):
        return search.python_search
    if not shape.sweep_leads():
        return bitset.bitset_search
    engine = bands.band_search if shape.bands_lead(task.max_size) else sweep.sweep_search
    return partial(engine, chains=chains)


def _rivals(task: Task, shape: Shape, chains: Chains, first: Steps) -> list[Steps]:
    """The kernel's exact searches that suit the sample, with a ladder beside them."""
    sweeping = partial(sweep.sweep_search, chains=chains)
    banding = bands.band_search(task, chains)
    bands_lead = shape.bands_lead(task.max_size)
    climber: Engine = sweeping
    if shape.sweep_leads():
        engines = [first, bitset.bitset_search(task)] if shape.suits_bitsets() else [first]
    elif shape.suits_sweep():
        engines = [first] if shape.suits_bitsets() else []
        engines.append(banding if bands_lead else sweeping(task))
    else:
        engines, climber = [first], bitset.bitset_search
        engines += [banding] if bands_lead else []
    if shape.suits_bands(task.max_size) and not bands_lead:
        engines.append(seldom(banding))
    # How far off the end is for the ladder says nothing about the band search.
    climbing = ladder(task, climber, 1 / _OUTSIDER if bands_lead else inf)
    return [*engines, _after(_BEFORE_LADDER, climbing)]


def _clause_rivals(task: Task, shape: Shape, graph: "Graph | None") -> list[Steps]:
    """The SAT solvers that suit the sample. They are slow to start, so they wait a while."""
    if graph is None and not shape.suits_maxsat():
        return []
    rc2 = _while_helpful(task, graph) if _in_kernel(task) else _maxsat(task, graph)
    if graph is None:
        return [_after(_BEFORE_CLAUSES, rc2)]
    late = _in_kernel(task) and len(graph.variables) <= _CLIQUE_VERTICES
    return [
        _after(_BEFORE_CADICAL if late else _BEFORE_CLAUSES, _if_tight(task, graph)),
        _after(_BEFORE_RC2 if late else _BEFORE_CLAUSES, rc2),
    ]


def _if_tight(task: Task, graph: "Graph") -> Steps:
    """CaDiCaL, which joins late unless a cover is known to come close to the clique bound."""
    close = graph.count(len(graph.variables) - len(graph.cliques) + 2 * _MOST_SLACK)
    for _ in range(_BEFORE_RC2):
        if task.target <= close:
            break
        yield None
    if task.lower_bound <= graph.count(len(graph.variables) - len(graph.cliques) + _MOST_SLACK):
        yield from _sat(task, graph, _MOST_SLACK)


def _while_helpful(task: Task, graph: "Graph | None") -> Steps:
    """RC2, which gives up its core once its bound stalls, and tries again later for longer."""
    patience = _RC2_PATIENCE
    while (yield from _maxsat(task, graph, patience)):
        patience *= 4
        yield from repeat(None, 2 * patience)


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


def _graph_searches(task: Task, graph: "Graph") -> list[Steps]:
    from reductions.engines.clique import clique_search, tabu_search

    climbing = ladder(task, partial(clique_search, graph=graph))
    return [clique_search(task, graph), tabu_search(task, graph), _after(_BEFORE_RC2, climbing)]


def _after(turns: int, engine: Steps | Child) -> Steps:
    yield from [None] * turns
    yield from engine


def seldom(engine: Steps) -> Steps:
    """An engine of this process that sits out most turns, since it is unlikely to win."""
    with closing(engine):
        yield from [None] * _OUTSIDER
        for _ in engine:
            yield from [None] * _OUTSIDER


def _clause_engine(task: Task, engine: str) -> Steps:
    """RC2 or CaDiCaL alone, after a greedy rule that stands if time runs out."""
    graph = yield from _graph_of(task, Shape(task.sample, Chains(task)))
    if graph is None:
        yield from islice(search.greedy_rule(task, engine), _GREEDY_STEPS)
    yield from _maxsat(task, graph) if engine == "maxsat" else _sat(task, graph, inf)


def _maxsat(task: Task, graph: "Graph | None", patience: float = inf) -> Child:
    from reductions.engines.child import in_child
    from reductions.engines.maxsat import solve_by_maxsat, solve_cover_by_maxsat

    engine = solve_by_maxsat if graph is None else partial(solve_cover_by_maxsat, graph)
    return (yield from in_child(task, engine, patience))


def _sat(task: Task, graph: "Graph | None", most_slack: float) -> Steps:
    from reductions.engines.child import in_child
    from reductions.engines.sat import solve_by_sat, solve_cover_by_sat

    engine = solve_by_sat if graph is None else partial(solve_cover_by_sat, graph, most_slack)
    yield from in_child(task, engine)
