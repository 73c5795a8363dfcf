"""The shipped reductions, one to a module. `gadget.Gadget` says what a module provides."""

from importlib import import_module
from typing import cast

import networkx as nx

from reductions.errors import DataError
from reductions.problems.gadgets.gadget import Gadget
from reductions.problems.problem import AnyProblem

_MODULES = (
    "sat_to_three_sat",
    "three_sat_to_independent_set",
    "three_sat_to_three_colouring",
    "three_colouring_to_independent_set",
    "independent_set_to_clique",
    "clique_to_independent_set",
    "independent_set_to_vertex_cover",
    "vertex_cover_to_set_cover",
    "set_cover_to_hitting_set",
    "vertex_cover_to_dominating_set",
    "dominating_set_to_hitting_set",
    "vertex_cover_to_hamiltonian_cycle",
    "hamiltonian_cycle_to_independent_set",
    "three_sat_to_subset_sum",
    "subset_sum_to_three_sat",
    "vertex_cover_to_minimum_disagreement",
    "hitting_set_to_minimum_disagreement",
)

GADGETS = tuple(cast(Gadget, import_module(f"{__name__}.{name}")) for name in _MODULES)


def route(source: type[AnyProblem], target: type[AnyProblem]) -> list[Gadget]:
    """The shortest chain of reductions from one problem to another."""
    between = {(gadget.SOURCE, gadget.TARGET): gadget for gadget in GADGETS}
    try:
        problems = nx.shortest_path(nx.DiGraph(list(between)), source, target)
    except nx.NetworkXNoPath:
        raise DataError(f"no shipped reduction leads from {source.name} to {target.name}") from None
    return [between[pair] for pair in nx.utils.pairwise(problems)]
