"""The kernel's searches for samples that come from dense or small graphs."""

from array import array

from reductions import native
from reductions.engines.crew import Costs, run_crew
from reductions.engines.graph import Graph
from reductions.engines.local import tiring
from reductions.engines.task import Steps, Task

NAME = "clique"
_TABU_PATIENCE = 64_000_000


def clique_search(task: Task, graph: Graph) -> Steps:
    """Find a minimum cover as what a largest clique of the complement leaves."""
    search = native.kernel.clique(len(graph.variables), _ends(graph))
    yield from run_crew(task, NAME, search, _costs(graph))


def tabu_search(task: Task, graph: Graph) -> Steps:
    """Look for smaller covers for ever."""
    search = native.kernel.tabu(len(graph.variables), _ends(graph))
    yield from tiring(task, search, _TABU_PATIENCE, _costs(graph))


def _ends(graph: Graph) -> bytes:
    return array("I", [end for edge in graph.edges for end in edge]).tobytes()


def _costs(graph: Graph) -> Costs:
    return Costs(graph.rule, graph.base, graph.unit)
