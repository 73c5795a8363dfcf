import re
from pathlib import Path

import pytest

from bounds.documents.parts import Display, Notice
from bounds.documents.scanning import documents_in, is_document, scan_file
from bounds.errors import FormulaError
from tests.bounds.documents.outlines import sketch


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return next(iter(files))

    return write


@pytest.mark.parametrize(
    "files",
    [
        {"a.tex": r"\input{b}", "b.tex": r"\[a<b\]"},
        {"a.tex": "\\input b.tex\n", "b.tex": r"\[a<b\]\endinput \[c<d\]"},
        {"a.tex": r"\include{s/b}", "s/b.tex": r"\input{c}", "c.tex": r"\[a<b\]", "s/c.tex": "no"},
        {"a.tex": r"\input{s/b}", "s/b.tex": r"\input{c}", "s/c.tex": r"\[a<b\]"},
        {"s/a.tex": r"\input{s/b}", "s/b.tex": r"\[a<b\]"},
        {"a.tex": r"\import{s/}{b}", "s/b.tex": r"\input{c}", "s/c.tex": r"\[a<b\]", "c.tex": "no"},
        {"a.tex": r"\def\dir{s}\input{\dir/b c}", "s/b c.tex": r"\[a<b\]"},
        {"a.tex": r"\input{b}\input{./b.tex}", "b.tex": r"\[a<b\]"},
        {"s/a.tex": r"\input{../b}\[\f<b\]", "b.tex": b"% caf\xe9\r\n\\def\\f{a}"},
        {"a.tex": r"\usepackage[x]{amsmath, m}\[\f<b\]", "m.sty": r"\def\f{a} junk \[c<d\]"},
        {
            "a.tex": r"\documentclass{c}\[\f<b\]",
            "c.cls": r"\RequirePackage{m}",
            "m.sty": r"\def\f{a}",
        },
        {"a.tex": r"\usepackage{m}\[a<b\]", "m.sty": r"\RequirePackage{m}"},
        {"s/a.tex": "% !TEX root = ../r.tex\n\\[\\f<b\\]", "r.tex": r"\def\f{a}\input{s/a} no"},
        {
            "a.tex": r"\documentclass[r]{subfiles}\begin{document}\[\f<b\]\end{document}",
            "r.tex": r"\def\f{a}\subfile{a}",
        },
        {
            "r.tex": r"\subfile{a}\[\f<b\]",
            "a.tex": r"\documentclass[r]{subfiles}\begin{document}\def\f{a}\end{document}",
        },
        {"a.qmd": "{{< include _m.qmd >}}\n$$\\f<b$$", "_m.qmd": r"\newcommand{\f}{a}"},
        {"a.md": "```{include} s/b.md\n```", "s/b.md": "$$a<b$$"},
    ],
)
def test_inputs_are_followed(project, files):
    assert sketch(scan_file(project(files)).parts) == "[a<b]"


def test_parts_name_their_own_file(project):
    scanned = scan_file(project({"a.tex": "\\input{s/b}\n\\[c<d\\]", "s/b.tex": "\n\n\\[a<b\\]"}))
    places = [(p.source.file, p.line) for p in scanned.parts if isinstance(p, Display)]
    assert places == [("s/b.tex", 3), ("a.tex", 2)]
    assert scanned.files == {Path("a.tex").resolve(), Path("s/b.tex").resolve()}


def test_a_file_that_is_missing_or_absolute_is_a_notice(project, tmp_path):
    root = project({"a.tex": rf"\input{{gone}}\input{{{tmp_path}/b}}", "b.tex": r"\[a<b\]"})
    missing, absolute = (part for part in scan_file(root).parts if isinstance(part, Notice))
    assert (type(missing), missing.message) == (Notice, "gone is not read: there is no such file")
    assert absolute.message.endswith("only relative paths are followed")


def test_a_root_gives_its_macros_as_they_are_at_the_chapter(project):
    chapter = project(
        {
            "s/two.tex": r"\begin{z}\[\f<\g\]\end{z}\input{t/more}",
            "book.tex": r"\input{defs}\[x<y\]\input{s/two}\def\f{c}\def\g{b}\input{gone}",
            "defs.tex": "\\def\\f{a}\\newtheorem{z}{Lemma}\n% pac: int n",
            "t/more.tex": "More",
        }
    )
    scanned = scan_file(chapter, [Path("book.tex"), Path(chapter)])
    assert sketch(scanned.parts) == "<lemma> [a<b] </> More"
    assert {path.name for path in scanned.files} == {"two.tex", "more.tex"}


def test_a_sites_settings_give_macros(project):
    page = project({"a.md": r"$$\f<b$$", "_config.yml": "tex:\n  macros:\n    f: '\\ln a'"})
    assert sketch(scan_file(page, [Path("_config.yml")]).parts) == r"[\lna<b]"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"a.tex": r"\input{b}", "b.tex": "\n\\input{a}"},
            "b.tex, line 2: the inputs form a cycle: a.tex -> b.tex -> a.tex",
        ),
        ({f"{i}.tex": rf"\input{{{i + 1}}}" for i in range(30)}, "the limit is 20 levels"),
        ({f"{i}.tex": rf"\input{{{i + 1}}}" * 2 for i in range(15)}, "the limit is 50 inputs"),
        ({"a.tex": r"\input{b}" * 9, "b.tex": "x" * 2_000}, "the limit is 10,000 characters"),
        ({"a.tex": "x" * 2_000_001}, "too long: the limit is 2,000,000 bytes"),
        ({"a.tex": "x".encode("utf-16")}, "save it as UTF-8"),
    ],
)
def test_refusals(project, files, message, monkeypatch):
    monkeypatch.setattr("bounds.documents.scanning.project.MAX_INPUTS", 50)
    monkeypatch.setattr("bounds.documents.scanning.project.MAX_PROJECT_SIZE", 10_000)
    with pytest.raises(FormulaError, match=re.escape(message)):
        scan_file(project(files))


def test_a_folder_stands_for_its_documents_roots_first(project):
    others = ["a.tex", "c.MD", "n.ipynb", "m.sty", "x.pac", ".git/a.md", "_build/a.md", ".a.tex"]
    project(
        {"z.tex": r"\documentclass{a}\input{b}", "b.tex": r"\input{a}"} | dict.fromkeys(others, "")
    )
    assert [p.name for p in documents_in(Path())] == ["z.tex", "c.MD", "n.ipynb", "a.tex", "b.tex"]
    assert [is_document(name) for name in ("a.tex", "a.qmd", "x.pac")] == [True, True, False]
