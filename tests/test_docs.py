"""Runs the examples of the README and the manual.

In a `console` block, each `$` line is run and its output is matched, with `...` for any text and
spacing ignored. A `pycon` block is a doctest, and a `pac` block must be readable.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from bounds.language.plain import read_derivation
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    pattern = rf"^```{language}\n(.*?)^```$"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pages_with("console")
def test_commands_print_what_the_page_shows(page, cli, scratch_folder):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    session = "".join(blocks(page, "console")).replace("\\\n", " ")
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            printed = Path(*arguments).read_text(encoding="utf-8")
        else:
            assert program == "noisypac"
            outcome = cli(*arguments)
            printed = outcome.err + outcome.out
            assert outcome.status != 2 or shown.startswith("noisypac:"), f"$ {command}\n{printed}"
        assert doctest.OutputChecker().check_output(shown, printed, flags), (
            f"$ {command}\n{printed}"
        )


@pages_with("pycon")
def test_python_examples_give_what_the_page_shows(page, scratch_folder):
    source = "\n".join(blocks(page, "pycon"))
    if page.name == "estimator.md":
        for library in ("pandas", "sklearn"):
            pytest.importorskip(library, reason="needs the dev extra")
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pages_with("pac")
def test_derivations_can_be_read(page):
    for text in blocks(page, "pac"):
        assert read_derivation(text).entries


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
