"""A column's numbers, read with one decimal mark, and never in one of two possible ways."""

import re
from collections import Counter
from decimal import Decimal

from reductions.errors import DataError
from reductions.tables.cells import (
    OTHER_MARK,
    UNIT_SIGNS,
    folded,
    is_number,
    number,
    quoted,
    spelled,
    without_sign,
)
from reductions.tables.grid import Grid
from reductions.tables.options import DECIMAL_MARKS
from reductions.tables.store import Coded

_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
# Most columns have only numbers like these, which `Decimal` reads as they are.
_PLAIN = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,4})?")
_MARK_NAMES = {mark: name for name, mark in DECIMAL_MARKS.items()}


class NumberReader:
    """Reads the values of one column. `decimal` is the option of that name."""

    def __init__(self, grid: Grid, name: str, coded: Coded, decimal: str | None) -> None:
        self._grid = grid
        self._name = name
        self._coded = coded
        self._decimal = decimal if grid.columns[name].numbers() is None else "point"
        # Each value that is not missing, and the same without the column's currency or % sign.
        self._bare = {value: value for value in coded.values if value not in coded.gaps}
        for sign in UNIT_SIGNS:
            if all(sign in value for value in self._bare):
                self._bare = {value: without_sign(value, sign) for value in self._bare}
        self._plain = all(map(_PLAIN.fullmatch, self._bare.values()))
        unread = {} if self._plain else self._bare
        self.text = [value for value, bare in unread.items() if not is_number(bare)]

    def words(self) -> list[str]:
        """What each value is compared by: its number if all are numbers, else its small letters.

        A missing value gives the empty word.
        """
        if self.text:
            return [folded(value) if value in self._bare else "" for value in self._coded.values]
        return ["" if number is None else spelled(number) for number in self.read()]

    def mostly_numbers(self) -> bool:
        """Whether numbers are at least half of the cells, or most of the distinct values."""
        numbers = len(self._bare) - len(self.text)
        if numbers > len(self.text) or not numbers:
            return bool(numbers)
        times = Counter(self._coded.spread(self._coded.values))
        return 2 * sum(times[value] for value in self.text) <= sum(
            map(times.__getitem__, self._bare)
        )

    def read(self, fix: str = "") -> list[Decimal | None]:
        """The number for each of the column's values, or None if it is missing.

        `fix` says what to do about a value that is not a number.
        """
        if self.text:
            raise self._fault(self.text[0], f"is not a number. {fix}")
        mark = DECIMAL_MARKS[self._decimal] if self._decimal else self._mark()
        if self._plain and mark == ".":
            cells = map(self._bare.get, self._coded.values)
            return [None if cell is None else Decimal(cell) for cell in cells]
        numbers = {value: number(bare, mark) for value, bare in self._bare.items()}
        for value, found in numbers.items():
            if found is None:
                raise self._fault(value, f"is not a number with a decimal {_MARK_NAMES[mark]}")
        return list(map(numbers.get, self._coded.values))

    def _mark(self) -> str:
        """The decimal mark. `1,234` is in thousands only beside the likes of `1,234.5`."""
        unsure: dict[str, str] = {}
        sure: dict[str, str] = {}
        grouping = set()
        for value, bare in self._bare.items():
            if "," not in bare and "." not in bare:
                continue
            if match := _TWO_WAYS.fullmatch(bare):
                unsure.setdefault(match[1], value)
                continue
            mark = "." if number(bare, ".") is not None else ","
            if self._plain:
                return mark
            sure.setdefault(mark, value)
            if OTHER_MARK[mark] in bare:
                grouping.add(OTHER_MARK[mark])
        if len(sure) == 2:
            first, second = sure.values()
            raise self._fault(
                second, f"has another decimal mark than {quoted(first)}. Write both in one way"
            )
        mark = next(iter(sure or unsure), ".")
        if OTHER_MARK[mark] in unsure.keys() - grouping:
            raise self._two_ways(unsure[OTHER_MARK[mark]])
        if unsure and not sure and not self._table_uses(mark):
            raise self._two_ways(unsure[mark])
        return mark

    def _table_uses(self, mark: str) -> bool:
        """Whether the other columns, or else the separator, settle that this mark is decimal."""
        if marks := self._grid.decimal_marks:
            return marks == {mark}
        return mark == "." and self._grid.separator != ";"

    def _two_ways(self, value: str) -> DataError:
        readings = [number(self._bare[value], mark) for mark in DECIMAL_MARKS.values()]
        point, comma = (spelled(reading) for reading in readings if reading is not None)
        return self._fault(
            value,
            f"can be read in two ways. Add --decimal point if it is {point}, "
            f"or --decimal comma if it is {comma}",
        )

    def _fault(self, value: str, cause: str) -> DataError:
        return self._grid.fault(self._name, self._coded, value, cause)
