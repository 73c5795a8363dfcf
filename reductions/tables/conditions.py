"""One condition of a rule, in the table's own words."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from reductions.errors import DataError
from reductions.tables.cells import BOOLEAN_PAIRS, MISSING, quoted, spelled
from reductions.tables.grid import Grid
from reductions.tables.numeric import NumberReader

Kind = Literal["boolean", "numeric", "categorical"]

_TRUTH = {word: word == pair[0] for pair in BOOLEAN_PAIRS for word in pair}


@dataclass(frozen=True)
class Condition:
    """`column op value`, where `op` is `=`, `>=` or `<=`. A missing cell satisfies none.

    The value is a `Decimal` for a numeric column, and otherwise text as the table spells it.
    """

    column: str
    op: str
    value: str | Decimal
    kind: Kind

    def __str__(self) -> str:
        if isinstance(self.value, Decimal):
            return f"{self.column} {self.op} {spelled(self.value)}"
        if self.kind == "boolean":
            return self.column if _TRUTH[self.value.casefold()] else f"not {self.column}"
        return f"{self.column} = {self.value}"


def satisfying(condition: Condition, grid: Grid, decimal: str | None) -> bytes:
    """For each row of another table, whether it satisfies the condition."""
    name = grid.named(condition.column)
    if name is None:
        raise DataError(f"{grid.file}: the rule's column {quoted(condition.column)} is missing")
    coded = grid.columns[name].coded()
    value = condition.value
    if isinstance(value, Decimal):
        numbers = NumberReader(grid, name, coded, decimal).read(f"The rule has {condition}")
        holds = value.__le__ if condition.op == ">=" else value.__ge__
        return coded.flags([number is not None and holds(number) for number in numbers])
    if condition.kind == "categorical":
        return coded.flags([cell == value for cell in coded.values])
    truths = list(map(_TRUTH.get, NumberReader(grid, name, coded, decimal).words()))
    for cell, truth in zip(coded.values, truths, strict=True):
        if truth is None and cell not in MISSING:
            raise DataError(f"{grid.cell(name, coded, cell)} is not Boolean, like 1/0 or yes/no")
    return coded.flags([truth == _TRUTH[value.casefold()] for truth in truths])
