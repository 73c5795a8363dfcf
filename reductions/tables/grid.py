"""A table's named columns, before any has a role or a kind."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from reductions.errors import DataError
from reductions.tables.cells import MISSING, OTHER_MARK, clean, is_text, listed, number, quoted
from reductions.tables.layout import LAST_LABEL_NAMES, label_names
from reductions.tables.limits import check_cells
from reductions.tables.options import Options
from reductions.tables.rows import RowReader
from reductions.tables.store import Coded, Column
from reductions.tables.strays import RowError
from reductions.tables.text import TextFile

_INDEX_NAMES = ("", "Unnamed: 0")


@dataclass
class Grid:
    """Columns by name, and where each row came from. A data frame has no separator and no hash."""

    file: str
    lines: Sequence[int]
    header: bool
    separator: str | None = None
    sha256: str | None = None
    title_lines: int = 0
    columns: dict[str, Column] = field(default_factory=dict)
    # The name at each position, counted from 1. Empty columns and an index have none.
    positions: dict[int, str] = field(default_factory=dict)
    has_index: bool = False
    warnings: list[str] = field(default_factory=list)
    # What the file's format says: which columns are categories, and where the label usually is.
    declared: set[str] = field(default_factory=set)
    last_is_label: bool = False
    missing: frozenset[str] = MISSING
    missing_numbers: frozenset[Decimal] = frozenset()

    def take_as_missing(self, spellings: Sequence[str]) -> None:
        """Use these, if there are any, in place of the usual ones. An empty cell always is."""
        if spellings:
            self.missing = frozenset({"", *map(clean, spellings)})
            numbers = (number(cell, ".") for cell in self.missing)
            self.missing_numbers = frozenset(value for value in numbers if value is not None)

    def coded(self, name: str) -> Coded:
        """A column, with those of its values that are missing. `-99.0` is if `-99` is."""
        coded = self.columns[name].coded()
        gaps = self.missing.intersection(coded.values)
        if self.missing_numbers:
            mark = "," if self.decimal_marks == {","} else "."
            gaps |= {cell for cell in coded.values if number(cell, mark) in self.missing_numbers}
        return coded._replace(gaps=gaps)

    def name_columns(self, names: Sequence[str], columns: Sequence[Column], place: str) -> None:
        """Take in the columns, but for unnamed ones that are empty or that number the rows."""
        taken = set(names)
        for position, (name, column) in enumerate(zip(names, columns, strict=True), start=1):
            if not name and not any(column.early_values()):
                continue
            leading = not self.columns and not self.has_index
            if self.header and leading and name in _INDEX_NAMES and _is_index(column.coded()):
                self.has_index = True
                continue
            if not name:
                name = f"x{position}"
                while name in taken:
                    name += "_"
            if name in self.columns:
                earlier = next(j for j, other in self.positions.items() if other == name)
                raise DataError(
                    f"{place}: the column name {quoted(name)} is repeated, at positions "
                    f"{earlier} and {position}. Rename one of them"
                )
            self.columns[name] = column
            self.positions[position] = name

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return f"{self.file}, {'line' if self.separator else 'row'} {self.lines[row]}"

    def cell(self, name: str, coded: Coded, value: str) -> str:
        """Where a value first stands, and the value, for a message."""
        return f"{self.place(coded.first_row(value))}, column {quoted(name)}: {quoted(value)}"

    def fault(self, name: str, coded: Coded, value: str, cause: str) -> RowError:
        """The error for a value that cannot be used."""
        error = RowError(f"{self.cell(name, coded, value)} {cause}")
        error.row = coded.first_row(value)
        return error

    def named(self, name: str) -> str | None:
        """This name, or else the one column's that differs from it only in letter case."""
        if name in self.columns:
            return name
        alike = [other for other in self.columns if other.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else None

    def find(self, column: str, option: str) -> str:
        """The name of the column that an option gives by name, `first`, `last` or position."""
        column = clean(column)
        if name := self.named(column):
            return name
        names = list(self.columns)
        if column.lower() in ("first", "last") and names:
            return names[0 if column.lower() == "first" else -1]
        if column.isdecimal() and len(column) < 10 and int(column) in self.positions:
            return self.positions[int(column)]
        hint = "" if self.header else ". The first row was read as data; if it is not, add --header"
        raise DataError(
            f"{self.file}: {option} {quoted(column)} is not one of the {len(names):,} columns, "
            f"which are {listed(names)}{hint}"
        )

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some cell of the table uses in a way that can only be decimal."""
        cells = {value for column in self.columns.values() for value in column.early_values()}
        return {
            mark
            for mark, other in OTHER_MARK.items()
            if any(
                number(cell, mark) is not None and number(cell, other) is None
                for cell in cells
                if mark in cell
            )
        }


def _is_index(coded: Coded) -> bool:
    """Whether all cells differ, or are row numbers that start again where tables were joined."""
    values = coded.values
    return len(values) == len(coded.codes) or (len(values) > 2 and all(map(str.isdecimal, values)))


def read_grid(source: TextFile, options: Options) -> Grid:
    """Read a whole file, and decide whether its first row is a header."""
    reader = RowReader(source, options)
    file, first = reader.file.name, reader.first
    check_cells(file, reader.first_line, 1, len(first))
    columns = [Column() for _ in first]
    lines = array("Q")
    for batch in reader.batches():
        lines.extend(batch.lines)
        check_cells(file, lines[-1], len(lines), len(first))
        for column, cells in zip(columns, batch.columns, strict=True):
            column.extend(cells)
    place = f"{file}, line {reader.first_line}"
    header = options.header
    if header is None:
        header = _is_header(first, columns, label_names(options.label), place)
    if not header:
        lines.insert(0, reader.first_line)
        for column, cell in zip(columns, first, strict=True):
            column.put_first(cell)
    elif not lines:
        raise DataError(f"{place}: there are no rows below the header")
    grid = Grid(file, lines, header, reader.separator, source.sha256, reader.title_lines)
    grid.name_columns(first if header else [""] * len(first), columns, place)
    if options.header is None and not header and _counts_columns(first):
        grid.warnings.append(f"{place} was read as data. If it numbers the columns, add --header")
    return grid


def _is_header(first: list[str], columns: list[Column], names: Sequence[str], place: str) -> bool:
    """Data has only text that recurs, if any. A header has the label's name, or only new text."""
    filled = [j for j, cell in enumerate(first) if cell]
    text = [j for j in filled if is_text(first[j])]
    fresh = {j for j in text if not columns[j].holds(first[j])}
    if not fresh:
        return False
    words = {j: first[j].casefold() for j in filled}
    named = [j for j in filled if words[j] in names]
    named += [j for j in filled[-1:] if words[j] in LAST_LABEL_NAMES]
    # Where the name is also a value of its column, as y often is, the other cells must tell.
    stale = [j for j in filled if j not in fresh]
    if not stale or any(stale == [j] or not columns[j].holds(first[j]) for j in named):
        return True
    usual = first[stale[0]]
    looks = "is missing" if usual in MISSING else "looks like data"
    raise DataError(
        f"{place}: cannot tell whether this row is a header: {quoted(first[min(fresh)])} is "
        f"found nowhere below, but {quoted(usual)} {looks}. Add --header or --no-header"
    )


def _counts_columns(first: list[str]) -> bool:
    cells = [cell for cell in first if cell]
    counts = ([str(j + start) for j in range(len(cells))] for start in (0, 1))
    return len(cells) > 2 and cells in counts
