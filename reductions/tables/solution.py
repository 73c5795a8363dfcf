"""The best rule for a table, in the table's own words."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from reductions.bitsets import from_flags, to_flags
from reductions.errors import DataError
from reductions.results import Decision, Optimum
from reductions.solving import decide, minimize
from reductions.tables.conditions import Condition, satisfying
from reductions.tables.options import Options
from reductions.tables.table import Reading, Table, load_grid, read_table


class Confusion(NamedTuple):
    """The rows, counted with their weights, by what the rule calls them and whether it is right."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int


@dataclass(frozen=True)
class TableSolution:
    """The best rule that was found, and how it does on the table.

    No rule of at most `max_size` conditions has fewer disagreements than `lower_bound`.
    With `below`, `answer` says whether some rule has fewer than that, or is None if unknown.
    """

    conditions: tuple[Condition, ...]
    disagreements: int
    lower_bound: int
    confusion: Confusion
    engine: str
    interrupted: bool
    max_size: int | None
    below: int | None
    answer: bool | None
    reading: Reading = field(repr=False)

    @property
    def rule(self) -> tuple[str, ...]:
        """The name of each condition. The empty rule calls every row positive."""
        return tuple(map(str, self.conditions))

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no rule is better."""
        return self.lower_bound == self.disagreements

    def predict(self, table: Any) -> list[bool]:
        """For each row of a file, a DataFrame or a list of mappings, whether the rule accepts it.

        Only the rule's columns are needed, but a file without a header must have them all.
        """
        reading = self.reading
        grid = load_grid(table, replace(reading.options, header=reading.header, separator=None))
        if not grid.header and tuple(grid.columns) != reading.names:
            raise DataError(
                f"{grid.file}: without a header it must have the {len(reading.names)} columns of "
                f"{reading.file}, but it has {len(grid.columns)}"
            )
        rows = len(grid.lines)
        accepted = (1 << rows) - 1
        for condition in self.conditions if rows else ():
            accepted &= from_flags(satisfying(condition, grid, reading.options.decimal))
        return list(map(bool, to_flags(accepted, rows)))


def solve_table(
    table: Any,
    *,
    below: int | None = None,
    max_size: int | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    **options: Any,
) -> TableSolution:
    """The conjunction of conditions on a table's columns with the fewest disagreements.

    `table` is a path, a pandas DataFrame or a list of mappings. `options` say how to read it, as
    those of `noisypac solve` do: `label`, `positive`, `weight`, `ignore`, `categorical`,
    `negations`, `bins`, `header`, `separator`, `decimal` and `encoding`. With `below`, the search
    stops once it is known whether some rule has fewer disagreements than that.
    """
    read = read_table(table, Options(**options))
    return describe(read, search(read, below, max_size, engine, time_limit), max_size)


def search(
    table: Table,
    below: int | None,
    max_size: int | None,
    engine: str,
    time_limit: float | None,
    progress: Callable[[Optimum], object] | None = None,
) -> Optimum:
    """Minimize, or decide if there is a `below`."""
    if below is None:
        return minimize(table.sample, engine, time_limit, max_size=max_size, progress=progress)
    return decide(table.sample, below, engine, time_limit, max_size=max_size, progress=progress)


def describe(table: Table, best: Optimum, max_size: int | None) -> TableSolution:
    """Put an engine's result in the table's words, counting the rule's errors afresh."""
    sample = table.sample
    accepted = sample.accepted(best.variables)
    rejected = sample.accepted(()) ^ accepted
    confusion = Confusion(
        true_positives=sample.weigh(accepted & sample.labels),
        false_positives=sample.weigh(accepted & ~sample.labels),
        false_negatives=sample.weigh(rejected & sample.labels),
        true_negatives=sample.weigh(rejected & ~sample.labels),
    )
    return TableSolution(
        conditions=tuple(map(table.condition, best.variables)),
        disagreements=confusion.false_positives + confusion.false_negatives,
        lower_bound=best.lower_bound,
        confusion=confusion,
        engine=best.engine,
        interrupted=best.interrupted,
        max_size=max_size,
        below=best.below if isinstance(best, Decision) else None,
        answer=best.answer if isinstance(best, Decision) else None,
        reading=table.reading,
    )
