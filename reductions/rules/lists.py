"""The estimator's model: a list of rules, each for one class, and a class for all other rows."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import inf
from time import monotonic
from typing import Any, NamedTuple, Self
from warnings import warn

import numpy as np

from reductions.bitsets import from_flags, to_flags
from reductions.errors import DataError
from reductions.rules import choosing
from reductions.rules.choosing import Cap
from reductions.rules.margins import centred
from reductions.rules.shapes import Effort, Shape, best_rule
from reductions.sample import Sample
from reductions.tables.conditions import Terms
from reductions.tables.dataset import Dataset
from reductions.tables.grid import Grid
from reductions.tables.kinds import read_column
from reductions.tables.offer import Offer
from reductions.tables.options import Options
from reductions.tables.typed import Typed

_OPTIONS = Options(conditions="all", decimal="point")
_MOST_CATEGORIES = 2000
# A larger table gets fewer cut points, which the search can hardly tell from all.
_MOST_CUTS = 500_000
# Weights that are not whole are rounded, so that together they make about this many units.
_UNITS = 1 << 50
# The time limit at which choosing the size gets its usual work.
_USUAL_SECONDS = 5
# Of the search for an "or": the steps for each second of the time limit, and with no limit.
_STEPS_A_SECOND = 25
_MOST_STEPS = 3000
# A longer "or" on numeric columns is seldom proved in seconds.
_PROVABLE = 6


def typed_columns(grid: Grid) -> dict[str, Typed]:
    """An estimator has no options for reading: numbers among text are categories, and a column
    with a great many categories is left out.
    """
    columns = {}
    for name in grid.columns:
        try:
            columns[name] = read_column(grid, name, _OPTIONS, categorical=False)
        except DataError:
            columns[name] = read_column(grid, name, _OPTIONS, categorical=True)
        column = columns[name]
        if (
            column.kind == "categorical"
            and len(column.values) > _MOST_CATEGORIES
            and not column.dated
        ):
            count = len(columns.pop(name).values)
            warn(f"the column {name!r} has {count:,} categories, and is left out", stacklevel=3)
    return columns


class Examples(NamedTuple):
    """Distinct rows in one order, so that neither the order given nor repeats against weights can
    change a fit. Each has its class, its number of copies, and the weight of them all.
    """

    columns: dict[str, Typed]
    classes: Any
    copies: Any
    weights: Any
    # The weight of an average copy, and the number of classes.
    a_row: float
    class_count: int

    @classmethod
    def of(cls, columns: dict[str, Typed], classes: Any, weights: Any, prices: Any) -> Self:
        """From each row's class and weight, and each class's price."""
        codes = [
            np.frombuffer(each.codes, memoryview(each.codes).format) for each in columns.values()
        ]
        places = [
            np.array(each.places, np.int32)[its]
            for each, its in zip(columns.values(), codes, strict=True)
        ]
        whole = bool((weights == weights.round()).all()) and weights.sum() < 1 << 40
        keys = np.array([classes, *places], np.int32)
        order = np.lexsort(keys)
        order = order[(weights * prices[classes])[order] > 0]
        if not len(order):
            raise DataError("every row has the weight zero")
        starts = np.flatnonzero(np.append(True, np.diff(keys[:, order]).any(axis=0)))
        rows = order[starts]
        copies = np.add.reduceat((weights if whole else weights > 0)[order].astype(int), starts)
        costs = np.add.reduceat(weights[order], starts) * prices[classes[rows]]
        if (costs != costs.round()).any() or costs.sum() > _UNITS:
            costs = (costs * (_UNITS / costs.sum())).round()
        kept = {
            name: column.with_codes(its[rows].tobytes())
            for (name, column), its in zip(columns.items(), codes, strict=True)
        }
        a_row = costs.sum() / copies.sum()
        return cls(kept, classes[rows], copies, costs.astype(int), a_row, len(prices))

    def against_the_rest(self, positive: int) -> Dataset:
        """All rows, with one class positive."""
        labels = from_flags((self.classes == positive).tobytes())
        truth = Sample.from_columns((), labels, len(self.classes), self.weights.tolist())
        return Dataset(self.columns, truth, Fraction(1))


class RuleList(NamedTuple):
    """`shares` has a row of class probabilities for each term in order, and one for no term."""

    rules: list[tuple[int, Terms]]
    default: int
    optimal: bool
    shares: Any = None

    def deciders(self, accepted: Callable[[Terms], int], rows: int) -> Any:
        """For each row, the position of the first term that accepts it."""
        terms = [term for _, rule in self.rules for term in rule]
        found = np.full(rows, len(terms))
        for position in reversed(range(len(terms))):
            found[np.frombuffer(to_flags(accepted((terms[position],)), rows), bool)] = position
        return found


def fit_list(examples: Examples, terms: Cap, size: Cap, effort: Effort, seconds: float) -> RuleList:
    """The rarest class gets its rule first. The next rule is made from the rows that are left."""
    totals = np.bincount(examples.classes, examples.weights, examples.class_count)
    order = [int(each) for each in np.argsort(totals, kind="stable") if totals[each]]
    order = sorted(order, reverse=True) if len(order) == 2 else order
    rules, optimal = [], True
    left = np.ones(len(examples.classes), bool)
    share = seconds / max(1, len(order) - 1)
    while len(order) > 1:
        whole = examples.against_the_rest(order[0])
        data = whole if left.all() else whole.part(left.tobytes())
        copies = examples.copies[left].tolist()
        asked = [Shape(0, 0)] * (terms == "auto") + choosing.shapes(terms, size)
        if terms == "auto" and len(order) == 2:
            asked += [shape._replace(flipped=True) for shape in asked]
        rule, shape, proved = _fit(data, asked, copies, effort.share(1 / (len(order) - 1)), share)
        its = order.pop(shape.flipped)
        optimal &= proved
        if rule == ((),):
            order = [its]
        elif rule:
            rules.append((its, rule))
        left &= (examples.classes != its) & ~np.frombuffer(
            to_flags(whole.accepted(rule), len(left)), bool
        )
    model = RuleList(rules, order[0], optimal)
    return model._replace(shares=_shares(examples, model))


def _fit(
    data: Dataset, asked: list[Shape], copies: list[int], effort: Effort, seconds: float
) -> tuple[Terms, Shape, bool]:
    """The work is counted, so that a fit can be repeated. The clock is only the outer limit."""
    cuts = sum(len(column.present) for column in data.columns.values())
    bins = max(1, _MOST_CUTS // len(data.columns)) if cuts > _MOST_CUTS else None
    offer, shape = Offer(data, replace(_OPTIONS, bins=bins), "X"), asked[0]
    if len(asked) > 1:
        work = int(choosing.WORK * min(4, seconds / _USUAL_SECONDS))
        rates = choosing.cross_validated(
            offer, asked, choosing.FOLDS, effort.share(1.5), work, copies
        )
        shape = choosing.chosen(offer, rates, copies)
    steps = _STEPS_A_SECOND * seconds * (1 if len(asked) > 1 else 3)
    effort = effort._replace(
        steps=steps if seconds < inf else _MOST_STEPS,
        deadline=max(effort.deadline, monotonic() + seconds / 2),
        with_bound=choosing.room(shape) <= _PROVABLE,
    )
    found = best_rule(choosing.facing(offer.sample, shape.flipped), shape, effort)
    if found.interrupted:
        raise KeyboardInterrupt
    return centred(data, offer.conditions(found.terms)), shape, found.optimal


def _shares(examples: Examples, model: RuleList) -> Any:
    """Half a row of each class is added to every count, and a term's own class always leads."""
    calls = [*(its for its, rule in model.rules for _ in rule), model.default]
    deciders = model.deciders(examples.against_the_rest(0).accepted, len(examples.classes))
    counts = np.full((len(calls), examples.class_count), 0.5)
    np.add.at(counts, (deciders, examples.classes), examples.weights / examples.a_row)
    for row, its in zip(counts, calls, strict=True):
        row[its] = max(row[its], np.delete(row, its).max(initial=0) + 0.5)
    return counts / counts.sum(axis=1, keepdims=True)
