"""One condition of a rule, in the table's own words."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from reductions.tables.cells import TRUTH, spelled

Kind = Literal["boolean", "numeric", "categorical", "date"]


@dataclass(frozen=True)
class Condition:
    """`column op value`, where `op` is `=`, `!=`, `>=` or `<=`, and a missing cell satisfies none.
    Or else `op` is `missing` or `present`, and the value is None.

    The value is a `Decimal` for a numeric column, and otherwise text as the table spells it.
    For a query, `spellings` has any other ways in which the table wrote the value, and `gaps` those
    in which it wrote a missing cell of this column.
    """

    column: str
    op: str
    value: str | Decimal | None
    kind: Kind
    spellings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    gaps: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def truth(self) -> bool:
        """What a condition on a Boolean column asks for."""
        return TRUTH[str(self.value).casefold()]

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.column} is {'not ' * (self.op == 'present')}missing"
        if isinstance(self.value, Decimal):
            return f"{self.column} {self.op} {spelled(self.value)}"
        if self.kind == "boolean":
            return self.column if self.truth else f"not {self.column}"
        return f"{self.column} {self.op} {self.value}"


# An "or" of conjunctions.
Terms = tuple[tuple[Condition, ...], ...]
