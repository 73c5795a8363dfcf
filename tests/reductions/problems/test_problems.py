"""Each problem's solver is held to its own solution check, by enumeration."""

from itertools import combinations, islice, pairwise, permutations, product
from random import Random

import networkx as nx
import pytest

from reductions.problems import (
    SAT,
    Clique,
    DominatingSet,
    HamiltonianCycle,
    HittingSet,
    IndependentSet,
    MinimumDisagreement,
    SetCover,
    SubsetSum,
    ThreeColouring,
    ThreeSAT,
    VertexCover,
    truth_tables,
)
from reductions.problems.catalogue import PROBLEMS
from reductions.problems.solving import Meter, TooHardError

LOOPED = nx.Graph([("a", "a"), ("a", "b"), ("b", "c")])


def candidates(instance):
    if isinstance(instance, ThreeColouring):
        colourings = product(range(3), repeat=len(instance.graph))
        return [dict(zip(instance.graph, colours, strict=True)) for colours in colourings]
    if isinstance(instance, HamiltonianCycle):
        return [list(order) for order in permutations(instance.graph)]
    choices = instance.choices()
    sizes = range(len(choices) + 1)
    return [instance.assemble(chosen) for size in sizes for chosen in combinations(choices, size)]


def frozen(solution):
    if isinstance(solution, list):
        return frozenset(map(frozenset, pairwise([*solution, solution[0]])))
    return frozenset(solution.items() if isinstance(solution, dict) else solution)


@pytest.mark.parametrize("tabulated", [16, -1], ids=["truth table", "python-sat"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_solver_finds_exactly_the_solutions(problem, tabulated, monkeypatch):
    monkeypatch.setattr(truth_tables, "MOST_VARIABLES", tabulated)
    rng = Random(0)
    drawn = [v for _ in range(6) for v in problem.random(5, rng).variants()]
    answers = set()
    for instance in [*islice(problem.small(), 80), *drawn]:
        expected = {frozen(s) for s in candidates(instance) if instance.flaw(s) is None}
        found = list(map(frozen, instance.solutions()))
        assert (len(found), set(found)) == (len(expected), expected), instance.data()
        answers.add(bool(found))
    assert answers == {True, False}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_instances_come_in_order_and_shrink(problem):
    sizes = [tuple(shape.sizes().values()) for shape in islice(problem.shapes(), 76)]
    assert sizes == sorted(sizes)
    instance = problem.random(4, Random(1))
    answers = [variant.solve() is not None for variant in instance.variants()]
    assert answers == sorted(answers)
    assert instance.no_variants() in (None, answers.count(False))
    smaller = [tuple(other.sizes().values()) for other in instance.smaller()]
    assert min(smaller) < tuple(instance.sizes().values()) >= max(smaller)


@pytest.mark.parametrize(
    ("instance", "solutions"),
    [
        (VertexCover(LOOPED, 1), []),
        (VertexCover(LOOPED, 2), [{"a", "b"}, {"a", "c"}]),
        (VertexCover(nx.Graph(), -1), []),
        (VertexCover(nx.Graph(), 10**30), [set()]),
        (IndependentSet(LOOPED, 1), [{"b"}, {"c"}]),
        (IndependentSet(nx.Graph(), -5), [set()]),
        (Clique(LOOPED, 2), [{"a", "b"}, {"b", "c"}]),
        (Clique(nx.MultiGraph([(0, 1), (0, 1)]), 3), []),
        (ThreeColouring(LOOPED), []),
        (DominatingSet(LOOPED, 1), [{"b"}]),
        (DominatingSet(nx.empty_graph(2), 1), []),
        (HamiltonianCycle(nx.Graph(["aa"])), []),
        (HamiltonianCycle(nx.MultiGraph(["ab", "ab"])), []),
        (HamiltonianCycle(nx.Graph(["aa", "ab", "bc", "ca"])), [["a", "b", "c"]]),
        (HamiltonianCycle(nx.petersen_graph()), []),
        (HamiltonianCycle(nx.barbell_graph(8, 0)), []),
        (SubsetSum([], 0), [set()]),
        (SubsetSum([5, 0, -3], 2), [{0, 2}, {0, 1, 2}]),
        (SubsetSum([10**40, 1, 1], 10**40 + 3), []),
        (SAT(0, []), [set()]),
        (SAT(1, [()]), []),
        (SAT(2, [(1, 1), (-1, 1)]), [{1, 2}, {1, -2}]),
        (SetCover("xy", [["x"]], 5), []),
        (SetCover("x", {"A": "", "B": "x"}, 1), [{"B"}]),
        (HittingSet("x", [[]], 1), []),
        (MinimumDisagreement("x", [("", False)], 1), []),
        (MinimumDisagreement("xy", [("x", False, 10**20), ("y", True)], 1), [{"x"}]),
    ],
)
def test_corners(instance, solutions):
    assert set(map(frozen, instance.solutions())) == set(map(frozen, solutions))


@pytest.mark.parametrize(
    ("instance", "solution", "flaw"),
    [
        (VertexCover(LOOPED, 3), {"z"}, "no vertex 'z'"),
        (VertexCover(LOOPED, 3), {"b"}, "a–a is not covered"),
        (DominatingSet(LOOPED, 3), {"a"}, "vertex c is not dominated"),
        (HamiltonianCycle(nx.cycle_graph(4)), [0, 2, 1, 3], "0 and 2 follow each other"),
        (HamiltonianCycle(nx.cycle_graph(3)), [0, 1, 2, 0], "vertex 0 twice"),
        (SubsetSum([4, 5], 9), {4, 5}, "no position 4"),
        (SAT(1, []), {1, -1}, "both true and false"),
        (SAT(1, []), {"1"}, "no literal '1'"),
        (ThreeColouring(nx.path_graph(2)), {0: 0, 1: 3}, "colour 3"),
        (MinimumDisagreement("x", [], 1), {"y"}, "no variable 'y'"),
    ],
)
def test_a_flaw_is_named(instance, solution, flaw):
    assert flaw in instance.flaw(solution)


@pytest.mark.parametrize(
    ("problem", "fields", "message"),
    [
        (VertexCover, (nx.DiGraph(), 1), "undirected"),
        (Clique, (nx.Graph(), 1.0), "k is 1.0"),
        (SAT, (1, [(0,)]), "a literal is 0"),
        (SAT, (1, [1]), "a clause is 1"),
        (ThreeSAT, (1, [(1, 1, 1, 1)]), "clause 1 has 4 literals"),
        (HittingSet, ("x", ["y"], 1), "the universe does not"),
        (MinimumDisagreement, ("x", [("y", True)], 1), "variables"),
        (MinimumDisagreement, ("x", [("x", True, -1)], 1), "copies is -1"),
    ],
)
def test_bad_fields_are_refused(problem, fields, message):
    with pytest.raises(ValueError, match=message):
        problem(*fields)


def test_a_complete_graph_has_all_of_its_cycles():
    instance = HamiltonianCycle(nx.complete_graph(8))  # its degrees need a counter
    cycles = list(instance.solutions())
    assert len(set(map(frozen, cycles))) == len(cycles) == 2520
    assert not any(map(instance.flaw, cycles))


def test_a_meter_stops_a_hard_search():
    with pytest.raises(TooHardError):
        next(VertexCover(nx.mycielski_graph(6), 23).solutions(Meter(conflicts=1)))
