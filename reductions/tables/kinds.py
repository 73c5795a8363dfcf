"""Which kind a column is, and reading it as that kind."""

from collections.abc import Sequence
from decimal import Decimal
from unicodedata import normalize

from reductions.tables.cells import TRUTH, boolean_pair, number, quoted
from reductions.tables.conditions import Kind
from reductions.tables.grid import Grid
from reductions.tables.numeric import NumberReader
from reductions.tables.options import Options
from reductions.tables.store import Coded
from reductions.tables.typed import NO_PLACE, Typed, in_order, moment

# True and false have 48 spellings in small and capital letters, and no pair has more in use.
_MOST_SPELLINGS = 64
# With fewer rows, it is no wonder if every one has a value of its own.
_ROWS_OF_AN_ID = 20


def read_column(grid: Grid, name: str, options: Options, *, categorical: bool) -> Typed:
    """The column, as the kind that its cells suggest."""
    declared = name in grid.declared
    if not categorical and not declared and (column := _of_numbers(grid, name)):
        return _unless_id(grid, column)
    coded = grid.coded(name)
    if categorical or len(coded.values) == len(coded.gaps):
        return _categorical(name, coded)
    reader = NumberReader(grid, name, coded, options.decimal)
    few = len(coded.values) - len(coded.gaps) <= _MOST_SPELLINGS
    if few and (pair := boolean_pair(words := reader.words())):
        values = [coded.values[words.index(w)] if w in words and w.isalpha() else w for w in pair]
        places = [pair.index(word) if word else NO_PLACE for word in words]
        return _typed(name, "boolean", values, places, coded)
    if declared:
        return _categorical(name, coded)
    if not reader.mostly_numbers():
        column = _categorical(name, coded)
        _warn_of_doubts(grid, column, coded, reader.text, options)
        return column
    fix = (
        "Correct it, write ? if it is missing, or name this column of numbers with "
        "--categorical or --ignore"
    )
    return _unless_id(grid, _typed(name, "numeric", *in_order(reader.read(fix)), coded))


def read_as(
    grid: Grid, name: str, kind: Kind, decimal: str | None, why: str, strict: bool
) -> Typed:
    """The column of another table, as the kind that a rule takes it for.

    A word in a Boolean column that is no truth value is refused if `strict`, and else is neither.
    """
    if kind == "numeric" and (column := _of_numbers(grid, name)):
        return column
    coded = grid.coded(name)
    if kind == "categorical":
        return _categorical(name, coded)
    reader = NumberReader(grid, name, coded, decimal)
    if kind == "numeric":
        return _typed(name, kind, *in_order(reader.read(why)), coded)
    if kind == "date":
        moments = [None if cell in coded.gaps else moment(cell) for cell in coded.values]
        for cell, found in zip(coded.values, moments, strict=True):
            if found is None and cell not in coded.gaps:
                raise grid.fault(name, coded, cell, f"is not a date like 2024-01-31. {why}")
        values, order = in_order(moments)
        return _typed(name, kind, list(map(str, values)), order, coded)
    places = []
    for cell, word in zip(coded.values, reader.words(), strict=True):
        # A count may have been 0 or 1 in every row that the rule was made from.
        count = number(word, ".") if word not in TRUTH else Decimal(TRUTH[word])
        if count is None and word and strict:
            raise grid.fault(name, coded, cell, "is not Boolean, like 1/0 or yes/no")
        place = 2 if count is None or 0 < count < 1 else int(count <= 0)
        places.append(place if word else NO_PLACE)
    return _typed(name, kind, ["1", "0", "neither"], places, coded)


def _of_numbers(grid: Grid, name: str) -> Typed | None:
    """A column that came as numbers, unless it may be Boolean or hold a code for a missing cell."""
    held = grid.columns[name].numbers()
    if held is None or len(held[0]) <= 2 or grid.missing_numbers:
        return None
    values, codes = held
    return Typed(name, "numeric", values, [*range(len(values)), NO_PLACE], codes, {})


def _categorical(name: str, coded: Coded) -> Typed:
    cells = (None if cell in coded.gaps else cell for cell in coded.values)
    return _typed(name, "categorical", *in_order(cells), coded)


def _typed(
    name: str, kind: Kind, values: Sequence[object], places: Sequence[int], coded: Coded
) -> Typed:
    cells = coded.values if kind == "boolean" else coded.gaps
    written = {cell: places[coded.values.index(cell)] for cell in cells}
    for cell, code in coded.untidy:
        if kind != "numeric" or places[code] == NO_PLACE:
            written[cell] = places[code]
    return Typed(name, kind, values, places, coded.codes, written)


def _unless_id(grid: Grid, column: Typed) -> Typed:
    """Numbers that all differ are an id only if the column's name says so."""
    name = column.name
    named = name.casefold().replace(" ", "_").rpartition("_")[2] == "id"
    if named or (name.endswith(("Id", "ID")) and name[-3].islower()):
        _warn_of_id(grid, column)
    return column


def _warn_of_id(grid: Grid, column: Typed) -> bool:
    rows, values = len(column.codes), len(column.values)
    if is_id := rows >= _ROWS_OF_AN_ID and values > 0.9 * rows:
        grid.warnings.append(
            f"{grid.file}: the column {quoted(column.name)} has {values:,} values in {rows:,} "
            "rows, as an id would, and a rule on it will not hold on new rows. "
            "Leave it out with --ignore"
        )
    return is_id


def _warn_of_doubts(
    grid: Grid, column: Typed, coded: Coded, text: list[str], options: Options
) -> None:
    """Say so if categories look like dates, ids or numbers, or if two differ as typing slips do."""
    name = column.name
    if column.dated:
        if options.conditions != "all":
            grid.warnings.append(
                f"{grid.cell(name, coded, text[0])} is a date, but the column is read as "
                "categories. Add --conditions all for thresholds on dates"
            )
        return
    if _warn_of_id(grid, column):
        return
    amounts = len(text) > 2 and all(value.lstrip("-+")[:1].isdecimal() for value in text)
    if amounts or len(text) < len(column.values):
        grid.warnings.append(
            f"{grid.cell(name, coded, text[0])} is not a number, so the column is read as "
            "categories. Name it with --categorical if that is right, or with --ignore"
        )
    seen: dict[str, str] = {}
    for value in text:
        twin = seen.setdefault(loosely(value), value)
        if twin != value:
            grid.warnings.append(
                f"{grid.cell(name, coded, value)} is read as another category than {quoted(twin)}"
            )
            return


def loosely(category: str) -> str:
    """The same text for categories that differ only as typing slips do."""
    return normalize("NFKC", category).casefold().rstrip(".")
