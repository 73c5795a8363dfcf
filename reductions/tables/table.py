"""A table as a sample, with the meaning of each variable and an account of how it was read."""

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any

from reductions.errors import DataError
from reductions.sample import Sample
from reductions.tables.conditions import Condition
from reductions.tables.features import Feature, Variables, read_feature
from reductions.tables.grid import Grid, read_grid
from reductions.tables.limits import Budget
from reductions.tables.options import Options
from reductions.tables.roles import Roles, find_roles, read_labels, read_weights
from reductions.tables.strays import check_strays


@dataclass(frozen=True)
class Reading:
    """How a table was read. `kinds` counts its boolean, numeric, categorical and empty columns."""

    file: str
    sha256: str | None
    options: Options
    rows: int
    variables: int
    separator: str | None
    header: bool
    title_lines: int
    has_index: bool
    names: tuple[str, ...]
    label: str
    positive: str
    negatives: tuple[str, ...]
    weight: str | None
    ignored: tuple[str, ...]
    kinds: dict[str, int]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """A sample whose variables are conditions on the columns of a table."""

    sample: Sample
    features: tuple[Feature, ...] = field(repr=False)
    reading: Reading

    @property
    def width(self) -> int:
        """The variables, with a numeric column's `>=` thresholds as one, and its `<=` as one."""
        return self.sample.variables - sum(c.length - 1 for c in self.sample.chains.values())

    def condition(self, variable: int) -> Condition:
        """What a variable of the sample says."""
        index = bisect_right(self._starts, variable) - 1
        return self.features[index].condition(variable - self._starts[index])

    def names(self, variables: Iterable[int] | None = None) -> list[str]:
        """The names of these variables, or of all."""
        variables = range(self.sample.variables) if variables is None else variables
        return [str(self.condition(variable)) for variable in variables]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((feature.variables for feature in self.features), initial=0))


def load_grid(source: Any, options: Options) -> Grid:
    """The columns of a file, a DataFrame or a list of mappings."""
    if isinstance(source, str | os.PathLike):
        return read_grid(source, options)
    from reductions.tables.frames import frame_grid

    return frame_grid(source)


def read_table(source: Any, options: Options) -> Table:
    """Read a file (`-` is standard input), a DataFrame or a list of mappings."""
    grid = load_grid(source, options)
    rows, names = len(grid.lines), tuple(grid.columns)
    if not rows:
        raise DataError(f"{grid.file}: there are no rows")
    roles = find_roles(grid, options)
    check_strays(grid, roles.label)
    labels = read_labels(grid, roles.label, options)
    weights = None if roles.weight is None else read_weights(grid, roles.weight, options.decimal)
    features: list[Feature] = []
    variables = _variables(grid, roles, options, features)
    sample = Sample.from_columns(variables, labels.rows, rows, weights)
    kinds = Counter(feature.kind if feature.values else "empty" for feature in features)
    reading = Reading(
        file=grid.file,
        sha256=grid.sha256,
        options=options,
        rows=rows,
        variables=sample.variables,
        separator=grid.separator,
        header=grid.header,
        title_lines=grid.title_lines,
        has_index=grid.has_index,
        names=names,
        label=roles.label,
        positive=labels.positive,
        negatives=labels.negatives,
        weight=roles.weight,
        ignored=roles.ignored,
        kinds={kind: kinds[kind] for kind in ("boolean", "numeric", "categorical", "empty")},
        warnings=tuple(grid.warnings),
    )
    return Table(sample, tuple(features), reading)


def _variables(grid: Grid, roles: Roles, options: Options, features: list[Feature]) -> Variables:
    """Build one column at a time, each after the limits have allowed it, and add its feature."""
    budget = Budget(grid.file, len(grid.lines))
    unused = {roles.label, roles.weight, *roles.ignored}
    for name in grid.columns:
        if name not in unused:
            categorical = name in roles.categorical
            feature, variables = read_feature(grid, name, options, categorical=categorical)
            budget.spend(name, feature.variables, numeric=feature.kind == "numeric")
            features.append(feature)
            yield from variables
