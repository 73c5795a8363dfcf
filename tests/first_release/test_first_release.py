"""The other files here are as release 0.1.0 took them. Mend the product, never them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

HERE = Path(__file__).parent


@pytest.mark.slow
def test_a_program_still_runs(tmp_path):
    done = subprocess.run(
        [sys.executable, "-P", HERE / "program.py", ROOT / "tests"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["done"]), done.stderr


def test_an_annotated_document_keeps_its_steps(cli):
    result = cli("check", HERE / "paper.tex", "--json", "--time-limit", 120)
    steps = [(step["line"], step["verdict"]) for step in result.json["steps"]]
    assert (result.status, steps) == (0, [(line, "proved") for line in (12, 13, 17, 18, 21)])


@pytest.mark.parametrize(
    "file", [pytest.param("reduction.py", marks=pytest.mark.slow), "gadget.py"]
)
def test_a_reduction_file_still_passes(cli, file):
    result = cli("grade", HERE / file, "--time-limit", 20)
    assert (result.status, result.err) == (0, "")
    assert "passed" in result.out
