"""Dropping the variables that a rule is no worse without."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, chain
from operator import and_

from reductions.columns import SparseCells
from reductions.sample import Rule, Sample


def without_redundancy(sample: Sample, variables: Iterable[int]) -> tuple[int, Rule]:
    """A part of the rule that is no worse and needs each of its variables, after its F."""
    rule = sorted(set(variables))
    while True:
        if isinstance(sample.cells, SparseCells):
            count, kept = _sparse_pass(sample, sample.cells, rule)
        else:
            count, kept = _dense_pass(sample, rule)
        if len(kept) == len(rule):
            return count, tuple(rule)
        rule = kept


def _dense_pass(sample: Sample, rule: list[int]) -> tuple[int, list[int]]:
    columns = [sample.cells.column(variable) for variable in rule]
    earlier = (1 << sample.rows) - 1
    later = list(accumulate(reversed(columns), and_, initial=earlier))
    count = sample.weigh(later.pop() ^ sample.labels)
    kept = []
    for variable, column in zip(rule, columns, strict=True):
        without = sample.weigh((earlier & later.pop()) ^ sample.labels)
        if without <= count:
            count = without
        else:
            kept.append(variable)
            earlier &= column
    return count, kept


def _sparse_pass(sample: Sample, cells: SparseCells, rule: list[int]) -> tuple[int, list[int]]:
    excluded = [cells.excluded_by.get(variable, []) for variable in rule]
    times = Counter(chain.from_iterable(excluded))
    weights = sample.signed_weights
    kept = []
    for variable, rows in zip(rule, excluded, strict=True):
        if sum(weights[row] for row in rows if times[row] == 1) >= 0:
            times.subtract(rows)
        else:
            kept.append(variable)
    return sample.disagreements(kept), kept
