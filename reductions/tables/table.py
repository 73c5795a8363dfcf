"""A table as a sample, with the meaning of each variable and an account of how it was read."""

import os
from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

from reductions.errors import DataError
from reductions.sample import Sample
from reductions.tables.dataset import Dataset, balanced
from reductions.tables.grid import Grid, read_grid
from reductions.tables.kinds import read_column
from reductions.tables.offer import Offer
from reductions.tables.options import Options
from reductions.tables.roles import find_roles, read_labels, read_weights
from reductions.tables.strays import check_strays, explained
from reductions.tables.text import TextFile, format_of
from reductions.tables.typed import NO_PLACE


class Reading(NamedTuple):
    """How a table was read. `kinds` counts its boolean, numeric, categorical and empty columns,
    and `missing` the missing cells of each column that offers conditions.
    """

    file: str
    sha256: str | None
    options: Options
    rows: int
    variables: int
    separator: str | None
    header: bool
    title_lines: int
    has_index: bool
    names: tuple[str, ...]
    label: str
    positive: str
    negatives: tuple[str, ...]
    weight: str | None
    ignored: tuple[str, ...]
    kinds: dict[str, int]
    warnings: tuple[str, ...]
    missing: dict[str, int]
    # Words such as NA that were read as missing among categories.
    missing_words: tuple[str, ...]


class Table(Offer):
    """The offer of a whole table."""

    reading: Reading


def load_grid(source: Any, options: Options, hashed: bool = False) -> Grid:
    """The columns of a file, a frame, an array or a list of mappings."""
    if not isinstance(source, str | os.PathLike):
        from reductions.tables.frames import frame_grid

        grid = frame_grid(source)
    elif format_of(source) == "text":
        grid = read_grid(TextFile(source, options.encoding, hashed), options)
    else:
        from reductions.tables.formats import format_grid

        grid = format_grid(TextFile(source, options.encoding, hashed), options)
    grid.take_as_missing(options.missing)
    return grid


def read_table(source: Any, options: Options, hashed: bool = True) -> Table:
    """Read a file (`-` is standard input), a frame, an array or a list of mappings.

    Only a certificate needs the file to be `hashed`.
    """
    grid = load_grid(source, options, hashed)
    rows, names = len(grid.lines), tuple(grid.columns)
    if not rows:
        raise DataError(f"{grid.file}: there are no rows")
    roles = find_roles(grid, options)
    check_strays(grid, roles.label)
    unused = {roles.label, roles.weight, *roles.ignored}
    with explained(grid):
        labels = read_labels(grid, roles.label, options)
        weights, unit = read_weights(grid, roles.weight, options.decimal)
        columns = {
            name: read_column(grid, name, options, categorical=name in roles.categorical)
            for name in names
            if name not in unused
        }
    truth = Sample.from_columns((), labels.rows, rows, weights)
    prices = balanced(truth) if options.balanced else options.prices
    if prices is None and unit != 1:
        prices = Fraction(1), Fraction(1)
    grid.columns.clear()
    table = Table(Dataset(columns, truth, unit, prices), options, grid.file)
    kinds = Counter(column.kind if column.values else "empty" for column in columns.values())
    categories = (column for column in columns.values() if column.kind == "categorical")
    words = (word for column in categories for word in column.spellings(NO_PLACE))
    table.reading = Reading(
        file=grid.file,
        sha256=grid.sha256,
        options=options,
        rows=rows,
        variables=table.sample.variables,
        separator=grid.separator,
        header=grid.header,
        title_lines=grid.title_lines,
        has_index=grid.has_index,
        names=names,
        label=roles.label,
        positive=labels.positive,
        negatives=labels.negatives,
        weight=roles.weight,
        ignored=roles.ignored,
        kinds={kind: kinds[kind] for kind in ("boolean", "numeric", "categorical", "empty")},
        warnings=tuple(grid.warnings),
        missing={name: column.gaps.bit_count() for name, column in columns.items()},
        missing_words=tuple(sorted(set(filter(str.isalpha, words)))),
    )
    return table
