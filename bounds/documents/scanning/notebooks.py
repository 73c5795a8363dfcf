"""The Markdown cells of a notebook, as one text whose lines are those of the notebook's file."""

import json
import re
from collections.abc import Iterator

from bounds.errors import FormulaError
from bounds.language.source import Source

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?')


class Notebook(Source):
    """`cells` has the span of each Markdown cell in `text`."""

    def __init__(self, content: str, file: str) -> None:
        chunks: list[str] = []
        starts, length = [0], 0
        self.cells: list[tuple[int, int]] = []
        for cell in _cells(content, file):
            first = length
            for line, text in (*cell, (0, "\n\n")):
                starts += [length] * (line - len(starts))
                chunks.append(text.replace("\r\n", "\n").replace("\r", "\n"))
                length += len(chunks[-1])
            self.cells.append((first, length))
        super().__init__("".join(chunks), file)
        self._starts = starts


def _cells(content: str, file: str) -> Iterator[list[tuple[int, str]]]:
    """The strings of each Markdown cell, each with its line."""
    strings: list[tuple[int, str]] = []
    line, position = 1, 0

    def numbered(found: re.Match[str]) -> str:
        nonlocal line, position
        if found[1]:
            return found[0]
        line, position = line + content.count("\n", position, found.start()), found.start()
        strings.append((line, found[0]))
        return f'"{len(strings) - 1}"'

    def value(number: str) -> tuple[int, str]:
        return strings[int(number)][0], json.loads(strings[int(number)][1])

    try:
        json.loads(content)
        notebook = json.loads(_STRING.sub(numbered, content))
        sheets = notebook.get("worksheets", [notebook])
        for cell in (cell for sheet in sheets for cell in sheet["cells"]):
            if value(cell["cell_type"])[1] == "markdown":
                source = cell["source"]
                yield [
                    value(number) for number in ([source] if isinstance(source, str) else source)
                ]
    except json.JSONDecodeError as error:
        raise FormulaError(
            f"{file}, line {error.lineno}: this is no notebook: {error.msg}"
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise FormulaError(f"{file}: this is no notebook: it has no list of cells") from None
