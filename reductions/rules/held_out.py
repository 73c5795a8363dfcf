"""A rule's error on rows that its search did not see: those of a test table, or of each fold."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from reductions.errors import DataError
from reductions.rules.folds import splits
from reductions.rules.rule import NewRows, rule_for
from reductions.sample import Sample
from reductions.tables.cells import folded, listed, quoted
from reductions.tables.conditions import Terms
from reductions.tables.dataset import Confusion, Dataset
from reductions.tables.offer import Offer
from reductions.tables.roles import read_labels, read_weights
from reductions.tables.strays import check_strays, explained
from reductions.tables.table import Table

# The normal quantile for an interval of 95%.
_Z = 1.959964


class HeldOut(NamedTuple):
    """`rows` and `errors` are counted as `confusion` is. `folds` is None for a test table."""

    rows: int
    errors: int
    rate: float
    interval: tuple[float, float]
    confusion: Confusion
    cost: Fraction | None
    folds: int | None


class TestRows(NamedTuple):
    """A test table's cells, and its labels and weights."""

    cells: NewRows
    data: Dataset


def read_test(table: Table, source: Any) -> TestRows:
    """Read a table as the first was. It needs the label, and the weight is used if it is there."""
    reading = table.reading
    cells = rule_for(reading, ()).open(source)
    grid, decimal = cells.grid, reading.options.decimal
    if (label := grid.named(reading.label)) is None or not grid.lines:
        raise DataError(
            f"{grid.file}: a test table needs rows with the label {quoted(reading.label)}"
        )
    check_strays(grid, label)
    known = set(map(folded, (reading.positive, *reading.negatives)))
    with explained(grid):
        options = replace(reading.options, positive=reading.options.positive and reading.positive)
        labels = read_labels(grid, label, options, may_lack_positives=True)
        weight = None if reading.weight is None else grid.named(reading.weight)
        weights, unit = read_weights(grid, weight, decimal)
    if options.positive and (new := [c for c in labels.negatives if folded(c) not in known]):
        if not labels.rows:
            raise DataError(
                f"{grid.file}: no row has the label {quoted(reading.positive)}, and {reading.file} "
                f"has no {listed(new)}. Spell the labels of both in one way"
            )
        grid.warnings.append(f"{grid.file}: the new labels {listed(new)} count as negative")
    truth = Sample.from_columns((), labels.rows, len(grid.lines), weights)
    return TestRows(cells, Dataset({}, truth, unit, table.data.prices))


def on_test(test: TestRows, terms: Terms) -> HeldOut:
    """How a rule does on a test table."""
    test.cells.warn_of_twins(terms)
    return _summed([(test.data, test.cells.accepted(terms))], None)


def on_folds(table: Table, folds: int, seed: int, fit: Callable[[Offer, int], Terms]) -> HeldOut:
    """How the rules that `fit` makes do. It gets the other rows, and how many folds are left."""
    parts = enumerate(splits(table.data, folds, seed))
    calls = (
        (own, own.accepted(fit(Offer(others, table.options, table.file), folds - done)))
        for done, (others, own) in parts
    )
    return _summed(calls, folds)


def _summed(calls: Iterable[tuple[Dataset, int]], folds: int | None) -> HeldOut:
    counts, costs, squares = [], [], 0
    for data, accepted in calls:
        counts.append(data.confusion(accepted))
        costs += [data.cost(accepted)] * (data.prices is not None)
        weights = data.truth.weights if data.unit == 1 else None
        squares += sum(weight * weight for weight in weights) if weights else data.truth.rows
    confusion = Confusion(*map(sum, zip(*counts, strict=True)))
    rows, errors = sum(confusion), confusion.errors
    rate = errors / rows if rows else 0.0
    # Rows of unequal weights tell as much as this many of one weight.
    interval = wilson(rate, rows * rows / squares) if rows else (0.0, 1.0)
    cost = sum(costs, Fraction()) if costs else None
    return HeldOut(rows, errors, rate, interval, confusion, cost, folds)


def wilson(rate: float, rows: float) -> tuple[float, float]:
    """Wilson's 95% interval for a rate that was seen on this many rows."""
    spread = _Z * _Z / rows
    middle = (rate + spread / 2) / (1 + spread)
    half = sqrt(spread * rate * (1 - rate) + spread * spread / 4) / (1 + spread)
    return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))
