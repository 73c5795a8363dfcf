"""The best rule for a table, in the table's own words."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from reductions.arrays import whole_number
from reductions.errors import DataError
from reductions.rules.outlook import additions, guarantee, likely_overfit
from reductions.rules.rule import TableRule, rule_for
from reductions.rules.shapes import MAX_TERMS, Effort, Found, Shape, best_rule
from reductions.rules.terms import accepted
from reductions.tables.conditions import Condition, Terms
from reductions.tables.dataset import Confusion
from reductions.tables.features import withheld
from reductions.tables.options import Options
from reductions.tables.table import Reading, Table, read_table
from reductions.tables.text import FilePath

if TYPE_CHECKING:
    from reductions.rules.assessing import SizeErrors
    from reductions.rules.held_out import HeldOut

Cap = int | Literal["auto"] | None

# With no time limit, a search for an "or", or for a size that the user did not name, ends anyway.
DEFAULT_SECONDS = 30


@dataclass(frozen=True)
class TableSolution:
    """The best rule that was found, and how it does on the table.

    No rule within `max_size` and `max_terms` has fewer disagreements than `lower_bound` or, if
    there is a `cost`, costs less. With `below`, `answer` says whether some rule is below that, or
    is None if unknown. `terms` is the "or" if one was asked for, and `conditions` is then None.
    """

    conditions: tuple[Condition, ...] | None
    disagreements: int
    lower_bound: int | Fraction
    confusion: Confusion
    engine: str
    interrupted: bool
    max_size: int | None
    below: int | None
    answer: bool | None
    reading: Reading = field(repr=False)
    notes: "Notes" = field(repr=False)
    terms: Terms | None = None
    max_terms: int | None = None
    cost: Fraction | None = None
    held_out: "HeldOut | None" = None
    by_size: "tuple[SizeErrors, ...]" = field(default=(), repr=False)

    @property
    def rule(self) -> tuple[str, ...] | None:
        """The name of each condition. The empty rule calls every row positive."""
        return None if self.conditions is None else tuple(map(str, self.conditions))

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no rule is better."""
        return self.lower_bound == self.minimized

    @property
    def minimized(self) -> int | Fraction:
        """The cost if there is one, and otherwise the disagreements."""
        return self.disagreements if self.cost is None else self.cost

    @property
    def model(self) -> TableRule:
        """The rule on its own, as `load_rule` gives it."""
        terms = (self.conditions or (),) if self.terms is None else self.terms
        return rule_for(self.reading, terms)

    def predict(self, table: Any) -> list[bool]:
        """For each row of a file, a frame, an array or a list of mappings, whether it is accepted.

        Only the rule's columns are needed, but a file without a header must have them all.
        """
        return self.model.predict(table)

    def query(self, language: str) -> str:
        """The rule in `sql`, to follow WHERE, or in `pandas`, for `DataFrame.query`."""
        return self.model.query(language)

    def save(self, path: FilePath) -> None:
        """Write the file that `load_rule` and `noisypac predict` read."""
        self.model.save(path)


class Notes(NamedTuple):
    """What a report says beside the rule. `constants` are the costs of "no" and of "yes"."""

    constants: tuple[Fraction, Fraction]
    prices: tuple[Fraction, Fraction] | None
    additions: tuple[tuple[Fraction, ...], ...]
    guarantee: float | None
    likely_overfit: bool
    withheld: tuple[Condition, ...]
    chosen: bool = False
    folds: int | None = None


class Request(NamedTuple):
    """The arguments of `solve_table` that are not about reading."""

    below: int | None = None
    max_size: Cap = None
    engine: str = "auto"
    time_limit: float | None = None
    terms: Cap = None
    cv: int | None = None
    test: Any = None
    jobs: int | None = None
    seed: int = 0


def solve_table(
    table: Any,
    *,
    below: int | None = None,
    max_size: Cap = None,
    engine: str = "auto",
    time_limit: float | None = None,
    terms: Cap = None,
    cv: int | None = None,
    test: Any = None,
    jobs: int | None = None,
    seed: int = 0,
    **options: Any,
) -> TableSolution:
    """The conjunction of conditions on a table's columns with the fewest disagreements.

    `table` is a path, a data frame, an array or a list of mappings, and so is `test`. The other
    arguments are the options of `noisypac solve`. Those in `options` say how to read the table:
    `label`, `positive`, `weight`, `cost`, `balanced`, `ignore`, `categorical`, `missing`,
    `conditions`, `negations`, `bins`, `header`, `separator`, `decimal`, `encoding` and `sheet`.
    """
    request = Request(below, max_size, engine, time_limit, terms, cv, test, jobs, seed)
    return solve(read_table(table, Options(**options), hashed=False), request)[0]


def solve(
    table: Table, request: Request, progress: Callable[[Found], object] | None = None
) -> tuple[TableSolution, Found]:
    """The solution, and its rule as variables of the table's sample."""
    terms, size = checked_cap(request.terms, "terms"), checked_cap(request.max_size, "max_size")
    effort = _effort(request, terms)
    below = None if request.below is None else whole_number(request.below, "below", least=None)
    limit = None if below is None else table.in_units(below)

    def search(shape: Shape, effort: Effort) -> Found:
        if request.time_limit is None and (size == "auto" or shape.terms not in (None, 1)):
            effort = effort._replace(deadline=monotonic() + DEFAULT_SECONDS)
        return best_rule(table.sample, shape, effort, limit, progress)

    if terms != "auto" and size != "auto" and request.cv is None and request.test is None:
        found = search(Shape(terms, size), effort)
        return _described(table, Shape(terms, size), found, below, limit), found
    from reductions.rules.assessing import Assessment

    cv = None if request.cv is None else whole_number(request.cv, "cv", least=2)
    if below is not None:
        raise DataError("--below asks about this table alone. Leave out --cv, --test and auto")
    run = Assessment(table, terms, size, cv, request.test, effort).run(search)
    plain = _described(table, run.shape, run.found, None, None)
    chosen = "auto" in (terms, size)
    overfit = plain.notes.likely_overfit and size != "auto"
    return replace(
        plain,
        held_out=run.held_out,
        by_size=run.by_size,
        notes=plain.notes._replace(chosen=chosen, folds=run.folds, likely_overfit=overfit),
        reading=plain.reading._replace(warnings=plain.reading.warnings + run.warnings),
    ), run.found


def checked_cap(cap: object, name: str) -> Cap:
    """A size or a number of terms, as a caller gave it."""
    if cap is None or (isinstance(cap, str) and cap == "auto"):
        return None if cap is None else "auto"
    number = whole_number(cap, name)
    if name == "terms" and number > MAX_TERMS:
        raise DataError(f"terms is {number:,}, which is more than the limit of {MAX_TERMS}")
    return number


def checked_seconds(seconds: Any) -> float:
    """A time limit, as a caller gave it."""
    try:
        if seconds is None or seconds >= 0:
            return inf if seconds is None or seconds >= 1e9 else float(seconds)
    except TypeError:
        pass
    raise DataError(f"time_limit is {seconds!r}, but must be None or seconds >= 0")


def _effort(request: Request, terms: Cap) -> Effort:
    if terms not in (None, 1) and request.engine not in ("auto", "search"):
        raise DataError(f"the engine {request.engine!r} takes only one term. Leave out --engine")
    return Effort(
        deadline=monotonic() + checked_seconds(request.time_limit),
        seed=whole_number(request.seed, "seed"),
        engine=request.engine,
        jobs=None if request.jobs is None else whole_number(request.jobs, "jobs", least=1),
    )


def _described(
    table: Table, shape: Shape, found: Found, below: int | None, limit: int | None
) -> TableSolution:
    """Put a search's result in the table's words, counting the rule's errors afresh."""
    data, terms = table.data, table.conditions(found.terms)
    rows = accepted(table.sample, found.terms)
    confusion, cost = data.confusion(rows), None if data.prices is None else data.cost(rows)
    lower_bound: int | Fraction = found.lower_bound
    if cost is not None:
        lower_bound = cost if found.optimal else found.lower_bound * table.unit
    answer = None
    if limit is not None and (found.disagreements < limit or found.lower_bound >= limit):
        answer = found.disagreements < limit
    examples: dict[str, Condition] = {}
    for column in data.columns.values():
        for _, op, places in withheld(column, table.options):
            if op not in examples:
                examples[op] = column.condition(op, places[0])
    notes = Notes(
        constants=(data.cost(0), data.cost(data.truth.accepted(()))),
        prices=data.prices,
        additions=additions(table, found.terms),
        guarantee=guarantee(data, terms, confusion.errors),
        likely_overfit=likely_overfit(data, terms),
        withheld=tuple(examples.values()),
    )
    return TableSolution(
        conditions=terms[0] if shape.terms is None else None,
        disagreements=confusion.errors,
        lower_bound=lower_bound,
        confusion=confusion,
        engine=found.engine,
        interrupted=found.interrupted,
        max_size=shape.max_size,
        below=below,
        answer=answer,
        reading=table.reading,
        terms=None if shape.terms is None else terms,
        max_terms=shape.terms,
        cost=cost,
        notes=notes,
    )
