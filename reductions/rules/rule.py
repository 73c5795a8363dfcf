"""A rule in a table's own words, which can be applied to any table that has its columns."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import and_, or_
from pathlib import Path
from typing import Any, NamedTuple

from reductions.bitsets import to_flags
from reductions.errors import DataError
from reductions.tables.cells import quoted
from reductions.tables.conditions import Condition, Kind, Terms
from reductions.tables.grid import Grid
from reductions.tables.kinds import loosely, read_as
from reductions.tables.options import SEPARATORS, Options
from reductions.tables.strays import explained
from reductions.tables.table import Reading, load_grid
from reductions.tables.text import FilePath
from reductions.tables.typed import Typed


class TableRule(NamedTuple):
    """An "or" of conjunctions of conditions. It accepts the rows that it calls `positive`.

    `options` say how to read a table. If they say that it has no header, it must have the `names`.
    """

    terms: Terms
    label: str
    positive: str
    negatives: tuple[str, ...]
    names: tuple[str, ...]
    options: Options

    def __str__(self) -> str:
        return rule_text(self.terms)

    def predict(self, table: Any, **options: Any) -> list[bool]:
        """For each row of a file, a frame, an array or a list of mappings, whether it is accepted.

        Only the rule's columns are needed, but a file without a header must have them all.
        `options` are any of `header`, `separator`, `decimal`, `encoding`, `missing` and `sheet`.
        """
        return self.open(table, **options).flags(self.terms)

    def open(self, table: Any, **changes: Any) -> "NewRows":
        """Another table, read as the rule's own was."""
        options = replace(self.options, **changes)
        grid = load_grid(table, options)
        if not grid.header and len(grid.columns) != len(self.names):
            raise DataError(
                f"{grid.file}: without a header it must have the {len(self.names)} columns of the "
                f"table that the rule was made from, but it has {len(grid.columns)}"
            )
        if not grid.header:
            grid.columns = dict(zip(self.names, grid.columns.values(), strict=True))
        return NewRows(grid, options.decimal)

    def query(self, language: str) -> str:
        """The rule in `sql`, to follow WHERE, or in `pandas`, for `DataFrame.query`."""
        from reductions.rules.queries import query

        return query(self.terms, language)

    def save(self, path: FilePath) -> None:
        """Write the file that `load_rule` and `noisypac predict` read."""
        from reductions.rules.saved import saved_text

        Path(path).write_text(saved_text(self), encoding="utf-8", newline="\n")


def rule_for(reading: Reading, terms: Terms) -> TableRule:
    """The rule, with those options of its table that are likely to hold for the next one too."""
    given = reading.options
    options = Options(
        header=reading.header,
        separator=None if given.delimiter in SEPARATORS.values() else given.separator,
        decimal=given.decimal,
        encoding=given.encoding,
        missing=given.missing,
        label=reading.label,
    )
    classes = reading.positive, reading.negatives
    return TableRule(terms, reading.label, *classes, reading.names, options)


def rule_text(terms: Terms) -> str:
    """Such as `(a and b) or c`."""
    texts = [" and ".join(map(str, term)) or "true" for term in terms]
    if len(terms) > 1:
        texts = [f"({text})" if term[1:] else text for text, term in zip(texts, terms, strict=True)]
    return " or ".join(texts) or "false"


class NewRows:
    """A table to apply rules to. A column is read when a condition asks for it, as its kind."""

    def __init__(self, grid: Grid, decimal: str | None, strict: bool = True) -> None:
        self.grid = grid
        self._decimal = decimal
        self._strict = strict
        self._columns: dict[tuple[str, Kind], Typed] = {}

    def accepted(self, terms: Iterable[Iterable[Condition]]) -> int:
        """The rows that an "or" of conjunctions calls positive."""
        if not (everything := (1 << len(self.grid.lines)) - 1):
            return 0
        return reduce(or_, (reduce(and_, map(self._rows, term), everything) for term in terms), 0)

    def flags(self, terms: Terms) -> list[bool]:
        """The same, row by row."""
        return list(map(bool, to_flags(self.accepted(terms), len(self.grid.lines))))

    def _rows(self, condition: Condition) -> int:
        grid = self.grid
        if (name := grid.named(condition.column)) is None:
            raise DataError(f"{grid.file}: the rule's column {quoted(condition.column)} is missing")
        kind: Kind = "categorical" if condition.value is None else condition.kind
        if (name, kind) not in self._columns:
            why = f"The rule has {condition}"
            with explained(grid):
                column = read_as(grid, name, kind, self._decimal, why, self._strict)
            self._columns[name, kind] = column
        return self._columns[name, kind].satisfying(condition)

    def warn_of_twins(self, terms: Terms) -> None:
        """Say so if this table has one of the rule's categories in another spelling."""
        for condition in dict.fromkeys(condition for term in terms for condition in term):
            name, value = self.grid.named(condition.column), condition.value
            if name is None or condition.kind != "categorical" or not isinstance(value, str):
                continue
            coded = self.grid.coded(name)
            for cell in coded.values:
                if cell != value and loosely(cell) == loosely(value):
                    self.grid.warnings.append(
                        f"{self.grid.cell(name, coded, cell)} is read as another category than "
                        f"the rule's {quoted(value)}"
                    )
