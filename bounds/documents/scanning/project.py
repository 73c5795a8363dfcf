"""Scans a document together with the files that it inputs."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bounds.documents.parts import Notice, Part, Unreached
from bounds.documents.scanning.dialects import is_kramdown
from bounds.documents.scanning.files import LATEX, MARKDOWN, NOTEBOOK, text_of
from bounds.documents.scanning.latex import LatexScanner
from bounds.documents.scanning.markdown import MarkdownScanner
from bounds.documents.scanning.notebooks import Notebook
from bounds.documents.scanning.outline import Outline
from bounds.documents.scanning.settings import FRONT_MATTER, definitions_in
from bounds.documents.scanning.text import Text
from bounds.errors import FormulaError
from bounds.language.latex.expansion import Macros
from bounds.language.limits import MAX_FILE_BYTES
from bounds.language.source import ReadError, Source

MAX_INPUT_DEPTH = 20
MAX_INPUTS = 5_000
MAX_PROJECT_SIZE = 10_000_000

_DRAWINGS = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".eps_tex", ".bbl")
_NAMED_ROOT = re.compile(r"%\s*!\s*TeX\s+root\s*=\s*(.*\S)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Scanned:
    """A document's parts, the files whose parts they are, and the macros in force at its end."""

    parts: list[Part]
    files: frozenset[Path]
    macros: Macros


def scan_file(path: str | Path, macros: Sequence[str | Path] = ()) -> Scanned:
    """Scan a file and its inputs, under the macros that the files in `macros` define."""
    path = Path(path)
    project = _Project(_source(path), path)
    for root in macros:
        project.take_macros(Path(root))
    return project.scanned(is_markdown=_is_markdown(path))


def scan_text(text: str, file: str = "<text>", *, markdown: bool = False) -> Scanned:
    """Scan a text that is in no file, so that it has no inputs to follow."""
    return _Project(_checked(Source(text, file)), None).scanned(is_markdown=markdown)


def _is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (*MARKDOWN, NOTEBOOK, ".txt")


def _source(path: Path) -> Source:
    text, suffix = text_of(path), path.suffix.lower()
    if suffix in (".yml", ".yaml"):
        text = definitions_in(text)
    return _checked((Notebook if suffix == NOTEBOOK else Source)(text, str(path)))


def _checked(source: Source) -> Source:
    if len(source.text) > MAX_FILE_BYTES:
        raise FormulaError(f"{source.file}: too long: the limit is {MAX_FILE_BYTES:,} bytes")
    return source


class _Project:
    def __init__(self, source: Source, path: Path | None) -> None:
        self.macros = Macros()
        self.outline = Outline(source)
        self.theorems: dict[str, str] = {}
        self._source, self._path = source, path
        self._files = {path.resolve()} if path else set()
        self._folders = [path.parent] if path else []
        self._chain: list[Path] = []
        self._loaded: set[Path] = set()
        self._at_document: Macros | None = None
        self._is_before = True
        self._size = self._inputs = 0

    def scanned(self, *, is_markdown: bool) -> Scanned:
        """Scan the document itself."""
        self._chain = [self._path] if self._path else []
        if root := _NAMED_ROOT.search(self._source.text, 0, 1000):
            self.load(root[1], root.start())
        self._is_before = False
        self._scan(self._source, is_markdown=is_markdown)
        return Scanned(self.outline.finished(), frozenset(self._files), self.macros)

    def take_macros(self, root: Path) -> None:
        """Take a file's macros. Where it inputs the document, those in force there prevail."""
        if root.resolve() in self._loaded | self._files:
            return
        self._loaded.add(root.resolve())
        is_root = root.suffix.lower() in LATEX
        self._folders.insert(0, root.parent)
        chain, was_before = self._chain, self._is_before
        if is_root:
            self._chain, self._is_before = [], True
        with self._muted():
            self._enter(root, 0)
        self._chain, self._is_before = chain, was_before
        if not is_root:
            del self._folders[0]
        elif self._at_document:
            for name, macro in self._at_document.items():
                self.macros.define(name, macro, is_global=True)
            self._at_document = None

    def load(self, name: str, offset: int) -> None:
        """Take the macros of a package, class or root file, if it is a local one."""
        is_package = name.endswith((".sty", ".cls"))
        path = self._find(name) or (None if is_package else self._find(f"{name}.tex"))
        if path and (is_package or not self.outline.is_muted):
            self.take_macros(path)

    def follow(self, name: str, offset: int, folder: str = "") -> None:
        """Scan a file that the present one inputs."""
        if name.endswith(_DRAWINGS) or name == "glyphtounicode":
            return
        name = os.path.join(folder, name)  # noqa: PTH118
        path = self._find(f"{name}.tex") or self._find(name)
        if path is None:
            cause = (
                "only relative paths are followed"
                if _is_absolute(name)
                else "there is no such file"
            )
            outline, name = self.outline, name[:200]
            outline.add(Notice(outline.source, offset, f"{name} is not read: {cause}"))
            if not outline.is_quiet:  # a preamble or a figure holds no steps
                outline.add(Unreached(outline.source, offset, f"the input {name}: {cause}"))
            return
        resolved = path.resolve()
        if self._is_before and self._path and resolved == self._path.resolve():
            self._at_document = self._at_document or self.macros.snapshot()
            return
        self._folders[:0] = [path.parent] * bool(folder)
        if resolved in self._files or self.outline.is_muted or path.suffix in (".sty", ".cls"):
            with self._muted():
                self._enter(path, offset)
        else:
            self._files.add(resolved)
            self._enter(path, offset)
        del self._folders[: bool(folder)]

    def _find(self, name: str) -> Path | None:
        """Look beside the root, as LaTeX does, then beside the present file, then above it.

        A folder above counts only if the name leads back down towards the present file.
        """
        if not self._chain or _is_absolute(name):
            return None
        here = self._chain[-1].parent
        top = re.sub(r"^(\./)+", "", name).partition("/")[0]
        above = [p.parent for p in (here.resolve(), *here.resolve().parents) if p.name == top]
        first = [here] if _is_markdown(self._chain[-1]) else []
        paths = (folder / name for folder in (*first, *self._folders, here, *above))
        found = next(filter(os.path.isfile, paths), None)
        if found and (plain := Path(os.path.normpath(found))).resolve() == found.resolve():
            return plain
        return found

    def _enter(self, path: Path, offset: int) -> None:
        outer = self.outline.source
        if cause := self._refusal(path):
            raise outer.explain(ReadError(cause, offset))
        self._chain.append(path)
        self._scan(_source(path), is_markdown=_is_markdown(path))
        self._chain.pop()
        self.outline.source = outer

    def _refusal(self, path: Path) -> str:
        self._inputs += 1
        resolved = [link.resolve() for link in self._chain]
        if path.resolve() in resolved:
            cycle = (*self._chain[resolved.index(path.resolve()) :], path)
            return f"the inputs form a cycle: {' -> '.join(link.name for link in cycle)}"
        if len(self._chain) > MAX_INPUT_DEPTH:
            return f"the inputs are nested too deeply: the limit is {MAX_INPUT_DEPTH} levels"
        if self._inputs > MAX_INPUTS:
            return f"the project is too large: the limit is {MAX_INPUTS:,} inputs"
        return ""

    def _scan(self, source: Source, *, is_markdown: bool) -> None:
        text, self.outline.source = source.text, source
        self._size += len(text)
        if self._size > MAX_PROJECT_SIZE:
            cause = f"the project is too large: the limit is {MAX_PROJECT_SIZE:,} characters"
            raise FormulaError(f"{source.file}: {cause}")
        if not is_markdown:
            LatexScanner(self, source, Text(text)).run()
            return
        if front := FRONT_MATTER.match(text):
            with self._muted():
                self._scan(Source(definitions_in(front[1]), source.file), is_markdown=False)
            self.outline.source = source
        kramdown, first = is_kramdown(text), front.end() if front else 0
        for start, end in source.cells if isinstance(source, Notebook) else [(0, len(text))]:
            stream = Text(text, max(first, start), end)
            MarkdownScanner(self, source, stream, kramdown=kramdown).run()

    @contextmanager
    def _muted(self) -> Iterator[None]:
        """Let what is scanned define macros, and give no parts."""
        outline, self.outline = self.outline, Outline(self.outline.source)
        self.outline.is_muted = True
        yield
        self.outline = outline


def _is_absolute(name: str) -> bool:
    return bool(re.match(r"[/~|]|[A-Za-z]:", name))
