"""What programs rely on. Names and keys may be added here, and never taken away."""

import inspect
import os
import subprocess
import sys
from importlib import import_module

import pytest

from tests.conftest import ROOT
from verify.cli.main import COMMANDS

PUBLIC = {
    "bounds": "CheckResult FormulaError Sizes Step Sufficiency Verdict check check_files "
    "sample_sizes suffices",
    "reductions": "Certification DataError Decision Optimum Sample TableRule TableSolution certify "
    "decide load_rule minimize solve_table",
    "reductions.problems": "CustomProblem DominatingSet HamiltonianCycle SubsetSum "
    "Clique HittingSet IndependentSet MinimumDisagreement SAT SetCover "
    "ThreeColouring ThreeSAT VertexCover",
    "verify": "GuaranteeCheck RequestError audit check_guarantee grade show",
    "verify.strategies": "Problem problems",
}

ARGUMENTS = {
    "bounds.check": "text time_limit",
    "bounds.check_files": "paths assume log_base macros time_limit",
    "bounds.sample_sizes": "eps delta eta rules dim clauses samples",
    "bounds.suffices": "formula assume time_limit",
    "reductions.minimize": "sample engine time_limit max_size progress jobs",
    "reductions.decide": "sample below engine time_limit max_size progress jobs",
    "reductions.solve_table": "table below max_size engine time_limit",
    "reductions.certify": "folder table time_limit",
    "verify.grade": "path source target require_recover problems",
    "verify.audit": "ids jobs progress",
    "verify.check_guarantee": "learner problems failure",
}

LOANS = "examples/loans.csv --label repaid --ignore id"
SETTING = "--eps 0.1 --delta 0.1"

# A command line, and its keys. `a.b` is the key b of the object, or of each object, under a.
KEYS = {
    "audit theorem-3/17-32": "claims.id claims.statement claims.verdict claims.expected "
    "claims.evidence claims.rests_on claims.witness claims.learner_test claims.formal",
    "check examples/slip.pac": "established steps.file steps.line steps.text steps.verdict "
    "steps.reason steps.witness steps.rests_on steps.result steps.hypotheses steps.cause "
    "steps.conditions steps.repair displays",
    f"bounds {SETTING} --rules 8": "bounds.name bounds.formula bounds.value bounds.reason "
    "bounds.counts bounds.standing",
    "suffices 1/eps": "verdict witness.eps witness.delta witness.eta witness.N witness.m "
    "witness.failure",
    f"solve {LOANS} --below 10": "rows variables rule conditions.column conditions.op "
    "conditions.value disagreements lower_bound optimal engine answer",
    "certify tests/reductions/certificates/format-1": "valid reason",
    "reduce examples/instances/house.edges": "steps answer solution",
    "grade examples/submissions/off_by_one.py": "verdict fault counterexample instances",
    f"simulate consistent --class thresholds:8 {SETTING} --trials 10": "trials failure failures "
    "verdict labels.median points.median",
    "compare --eps 0.25 --trials 1": "models",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_public_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert all(getattr(module, public).__doc__ for public in module.__all__)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_arguments_keep_their_names_and_order(name):
    module, function = name.split(".")
    promised = ARGUMENTS[name].split()
    parameters = inspect.signature(getattr(import_module(module), function)).parameters
    assert list(parameters)[: len(promised)] == promised


@pytest.mark.parametrize("line", KEYS, ids=lambda line: line.split()[0])
def test_json_keys(line, cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = cli(*line.split(), "--json").json
    for key in KEYS[line].split():
        outer, _, inner = key.partition(".")
        value = printed[outer]
        if inner:
            objects = value if isinstance(value, list) else [value]
            assert objects and all(inner in each for each in objects), key


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_fits_the_terminal(command, cli):
    outcome = cli(command, "--help")
    assert outcome.status == 0
    assert f"noisypac {command}" in outcome.out.partition("Example")[2]
    assert max(map(len, outcome.out.splitlines())) <= 80


@pytest.mark.parametrize("command", COMMANDS)
def test_a_usage_error_is_json_too(command, cli):
    outcome = cli(command, "--no-such-option", "--json")
    assert outcome.status == 2
    assert "--no-such-option" in outcome.json["error"]


def test_version(cli):
    assert cli("--version").out.startswith("noisypac, version 0.")


def test_a_pipe_gets_plain_text(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "200")
    lines = cli("audit", "theorem-2/half").out.splitlines()
    assert len(lines) > 5
    assert all(line == line.rstrip() and line.isprintable() and len(line) <= 80 for line in lines)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_closed_pipe_ends_the_command_quietly(form):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "verify", "solve", *LOANS.split(), *form]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, cwd=ROOT, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")
