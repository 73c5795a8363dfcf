"""Reading a derivation from a file, in the notation that its suffix names."""

from collections.abc import Sequence
from pathlib import Path

from bounds.documents.reader import read_document
from bounds.errors import FormulaError
from bounds.language.derivation import Derivation
from bounds.language.limits import MAX_FILE_BYTES
from bounds.language.plain import read_derivation

_LATEX = (".tex", ".ltx", ".latex")
_MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd")


def read_file(
    path: str | Path, assume: Sequence[str] = (), log_base: str | None = None
) -> Derivation:
    """Read a `.tex` or Markdown document, or else a plain derivation.

    Each of `assume` is a declaration or an assumption for the whole file. `log_base` is the base
    of a document's bare `\\log`, such as "e" or "2".
    """
    text, suffix = _text_of(Path(path)), Path(path).suffix.lower()
    is_markdown = suffix in _MARKDOWN or (suffix == ".txt" and "$$" in text)
    if is_markdown or suffix in _LATEX:
        return read_document(text, str(path), assume, log_base, markdown=is_markdown)
    return read_derivation(text, str(path), assume)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FormulaError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise FormulaError(f"{path}: too long: the limit is {MAX_FILE_BYTES:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormulaError(f"{path}, line {line}: this is not UTF-8: save it as UTF-8") from None
