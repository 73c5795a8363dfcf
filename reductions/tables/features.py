"""The variables that a column offers, by its kind."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from reductions.columns import Chain
from reductions.tables.options import Options
from reductions.tables.typed import NO_PLACE, Typed

# With more categories than this, one pass in Python beats a pass in C for each.
_FEW_CATEGORIES = 24
# With more dates than this, those that have thresholds are not categories as well.
MOST_DATES = 1000


class Feature(NamedTuple):
    """A run of variables: `column op v` for the value at each place. Thresholds get tighter."""

    column: Typed
    op: str
    places: Sequence[int]

    @property
    def is_chain(self) -> bool:
        """Whether each variable implies the one before."""
        return self.op in (">=", "<=")

    def variables(self) -> Iterator[int | Chain]:
        """The rows that satisfy each."""
        column = self.column
        filled = column.gaps ^ (1 << len(column.codes)) - 1
        if self.is_chain:
            yield Chain(array("I", column.spread(self._ranks())), len(self.places))
        elif self.op in ("missing", "present"):
            yield filled if self.op == "present" else column.gaps
        else:
            for rows in _categories(column, self.places):
                yield rows if self.op == "=" else filled ^ rows

    def _ranks(self) -> list[int]:
        """For each place, and last for a missing cell, how many thresholds it meets."""
        is_cut = bytearray(len(self.column.values))
        for cut in self.places:
            is_cut[cut] = 1
        if self.op == ">=":
            return [*accumulate(is_cut), 0]
        return [0, *accumulate(reversed(is_cut))][::-1]


def features(column: Typed, options: Options) -> list[Feature]:
    """What the column offers. No variable is built yet."""
    places, every = column.present, options.conditions == "all"
    found = []
    if column.kind == "boolean":
        found.append(Feature(column, "=", places[: 1 + (options.negations or every)]))
    ordered = column.kind == "numeric" or (every and column.dated)
    if column.kind == "categorical" and not (ordered and len(places) > MOST_DATES):
        found.append(Feature(column, "=", places))
        if every and len(places) > 2:
            found.append(Feature(column, "!=", places))
    if ordered and places:
        cuts = places
        if options.bins is not None and len(places) > options.bins:
            cuts = _even_cuts(column, options.bins)
        for op, run, end in ((">=", cuts, places[0]), ("<=", cuts[::-1], places[-1])):
            # A threshold that every value meets says no more than "is not missing".
            found.append(Feature(column, op, run[every and run[0] == end :]))
    if every and column.gaps:
        found += [Feature(column, op, [NO_PLACE]) for op in ("missing", "present")]
    return [feature for feature in found if feature.places]


def withheld(column: Typed, options: Options) -> list[Feature]:
    """Some of each sort of condition that only `--conditions all` would offer."""
    if options.conditions == "all" or not column.values:
        return []
    found = []
    if column.kind == "boolean" and not options.negations:
        found.append(Feature(column, "=", [1]))
    elif column.dated:
        found.append(Feature(column, ">=", [len(column.values) // 2]))
    elif column.kind == "categorical" and len(column.values) > 2:
        found.append(Feature(column, "!=", [0]))
    return found + [Feature(column, "missing", [NO_PLACE])] * bool(column.gaps)


def _categories(column: Typed, places: Sequence[int]) -> Iterator[int]:
    if len(places) <= _FEW_CATEGORIES:
        yield from map(column.at, places)
        return
    masks = {place: bytearray(len(column.codes) // 8 + 1) for place in (*places, NO_PLACE)}
    for row, place in enumerate(map(column.places.__getitem__, column.codes)):
        masks[place][row >> 3] |= 1 << (row & 7)
    for place in places:
        yield int.from_bytes(masks.pop(place), "little")


def _even_cuts(column: Typed, bins: int) -> list[int]:
    """The places that part the rows evenly. Each cut takes its share of the rows that are left."""
    rows_at = Counter(map(column.places.__getitem__, column.codes))
    remaining = rows_at.total() - rows_at[NO_PLACE]
    cuts: list[int] = []
    passed = 0
    for index, place in enumerate(column.present):
        passed += rows_at[place]
        wanted = bins - len(cuts)
        if wanted and (passed * (wanted + 1) >= remaining or len(column.present) - index <= wanted):
            cuts.append(place)
            remaining -= passed
            passed = 0
    return cuts
