"""`noisypac reduce`, from a file to a checked answer."""

from random import Random

import networkx as nx
import pytest

from reductions.problems import MinimumDisagreement, VertexCover, trace
from reductions.problems.catalogue import PROBLEMS
from reductions.problems.selection import Selection
from reductions.results import Decision, Optimum
from tests.conftest import ROOT

EXAMPLES = ROOT / "examples" / "instances"
HOUSE, PETERSEN = EXAMPLES / "house.edges", EXAMPLES / "petersen.col"


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p is not MinimumDisagreement])
def test_the_way_down_agrees_with_solving_directly(problem):
    rng = Random(2)
    for size in (1, 3, 4, 6):
        shape = problem.random(size, rng)
        solvable = [v for v in shape.variants() if v.solve() is not None]
        for variant in shape.variants():
            found = trace.carry(variant, variant.bound().get("k"))
            assert found.answer == (variant in solvable) == bool(found.solutions)
        if issubclass(problem, Selection):
            assert trace.carry(shape).bounds == ((solvable[0].k,) * 2 if solvable else None)


def test_json(cli):
    result = cli("reduce", HOUSE, "--json")
    data = result.json
    assert VertexCover(nx.read_edgelist(HOUSE), 3).flaw(set(data.pop("solution"))) is None
    assert data.pop("engine")
    step = {
        "from": "vertex-cover",
        "to": "minimum-disagreement",
        "before": {"vertices": 5, "edges": 6, "k": 3},
        "after": {"variables": 5, "rows": 11, "c": 4},
    }
    bounds = {"lower_bound": 3, "upper_bound": 3}
    assert data == {"problem": "vertex-cover", "steps": [step], "answer": True, **bounds}
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ([PETERSEN, "-k", 5], "no: there is no cover of at most 5 vertices"),
        ([PETERSEN, "-k", 6], "yes: this cover has 6 vertices"),
        ([PETERSEN, "-k", -1], "no: there is no cover"),
        ([PETERSEN, "-k", "2^70"], "yes"),
        ([PETERSEN, "--complement"], "a smallest cover has 8 vertices"),
        ([PETERSEN, "--from", "independent-set"], "a largest independent set has 4 vertices"),
        ([PETERSEN, "--from", "clique"], "a largest clique has 2 vertices"),
        ([PETERSEN, "--from", "3-colouring"], "yes: three colours suffice"),
        ([PETERSEN, "--from", "dominating-set"], "a smallest dominating set has 3 vertices"),
        ([PETERSEN, "--from", "hamiltonian-cycle"], "no: no cycle passes"),
        ([HOUSE, "--from", "hamiltonian-cycle"], "yes: a cycle passes"),
        ([EXAMPLES / "coins.numbers"], "yes: some of the numbers add up to 14"),
        ([HOUSE, "--to", "hamiltonian-cycle"], "75 vertices, 121 edges"),
        ([HOUSE, "-k", 2, "--to", "dominating-set"], "no: there is no cover"),
        ([EXAMPLES / "small.cnf", "--to", "subset-sum"], "target = 1,114,444"),
        ([EXAMPLES / "small.cnf", "--from", "sat"], "yes: the formula is satisfiable"),
        ([EXAMPLES / "unsatisfiable.cnf"], "no: it is unsatisfiable"),
        ([EXAMPLES / "courses.sets", "--from", "set-cover"], "a smallest set cover has 2 sets"),
        ([EXAMPLES / "courses.sets", "--from", "hitting-set"], "hitting set has 3 elements"),
    ],
)
def test_answers(cli, arguments, answer):
    result = cli("reduce", *arguments)
    assert result.status == 0
    assert answer in result.out
    assert max(map(len, result.out.splitlines())) <= 80


def test_a_pace_ds_file_is_dominating_set(cli, tmp_path):
    (tmp_path / "star.gr").write_text("c a triangle\np ds 4 3\n1 2\n2 3\n1 3\n")
    data = cli("reduce", tmp_path / "star.gr", "--json").json
    assert (data["problem"], len(data["solution"]), 4 in data["solution"]) == (
        "dominating-set",
        2,
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        "3 5 -6\ntarget 2",
        "\ufeffSubset Sum, sheet 4\r\nTarget: 2\r\n\r\n3\r\n5\r\n-6\r\n",
        "S = {3, 5, −6}, t = 2",
        "numbers;3;5;-6\ntarget;2;;",
    ],
)
def test_numbers_as_people_write_them(cli, tmp_path, text):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    data = cli("reduce", tmp_path / "a.txt", "--from", "subset-sum", "--json").json
    assert (data["steps"][0]["before"], data["solution"]) == (
        {"numbers": 3, "target": 2},
        [0, 1, 2],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,200 300\ntarget 5", "may be one number or several"),
        ("numbers,target\n3,2\n5,", "there is no target"),
        ("1 2.5\ntarget 5", "'2.5' is not a whole number"),
        ("1 2\ntarget 5 6", "more than one target"),
    ],
)
def test_doubtful_numbers_are_refused(cli, tmp_path, text, message):
    (tmp_path / "a.numbers").write_text(text, encoding="utf-8")
    assert message in cli("reduce", tmp_path / "a.numbers").err


def test_an_assignment_is_a_signed_literal_for_every_variable(cli, tmp_path):
    (tmp_path / "f.cnf").write_text("p cnf 3 2\n2 2 0\n-2 -1 -1 -2 0\n")
    assert cli("reduce", tmp_path / "f.cnf", "--json").json["solution"] == [-1, 2, -3]


@pytest.mark.parametrize(("problem", "bounds"), [("vertex-cover", [2, 10]), ("clique", [0, 8])])
def test_a_stopped_search_gives_a_solution_and_bounds(cli, monkeypatch, problem, bounds):
    stopped = Optimum((), 165, 2, "search", interrupted=True)
    monkeypatch.setattr(trace, "minimize", lambda *_, **__: stopped)
    result = cli("reduce", PETERSEN, "--from", problem, "--json")
    assert (result.status, result.json["answer"]) == (3, None)
    assert [result.json["lower_bound"], result.json["upper_bound"]] == bounds
    assert "interrupted: a " in cli("reduce", PETERSEN, "--from", problem).out


def test_a_stopped_decision_is_undecided(cli, monkeypatch):
    monkeypatch.setattr(trace, "decide", lambda *_, **__: Decision((), 165, 2, "search", False, 7))
    result = cli("reduce", PETERSEN, "-k", 6)
    assert result.status == 3
    assert "undecided: out of time" in result.out


def test_a_wrong_solution_is_never_shown(monkeypatch):
    monkeypatch.setattr(trace, "decide", lambda *_, **__: Decision((), 0, 0, "search", False, 2))
    with pytest.raises(AssertionError, match="not covered"):
        trace.carry(VertexCover(nx.path_graph(2), 1), 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.col"], "missing.col: No such file"),
        ([EXAMPLES / "small.cnf", "-k", 2], "-k does not apply"),
        ([EXAMPLES / "small.cnf", "--complement"], "--complement needs a graph"),
        ([HOUSE, "--from", "minimum-disagreement"], "solve --below"),
        ([HOUSE, "--to", "sat"], "no shipped reduction leads from vertex-cover to sat"),
        ([HOUSE, "--to", "vertex-cover"], "already read as Vertex Cover"),
        ([HOUSE, "--from", "subset-sum"], "line 3: 'u' is not a whole number"),
    ],
)
def test_bad_input(cli, arguments, message):
    result = cli("reduce", *arguments, "--json")
    assert result.status == 2
    assert message in result.json["error"]


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (["graphs/jean.col"], 42),
        (["graphs/homer.col"], 220),
        (["graphs/johnson8-4-4.clq", "--complement"], 56),
        (["cnf/uf20-01.cnf"], 20),
        (["cnf/uuf50-01.cnf"], None),
    ],
)
def test_published_answers(cli, shared_data, arguments, size):
    data = cli("reduce", shared_data / arguments[0], *arguments[1:], "--json").json
    assert data["answer"] == (size is not None)
    assert size is None or len(data["solution"]) == size
