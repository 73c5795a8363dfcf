"""A labelled sample σ, and the number of disagreements F(π, σ) of a conjunction π with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from reductions.arrays import checked_weights, pack_labels, pack_matrix, whole_number
from reductions.bitsets import bit_planes, to_flags
from reductions.columns import Chain, DenseCells, SparseCells, Zeros, column_bytes
from reductions.errors import DataError

# A conjunction, as its variables in increasing order. The empty rule calls every row positive.
Rule = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows of 0/1 variables, each with a label and a weight. Build one with a `from_` method.

    Sets of rows, such as `labels`, are integers whose bit i stands for row i.
    A row of weight w counts as w copies, and `weights` is None when every row counts once.
    """

    rows: int
    variables: int
    labels: int = field(repr=False)
    weights: tuple[int, ...] | None = field(repr=False)
    cells: DenseCells | SparseCells = field(repr=False)

    @classmethod
    def from_arrays(cls, X: Any, y: Any, weights: Iterable[int] | None = None) -> Self:
        """From rows by variables, and labels: Boolean or 0/1 arrays, or lists."""
        rows, variables, packed = pack_matrix(X)
        cells = DenseCells(rows, variables, packed, {})
        return cls(
            rows, variables, pack_labels(y, rows, "y"), checked_weights(weights, rows), cells
        )

    @classmethod
    def from_columns(
        cls,
        columns: Iterable[int | Chain],
        labels: int,
        rows: int,
        weights: Iterable[int] | None = None,
    ) -> Self:
        """From the set of rows that satisfies each variable. A chain gives several variables."""
        rows = whole_number(rows, "rows")
        packed: list[bytes] = []
        chains: dict[int, Chain] = {}
        variables = 0
        for index, column in enumerate(columns):
            if not isinstance(column, Chain):
                bits = _checked_rows(column, rows, f"columns[{index}]")
                packed.append(bits.to_bytes(column_bytes(rows), "little"))
                variables += 1
            elif len(column.ranks) != rows:
                raise DataError(f"columns[{index}] has {len(column.ranks)} ranks for {rows} rows")
            elif column.length:
                chains[variables] = column
                variables += column.length
        cells = DenseCells(rows, variables, b"".join(packed), chains)
        labels = _checked_rows(labels, rows, "labels")
        return cls(rows, variables, labels, checked_weights(weights, rows), cells)

    @classmethod
    def from_zeros(
        cls,
        variables: int,
        zeros: Iterable[Iterable[int]],
        labels: Iterable[int],
        weights: Iterable[int] | None = None,
    ) -> Self:
        """From the variables that are 0 in each row. Memory stays near the input's size."""
        variables = whole_number(variables, "variables")
        checked = [_checked_rule(row, variables) for row in zeros]
        rows = len(checked)
        positives = pack_labels(labels, rows, "labels")
        return cls(rows, variables, positives, checked_weights(weights, rows), SparseCells(checked))

    @property
    def chains(self) -> dict[int, Chain]:
        """Each chain, under the number of its first variable."""
        return self.cells.chains if isinstance(self.cells, DenseCells) else {}

    def column(self, variable: int) -> int:
        """The rows that satisfy a variable."""
        return self.cells.column(*_checked_rule([variable], self.variables))

    def zeros(self) -> Zeros:
        """For each row, the variables that are 0 in it. Of a chain only the first is listed."""
        return self.cells.zeros()

    def accepted(self, variables: Iterable[int]) -> int:
        """The rows that the conjunction of these variables calls positive."""
        return self.cells.accepted(_checked_rule(variables, self.variables))

    def weigh(self, rows: int) -> int:
        """The total weight of a set of rows."""
        if self.weights is None:
            return rows.bit_count()
        return sum((rows & plane).bit_count() << bit for bit, plane in self.weight_planes)

    def disagreements(self, variables: Iterable[int]) -> int:
        """F(π, σ): the total weight of the rows that the conjunction labels wrongly."""
        return self.weigh(self.accepted(variables) ^ self.labels)

    @cached_property
    def signed_weights(self) -> list[int]:
        """What excluding each row adds to F: its weight if it is positive, else minus that."""
        labels = to_flags(self.labels, self.rows)
        weights = self.weights or [1] * self.rows
        return [weight if label else -weight for label, weight in zip(labels, weights, strict=True)]

    @cached_property
    def weight_planes(self) -> list[tuple[int, int]]:
        """Each bit that some weight has set, with the rows whose weight has it."""
        weights = self.weights or [1] * self.rows
        bits = max(weights, default=0).bit_length()
        width = bits // 8 + 1
        numbers = b"".join([weight.to_bytes(width, "little") for weight in weights])
        return [(bit, rows) for bit, rows in enumerate(bit_planes(numbers, width, bits)) if rows]


def _checked_rows(bits: int, rows: int, name: str) -> int:
    if not isinstance(bits, int) or bits < 0 or bits.bit_length() > rows:
        raise DataError(f"{name} must be an integer with one bit for each of the {rows} rows")
    return bits


def _checked_rule(variables: Iterable[int], count: int) -> Rule:
    rule = sorted({v if type(v) is int else whole_number(v, "a variable") for v in variables})
    if rule and (rule[0] < 0 or rule[-1] >= count):
        stray = rule[0] if rule[0] < 0 else rule[-1]
        raise DataError(f"there is no variable {stray}: the sample has {count}, numbered from 0")
    return tuple(rule)
