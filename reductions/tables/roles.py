"""The label and the weight: which columns they are, and what their cells say."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from reductions.bitsets import from_flags
from reductions.errors import DataError
from reductions.tables.cells import boolean_pair, clean, folded, listed, quoted
from reductions.tables.dataset import in_units
from reductions.tables.grid import Grid
from reductions.tables.layout import LABEL_NAMES, LAST_LABEL_NAMES
from reductions.tables.numeric import NumberReader
from reductions.tables.options import Options
from reductions.tables.store import Coded
from reductions.tables.strays import RowError

MAX_WEIGHT = 10**18


class Roles(NamedTuple):
    """The names of the columns that options pick out."""

    label: str
    weight: str | None
    ignored: tuple[str, ...]
    categorical: tuple[str, ...]


class Labels(NamedTuple):
    """The positive rows as a bitset, and the classes as the table spells them."""

    rows: int
    positive: str
    negatives: tuple[str, ...]


def find_roles(grid: Grid, options: Options) -> Roles:
    """Look up the columns that the options name, and the label if they do not."""
    ignored = tuple(dict.fromkeys(grid.find(column, "--ignore") for column in options.ignore))
    categorical = tuple(grid.find(column, "--categorical") for column in options.categorical)
    weight = None if options.weight is None else grid.find(options.weight, "--weight")
    if options.label is None:
        label = _default_label(grid, {weight, *ignored})
    else:
        label = grid.find(options.label, "--label")
    if label == weight or label in ignored:
        option = "--weight" if label == weight else "--ignore"
        raise DataError(f"{grid.file}: --label and {option} both name the column {quoted(label)}")
    if weight in ignored:
        raise DataError(f"{grid.file}: --weight and --ignore both name the column {quoted(weight)}")
    return Roles(label, weight, ignored, categorical)


def _default_label(grid: Grid, taken: set[str | None]) -> str:
    names = [name for name in grid.columns if name not in taken]
    found = [name for name in names if name.casefold() in LABEL_NAMES]
    found = found or [name for name in names[-1:] if name.casefold() in LAST_LABEL_NAMES]
    found = found or names[-1:] * grid.last_is_label
    if len(found) == 1:
        return found[0]
    if found:
        cause = f"each of {listed(found)} could be the label"
    elif grid.header:
        cause = f"no column is called label, class or target among {listed(names)}"
    else:
        cause = "the table has no header that names the label"
    raise DataError(f"{grid.file}: {cause}. Choose it with --label NAME, first, last or a position")


def read_labels(
    grid: Grid, name: str, options: Options, may_lack_positives: bool = False
) -> Labels:
    """One class against all others. Letter case does not count, and `1.0` is `1`."""
    coded = grid.coded(name)
    _refuse_missing(grid, name, coded, "label")
    classes: dict[str, str] = {}
    words = NumberReader(grid, name, coded, options.decimal).words()
    for word, value in zip(words, coded.values, strict=True):
        classes.setdefault(word, value)
    if (positive := options.positive) is not None:
        typed = clean(positive)
        chosen = words[coded.values.index(typed)] if typed in coded.values else folded(typed)
        if chosen not in classes and not may_lack_positives:
            raise DataError(
                f"{grid.file}: no row has the label {quoted(positive)} that --positive names. "
                f"The column {quoted(name)} has {listed(classes.values())}"
            )
    elif pair := boolean_pair(words):
        chosen = pair[0]
    else:
        raise _not_boolean(grid, name, coded, words, classes)
    rows = from_flags(coded.flags([word == chosen for word in words]))
    return Labels(rows, classes.pop(chosen, chosen), tuple(classes.values()))


def _not_boolean(
    grid: Grid, name: str, coded: Coded, of_value: list[str], classes: dict[str, str]
) -> DataError:
    """Points at the commonest label that does not go with those commoner than it."""
    words = [word for word, _ in Counter(coded.spread(of_value)).most_common()]
    odd = next(word for j, word in enumerate(words) if not boolean_pair(words[: j + 1]))
    cause = (
        "is a label that is not Boolean, like 1/0 or yes/no. Name the positive class with "
        f"--positive: the column has {listed(classes.values())}"
    )
    return grid.fault(name, coded, classes[odd], cause)


def read_weights(
    grid: Grid, name: str | None, decimal: str | None
) -> tuple[list[int] | None, Fraction]:
    """How much each row counts, in whole units, and the size of a unit."""
    if name is None:
        return None, Fraction(1)
    coded = grid.coded(name)
    _refuse_missing(grid, name, coded, "weight")
    rule = "A weight must be a number from 0 to 10^18, with at most 400 decimal places"
    weights = []
    numbers = NumberReader(grid, name, coded, decimal).read(rule)
    for value, weight in zip(coded.values, numbers, strict=True):
        if (
            weight is None
            or not 0 <= weight <= MAX_WEIGHT
            or int(weight.as_tuple().exponent) < -400
        ):
            raise grid.fault(name, coded, value, f"cannot be a weight. {rule}")
        weights.append(Fraction(weight))
    whole, unit = in_units(weights)
    return list(coded.spread(whole)), unit


def _refuse_missing(grid: Grid, name: str, coded: Coded, role: str) -> None:
    if rows := [coded.first_row(value) for value in coded.gaps]:
        cell = coded.values[coded.codes[min(rows)]]
        other = f". If {quoted(cell)} is a class, add --missing ''" if cell.isalpha() else ""
        error = RowError(
            f"{grid.place(min(rows))}, column {quoted(name)}: the {role} is missing. "
            f"Fill it in, or remove the row{other if role == 'label' else ''}"
        )
        error.row = min(rows)
        raise error
