"""Tells what kind of file this is, and makes of it an instance of the problem asked for."""

from pathlib import PurePath

from reductions import problems
from reductions.errors import DataError
from reductions.problems.gadgets.clique_to_independent_set import complement
from reductions.problems.graphs import OnGraph
from reductions.problems.instances import dimacs
from reductions.problems.instances.dimacs_cnf import read_clauses
from reductions.problems.instances.dimacs_graph import read_dimacs_graph
from reductions.problems.instances.edge_list import read_edge_list
from reductions.problems.instances.number_list import read_numbers
from reductions.problems.instances.set_list import read_counted_sets, read_listed_sets
from reductions.problems.instances.source import Source
from reductions.problems.problem import AnyProblem
from reductions.problems.set_systems import SetSystem

_BY_FORMAT: dict[str, type[AnyProblem]] = {
    "cnf": problems.SAT,
    "ds": problems.DominatingSet,
    "hs": problems.HittingSet,
    "sc": problems.SetCover,
}
_BY_SUFFIX: dict[str, type[AnyProblem]] = {".cnf": problems.SAT, ".numbers": problems.SubsetSum}


def read_instance(
    source: Source, problem: type[AnyProblem] | None = None, *, complemented: bool = False
) -> AnyProblem:
    """The file's instance, with k = 0 if it has a k. The format picks the problem by default."""
    header = dimacs.find_header(source)
    if header and header.format not in (*dimacs.GRAPH_FORMATS, *_BY_FORMAT):
        raise source.error(header.line, f"cannot read 'p {header.format}'; expected edge or cnf")
    natural = _BY_FORMAT.get(header.format, problems.VertexCover) if header else None
    if header is None:
        natural = _BY_SUFFIX.get(PurePath(source.name).suffix.lower())
    kind: type[AnyProblem] = problem or natural or problems.VertexCover
    if kind is problems.MinimumDisagreement:
        raise DataError("every reduction ends at this problem; give a table to `solve --below C`")
    if natural and _holds(natural) != _holds(kind):
        raise source.error(
            None, f"this is {_holds(natural)}, and {kind.title} needs {_holds(kind)}"
        )
    if issubclass(kind, OnGraph):
        graph = read_dimacs_graph(source, header) if header else read_edge_list(source)
        return kind.on(complement(graph) if complemented else graph)
    if complemented:
        raise source.error(None, f"--complement needs a graph, and this is {_holds(kind)}")
    if kind is problems.SubsetSum:
        return problems.SubsetSum(*read_numbers(source))
    if issubclass(kind, SetSystem):
        return kind(*(read_counted_sets(source, header) if header else read_listed_sets(source)), 0)
    if header is None:
        raise source.error(None, "there is no 'p' line, such as 'p cnf 20 91', above the clauses")
    clauses = read_clauses(source, header, 3 if kind is problems.ThreeSAT else None)
    if problem is not problems.SAT and all(len(clause) <= 3 for clause in clauses):
        return problems.ThreeSAT(header.items, clauses)
    return problems.SAT(header.items, clauses)


def _holds(kind: type[AnyProblem]) -> str:
    if issubclass(kind, OnGraph):
        return "a graph"
    if kind is problems.SubsetSum:
        return "a list of numbers"
    return "a family of sets" if issubclass(kind, SetSystem) else "a CNF"
