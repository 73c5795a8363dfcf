"""A pandas DataFrame or a list of mappings as a grid, without importing pandas."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from reductions.errors import DataError
from reductions.tables.cells import clean
from reductions.tables.grid import Grid
from reductions.tables.limits import check_cells
from reductions.tables.store import Column


def frame_grid(frame: Any) -> Grid:
    """Each cell is read as the text that `str` gives it. The frame's index is not a column."""
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        rows, names = len(frame), list(frame.columns)
        cells: Iterable[list[object]] = (_values(frame.iloc[:, j]) for j in range(len(names)))
        return _grid("the data frame", rows, names, cells)
    records = list(frame) if isinstance(frame, Iterable) else [frame]
    if not all(isinstance(record, Mapping) for record in records):
        raise DataError(
            f"the table is a {type(frame).__name__}, but must be a path, a DataFrame or a list of "
            "mappings from column names to values"
        )
    names = list({name: None for record in records for name in record})
    cells = ([record.get(name) for record in records] for name in names)
    return _grid("the records", len(records), names, cells)


def _values(series: Any) -> list[object]:
    values: list[object] = series.tolist()
    if series.hasnans:
        return [None if gap else value for value, gap in zip(values, series.isna(), strict=True)]
    return values


def _grid(file: str, rows: int, names: Sequence[object], cells: Iterable[list[object]]) -> Grid:
    check_cells(file, 1, rows, len(names))
    columns = []
    for values in cells:
        columns.append(Column())
        columns[-1].extend(list(map(_text, values)))
    grid = Grid(file, range(1, rows + 1), header=True)
    grid.name_columns([clean(str(name)) for name in names], columns, file)
    return grid


def _text(value: object) -> str:
    if value is None:
        return ""
    # One gap turns a column of integers into floats, which must not rename its categories.
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).replace("\0", "\\x00")
