"""Rows among the data that are not data: a header once more, a row of units, totals or markup."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from reductions.bitsets import from_flags, members
from reductions.errors import DataError
from reductions.tables.cells import is_text, number, quoted
from reductions.tables.layout import ENOUGH_ROWS

if TYPE_CHECKING:
    from reductions.tables.grid import Grid

_TOTALS = ("total", "totals", "grand total", "sum")
_SUMMARY = r"(?i)\W*(?:(?:grand |sub-?|column )?totals?\b.*|(?:sum|mean|average|overall)\W*)"


class RowError(DataError):
    """A fault in one row of a grid."""

    row = 0


def stray_cause(cells: Sequence[str], *, under_header: bool) -> str | None:
    """What a row that cannot be read really is, and what to do, if its cells show that."""
    filled = [cell for cell in cells if cell]
    if filled[0].startswith(("```", "~~~")):
        return "this is a Markdown code fence, and no row. Remove the fences around the table"
    if word := next((cell for cell in filled if re.fullmatch(_SUMMARY, cell)), None):
        return f"this is a row of totals ({quoted(word)}), and no data. Remove it"
    if under_header and all(map(is_text, filled)):
        return (
            "this is a row of units or a second header, and no data. Remove it, or else the line "
            "above if that is a title"
        )
    if len(filled) == 1 and " " in filled[0] and cells[0] and is_text(filled[0]):
        return f"{quoted(filled[0])} looks like a note, and no row. Remove it, or fill the row in"
    return None


@contextmanager
def explained(grid: "Grid") -> Iterator[None]:
    """Blame the row and not its cell, where the whole row is no data."""
    try:
        yield
    except RowError as error:
        if cause := _cause_in(grid, error.row):
            raise DataError(f"{grid.place(error.row)}: {cause}") from None
        raise DataError(str(error)) from None


def _cause_in(grid: "Grid", row: int) -> str | None:
    columns = [column.coded() for column in grid.columns.values()]
    cells = [coded.values[coded.codes[row]] for coded in columns]
    # Text that other rows have too is a category, whatever it says.
    own = [
        "" if is_text(cell) and coded.codes.count(coded.codes[row]) > 1 else cell
        for cell, coded in zip(cells, columns, strict=True)
    ]
    if not any(own) or len(cells) < 2:
        return None
    first = grid.header and row == 0 and own == cells and len(grid.lines) > 1
    if cause := stray_cause(own, under_header=first):
        return cause
    if row == len(grid.lines) - 1 > 2:
        for name, coded in zip(grid.columns, columns, strict=True):
            *above, last = coded.spread([number(value, ".") for value in coded.values])
            terms = [value for value in above if value and value.is_finite()]
            if len(terms) > 2 and min(terms) > 0 and last == sum(terms):
                return f"this is a row of totals, as its {quoted(name)} shows. Remove it"
    return None


def check_strays(grid: "Grid", label: str) -> None:
    """Refuse a row that cannot be data, and warn of one that may not be."""
    _refuse_repeated_header(grid, label)
    _warn_of_second_header(grid, label)
    warn_of_totals(grid)


def _refuse_repeated_header(grid: "Grid", label: str) -> None:
    """Files that were joined end to end have their header again among the rows."""
    columns = grid.columns
    if len(columns) < 2 or not all(columns[name].holds(name) for name in (label, *columns)):
        return
    rows = (1 << len(grid.lines)) - 1
    for name, column in columns.items():
        coded = column.coded()
        rows &= from_flags(coded.flags([value == name for value in coded.values]))
    if grid.header and rows:
        place = grid.place(next(members(rows)))
        raise DataError(f"{place}: the header is repeated here. Remove the line")


def _warn_of_second_header(grid: "Grid", label: str) -> None:
    """Names or units in the first row are text that no other row has, not even as its label."""
    if len(grid.lines) < ENOUGH_ROWS:
        return
    for name in (label, *grid.columns):
        coded = grid.columns[name].coded()
        code = coded.codes[0]
        value = coded.values[code]
        if (value or name == label) and (not is_text(value) or coded.codes.count(code) > 1):
            return
    grid.warnings.append(f"{grid.place(0)} was read as data, though it looks like a header")


def warn_of_totals(grid: "Grid") -> None:
    """A last row that starts with `Total` may be data all the same."""
    column = next(iter(grid.columns.values()))
    if any(map(column.holds, _TOTALS)):
        coded = column.coded()
        last = coded.values[coded.codes[-1]]
        if last.casefold() in _TOTALS and coded.first_row(last) == len(grid.lines) - 1:
            grid.warnings.append(
                f"{grid.place(-1)} was read as data, though it starts with {quoted(last)}"
            )
