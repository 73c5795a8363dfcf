"""Which engines run on a sample.

No engine suits every sample, and which one will win is hard to foresee. So those that stand a
chance take turns, and share the best rule and bound. Modules that only a hard sample needs are
imported when one turns up, to keep small solves quick.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from reductions import native
from reductions.engines import bands, bitset, clause_engines, local, search, sweep
from reductions.engines.chains import Chains
from reductions.engines.ladder import ladder
from reductions.engines.racing import OUTSIDER, after, race, seldom
from reductions.engines.shape import Shape
from reductions.engines.task import Steps, Stoppable, Task

if TYPE_CHECKING:
    from reductions.engines.graph import Graph

# The kernel counts in 64 bits, with room to spare.
_KERNEL_WEIGHT = 1 << 58
# Steps that the likeliest search has to itself, and turns that pass before the late ones join.
_HEAD_START = 2
_LATE = 8
_GREEDY_STEPS = 64
_CLIQUE_VERTICES = 4096
# The band search leads on rules up to the first size, and is an outsider at the last.
_SHORT_RULE = 3
_LONGEST_BANDED = 6

Engine = Callable[[Task], Steps]


def start(task: Task, engine: str) -> Steps:
    """Set the named engine to work."""
    if engine in ("maxsat", "sat"):
        task.engine = engine
        return _clause_engine(task, engine)
    in_kernel = _in_kernel(task)
    task.engine = bitset.NAME if in_kernel else search.NAME
    return _searches(task, in_kernel=in_kernel, with_clauses=engine == "auto")


def observable_searches(task: Task, winner: str) -> list[Engine]:
    """The searches that suit the sample and can report their trees, the `winner` first."""
    if not _in_kernel(task):
        return [search.python_search]
    sample = task.sample
    shape = Shape(sample, Chains(task))
    engines: dict[str, Engine] = {sweep.NAME: partial(_without_dear, sweep.sweep_search)}
    if sample.chains and task.max_size is not None and shape.suits_grid():
        engines[bands.NAME] = partial(_without_dear, bands.band_search)
    # To the bitset search two thresholds of one chain are two conditions, and to an observer one.
    if not sample.chains or (task.max_size is None and shape.suits_bitsets()):
        engines[bitset.NAME] = bitset.bitset_search
    return [engines[name] for name in sorted(engines, key=winner.__ne__)]


def _without_dear(engine: Callable[[Task, Chains], Steps], task: Task) -> Steps:
    chains = Chains(task)
    yield from chains.drop_dear()
    yield from engine(task, chains)


def _in_kernel(task: Task) -> bool:
    weights = task.sample.weights
    return native.kernel is not None and (weights is None or sum(weights) < _KERNEL_WEIGHT)


def _searches(task: Task, *, in_kernel: bool, with_clauses: bool) -> Steps:
    chains = Chains(task)
    shape = Shape(task.sample, chains)
    improving, banded = local.local_search(task, chains), False
    if in_kernel:
        yield from chains.drop_dear()
    if not in_kernel:
        first = search.python_search(task)
    elif not shape.sweep_leads():
        first = bitset.bitset_search(task)
    else:
        yield from islice(improving, shape.suits_grid())
        banded = yield from _bands_lead(task, shape, chains, improving)
        first = (bands.band_search if banded else sweep.sweep_search)(task, chains)
    # Most tables are solved here. A sparse sample is more likely to be a graph.
    if not shape.is_sparse:
        yield from islice(first, _HEAD_START)
    graph = yield from _graph_of(task, shape)
    by_clique = in_kernel and graph is not None and len(graph.variables) <= _CLIQUE_VERTICES
    if not in_kernel:
        engines = [first]
    elif graph is not None and by_clique:
        engines = _graph_searches(task, graph)
    else:
        engines = _table_searches(task, shape, chains, first, banded)
        engines += [improving] if shape.suits_grid() else []
    if with_clauses and (graph is not None or shape.suits_maxsat()):
        engines += clause_engines.rivals(task, graph, in_kernel=in_kernel, by_clique=by_clique)
    yield from race(engines)


def _bands_lead(task: Task, shape: Shape, chains: Chains, improving: Steps) -> Stoppable[bool]:
    """Cores know nothing of size. So the sweep wins only if longer rules seem hardly better."""
    if task.max_size is None or task.max_size > _SHORT_RULE + 1 or not shape.suits_grid():
        return False
    if task.max_size <= _SHORT_RULE:
        return True
    unlimited, steps = Task(task.sample, None, None), shape.probing_steps()
    for _ in islice(improving, steps - 1):
        yield None
    for _ in islice(local.local_search(unlimited, chains), steps):
        if 100 * unlimited.best[0] < 99 * task.target:
            return True
        yield None
    return False


def _table_searches(
    task: Task, shape: Shape, chains: Chains, first: Steps, banded: bool
) -> list[Steps]:
    """The exact searches that suit the sample, of which `first` has begun, and a ladder."""
    sweeping = partial(sweep.sweep_search, chains=chains)
    climber: Engine = sweeping
    if shape.sweep_leads():
        engines = [first, bitset.bitset_search(task)] if shape.suits_bitsets() else [first]
    elif shape.suits_sweep():
        engines = [first, sweeping(task)] if shape.suits_bitsets() else [sweeping(task)]
    else:
        engines, climber = [first], bitset.bitset_search
    size = inf if task.max_size is None else task.max_size
    if not banded and size <= _LONGEST_BANDED and shape.suits_grid():
        banding = bands.band_search(task, chains)
        late = 2 * _LATE if shape.sweep_leads() else 0
        engines.append(seldom(banding) if size == _LONGEST_BANDED else after(late, banding))
    # How far off the end is for the ladder says nothing about the band search.
    return [*engines, after(_LATE, ladder(task, climber, 1 / OUTSIDER if banded else inf))]


def _graph_searches(task: Task, graph: "Graph") -> list[Steps]:
    from reductions.engines.clique import clique_search, tabu_search

    climbing = ladder(task, partial(clique_search, graph=graph))
    return [clique_search(task, graph), tabu_search(task, graph), after(2 * _LATE, climbing)]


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


def _clause_engine(task: Task, engine: str) -> Steps:
    """RC2 or CaDiCaL alone, after a greedy rule that stands if time runs out."""
    graph = yield from _graph_of(task, Shape(task.sample, Chains(task)))
    if graph is None:
        yield from islice(search.greedy_rule(task, engine), _GREEDY_STEPS)
    yield from clause_engines.alone(task, engine, graph)
