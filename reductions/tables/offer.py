"""The conditions that a table offers, as the variables of a sample."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from reductions.sample import Sample
from reductions.tables.conditions import Condition, Terms
from reductions.tables.dataset import Dataset
from reductions.tables.features import Feature, features
from reductions.tables.limits import Budget
from reductions.tables.options import Options


class Offer:
    """A rule with F disagreements on `sample` costs F times `unit` on `data`."""

    def __init__(self, data: Dataset, options: Options, file: str) -> None:
        self.data = data
        self.options = options
        self.file = file
        truth = data.truth
        budget = Budget(file, truth.rows)
        self._features: list[Feature] = []
        for name, column in data.columns.items():
            offered = features(column, options)
            plain = sum(len(each.places) for each in offered if not each.is_chain)
            budget.spend(name, plain, sum(len(each.places) for each in offered) - plain)
            self._features += offered
        self._starts = list(accumulate((len(each.places) for each in self._features), initial=0))
        variables = (rows for feature in self._features for rows in feature.variables())
        weights, self.unit = data.search_weights()
        self.sample = Sample.from_columns(variables, truth.labels, truth.rows, weights)

    @property
    def width(self) -> int:
        """The variables, with a numeric column's `>=` thresholds as one, and its `<=` as one."""
        return self.sample.variables - sum(c.length - 1 for c in self.sample.chains.values())

    def in_units(self, cost: int) -> int:
        """The F that a rule must get below for its cost to be below this."""
        return -(-cost // self.unit)

    def condition(self, variable: int) -> Condition:
        """What a variable of the sample says."""
        index = bisect_right(self._starts, variable) - 1
        column, op, places = self._features[index]
        return column.condition(op, places[variable - self._starts[index]])

    def conditions(self, terms: Iterable[Iterable[int]]) -> Terms:
        """What an "or" of conjunctions of variables says."""
        return tuple(tuple(map(self.condition, term)) for term in terms)

    def names(self, variables: Iterable[int] | None = None) -> list[str]:
        """The names of these variables, or of all."""
        variables = range(self.sample.variables) if variables is None else variables
        return [str(self.condition(variable)) for variable in variables]
