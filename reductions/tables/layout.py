"""From the first lines of a file: its separator, and the line on which the table starts."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from reductions.tables.cells import MISSING, TRUTH, clean, is_text
from reductions.tables.options import BLANKS

HEAD_LINES = 120
# In a shorter table, a row of text that no other row has is nothing odd.
ENOUGH_ROWS = 6
LABEL_NAMES = ("label", "class", "target")
LAST_LABEL_NAMES = ("y", "sign")

# A title seldom has more cells than this.
_NARROW = 4
# In a tie the rarer one wins: decimal commas look like separators, but semicolons are seldom text.
_DELIMITERS = ("\t", ";", ",")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)


class Layout(NamedTuple):
    """`start` counts the lines above the table. `row_names` is a first column with no header."""

    separator: str
    start: int
    row_names: bool


class _Record(NamedTuple):
    start: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def split_cells(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[list[str]]:
    """The cells of each row, untrimmed."""
    if separator == BLANKS:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def label_names(label: str | None) -> tuple[str, ...]:
    """The names, in small letters, by which a header is known wherever they stand in it."""
    return LABEL_NAMES if label is None else (clean(label).casefold(), *LABEL_NAMES)


def find_layout(
    head: Sequence[str], separator: str | None, header: bool | None, label: str | None
) -> Layout:
    """The arguments after `head` are the options of those names."""
    skipped = 0
    if hint := _EXCEL_HINT.fullmatch(head[0].rstrip("\n")):
        separator, skipped = separator or hint[1], 1
    head = tuple(head[skipped:])
    separator = separator or _separator(head)
    records = _records(head, separator)
    _records.cache_clear()
    if not records:
        return Layout(separator, skipped, row_names=False)
    titles = _Titles(records, separator, label_names(label)).count(header)
    row_names = header is not False and _numbered_without_header(records[titles:])
    return Layout(separator, skipped + records[titles].start, row_names)


@cache
def _records(head: Sequence[str], separator: str) -> list[_Record]:
    """The rows that are not empty. What the reader refuses is reported when it is read in full."""
    records = []
    lines = iter(head)
    start = 0
    with suppress(csv.Error):
        for row in split_cells(lines, separator, strict=False):
            if any(cells := list(map(clean, row))):
                records.append(_Record(start, cells))
            start += 1 + sum(cell.count("\n") for cell in row)
    return records


def _usual_width(records: Sequence[_Record]) -> int:
    """The commonest number of cells in the later rows, which a title does not sway."""
    widths = Counter(len(record.cells) for record in records[(len(records) - 1) // 2 :])
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _separator(head: Sequence[str]) -> str:
    """The separator under which the most rows have one number of cells."""
    text = "".join(head)
    present = [found for found in _DELIMITERS if found in text]
    if len(present) == 1 and " " not in text:
        return present[0]
    scores = {found: _score(head, found) for found in present}
    best = max(scores, key=scores.__getitem__, default=",")
    score = scores.get(best, (0, 0))
    if " " not in text:
        return best
    if not score[0]:
        return BLANKS if _score(head, BLANKS)[0] else best
    if best == "," and _only_decimal_commas(head[len(head) // 2 :]):
        return BLANKS if _score(head, BLANKS)[0] >= score[0] else best
    if best == "\t":
        # Blanks include tabs, so they win where tabs fit fewer rows. A title's words do not count.
        mostly_tabs = 2 * score[0] > len(_records(head, best))
        rows = tuple(line for line in head if best in line) if mostly_tabs else head
        return BLANKS if _score(rows, BLANKS)[0] > score[0] else best
    return best


def _only_decimal_commas(lines: Sequence[str]) -> bool:
    words = "".join(lines).split()
    return all(re.fullmatch(r"[-+]?[\d.]+,\d+", word) for word in words if "," in word)


def _score(head: Sequence[str], separator: str) -> tuple[int, int]:
    """The rows of the usual width, and then how few signs there are of a wrong split."""
    rows = _records(head, separator)
    width = _usual_width(rows)
    usual = [row.cells for row in rows if len(row.cells) == width > 1]
    padding = sum(cells[0].endswith((",", ";")) for cells in usual)
    if separator.isspace() and 2 * padding > len(usual):
        return 0, 0
    return len(usual), -sum("".join(cells).count('"') for cells in usual)


def _numbered_without_header(records: Sequence[_Record]) -> bool:
    """Whether the rows are numbered from 1 in a column that the header leaves out, as R writes."""
    header, *rows = records
    return len(rows) > 2 and all(
        len(row.cells) == len(header.cells) + 1 and row.cells[0] == str(position) and row.cells[-1]
        for position, row in enumerate(rows, start=1)
    )


def _is_phrase(cells: Sequence[str]) -> bool:
    """Whether a cell has several words, or the row starts as a sentence does."""
    return " " in "".join(cells) or (cells[0].istitle() and "".join(cells[1:]).islower())


class _Titles:
    """Tells the rows above the table from its first row. A row that may be data is no title."""

    def __init__(self, records: list[_Record], separator: str, names: Collection[str]) -> None:
        self._records = records
        self._separator = separator
        self._names = names
        self._width = _usual_width(records)
        body = [record.cells for record in records if len(record.cells) == self._width]
        later = body[len(body) // 2 :]
        self._used = [j for j, column in enumerate(zip(*later, strict=True)) if any(column)]

    def count(self, header: bool | None) -> int:
        """How many rows stand above the table."""
        loose = list(takewhile(lambda record: not self._like_data(record), self._records[:-1]))
        full = [position for position, record in enumerate(loose) if self._is_full(record)]
        if header is False or not full:
            return len(list(takewhile(self._is_caption, loose)))
        # A title can have as many cells as the header. The label's name, or else an empty line
        # below the title, then tells them apart.
        text = list(takewhile(lambda j: self._is_header(loose[j]), full))
        apart = [j for j in full if j and loose[j].start > loose[j - 1].start + 1]
        named = [j for j in (*text, *apart) if self._holds_name(loose[j])]
        long = [j for j in apart if len(self._records) - j > ENOUGH_ROWS]
        found = named or [j for j in long if self._is_header(loose[j])]
        found = (
            found or [j for j in text[1:2] if self._follows_title(loose[text[0]], loose[j])] or text
        )
        return found[0] if found else len(list(takewhile(self._is_caption, loose)))

    def _is_header(self, record: _Record) -> bool:
        """Whether the row has the label's name or is all new text, but perhaps for a last `y`."""
        filled = [j for j, cell in enumerate(record.cells) if cell not in MISSING]
        if len(filled) > 1 and record.cells[filled[-1]].casefold() in LAST_LABEL_NAMES:
            filled.pop()
        return self._holds_name(record) or all(self._is_fresh(record, j) for j in filled)

    def _follows_title(self, first: _Record, second: _Record) -> bool:
        """Of two rows of text over a narrow table, whether the second is the header.

        It has to be a row of names that cannot be data, under one that reads as a phrase.
        """
        later = [row.cells for row in self._records if row.start > second.start]
        columns = zip(*(cells for cells in later if len(cells) == self._width), strict=True)
        coded = (
            not any(is_text(c) and c.casefold() not in TRUTH for c in each) for each in columns
        )
        names = list(filter(None, second.cells))
        if len(self._used) > _NARROW or not all(name[0].isalpha() for name in names):
            return False
        if not any(
            is_coded and is_text(name) for is_coded, name in zip(coded, second.cells, strict=False)
        ):
            return False
        if names[-1].casefold() in LAST_LABEL_NAMES:
            return first.cells[-1].casefold() not in LAST_LABEL_NAMES
        return _is_phrase(first.cells) and not _is_phrase(names)

    def _is_full(self, record: _Record) -> bool:
        """Whether the row has a cell over each column of the table, except perhaps an index."""
        cells = record.cells
        if len(cells) > self._width and any(cells[self._width :]):
            return False
        named = self._used[len(self._used) > 1 :]
        return all(j < len(cells) and cells[j] for j in named)

    def _is_caption(self, record: _Record) -> bool:
        """Whether the row is a title even with no header below it."""
        if len(record.cells) == self._width:
            # Beside one other column, a lone word may be a row with a missing cell.
            return record.filled == 1 and (len(self._used) > 2 or " " in "".join(record.cells))
        if record.filled == 1 or record.cells[0].startswith("#"):
            return True
        wordy = self._separator == BLANKS and not self._holds_name(record)
        return wordy and sum(map(is_text, record.cells)) > record.filled / 2

    def _holds_name(self, record: _Record) -> bool:
        named = (j for j, cell in enumerate(record.cells) if cell.casefold() in self._names)
        return any(self._is_fresh(record, j) for j in named)

    def _like_data(self, record: _Record) -> bool:
        return not any(self._is_fresh(record, j) for j in range(len(record.cells)))

    def _is_fresh(self, record: _Record, j: int) -> bool:
        """Whether a cell is text that no later row of the table has in the same column."""
        word = record.cells[j].casefold()
        return is_text(record.cells[j]) and not any(
            other.start > record.start and other.cells[j].casefold() == word
            for other in self._records
            if j < len(other.cells) == self._width
        )
