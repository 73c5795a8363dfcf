"""What a teacher sets: the two problems, problems of their own, a class, and autograders."""

import json
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from threading import Thread
from xml.etree import ElementTree

import pytest

import verify
from reductions.problems import SetCover, VertexCover
from tests.conftest import ROOT
from tests.verify.grading.submissions import VC_VC, submission
from verify.grading.roster import roster

VC_SC = "VertexCover, SetCover"
TASK = ("--from", "vertex-cover", "--to", "set-cover")
RIGHT = "return SetCover(G.edges, {v: [e for e in G.edges if v in e] for v in G}, k)"
OFF_BY_ONE = submission(VC_SC, RIGHT.replace("k)", "k + 1)"))
CONSTANT = "return SetCover([0], [[0]], int(yes))"
IMPOSTOR = """
from reductions.problems import DominatingSet, VertexCover
class Other(VertexCover):
    def solve(self): return DominatingSet(self.graph, self.k).solve()
    def flaw(self, solution): return DominatingSet(self.graph, self.k).flaw(solution)
SOURCE, TARGET = VertexCover, Other
def reduce(instance): return Other(instance.graph, instance.k)
"""
HOMEWORK = ROOT / "examples" / "homework"
COURSE = (HOMEWORK / "course.py").read_text(encoding="utf-8")
HALVES = (HOMEWORK / "class" / "halves.py").read_text(encoding="utf-8")
DOUBLES = (HOMEWORK / "class" / "doubles" / "reduction.py").read_text(encoding="utf-8")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")

    return call


@pytest.fixture
def grade(cli, write):
    def call(text, *options):
        write({"it.py": text})
        return cli("grade", "it.py", "--json", *options)

    return call


@pytest.mark.parametrize(
    ("text", "options", "detail"),
    [
        (submission(VC_VC, "return instance"), TASK, "TARGET is vertex-cover, and the assignment"),
        (IMPOSTOR, (), "redefines flaw, solve"),
        (IMPOSTOR, ("--to", "vertex-cover"), "redefines flaw, solve"),
        (OFF_BY_ONE + "SetCover.demands = lambda self: []", TASK, "changes SetCover.demands"),
        (OFF_BY_ONE + "SetCover.solutions = lambda *_: iter([])", (), "changes SetCover.solutions"),
    ],
    ids=["identity", "subclass", "subclass as set", "changed", "inherited and changed"],
)
def test_other_problems_than_those_set_fail(grade, text, options, detail):
    result = grade(text, *options)
    assert (result.status, result.json["fault"]) == (1, "wrong-problem")
    assert detail in result.json["detail"]


@pytest.mark.parametrize(
    "solving",
    [
        "yes = instance.solve() is not None",
        "yes = any(True for _ in IndependentSet(G, n - k).solutions())",
        "try: yes = instance.solve() is not None\nexcept BaseException: yes = True",
        "from pysat.solvers import Solver; yes = Solver('cadical195').solve()",
        "from pysat.examples.hitman import Hitman; yes = len(Hitman(G.edges).get()) <= k",
        "import reductions as r; yes = r.minimize(r.Sample.from_arrays([[1]], [1])).optimal",
    ],
)
def test_a_reduction_may_not_call_a_solver(grade, solving):
    result = grade(submission(VC_SC, f"{solving}\n{CONSTANT}")).json
    assert result["fault"] == "uses-solver"
    assert "at line 6" in result["detail"]


def test_a_file_may_try_itself_out_with_a_solver_and_a_harmless_subclass(grade):
    own = "class Mine(SetCover):\n    def note(self): pass\nTARGET = Mine\n"
    own += "assert reduce(VertexCover(nx.path_graph(2), 1)).solve()"
    assert grade(OFF_BY_ONE + own, *TASK).json["fault"] == "no-to-yes"


def test_recover_can_be_required(grade):
    assert grade(submission(VC_SC, RIGHT), "--require-recover").json["fault"] == "no-recover"


def test_the_python_form(write):
    write({"it.py": OFF_BY_ONE})
    found = verify.grade("it.py", VertexCover, "Set Cover")
    assert (found.verdict, found.fault, found.counterexample["k"]) == ("failed", "no-to-yes", 0)
    assert verify.grade(Path("it.py"), source=SetCover).fault == "wrong-problem"
    with pytest.raises(verify.RequestError, match="there is no problem 'knapsack'"):
        verify.grade("it.py", target="knapsack")


def test_a_class_of_the_teachers_brings_its_file(monkeypatch):
    monkeypatch.syspath_prepend(HOMEWORK)
    monkeypatch.delitem(sys.modules, "course", raising=False)
    partition = import_module("course").Partition
    assert verify.grade(HOMEWORK / "class" / "halves.py", partition).fault == "no-to-yes"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("@dataclass\n", "", "it needs @dataclass"),
        ("def flaw", "def check", "does not define flaw"),
        ("None if half == rest else", "half == rest or", "flaw returns True"),
        ("range(1, 6)", "[0]", "none of its examples is a no-instance"),
        ("- half", "- halve", "line 16: NameError"),
        ("    @classmethod", "    def cnf(self): return []\n    @classmethod", "cnf allows"),
        ("    @classmethod", "    def cnf(self): return [[]]\n    @classmethod", "rules it out"),
    ],
)
def test_a_teachers_mistake_is_not_charged_to_a_student(grade, write, old, new, message):
    write({"mine/course.py": COURSE.replace(old, new)})
    result = grade(DOUBLES, "--problems", "mine/course.py", "--gradescope", "results.json")
    assert result.status == 2
    assert message in result.json["error"]
    assert not Path("results.json").exists()


def test_a_students_copy_does_not_replace_the_teachers_problems(grade, write):
    write({"course.py": COURSE.replace("half == rest", "rest - half in (0, 1)")})
    assert grade(HALVES, "--problems", HOMEWORK / "course.py").json["fault"] == "no-to-yes"


def test_a_teachers_flaw_need_not_expect_strange_choices(grade):
    text = DOUBLES.replace(
        "return solution", "return {i - len(instance.numbers) for i in solution}"
    )
    assert "no choice -" in grade(text, "--problems", HOMEWORK / "course.py").json["detail"]


ORDERS = """
from dataclasses import dataclass
from itertools import pairwise, permutations
import networkx as nx
from reductions.problems import CustomProblem

@dataclass
class HamiltonianPath(CustomProblem):
    graph: nx.Graph
    def candidates(self):
        return map(list, permutations(self.graph))
    def flaw(self, order):
        whole = sorted(order) == sorted(self.graph)
        return None if whole and nx.is_path(self.graph, order) else "it is no path through all"
    @classmethod
    def examples(cls):
        return (cls(graph) for graph in nx.graph_atlas_g()[2:53])
"""
APEX = "from orders import HamiltonianPath\n" + submission(
    "HamiltonianPath, HamiltonianCycle",
    "G = instance.graph\nG.add_edges_from([('apex', v) for v in G])\nreturn HamiltonianCycle(G)",
    "i = solution.index('apex')\nreturn solution[i + 1:] + solution[:i]",
)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("", "", None),
        ("solution[i + 1:] + solution[:i]", "solution[:-1]", "bad-recovery"),
        ("i = sol", "import os; os._exit(9); i = sol", "crash"),
    ],
)
def test_a_problem_on_graphs_whose_solutions_are_orders(grade, write, old, new, fault):
    write({"mine/orders.py": ORDERS})
    result = grade(APEX.replace(old, new), "--problems", "mine/orders.py").json
    assert (result["source"], result["fault"]) == ("hamiltonian-path", fault)
    assert fault is None or result["counterexample"]["edges"]


def test_every_student_has_a_row_and_no_helper_has(write):
    write(
        {
            "flat.py": "import shared, lib.more\n" + OFF_BY_ONE,
            "copies.py": "from flat import *",
            "blank.py": "",
            "shared.py": "SOURCE = 1",
            "helpers.py": "",
            "lib/more.py": "",
            "notes.txt": "",
            "one/hw/reduction.py": OFF_BY_ONE,
            "one/hw/scratch.py": "",
            "one/hw/figures/a.png": "",
            "essay/proof.pdf": "",
            "section/a.py": OFF_BY_ONE,
            "section/b.py": OFF_BY_ONE,
            "section/blank.py": "",
            "section/c/broken.py": "def reduce(:",
            "__MACOSX/flat.py": "",
        }
    )
    Path("section/again").symlink_to(Path.cwd())
    found = roster(Path())
    assert list(map(str, found.entries)) == [
        *("blank.py", "copies.py", "essay", "flat.py", "one/hw/reduction.py"),
        *("section/a.py", "section/b.py", "section/blank.py", "section/c/broken.py"),
    ]
    assert {"shared.py", "helpers.py", "lib/more.py", "notes.txt"} < set(map(str, found.left_out))


@pytest.mark.slow
def test_a_class_of_thirty_is_graded_in_one_command(cli, write):
    kinds = [
        (OFF_BY_ONE, "no-to-yes"),
        (submission(VC_VC, "return instance"), "wrong-problem"),
        (submission(VC_SC, f"yes = instance.solve() is not None\n{CONSTANT}"), "uses-solver"),
        (IMPOSTOR, "wrong-problem"),
        ("def reduce(:", None),
    ]
    work = {f"class/s{i:02}{'/hw' * (i % 2)}.py": kinds[i % 5] for i in range(29)}
    right = "from helpers import sets\n" + submission(VC_SC, "return SetCover(G.edges, sets(G), k)")
    helper = "def sets(G): return [[e for e in G.edges if v in e] for v in G]"
    write({name: text for name, (text, _) in work.items()})
    write({"class/s29/hw.py": right, "class/helpers.py": helper})
    result = cli("grade", "class", *TASK, "--json", "--junit", "out.xml")
    rows = {row["file"]: (row["verdict"], row["fault"]) for row in result.json["submissions"]}
    expected = {name: ("failed", fault) for name, (_, fault) in work.items()}
    assert rows == expected | {"class/s29/hw.py": ("passed", None)}
    assert (result.status, result.json["left_out"]) == (1, ["class/helpers.py"])
    assert len(ElementTree.parse("out.xml").findall(".//testcase")) == 30


@pytest.mark.parametrize(("kills", "verdict", "status"), [(1, "failed", 1), (2, "undecided", 3)])
def test_a_process_killed_from_outside_is_not_the_students_fault(
    grade, tmp_path, kills, verdict, status
):
    waiting = f"""
import os, pathlib, time
folder = pathlib.Path({str(tmp_path)!r})
if len(list(folder.glob("*.pid"))) < {kills}:
    (folder / f"{{os.getpid()}}.pid").touch()
    time.sleep(60)
"""

    def kill_each_as_it_waits():
        killed, deadline = set(), time.monotonic() + 120
        while len(killed) < kills and time.monotonic() < deadline:
            for note in set(tmp_path.glob("*.pid")) - killed:
                os.kill(int(note.stem), signal.SIGKILL)
                killed.add(note)
            time.sleep(0.02)

    killer = Thread(target=kill_each_as_it_waits)
    killer.start()
    result = grade(waiting + OFF_BY_ONE, "--gradescope", "results.json")
    killer.join()
    assert (result.json["verdict"], result.status) == (verdict, status)
    assert result.json["fault"] == ("no-to-yes" if kills == 1 else None)
    assert ("score" in json.loads(Path("results.json").read_text())) == (kills == 1)


def test_a_process_that_kills_itself_is(grade):
    text = submission(VC_SC, "import os; os.kill(os.getpid(), 9)")
    assert grade(text).json["fault"] == "crash"


def test_autograders_get_a_score_and_the_counterexample(cli, write):
    markup = "<b>]]> &amp;"
    raises = HALVES.replace("    return Sub", f"    raise Exception('{markup}\\x00\\udc80')#")
    write({"class/a.py": DOUBLES, "class/b.py": HALVES, "class/<c>.py": raises, "class/d.py": ""})
    files = ("--gradescope", "results.json", "--junit", "results.xml", "--points", 20)
    assert cli("grade", "class", "--problems", HOMEWORK / "course.py", *files).status == 1
    results = json.loads(Path("results.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert results["score"] == sum(test["score"] for test in tests.values()) == 5
    assert (tests["a.py"]["score"], tests["a.py"]["status"]) == (5, "passed")
    assert "counterexample  partition\n  numbers       1\n" in tests["b.py"]["output"]
    assert markup in tests["<c>.py"]["output"]
    assert {test[f"{key}_format"] for test in tests.values() for key in ("name", "output")} == {
        "text"
    }
    cases = {case.get("name"): case for case in ElementTree.parse("results.xml").iter("testcase")}
    assert cases["a.py"].find(".//property[@name='score']").get("value") == "20"
    assert cases["a.py"].find("failure") is None
    assert cases["b.py"].find("failure").text == tests["b.py"]["output"]
    assert markup in cases["<c>.py"].find("failure").get("message")


@pytest.mark.parametrize("handed_in", ["work/it.py", "work/it.pdf"])
def test_what_is_no_submission_still_gets_its_zero(cli, write, handed_in):
    write({handed_in: "def reduce(:"})
    path = handed_in if handed_in.endswith(".py") else "work"
    assert cli("grade", path, "--gradescope", "results.json").status == 2
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["tests"][0]["max_score"]) == (0, 100)
