import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import pytest

from tests.conftest import ROOT
from verify.cli.guard import OutputFile
from verify.cli.main import COMMANDS, noisypac
from verify.cli.output import whole_file

OUTPUTS = [
    (name, option.opts[0])
    for name in COMMANDS
    for option in noisypac.get_command(None, name).params
    if isinstance(option.type, OutputFile)
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/instances/house.edges", "graph.txt")
    shutil.copy(ROOT / "examples/rules.csv", "table.txt")


def refused(cli, victim, *line):
    before = Path(victim).read_bytes()
    outcome = cli(*line)
    assert (outcome.status, Path(victim).read_bytes()) == (2, before)
    return outcome.err


@pytest.mark.parametrize(("command", "option"), OUTPUTS)
def test_no_output_option_replaces_a_source_of_another_kind(cli, command, option):
    for name in ("a.pac", "a.tex", "A.MD", "a.ipynb", "a.py", "a.csv"):
        Path(name).write_text("mine")
        assert "would replace a ." in refused(cli, name, command, option, name)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_that_writes_a_file_is_guarded(command):
    for option in noisypac.get_command(None, command).params:
        words = (getattr(option, "help", None) or "").lower().removeprefix("also ").split()
        names_file = option.metavar == "FILE" or getattr(option.type, "file_okay", False)
        if names_file and words[:1] in (["write"], ["store"], ["save"], ["draw"]):
            assert isinstance(option.type, OutputFile), option.name


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
def test_an_input_is_not_replaced_under_any_name(cli, link):
    output = "./graph.txt"
    if link:
        link(Path(output := "page.html"), "graph.txt")
    assert "an input file" in refused(cli, "graph.txt", "reduce", "graph.txt", "--html", output)


def test_a_table_is_not_replaced_by_its_encoding(cli):
    line = ("encode", "table.txt", "--label", "last", "-o", "table.txt")
    assert "an input file" in refused(cli, "table.txt", *line)


def test_a_link_to_a_source_is_not_written_through(cli):
    Path("a.pac").write_text("mine")
    Path("page.html").symlink_to("a.pac")
    assert ".pac file" in refused(cli, "a.pac", "reduce", "graph.txt", "--html", "page.html")


def test_standard_input_is_an_input():
    before = Path("graph.txt").resolve()
    line = [sys.executable, "-m", "verify", "reduce", "-", "--html", before]
    with before.open() as stream:
        done = subprocess.run(line, stdin=stream, capture_output=True, cwd=ROOT, check=False)
    assert done.returncode == 2
    assert before.read_bytes() == (ROOT / "examples/instances/house.edges").read_bytes()


def test_an_earlier_output_is_replaced(cli):
    for name in ("page.html", "out.cnf"):
        Path(name).write_text("old")
    assert cli("reduce", "graph.txt", "--html", "page.html").status == 0
    assert cli("encode", "table.txt", "--label", "last", "-o", "out.cnf").status == 0
    assert "old" not in (Path("page.html").read_text(), Path("out.cnf").read_text())


@click.command()
@click.option("--first", type=OutputFile())
@click.option("--second", type=OutputFile())
def forgiving_reader(first, second):
    for path in Path().iterdir():
        with suppress(Exception):
            path.read_bytes()
    with whole_file(first) as draft:
        draft.write_text("output")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("--first graph.txt", "an input file"), ("--first a --second ./a", "the output of --first")],
)
def test_a_new_command_is_guarded_on_files_that_no_argument_names(line, cause):
    with pytest.raises(click.UsageError, match=cause), click.Context(noisypac) as parent:
        forgiving_reader.main(line.split(), standalone_mode=False, parent=parent)
    assert "output" not in [path.read_text() for path in Path().iterdir()]
