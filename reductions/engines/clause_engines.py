"""When the SAT solvers run, each in a child process. They are imported only if they do."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from reductions.engines.racing import after, rest
from reductions.engines.task import Child, Steps, Task

if TYPE_CHECKING:
    from reductions.engines.graph import Graph

# They are slow to start, so turns pass before they join a race, and more beside the clique search.
_DELAY = 6
_CADICAL_DELAY = 9
_LONG_DELAY = 20
# Steps in which RC2 must raise its bound.
_PATIENCE = 64
# CaDiCaL leaves the race on a graph once a cover is known to exceed the clique bound by more.
_MOST_SLACK = 2


def alone(task: Task, engine: str, graph: "Graph | None") -> Steps:
    """`maxsat` or `sat`, until it has the answer."""
    yield from _maxsat(task, graph, inf) if engine == "maxsat" else _sat(task, graph, inf)


def rivals(task: Task, graph: "Graph | None", *, in_kernel: bool, by_clique: bool) -> list[Steps]:
    """RC2 and, on a graph, CaDiCaL, for a race against the searches."""
    rc2 = _while_helpful(task, graph) if in_kernel else _maxsat(task, graph, inf)
    engines = [after(_LONG_DELAY if by_clique else _DELAY, rc2)]
    if graph is not None:
        cadical = _if_tight(task, graph) if by_clique else _sat(task, graph, _MOST_SLACK)
        engines.insert(0, after(_CADICAL_DELAY if by_clique else _DELAY, cadical))
    return engines


def _if_tight(task: Task, graph: "Graph") -> Steps:
    """CaDiCaL, which joins later still unless a cover is known to come near the clique bound."""
    least = len(graph.variables) - len(graph.cliques)
    for _ in range(_LONG_DELAY):
        if task.target <= graph.count(least + 2 * _MOST_SLACK):
            break
        yield None
    if task.lower_bound <= graph.count(least + _MOST_SLACK):
        yield from _sat(task, graph, _MOST_SLACK)


def _while_helpful(task: Task, graph: "Graph | None") -> Steps:
    """RC2, which gives up its core once its bound stalls, and tries again later for longer."""
    patience = _PATIENCE
    while (yield from _maxsat(task, graph, patience)):
        patience *= 4
        yield from rest(2 * patience)


def _maxsat(task: Task, graph: "Graph | None", patience: float) -> Child:
    from reductions.engines.child import in_child
    from reductions.engines.maxsat import solve_by_maxsat, solve_cover_by_maxsat

    engine = solve_by_maxsat if graph is None else partial(solve_cover_by_maxsat, graph)
    return (yield from in_child(task, engine, patience))


def _sat(task: Task, graph: "Graph | None", most_slack: float) -> Child:
    from reductions.engines.child import in_child
    from reductions.engines.sat import solve_by_sat, solve_cover_by_sat

    engine = solve_by_sat if graph is None else partial(solve_cover_by_sat, graph, most_slack)
    return (yield from in_child(task, engine))
