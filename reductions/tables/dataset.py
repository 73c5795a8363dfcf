"""A table's typed columns, labels and weights: all that a rule is made from, or measured on."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import compress
from math import gcd, lcm
from operator import and_, or_
from typing import NamedTuple

from reductions.bitsets import from_flags, to_flags
from reductions.sample import Sample
from reductions.tables.conditions import Condition
from reductions.tables.typed import Typed

# The engines are fastest while all weights together are below this.
_MOST_WEIGHT = 1 << 54
# Weights are rounded to fit that only if the least of them keeps this many units.
_LEAST_ROUNDED = 1 << 24


class Confusion(NamedTuple):
    """The rows, counted with whole weights, by what the rule calls them and whether it is right."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def errors(self) -> int:
        """Those that the rule gets wrong."""
        return self.false_positives + self.false_negatives


class Dataset(NamedTuple):
    """Row i has the weight `weights[i] * unit`. `prices` are those of a missed positive and of a
    false alarm, or None if a rule is judged by its count of disagreements alone.
    """

    columns: dict[str, Typed]
    # The labels and the weights, as a sample with no variables.
    truth: Sample
    unit: Fraction = Fraction(1)
    prices: tuple[Fraction, Fraction] | None = None

    def part(self, rows: bytes, weights: Sequence[int] | None = None) -> "Dataset":
        """The rows whose flag is set. `weights` has a new one for every row."""
        truth = self.truth
        labels = bytes(compress(to_flags(truth.labels, truth.rows), rows))
        weights = weights or truth.weights
        kept = None if weights is None else list(compress(weights, rows))
        return self._replace(
            columns={name: column.part(rows) for name, column in self.columns.items()},
            truth=Sample.from_columns((), from_flags(labels), len(labels), kept),
        )

    def accepted(self, terms: Iterable[Iterable[Condition]]) -> int:
        """The rows that an "or" of conjunctions calls positive."""
        everything = self.truth.accepted(())
        sets = ([self.columns[each.column].satisfying(each) for each in term] for term in terms)
        return reduce(or_, (reduce(and_, rows, everything) for rows in sets), 0)

    def confusion(self, accepted: int) -> Confusion:
        """Weights count only if they are whole."""
        labels, rejected = self.truth.labels, self.truth.accepted(()) ^ accepted
        parts = (accepted & labels, accepted & ~labels, rejected & labels, rejected & ~labels)
        return Confusion(*map(self.truth.weigh if self.unit == 1 else int.bit_count, parts))

    def cost(self, accepted: int) -> Fraction:
        """The weight of each mistake times its price, summed."""
        missed, false_alarm = self.prices or (1, 1)
        weigh, labels = self.truth.weigh, self.truth.labels
        total = missed * weigh(labels & ~accepted) + false_alarm * weigh(accepted & ~labels)
        return total * self.unit

    def search_weights(self) -> tuple[Sequence[int] | None, Fraction]:
        """What a mistake on each row costs, in whole units, and the size of a unit."""
        truth = self.truth
        if self.prices is None:
            return truth.weights, self.unit
        (missed, false_alarm), unit = in_units(self.prices)
        labels = to_flags(truth.labels, truth.rows)
        costs = [missed if label else false_alarm for label in labels]
        if truth.weights:
            costs = list(map(int.__mul__, costs, truth.weights))
        step = gcd(*costs) or 1
        if (total := sum(costs)) > step * _MOST_WEIGHT:
            coarse = total // _MOST_WEIGHT + 1
            step = coarse if min(filter(None, costs)) >= coarse * _LEAST_ROUNDED else step
        return [(cost + step // 2) // step for cost in costs], unit * self.unit * step


def in_units(numbers: Sequence[Fraction]) -> tuple[list[int], Fraction]:
    """Whole multiples of one unit, which is 1 if the numbers are whole, and that unit."""
    scale = lcm(*(number.denominator for number in numbers))
    return [int(number * scale) for number in numbers], Fraction(1, scale)


def balanced(truth: Sample) -> tuple[Fraction, Fraction]:
    """The prices at which each class has half of the total weight."""
    total, positives = truth.weigh(truth.accepted(())), truth.weigh(truth.labels)
    if not 0 < positives < total:
        return Fraction(1), Fraction(1)
    return Fraction(total, 2 * positives), Fraction(total, 2 * (total - positives))
