"""Rows among the data that are not data: a header once more, a row of units, or totals."""

from reductions.bitsets import from_flags, members
from reductions.errors import DataError
from reductions.tables.cells import is_text, quoted
from reductions.tables.grid import Grid
from reductions.tables.layout import ENOUGH_ROWS

_TOTALS = ("total", "totals", "grand total", "sum")


def check_strays(grid: Grid, label: str) -> None:
    """Refuse a row that cannot be data, and warn of one that may not be."""
    _refuse_repeated_header(grid, label)
    _warn_of_second_header(grid, label)
    _warn_of_totals(grid)


def _refuse_repeated_header(grid: Grid, label: str) -> None:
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


def _warn_of_second_header(grid: Grid, label: str) -> None:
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


def _warn_of_totals(grid: Grid) -> None:
    column = next(iter(grid.columns.values()))
    if any(map(column.holds, _TOTALS)):
        coded = column.coded()
        last = coded.values[coded.codes[-1]]
        if last.casefold() in _TOTALS and coded.first_row(last) == len(grid.lines) - 1:
            grid.warnings.append(
                f"{grid.place(-1)} was read as data, though it starts with {quoted(last)}"
            )
