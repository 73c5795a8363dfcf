"""Deciding F < c with CaDiCaL, and finding the least F by asking that repeatedly."""

from pysat.solvers import Solver

from reductions.encoding import Formula, cnf
from reductions.encoding.counter import at_most
from reductions.encoding.formula import Tick, true_variables
from reductions.engines.graph import Graph
from reductions.engines.metering import Meter
from reductions.engines.task import Task

NAME = "sat"


def solve_by_sat(task: Task, tick: Tick) -> None:
    """Settle the task. To minimize, halve the gap between the bound and the best rule."""
    while not task.settled:
        below = (task.lower_bound + task.target + 1) // 2 if task.below is None else task.target
        formula = cnf(task.sample, below, task.max_size, tick=tick)
        rule = _solve(formula, task.sample.variables, tick)
        if rule is None:
            task.prove(NAME, below)
        else:
            task.offer(NAME, rule)


def solve_cover_by_sat(graph: Graph, most_slack: float, task: Task, tick: Tick) -> None:
    """Settle a task that is Vertex Cover, by counting only what a cover wastes.

    Split the vertices into cliques. A cover needs all but one vertex of each, and the formula
    limits the cliques that it takes whole. In a graph made from a formula no clique may be whole,
    and the clauses are then close to that formula's own. Give up once more than `most_slack`
    cliques must be whole.
    """
    vertices = len(graph.variables)
    least = graph.count(vertices - len(graph.cliques))
    task.prove(NAME, min(least, task.target))
    while not task.settled:
        below = task.lower_bound + 1 if task.below is None else task.target
        slack = int(min((below - 1 - least) // graph.unit, most_slack))
        bound = least + graph.unit * (slack + 1)
        if bound <= task.lower_bound:
            return
        independent = _solve(_independent_set(graph, slack, tick), vertices, tick)
        if independent is None:
            task.prove(NAME, min(bound, task.target))
        else:
            task.offer(NAME, graph.rule(independent))


def _independent_set(graph: Graph, slack: int, tick: Tick) -> Formula:
    formula = graph.edge_formula(tick)
    whole = [formula.fresh() for _ in graph.cliques]
    for clique, literal in zip(graph.cliques, whole, strict=True):
        formula.require([literal, *(vertex + 1 for vertex in clique)])
    at_most(formula, [(1, literal) for literal in whole], slack)
    return formula


def _solve(formula: Formula, count: int, tick: Tick) -> list[int] | None:
    """The true ones among the first `count` variables of some model, or None without a model."""
    meter = Meter(tick, len(formula.hard))
    with Solver("cadical195", bootstrap_with=formula.hard) as solver:
        if not meter.solve(solver):
            return None
        return true_variables(solver.get_model(), count)
