"""Delimited text as batches of rows of one width."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from reductions.errors import DataError
from reductions.tables.cells import clean, quoted
from reductions.tables.layout import HEAD_LINES, find_layout, split_cells
from reductions.tables.options import BLANKS, Options
from reductions.tables.strays import stray_cause
from reductions.tables.text import FilePath, TextFile

_BATCH_CELLS = 1 << 18


class Batch(NamedTuple):
    """Rows by columns, untrimmed, and the line on which each row starts.

    A column whose cells are all single ASCII characters may come as one string.
    """

    lines: Sequence[int]
    columns: Sequence[Sequence[str]]


class RowReader:
    """The `first` row of a table, which may be a header, and then the others in `batches`."""

    def __init__(self, file: TextFile, options: Options) -> None:
        self.file = file
        self._blocks = self.file.blocks()
        text = ""
        for block in self._blocks:
            text += block
            if text.count("\n") >= HEAD_LINES:
                break
        lines = io.StringIO(text)
        head = [line for _, line in zip(range(HEAD_LINES), lines, strict=False)]
        _refuse_other_languages(file.name, head)
        self.separator, start, row_names = find_layout(
            head, options.delimiter, options.header, options.label
        )
        self.title_lines = start
        # Strict reading finds a quote that swallows rows, but refuses padding after a quoted cell.
        self._padding = re.compile(rf'(?<!")((?:"")*") +(?=[{re.escape(self.separator)}\n])')
        self._line = start
        self._pending: deque[str] = deque()
        self._queue("".join(head[start:]) + lines.read())
        self._reader = split_cells(self._lines(), self.separator, strict=True)
        self.first_line, first = self._first_row()
        self.first = [""] * row_names + list(map(clean, first))
        self._filled = max(j for j, cell in enumerate(self.first, start=1) if cell)
        # The first line with each number of cells.
        self._widths: dict[int, int] = {}

    def batches(self) -> Iterator[Batch]:
        """The rows after the first, leaving out the empty ones."""
        rest = "".join(self._pending)
        self._pending.clear()
        used = self._filled
        for batch in chain.from_iterable(map(self._read, chain([rest], self._blocks))):
            for j in range(used, len(self.first)):
                if "".join(batch.columns[j]).strip():
                    used = j + 1
            yield batch
        self._check_widths(used)

    def _check_widths(self, used: int) -> None:
        """Rows may lack unused columns at the end. They may have more only if all of them do.

        One row with an empty cell too many may as well have a stray separator in its middle.
        """
        most = max(len(self.first), min(self._widths, default=0))
        for cells, line in self._widths.items():
            if not used <= cells <= most:
                raise self._ragged(line, cells)

    def _read(self, block: str) -> Iterator[Batch]:
        if batch := self._single_characters(block):
            self._widths.setdefault(len(self.first), batch.lines[0])
            self._line += len(batch.lines)
            yield batch
        else:
            self._queue(block)
            yield from self._parsed()

    def _single_characters(self, block: str) -> Batch | None:
        """A block such as `0,1,1\\n1,0,1\\n` needs no parsing: its columns are slices."""
        width = len(self.first)
        rows = len(block) // (2 * width)
        if block[1::2] != (self.separator * (width - 1) + "\n") * rows or not block.isascii():
            return None
        cells = block[::2]
        if len(cells) != rows * width or self.separator in cells or not cells.encode().isalnum():
            return None
        lines = range(self._line + 1, self._line + rows + 1)
        return Batch(lines, [cells[j::width] for j in range(width)])

    def _parsed(self) -> Iterator[Batch]:
        """The queued lines, and any more that a quoted cell runs into."""
        width = len(self.first)
        while self._pending:
            lines: list[int] = []
            rows: list[list[str]] = []
            while self._pending and len(rows) * width < _BATCH_CELLS:
                line, row = self._next_row()
                if any(map(clean, row)):
                    self._widths.setdefault(len(row), line)
                    lines.append(line)
                    rows.append(row if len(row) == width else self._fitted(line, row))
            if rows:
                yield Batch(lines, list(zip(*rows, strict=True)))

    def _fitted(self, line: int, row: list[str]) -> list[str]:
        """The row at the table's width, if only separators at its end make it differ."""
        width = len(self.first)
        if len(row) < self._filled or any(map(clean, row[width:])):
            cells = list(map(clean, row))
            second = line == self.first_line + 1 and len(row) < width
            if cause := stray_cause(cells, under_header=second):
                raise DataError(f"{self.file.name}, line {line}: {cause}")
            raise self._ragged(line, len(row))
        return row[:width] + [""] * (width - len(row))

    def _ragged(self, line: int, cells: int) -> DataError:
        width = len(self.first)
        separator = "a blank" if self.separator == BLANKS else quoted(self.separator)
        fix = f"Put quotes around a cell that holds {separator}"
        return DataError(
            f"{self.file.name}, line {line}: the row has {cells} cell{'s' * (cells != 1)}, but "
            f"line {self.first_line} has {width}. "
            + (fix if cells > width else "Write ? for a missing cell, or remove the line")
        )

    def _first_row(self) -> tuple[int, list[str]]:
        for block in chain([""], self._blocks):
            self._queue(block)
            while self._pending:
                line, row = self._next_row()
                if any(map(clean, row)):
                    return line, row
        raise DataError(f"{self.file.name}: the file is empty")

    def _next_row(self) -> tuple[int, list[str]]:
        line = self._line + 1
        try:
            return line, next(self._reader)
        except csv.Error as error:
            cause = 'a quote is not closed where its cell ends. Inside quotes, write "" for "'
            if "field limit" in str(error):
                limit = csv.field_size_limit()
                cause = f"a cell is longer than {limit:,} characters, or a quote is not closed"
            raise DataError(f"{self.file.name}, line {line}: {cause}") from None

    def _queue(self, block: str) -> None:
        if '" ' in block and self.separator != BLANKS:
            block = self._padding.sub(r"\1", block)
        self._pending.extend(io.StringIO(block))

    def _lines(self) -> Iterator[str]:
        for block in chain([""], self._blocks):
            self._queue(block)
            while self._pending:
                self._line += 1
                yield self._pending.popleft()


def _refuse_other_languages(file: str, head: Sequence[str]) -> None:
    if re.match(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:', "\n".join(head[:3])):
        raise DataError(f"{file}: this is JSON, and no table. Save the table as CSV or Parquet")
    for line, text in enumerate(head, start=1):
        if "|" in text and re.fullmatch(r"\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:?)?", text.strip()):
            raise DataError(
                f"{file}, line {line}: this is a Markdown table. Remove this line of dashes and "
                "any fences, and add --separator '|'"
            )


def read_rows(path: FilePath) -> Iterator[tuple[int, list[str]]]:
    """Each row of a UTF-8 table with its line, trimmed. A header is the first row; a title is not.

    Rows have one width, which counts any empty columns at the end.
    """
    reader = RowReader(TextFile(path, "utf-8"), Options())
    yield reader.first_line, reader.first
    for batch in reader.batches():
        for line, *cells in zip(batch.lines, *batch.columns, strict=True):
            yield line, list(map(clean, cells))
