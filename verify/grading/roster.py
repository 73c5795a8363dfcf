"""Finds each student's work in a folder, and tells it from the helpers. Nothing is run."""

import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from verify.errors import RequestError

MAX_BYTES = 1_000_000
MAX_FILES = 20_000

_CLUTTER = re.compile(r"\.|__|venv$|node_modules$")
_HELPER_NAME = re.compile(r"(helpers?|utils?|common|conftest|setup|tests?|test_.*)", re.IGNORECASE)
# These read the text, since a file with a syntax error is still somebody's.
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., ]*)", re.MULTILINE)
_SIGNS = [
    re.compile(r"^[ \t]*(?:def[ \t]+reduce\b|reduce[ \t]*=)", re.MULTILINE),
    re.compile(r"^(?:\w+[ \t]*,[ \t]*|from .*\b)?SOURCE\b", re.MULTILINE),
]


@dataclass
class Roster:
    """`entries` has each file to grade, and each student's folder in which there is none."""

    entries: list[Path] = field(default_factory=list)
    left_out: list[Path] = field(default_factory=list)


def roster(folder: Path, problems: Path | None = None) -> Roster:
    """Every Python file is a submission, unless there is a reason to think it a helper."""
    contents = _contents(folder)
    texts = {
        path: _text(path)
        for listed in contents.values()
        for path in listed
        if path.suffix.lower() == ".py" and path not in contents
    }
    # A file can be imported from its own folder and from those below it.
    imported = {
        above / name
        for path, text in texts.items()
        for statement in _IMPORT.finditer(text)
        for name in re.findall(r"\w+", statement[1] or statement[2])
        for above in path.parents
        if name not in {path.stem, "reductions", "networkx", *sys.stdlib_module_names}
    }
    signs = {path: sum(bool(sign.search(texts[path])) for sign in _SIGNS) for path in texts}
    found = Roster()

    def is_helper(path: Path, owned: bool) -> bool:
        if path.with_suffix("") in imported or (problems and path.name == problems.name):
            return signs[path] < 2
        return not signs[path] and (owned or _HELPER_NAME.fullmatch(path.stem) is not None)

    def visit(here: Path, owned: bool) -> None:
        # A subfolder with one reduction is one student's, and so is all else in it.
        owned |= here != folder and [signs.get(path) for path in contents[here]].count(2) == 1
        for path in contents[here]:
            if path in contents:
                before = len(found.entries)
                visit(path, owned or path in imported)
                if len(found.entries) == before and not owned and path not in imported:
                    found.entries.append(path)
            elif path in texts and not is_helper(path, owned):
                found.entries.append(path)
            else:
                found.left_out.append(path)

    visit(folder, owned=False)
    return found


def _contents(folder: Path) -> dict[Path, list[Path]]:
    """The files and folders in each folder. A link to a folder is followed once."""
    contents: dict[Path, list[Path]] = {}
    waiting, seen, total = [folder], {folder.resolve()}, 0
    while waiting:
        here = waiting.pop()
        contents[here] = sorted(path for path in here.iterdir() if not _CLUTTER.match(path.name))
        if (total := total + len(contents[here])) > MAX_FILES:
            raise RequestError(f"{folder}: the folder holds more than {MAX_FILES:,} files")
        for path in contents[here]:
            if path.is_dir() and path.resolve() not in seen and os.access(path, os.R_OK):
                seen.add(path.resolve())
                waiting.append(path)
    return contents


def _text(path: Path) -> str:
    """What cannot be read here is reported when it is graded."""
    if not path.is_file() or not os.access(path, os.R_OK):
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(MAX_BYTES)
