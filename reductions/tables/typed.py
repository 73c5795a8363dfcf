"""A column once its kind is known: its distinct values in order, and each row's place."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import TYPE_CHECKING, Any

from reductions.bitsets import from_flags
from reductions.columns import Chain
from reductions.tables.conditions import Condition, Kind
from reductions.tables.store import Coded

if TYPE_CHECKING:
    from datetime import datetime

# The place of a missing cell.
NO_PLACE = -1


class Typed:
    """`places` has a place for each code. A Boolean column's values are true and then false.

    `written` has the cells as the table spells them, each with its place: those of a missing cell,
    and those of a category or a truth value that is not always spelled as it is in `values`.
    """

    def __init__(
        self,
        name: str,
        kind: Kind,
        values: Sequence[Any],
        places: Sequence[int],
        codes: "bytes | array[int]",
        written: dict[str, int],
    ) -> None:
        self.name = name
        self.kind = kind
        self.values = values
        self.places = places
        self.codes = codes
        self.written = written
        # The places that some row has, in order.
        self.present: Sequence[int] = range(len(values))

    def part(self, rows: bytes) -> "Typed":
        """The column on the rows whose flag is set."""
        codes = compress(self.codes, rows)
        wide = not isinstance(self.codes, bytes)
        return self.with_codes(array("I", codes).tobytes() if wide else bytes(codes))

    def with_codes(self, packed: bytes) -> "Typed":
        """The column on other rows, whose codes are packed as its own are."""
        kept = packed if isinstance(self.codes, bytes) else array("I", packed)
        part = Typed(self.name, self.kind, self.values, self.places, kept, self.written)
        if self.kind != "boolean":
            part.present = sorted(set(map(self.places.__getitem__, set(kept))) - {NO_PLACE})
        part.dated = self.dated
        return part

    def spread(self, of_place: Sequence[int]) -> Iterator[int]:
        """For each row, the item at its place. The last item is for a missing cell."""
        return map(list(map(of_place.__getitem__, self.places)).__getitem__, self.codes)

    def at(self, place: int) -> int:
        """The rows at one place."""
        return from_flags(Coded([], self.codes).flags([place == other for other in self.places]))

    @cached_property
    def gaps(self) -> int:
        """The rows whose cell is missing."""
        return self.at(NO_PLACE) if NO_PLACE in self.places else 0

    @cached_property
    def dated(self) -> bool:
        """Whether the categories are ISO dates or times whose order as text is that in time."""
        if self.kind != "categorical" or not self.values or moment(self.values[0]) is None:
            return False
        moments = map(moment, self.values)
        return all(a and b and a < b for a, b in pairwise(moments))

    def condition(self, op: str, place: int = NO_PLACE) -> Condition:
        """The condition that compares with the value at a place."""
        kind: Kind = "date" if op in (">=", "<=") and self.kind != "numeric" else self.kind
        value = None if place == NO_PLACE else self.values[place]
        spellings = self.spellings(place) if op in ("=", "!=") else ()
        return Condition(self.name, op, value, kind, spellings, self.spellings(NO_PLACE))

    def satisfying(self, condition: Condition) -> int:
        """The rows that meet a condition on this column, whose value need not occur in it."""
        if condition.op == "missing":
            return self.gaps
        filled = self.gaps ^ (1 << len(self.codes)) - 1
        if condition.op == "present":
            return filled
        if condition.kind == "boolean":
            return self.at(0 if condition.truth else 1)
        key: Any = moment if condition.kind == "date" else None
        value: Any = key(condition.value) if key else condition.value
        if condition.op != "<=":
            filled &= (at_least := self.from_place(bisect_left(self.values, value, key=key)))
            if condition.op == ">=":
                return at_least
        at_most = filled & ~self.from_place(bisect_right(self.values, value, key=key))
        return self.from_place(0) ^ at_most if condition.op == "!=" else at_most

    def from_place(self, place: int) -> int:
        """The rows at this place or a later one."""
        return self._chain.column(place) if place < len(self.values) else 0

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self.spread([*range(1, len(self.values) + 1), 0]), len(self.values))

    def spellings(self, place: int) -> tuple[str, ...]:
        """Those of `written` that are at a place."""
        return tuple(sorted(cell for cell, its in self.written.items() if its == place))


def in_order(items: Iterable[Any]) -> tuple[list[Any], "array[int]"]:
    """The distinct items but None in increasing order, and the place among them of each one."""
    items = list(items)
    values: list[Any] = []
    places = array("i", [NO_PLACE]) * len(items)
    present = [index for index, item in enumerate(items) if item is not None]
    for index in sorted(present, key=items.__getitem__):
        if not values or values[-1] != items[index]:
            values.append(items[index])
        places[index] = len(values) - 1
    return values, places


def moment(cell: str) -> "datetime | None":
    """The time that an ISO date such as 2024-01-31 stands for, in UTC if it has a zone."""
    if cell[4:5] != "-" or not re.match(r"\d{4}-\d\d-\d\d(?:$|[T ])", cell):
        return None
    from datetime import UTC, datetime

    try:
        found = datetime.fromisoformat(cell)
        return found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found
    except (ValueError, OverflowError):
        return None
