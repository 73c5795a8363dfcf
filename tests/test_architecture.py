"""The rules that keep the three packages apart, read off the source."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.conftest import ROOT

HEAVY = {"sympy", "z3", "numpy", "scipy", "networkx", "hypothesis", "matplotlib"}


def nodes(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def imports(folder):
    for place, node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from ((place, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((place, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("bounds", ("reductions", "verify", "click", "rich")),
        ("reductions", ("bounds", "verify", "click", "rich")),
        ("bounds/language", ("sympy", "z3")),
        ("bounds/numeric", ("sympy", "z3")),
        ("bounds/kernel", ("sympy", "z3", "numpy")),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    prefixes = tuple(f"{name}." for name in forbidden)
    assert [
        (place, name) for place, name in imports(folder) if f"{name}.".startswith(prefixes)
    ] == []


LAYERS = (
    *("errors", "logic", "numeric", "language", "kernel", "export", "documents"),
    *("algebra", "elaborate", "refute", "prover", "checking", "sizes"),
)


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_each_layer_of_bounds_imports_only_those_above_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    inner = [(place, name) for place, name in imports(f"bounds/{layer}") if name[:7] == "bounds."]
    assert [(place, name) for place, name in inner if name.split(".")[1] not in allowed] == []


def test_the_modules_of_bounds_form_no_cycle():
    folders = {path.parent.name for path in (ROOT / "bounds").glob("*/__init__.py")}
    assert folders == set(LAYERS[1:])
    graph = defaultdict(set)
    for place, name in imports("bounds"):
        module = place.partition(".py")[0].replace("/", ".").removesuffix(".__init__")
        is_module = (ROOT / f"{name.replace('.', '/')}.py").exists()
        graph[module].add(name if is_module else name.rpartition(".")[0])
    TopologicalSorter(graph).prepare()  # raises CycleError


# For each folder, the other folders of its package that it may import.
NEIGHBOURS = {
    "reductions": {
        "encoding": "",
        "engines": "encoding",
        "tables": "encoding",
        "rules": "tables",
        "certificates": "encoding engines tables",
        "problems": "encoding",
    },
    "verify": {
        "experiments": "learners",
        "learners": "experiments",
        "formal": "experiments learners",
        "claims": "experiments learners formal",
        "grading": "",
        "reports": "experiments learners formal claims grading",
        "cli": "experiments learners formal claims grading reports",
    },
}


@pytest.mark.parametrize("package", NEIGHBOURS)
def test_each_folder_imports_only_its_neighbours(package):
    folders = NEIGHBOURS[package]
    assert {path.parent.name for path in (ROOT / package).glob("*/__init__.py")} == set(folders)
    for folder, allowed in folders.items():
        barred = tuple(f"{package}.{name}." for name in folders.keys() - {folder, *allowed.split()})
        found = imports(f"{package}/{folder}")
        assert [(place, name) for place, name in found if f"{name}.".startswith(barred)] == []


@pytest.mark.parametrize("package", ["bounds", "reductions", "verify"])
def test_no_text_is_evaluated_as_code(package):
    calls = [
        (place, ast.unparse(node.func))
        for place, node in nodes(package)
        if isinstance(node, ast.Call)
    ]
    banned = ("sympify", "parse_expr", "parse_latex", "lambdify")
    assert [(place, name) for place, name in calls if name == "eval" or name.endswith(banned)] == []


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "-", "--label", "last"]])
def test_help_and_solve_load_no_heavy_library(arguments):
    script = (
        "import sys; from verify.cli.main import run; status = run(sys.argv[1:]);"
        "print(*sys.modules, file=sys.stderr); sys.exit(status)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        input="1,0,1\n0,1,0\n",
        capture_output=True,
        text=True,
        check=True,
    )
    assert HEAVY & set(done.stderr.split()) == set()


def trusted_files():
    """The kernel and all that it imports, the readers aside."""
    found, waiting = set(), list((ROOT / "bounds" / "kernel").rglob("*.py"))
    while waiting:
        found.add(path := waiting.pop())
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and not node.module.startswith("bounds.language"):
                names = (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
                files = (ROOT / f"{name.replace('.', '/')}.py" for name in names)
                waiting += (file for file in files if file.exists() and file not in found)
    return {path.relative_to(ROOT / "bounds").as_posix(): path for path in found}


def test_what_a_certified_proof_trusts_is_short_and_listed():
    lines = {name: path.read_text("utf-8").count("\n") for name, path in trusted_files().items()}
    kernel = {name for name in lines if name.startswith("kernel/")}
    code = {name: count for name, count in lines.items() if not name.startswith("kernel/table/")}
    assert sum(code[name] for name in kernel & code.keys()) <= 1500
    assert sum(code.values()) <= 3000
    assert sum(lines.values()) - sum(code.values()) <= 700
    manual = (ROOT / "docs" / "verdicts.md").read_text("utf-8")
    assert set(re.findall(r"`((?:logic|numeric)/\w+\.py)`", manual)) == lines.keys() - kernel
