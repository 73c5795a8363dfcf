"""The error of rules of each size on rows that they were not made from, and the size to choose.

There is a rule for every size and fold, so they come from local search alone.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import sqrt
from time import monotonic
from typing import Literal

from reductions.rules.folds import at_most, splits
from reductions.rules.local import LocalSearch
from reductions.rules.shapes import Effort, Shape
from reductions.rules.terms import Terms, disagreements
from reductions.sample import Sample
from reductions.tables import conditions
from reductions.tables.dataset import Dataset
from reductions.tables.offer import Offer

Cap = int | Literal["auto"] | None
Costs = dict[Shape, Fraction]

FOLDS = 5
SIZES = (1, 2, 3, 4, 6)
TERMS = (1, 2, 3, 4)
# Where both the size and the number of terms are chosen, a rule has at most this many conditions.
MOST_CONDITIONS = 12
# A larger table's size is chosen on this many of its rows.
MOST_ROWS = 30_000
# For one shape in one fold, in units of about a nanosecond.
WORK = 12_000_000


def shapes(terms: Cap, max_size: Cap) -> list[Shape]:
    """Those that the two options leave open, smallest first."""
    counts = TERMS if terms == "auto" else (terms,)
    sizes = (*range(1, 7),) if counts in ((None,), (1,)) else SIZES
    found = [Shape(*pair) for pair in product(counts, sizes if max_size == "auto" else (max_size,))]
    if terms == max_size == "auto":
        return [shape for shape in found if room(shape) <= MOST_CONDITIONS]
    return found


def quick_rules(
    sample: Sample, asked: Sequence[Shape], effort: Effort, work: int = WORK
) -> dict[Shape, Terms]:
    """A good rule of each shape. Each search starts from the best of those that fit its shape."""
    rules: dict[Shape, Terms] = {}
    for flipped in dict.fromkeys(shape.flipped for shape in asked):
        side = facing(sample, flipped)
        search, known = LocalSearch(side), dict[Terms, int]({(): side.weigh(side.labels)})
        for shape in (shape for shape in asked if shape.flipped == flipped):
            count, size = 1 if shape.terms is None else shape.terms, shape.max_size
            fitting = (rule for rule in known if len(rule) <= count and _within(rule, size))
            start = min(fitting, key=known.__getitem__)
            allowed = work if monotonic() < effort.deadline else 0
            rounds = 10 * min(room(shape), MOST_CONDITIONS)
            rules[shape] = rule = search.improved(start, count, size, effort.seed, allowed, rounds)
            known[rule] = disagreements(side, rule)
    return rules


def costs_on(
    offer: Offer,
    rules: dict[Shape, Terms],
    data: Dataset,
    accepted: Callable[[conditions.Terms], int],
) -> Costs:
    """What rules that were made from one table cost on the rows of another, or of the same."""
    everything = data.truth.accepted(())
    return {
        shape: data.cost(accepted(offer.conditions(rule)) ^ everything * shape.flipped)
        for shape, rule in rules.items()
    }


def cross_validated(
    offer: Offer,
    asked: Sequence[Shape],
    folds: int,
    effort: Effort,
    work: int = WORK,
    copies: Sequence[int] | None = None,
) -> dict[Shape, float]:
    """For each shape, the held-out cost for a unit of weight: without prices, the error rate."""
    data, copies = at_most(offer.data, MOST_ROWS, effort.seed, copies)

    def measure(split: tuple[Dataset, Dataset]) -> Costs:
        fold = Offer(split[0], offer.options, offer.file)
        rules = quick_rules(fold.sample, asked, effort, work)
        return costs_on(fold, rules, split[1], split[1].accepted)

    found = _mapped(measure, splits(data, folds, effort.seed, copies), effort.jobs or 1)
    return {shape: rate(data, sum(costs[shape] for costs in found)) for shape in asked}


def rate(data: Dataset, cost: Fraction | int) -> float:
    """A cost for each unit of the rows' weight."""
    total = data.truth.weigh(data.truth.accepted(())) * data.unit
    return float(cost / total) if total else 0.0


def chosen(offer: Offer, rates: dict[Shape, float], copies: Sequence[int] | None = None) -> Shape:
    """The shape with the least held-out error, after a charge for its conditions.

    Small differences are chance, so 12 conditions are charged one standard error.
    """
    sample, error = offer.sample, 0.0
    if total := sample.weigh(sample.accepted(())):
        weights, worst = sample.weights or [1] * sample.rows, rate(offer.data, total * offer.unit)
        pairs = zip(weights, copies or [1] * sample.rows, strict=True)
        squares = sum((weight / total) ** 2 / count for weight, count in pairs)
        least = min(rates.values())
        error = sqrt(least * max(0.0, worst - least) * squares)

    def charged(shape: Shape) -> tuple[float, int]:
        return rates[shape] + error * room(shape) / MOST_CONDITIONS, room(shape)

    return min(rates, key=charged)


def facing(sample: Sample, flipped: bool) -> Sample:
    """The sample, or the one with its classes swapped."""
    return replace(sample, labels=sample.labels ^ sample.accepted(())) if flipped else sample


def room(shape: Shape) -> int:
    """The most conditions in a rule of this shape. A term with no cap counts as 12."""
    return (shape.terms or 1) * (MOST_CONDITIONS if shape.max_size is None else shape.max_size)


def _within(rule: Terms, size: int | None) -> bool:
    return size is None or all(len(term) <= size for term in rule)


def _mapped(
    measure: Callable[[tuple[Dataset, Dataset]], Costs],
    parts: Iterable[tuple[Dataset, Dataset]],
    jobs: int,
) -> list[Costs]:
    if jobs == 1:
        return list(map(measure, parts))
    pool = ThreadPoolExecutor(jobs)
    try:
        return list(pool.map(measure, parts))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
