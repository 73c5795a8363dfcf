"""The variables that a column offers, by its kind."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from operator import itemgetter
from unicodedata import normalize

from reductions.bitsets import from_flags
from reductions.columns import Chain
from reductions.tables.cells import MISSING, boolean_pair, quoted
from reductions.tables.conditions import Condition, Kind
from reductions.tables.grid import Grid
from reductions.tables.numeric import NumberReader
from reductions.tables.options import Options
from reductions.tables.store import Coded

Variables = Iterator[int | Chain]

# With more categories than this, one pass in Python beats a pass in C for each.
_FEW_CATEGORIES = 24
# True and false have 48 spellings in small and capital letters, and no pair has more in use.
_MOST_SPELLINGS = 64
# The place of a missing cell in a numeric column's order.
_NO_PLACE = -1


@dataclass(frozen=True)
class Feature:
    """A column's variables: `= v` for each value, or else `>= v` upwards and then `<= v` down."""

    column: str
    kind: Kind
    values: Sequence[str] | Sequence[Decimal]

    @property
    def variables(self) -> int:
        """How many there are."""
        return len(self.values) * (2 if self.kind == "numeric" else 1)

    def condition(self, index: int) -> Condition:
        """The variable with this index in the column."""
        if self.kind != "numeric":
            return Condition(self.column, "=", self.values[index], self.kind)
        if index < len(self.values):
            return Condition(self.column, ">=", self.values[index], self.kind)
        return Condition(self.column, "<=", self.values[self.variables - 1 - index], self.kind)


def read_feature(
    grid: Grid, name: str, options: Options, *, categorical: bool
) -> tuple[Feature, Variables]:
    """What the column offers, and its variables, which are built only when they are asked for."""
    coded = grid.columns[name].coded()
    present = [value for value in coded.values if value not in MISSING]
    if categorical or not present:
        return _categorical(name, coded, present)
    reader = NumberReader(grid, name, coded, options.decimal)
    if len(present) <= _MOST_SPELLINGS and (pair := boolean_pair(words := reader.words())):
        return _boolean(name, coded, words, pair[: 1 + options.negations])
    if not reader.mostly_numbers():
        _warn_of_doubts(grid, name, coded, present, reader.text)
        return _categorical(name, coded, present)
    numbers = reader.read(
        "Correct it, write ? if it is missing, or name this column of numbers with "
        "--categorical or --ignore"
    )
    return _numeric(name, coded, numbers, options.bins)


def _boolean(
    name: str, coded: Coded, words: list[str], offered: Sequence[str]
) -> tuple[Feature, Variables]:
    spellings = [
        coded.values[words.index(word)] if word in words and word.isalpha() else word
        for word in offered
    ]
    variables = (from_flags(coded.flags([word == truth for word in words])) for truth in offered)
    return Feature(name, "boolean", spellings), variables


def _categorical(name: str, coded: Coded, present: list[str]) -> tuple[Feature, Variables]:
    values = sorted(present)
    return Feature(name, "categorical", values), _categories(coded, values)


def _categories(coded: Coded, values: list[str]) -> Variables:
    if len(values) <= _FEW_CATEGORIES:
        for value in values:
            yield from_flags(coded.flags([cell == value for cell in coded.values]))
        return
    masks = [bytearray(len(coded.codes) // 8 + 1) for _ in coded.values]
    for row, code in enumerate(coded.codes):
        masks[code][row >> 3] |= 1 << (row & 7)
    mask_of = dict(zip(coded.values, masks, strict=True))
    del masks
    for value in values:
        yield int.from_bytes(mask_of.pop(value), "little")


def _numeric(
    name: str, coded: Coded, numbers: list[Decimal | None], bins: int | None
) -> tuple[Feature, Variables]:
    values, places = _in_order(numbers)
    cuts: Sequence[int] = range(len(values))
    if bins is not None and len(values) > bins:
        cuts = _even_cuts(Counter(coded.spread(places)), len(values), bins)
    return Feature(name, "numeric", [values[cut] for cut in cuts]), _thresholds(coded, places, cuts)


def _in_order(numbers: list[Decimal | None]) -> tuple[list[Decimal], list[int]]:
    """The distinct numbers in increasing order, and the place among them of each one given."""
    values: list[Decimal] = []
    places = [_NO_PLACE] * len(numbers)
    present = ((number, index) for index, number in enumerate(numbers) if number is not None)
    for number, index in sorted(present, key=itemgetter(0)):
        if not values or values[-1] != number:
            values.append(number)
        places[index] = len(values) - 1
    return values, places


def _even_cuts(rows_at: Counter[int], places: int, bins: int) -> list[int]:
    """The places that part the rows evenly. Each cut takes its share of the rows that are left."""
    remaining = rows_at.total() - rows_at[_NO_PLACE]
    cuts: list[int] = []
    passed = 0
    for place in range(places):
        passed += rows_at[place]
        wanted = bins - len(cuts)
        if wanted and (passed * (wanted + 1) >= remaining or places - place <= wanted):
            cuts.append(place)
            remaining -= passed
            passed = 0
    return cuts


def _thresholds(coded: Coded, places: list[int], cuts: Sequence[int]) -> Variables:
    """The chain of `>=`, and the chain of `<=`."""
    is_cut = bytearray(max(places) + 1)
    for cut in cuts:
        is_cut[cut] = 1
    cuts_below = list(accumulate(is_cut, initial=0))
    at_least = [0 if place == _NO_PLACE else cuts_below[place + 1] for place in places]
    at_most = [0 if place == _NO_PLACE else len(cuts) - cuts_below[place] for place in places]
    for ranks in (at_least, at_most):
        yield Chain(array("I", coded.spread(ranks)), len(cuts))


def _warn_of_doubts(
    grid: Grid, name: str, coded: Coded, present: list[str], text: list[str]
) -> None:
    """Say so if categories look like numbers, or if two differ only as typing slips do."""
    amounts = len(text) > 2 and all(value.lstrip("-+")[:1].isdecimal() for value in text)
    if amounts or len(text) < len(present):
        grid.warnings.append(
            f"{grid.cell(name, coded, text[0])} is not a number, so the column is read as "
            "categories. Name it with --categorical if that is right"
        )
    seen: dict[str, str] = {}
    for value in text:
        twin = seen.setdefault(normalize("NFKC", value).casefold().rstrip("."), value)
        if twin != value:
            grid.warnings.append(
                f"{grid.cell(name, coded, value)} is read as another category than {quoted(twin)}"
            )
            return
