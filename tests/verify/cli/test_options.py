import os
import subprocess
import sys
from fractions import Fraction

import click
import pytest

from tests.conftest import ROOT
from verify.cli.guard import OutputFile
from verify.cli.options import Exact, Seconds, Whole
from verify.cli.output import whole_file


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.05", Fraction(1, 20)),
        ("5e-2", Fraction(1, 20)),
        (" 1/20", Fraction(1, 20)),
        (".05", Fraction(1, 20)),
        ("2^20", 2**20),
        ("2**200", 2**200),
        ("2^-4", Fraction(1, 16)),
        ("10^(-3)", Fraction(1, 1000)),
        ("1/2^10", Fraction(1, 1024)),
        ("-2^2", -4),
        ("1e-300", Fraction(1, 10**300)),
    ],
)
def test_numbers_are_read_exactly(typed, value):
    assert Exact().convert(typed, None, None) == value


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (Exact(), "0,05", "not a number"),
        (Exact(), "nan", "not a number"),
        (Exact(), "9^9^9", "not a number"),
        (Exact(), "1/0", "divides by zero"),
        (Exact(), "0^-1", "divides by zero"),
        (Exact(), "9^999999999", "too many digits"),
        (Exact(), "1e999999999", "too many digits"),
        (Whole(), "2.5", "not a whole number"),
        (Whole(1), "0", "at least 1"),
        (Seconds(), "0", "above 0"),
        (OutputFile(), "no/such/folder/page.html", "does not exist"),
    ],
)
def test_a_refused_value_names_its_cause(kind, typed, cause):
    with pytest.raises(click.BadParameter, match=cause):
        kind.convert(typed, None, None)


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), whole_file(path) as draft:
        draft.write_text("half of the new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_ascii_terminal_gets_the_answer():
    command = [sys.executable, "-m", "verify", "reduce", "examples/instances/house.edges"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, cwd=ROOT, env=ascii_only, check=True)
    assert b"a smallest cover has 3 vertices" in done.stdout
