"""Which files are documents, and their text."""

import os
import re
from pathlib import Path

from bounds.errors import FormulaError
from bounds.language.limits import MAX_FILE_BYTES

MAX_NOTEBOOK_BYTES = 100_000_000

LATEX = (".tex", ".ltx", ".latex")
MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
NOTEBOOK = ".ipynb"

_BUILT = re.compile(r"\..*|_?build|_site|_book|_freeze|_minted.*|node_modules|site-packages|venv")
_ROOT = re.compile(r"^[^%\n]*\\documentclass(?!.*\{(?:subfiles|standalone)\})", re.MULTILINE)
_INPUT = re.compile(r"^[^%\n]*?(?:\\(?:input|include|subfile)\b|include[ }])\W*([^{}\s>]+)", re.M)


def is_document(path: str | Path) -> bool:
    """Whether the file is LaTeX, Markdown or a notebook. A `.txt` file with `$$` is Markdown."""
    suffix = Path(path).suffix.lower()
    return suffix in (*LATEX, *MARKDOWN, NOTEBOOK) or (
        suffix == ".txt" and "$$" in _peek(Path(path))
    )


def documents_in(folder: str | Path) -> list[Path]:
    """The documents under a folder, roots first, without those in hidden and build folders."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _BUILT.fullmatch(name))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        found += (p for p in paths if p.suffix.lower() != ".txt" and is_document(p) and p.is_file())
    roots, inputs = set(), set()
    for path in found:
        text = "" if path.suffix.lower() == NOTEBOOK else _peek(path)
        inputs |= {Path(name).stem for name in _INPUT.findall(text)}
        if _ROOT.search(text):
            roots.add(path)
    return sorted(found, key=lambda path: (path not in roots, path.stem in inputs))


def text_of(path: Path) -> str:
    """A file's text. A byte that is not UTF-8 becomes a character that no formula can hold."""
    limit = MAX_NOTEBOOK_BYTES if path.suffix.lower() == NOTEBOOK else MAX_FILE_BYTES
    try:
        with path.open("rb") as file:
            data = file.read(min(limit, path.stat().st_size or limit) + 1)
    except OSError as error:
        raise FormulaError(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        raise FormulaError(f"{path}: too long: the limit is {limit:,} bytes")
    if b"\0" in data:
        raise FormulaError(f"{path}, line 1: this is not UTF-8: save it as UTF-8")
    return data.decode("utf-8-sig", errors="replace")


def _peek(path: Path) -> str:
    """The text, or none if it cannot be had: whoever reads the file then says why."""
    try:
        return text_of(path)
    except FormulaError:
        return ""
