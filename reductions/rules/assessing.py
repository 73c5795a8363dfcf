"""A search whose size is chosen by cross-validation, or whose rule is measured on new rows."""

from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from reductions.errors import DataError
from reductions.rules import choosing
from reductions.rules.choosing import Cap
from reductions.rules.held_out import HeldOut, TestRows, on_folds, on_test, read_test
from reductions.rules.shapes import Effort, Found, Shape, best_rule
from reductions.tables.conditions import Terms
from reductions.tables.offer import Offer
from reductions.tables.table import Table

# With no time limit, a fold's search gets twice the time of the whole table's, or this if more.
_FOLD_SECONDS = 3.0


class SizeErrors(NamedTuple):
    """The error rates of rules of one shape or, under prices, their cost for a unit of weight."""

    terms: int | None
    max_size: int | None
    training: float
    held_out: float


class Assessed(NamedTuple):
    """`by_size` comes from this many `folds`, or from the test table if that is None."""

    shape: Shape
    found: Found
    held_out: HeldOut | None
    by_size: tuple[SizeErrors, ...]
    folds: int | None
    warnings: tuple[str, ...]


class Assessment:
    """Bad input is refused before any search starts."""

    def __init__(
        self, table: Table, terms: Cap, max_size: Cap, cv: int | None, test: Any, effort: Effort
    ) -> None:
        self._table = table
        self._asked = choosing.shapes(terms, max_size)
        self._is_auto = "auto" in (terms, max_size)
        self._cv = cv
        self._effort = effort
        if cv is not None and cv > table.reading.rows:
            raise DataError(f"{table.file}: {table.reading.rows} rows cannot fill {cv:,} folds")
        self._test: TestRows | None = None if test is None else read_test(table, test)
        self._folds = cv or (choosing.FOLDS if self._is_auto else None)
        self._shown = self._asked
        if not self._is_auto:
            (asked,) = self._asked
            sizes = choosing.shapes(terms, "auto")
            cap = asked.max_size
            smaller = [each for each in sizes if cap is None or (each.max_size or 0) < cap]
            self._shown = [*smaller, asked]

    def run(self, search: Callable[[Shape, Effort], Found]) -> Assessed:
        """`search` gives the rule for the whole table. Ctrl-C after it only drops the figures."""
        table, effort = self._table, self._effort
        shape, rates = self._asked[0], None
        nested = self._cv is not None and self._test is None
        if self._is_auto:
            rates = self._rates(table, self._asked, effort.share(0.2 if nested else 0.5))
            shape = choosing.chosen(table, rates)
        started = monotonic()
        found = search(shape, effort.share(0.4 if nested else 0.9))
        seconds = max(_FOLD_SECONDS, 2 * (monotonic() - started))
        held_out, by_size = None, tuple[SizeErrors, ...]()
        try:
            if not found.interrupted:
                if self._test is not None:
                    held_out = on_test(self._test, table.conditions(found.terms))
                elif self._cv is not None:
                    held_out = on_folds(table, self._cv, effort.seed, self._fitter(seconds))
                by_size = self._by_size(shape, found, rates, held_out)
        except KeyboardInterrupt:
            found = found._replace(interrupted=True)
        warnings = tuple(self._test.cells.grid.warnings) if self._test else ()
        return Assessed(shape, found, held_out, by_size, self._folds, warnings)

    def _rates(self, offer: Offer, shapes: list[Shape], effort: Effort) -> dict[Shape, float]:
        folds = self._folds if offer is self._table else None
        return choosing.cross_validated(offer, shapes, folds or choosing.FOLDS, effort)

    def _fitter(self, seconds: float) -> Callable[[Offer, int], Terms]:
        def fit(fold: Offer, folds_left: int) -> Terms:
            effort, shape = self._effort.share(1 / folds_left), self._asked[0]
            if self._is_auto:
                shape = choosing.chosen(fold, self._rates(fold, self._asked, effort.share(0.5)))
            deadline = min(effort.deadline, monotonic() + seconds)
            found = best_rule(
                fold.sample, shape, effort._replace(deadline=deadline, with_bound=False)
            )
            if found.interrupted:
                raise KeyboardInterrupt
            return fold.conditions(found.terms)

        return fit

    def _by_size(
        self, shape: Shape, found: Found, rates: dict[Shape, float] | None, held_out: HeldOut | None
    ) -> tuple[SizeErrors, ...]:
        table, data, test = self._table, self._table.data, self._test
        rules = choosing.quick_rules(table.sample, self._shown, self._effort)
        rules[shape] = found.terms
        training = choosing.costs_on(table, rules, data, data.accepted)
        if rates is None and test is not None and self._folds is None:
            costs = choosing.costs_on(table, rules, test.data, test.cells.accepted)
            rates = {each: choosing.rate(test.data, cost) for each, cost in costs.items()}
        elif rates is None:
            rates = self._rates(table, self._shown, self._effort)
            if held_out is not None and test is None:
                cost = held_out.errors if held_out.cost is None else held_out.cost
                rates[shape] = choosing.rate(data, cost)
        return tuple(
            SizeErrors(each.terms, each.max_size, choosing.rate(data, training[each]), rates[each])
            for each in self._shown
        )
