"""Workbooks, Parquet and ARFF, each read by its library."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time
from importlib import import_module
from typing import Any

from reductions.errors import DataError
from reductions.tables.cells import clean, listed, quoted
from reductions.tables.frames import as_text, frame_grid, grid_of, text_column
from reductions.tables.grid import Grid, read_grid
from reductions.tables.limits import check_cells
from reductions.tables.options import Options
from reductions.tables.text import TextFile, format_of


def format_grid(file: TextFile, options: Options) -> Grid:
    """Read a file that is not delimited text, as its suffix says."""
    kind = format_of(file.name)
    if kind == "arff":
        grid = _arff(file.name, "".join(file.blocks()))
    elif kind == "parquet":
        grid = _parquet(file.name, file.content())
    else:
        grid = _sheet(file.name, file.content(), options)
    grid.sha256 = file.sha256
    return grid


def _library(module: str, extra: str, file: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise DataError(
            f"{file}: reading it needs {module.partition('.')[0]}. "
            f"Install that with: pip install 'noisypac[{extra}]'"
        ) from None


@contextmanager
def _reading(file: str, kind: str) -> Iterator[None]:
    """The libraries raise many kinds of error for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (DataError, MemoryError):
        raise
    except Exception as error:
        raise DataError(f"{file}: cannot be read as {kind}: {error}") from None


def _parquet(file: str, content: bytes) -> Grid:
    parquet = _library("pyarrow.parquet", "parquet", file)
    with _reading(file, "Parquet"):
        stored = parquet.ParquetFile(io.BytesIO(content))
        check_cells(file, 1, stored.metadata.num_rows, stored.metadata.num_columns)
        table = stored.read()
    # pandas stores an unnamed index as columns.
    index = [name for name in table.column_names if re.fullmatch(r"__index_level_\d+__", name)]
    grid = frame_grid(table.drop_columns(index), file)
    grid.has_index |= bool(index)
    return grid


def _arff(file: str, text: str) -> Grid:
    import arff

    # The library knows no dates, and they are read from their text anyway.
    text = re.sub(r"""(?im)^(\s*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)date\b.*""", r"\1string", text)
    # It would also cut the fraction off a value in a column that is declared `integer`.
    text = re.sub(r"(?im)^(\s*@attribute\s.*\s)integer\s*$", r"\1real", text)
    text = re.sub(r"(?im)^(\s*@\w+)\t", r"\1 ", text)
    with _reading(file, "ARFF"):
        stored = arff.loads(text)
    names, rows = [name for name, _ in stored["attributes"]], stored["data"]
    columns = (text_column(row[j] for row in rows) for j in range(len(names)))
    grid = grid_of(file, len(rows), names, columns)
    grid.declared = {clean(name) for name, kind in stored["attributes"] if isinstance(kind, list)}
    grid.last_is_label = True
    return grid


def _sheet(file: str, content: bytes, options: Options) -> Grid:
    """A sheet can have a title, empty rows and totals, so it is read as its saved text would be."""
    text = io.StringIO()
    openpyxl = _library("openpyxl", "excel", file)
    with _reading(file, "a workbook"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        title = next(iter(sheets)) if options.sheet is None else options.sheet
        if title not in sheets:
            raise DataError(f"{file}: there is no sheet {quoted(title)} among {listed(sheets)}")
        # Some programs state a wrong size.
        sheets[title].reset_dimensions()
        rows = [list(map(_sheet_cell, row)) for row in sheets[title].values]
    width = max(map(len, rows), default=0)
    csv.writer(text, delimiter="\t").writerows(row + [""] * (width - len(row)) for row in rows)
    saved = TextFile(file, "utf-8", content=text.getvalue().encode())
    grid = read_grid(saved, replace(options, separator="tab"))
    grid.separator = None
    if len(sheets) > 1 and options.sheet is None:
        grid.warnings.append(
            f"{file}: the first of the sheets {listed(sheets)} was read. Choose one with --sheet"
        )
    return grid


def _sheet_cell(value: object) -> str:
    return as_text(
        value.date() if isinstance(value, datetime) and value.time() == time() else value
    )
