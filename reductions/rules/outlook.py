"""What a rule's own rows say about new ones: what each condition adds, and what theory promises."""

from collections.abc import Sequence
from fractions import Fraction
from math import lgamma, log

from reductions.sample import Rule
from reductions.tables.conditions import Terms
from reductions.tables.dataset import Dataset
from reductions.tables.offer import Offer

CONFIDENCE = 0.95

# A rule is likely to overfit if it is longer than this, and its conditions rest on few rows.
_SHORT = 4
_ROWS_A_CONDITION = 20


def additions(offer: Offer, terms: Sequence[Rule]) -> tuple[tuple[Fraction, ...], ...]:
    """For each condition, how much more the rule would cost without it."""
    data, sample = offer.data, offer.sample
    everything = sample.accepted(())
    covers = list(map(sample.accepted, terms))
    found = []
    for index, term in enumerate(terms):
        others = 0
        for cover in covers[:index] + covers[index + 1 :]:
            others |= cover
        columns = list(map(sample.column, term))
        # The rows that fail two conditions stay out if one is dropped.
        once = twice = 0
        for column in columns:
            once, twice = once | everything ^ column, twice | once & ~column
        cost = data.cost(others | covers[index])
        without = (others | everything & ~twice & ~(once & column) for column in columns)
        found.append(tuple(data.cost(rows) - cost for rows in without))
    return tuple(found)


def likely_overfit(data: Dataset, terms: Terms) -> bool:
    """Whether the rarer class has few rows for so many conditions."""
    truth, conditions = data.truth, sum(map(len, terms))
    positives = truth.labels.bit_count()
    rarer = min(positives, truth.rows - positives)
    return conditions > _SHORT and rarer < _ROWS_A_CONDITION * conditions


def guarantee(data: Dataset, terms: Terms, errors: int) -> float | None:
    """An error rate on new rows that, at the confidence above, no rule this short and good exceeds.

    Thresholds and categories come from the rows, so a condition is counted as a column, a
    comparison and the row that gives its value, and the k rows so used are not counted as evidence.
    A union bound over all such rules, with a share of the risk for each length and each way of
    parting it into terms, turns Chernoff's bound for one rule into one for all. It needs rows that
    are independent draws, so there is none under weights.
    """
    rows, lengths = data.truth.rows, list(map(len, terms))
    if data.truth.weights is not None:
        return None
    length = sum(lengths)
    if errors >= (others := rows - length):
        return 1.0
    choices = sum(4 if each.kind == "boolean" else 4 * rows + 2 for each in data.columns.values())
    rules = sum(lgamma(choices + 1) - lgamma(k + 1) - lgamma(choices - k + 1) for k in lengths)
    shares = log((length + 1) * (length + 2)) + max(length - 1, 1) * log(2)
    return _highest_rate(errors / others, (rules + shares - log(1 - CONFIDENCE)) / others)


def _highest_rate(seen: float, divergence: float) -> float:
    """The largest p with KL(seen || p) at most this, rounded up."""
    low, high = seen, 1.0
    for _ in range(30):
        p = (low + high) / 2
        kl = (seen and seen * log(seen / p)) + (1 - seen) * log((1 - seen) / (1 - p))
        low, high = (p, high) if kl <= divergence else (low, p)
    return high
