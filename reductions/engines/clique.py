"""The kernel's clique search, for samples that come from dense or small graphs."""

from array import array

from reductions import native
from reductions.engines.crew import Costs, run_crew
from reductions.engines.graph import Graph
from reductions.engines.task import Steps, Task

NAME = "clique"


def clique_search(task: Task, graph: Graph) -> Steps:
    """Find a minimum cover as what a largest clique of the complement leaves."""
    ends = array("I", [end for edge in graph.edges for end in edge]).tobytes()
    search = native.kernel.clique(len(graph.variables), ends)
    yield from run_crew(task, NAME, search, Costs(graph.rule, graph.base, graph.unit))
