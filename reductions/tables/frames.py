"""A data frame, an array or a list of mappings as a grid. Numbers stay numbers."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from reductions.errors import DataError
from reductions.tables.cells import clean
from reductions.tables.grid import Grid
from reductions.tables.limits import check_cells
from reductions.tables.store import Coded, Column


def frame_grid(frame: Any, file: str = "the data frame") -> Grid:
    """A frame's index is not a column. An array's columns are `x1`, `x2`, and so on."""
    if getattr(getattr(frame, "dtype", None), "names", None):
        names = frame.dtype.names
        return grid_of("the array", len(frame), names, (array_column(frame[n]) for n in names))
    if hasattr(frame, "dtype") and getattr(frame, "ndim", None) == 2:
        unnamed = [""] * frame.shape[1]
        return grid_of("the array", len(frame), unnamed, map(array_column, frame.T), header=False)
    if (eager := as_frame(frame, file)) is not None:
        return grid_of(file, len(eager), eager.columns, map(series_column, eager.iter_columns()))
    records = list(frame) if isinstance(frame, Iterable) else [frame]
    if not all(isinstance(record, Mapping) for record in records):
        raise DataError(
            f"the table is a {type(frame).__name__}, but must be a path, a data frame, a "
            "two-dimensional array or a list of mappings from column names to values"
        )
    names = list({name: None for record in records for name in record})
    columns = (text_column([record.get(name) for record in records]) for name in names)
    return grid_of("the records", len(records), names, columns)


def as_frame(frame: Any, file: str) -> Any:
    """A pandas, polars or Arrow frame behind narwhals's one interface, or None for all else."""
    if isinstance(frame, list | tuple):
        return None
    import narwhals

    try:
        found = narwhals.from_native(frame, pass_through=True)
    except narwhals.exceptions.DuplicateError:
        names = list(getattr(frame, "column_names", frame.columns))
        repeated = next(name for name in names if names.count(name) > 1)
        raise DataError(f"{file}: the column name {repeated!r} is repeated") from None
    found = found.collect() if isinstance(found, narwhals.LazyFrame) else found
    return found if isinstance(found, narwhals.DataFrame) else None


def grid_of(
    file: str,
    rows: int,
    names: Sequence[object],
    columns: Iterable[Column],
    header: bool = True,
) -> Grid:
    """The columns are not built until the table's size is known to be allowed."""
    check_cells(file, 1, rows, len(names))
    grid = Grid(file, range(1, rows + 1), header)
    grid.name_columns([clean(str(name)) for name in names], list(columns), file)
    return grid


def series_column(series: Any) -> Column:
    """From a column of a narwhals frame."""
    gaps = series.is_null().to_numpy()
    is_number = series.dtype.is_integer() or series.dtype.is_float()
    if is_number and (numbers := series.drop_nulls().to_numpy()).dtype.kind in "iuf":
        return _Numbers(numbers, gaps)
    cells = zip(series.to_list(), gaps.tolist(), strict=True)
    return text_column([None if gap else cell for cell, gap in cells])


def array_column(cells: Any) -> Column:
    """From a one-dimensional NumPy array."""
    import numpy as np

    gaps = np.ma.getmaskarray(cells).ravel()
    cells = np.asarray(cells).ravel()
    if cells.dtype.kind in "iuf":
        return _Numbers(cells[~gaps], gaps)
    listed = (cells.astype("datetime64[us]") if cells.dtype.kind == "M" else cells).tolist()
    return text_column([None if gap else cell for cell, gap in zip(listed, gaps, strict=True)])


def text_column(cells: Iterable[object]) -> Column:
    """Each cell is read as the text that `str` gives it, as it would be from a file."""
    column = Column()
    column.extend(list(map(as_text, cells)))
    return column


def as_text(value: object) -> str:
    """A cell as a file would hold it."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    # One gap turns a column of integers into floats, which must not rename its categories.
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return str(value).replace("\0", "\\x00")


class _Decimals(Sequence[Decimal]):
    """An array's numbers, each made exact only when it is asked for."""

    def __init__(self, numbers: Any) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return Decimal(as_text(self._numbers[index].item()))


class _Numbers(Column):
    """A column of integers or floats. It gives text only if it is asked for categories."""

    def __init__(self, numbers: Any, gaps: Any) -> None:
        import numpy as np

        super().__init__()
        known = ~np.isnan(numbers)
        self._distinct, places = np.unique(numbers[known] + 0, return_inverse=True)
        codes = np.full(len(gaps), len(self._distinct), np.uint32)
        codes[np.flatnonzero(~gaps)[known]] = places
        self._has_gaps = len(places) < len(gaps)
        few = len(self._distinct) < 256
        self._rows = codes.astype(np.uint8).tobytes() if few else array("I", codes.tobytes())

    def numbers(self) -> "tuple[Sequence[Decimal], bytes | array[int]]":
        return _Decimals(self._distinct), self._rows

    def early_values(self) -> list[str]:
        return list(map(as_text, self._distinct[:256].tolist()))

    def coded(self) -> Coded:
        return Coded([*map(as_text, self._distinct.tolist()), *[""] * self._has_gaps], self._rows)
