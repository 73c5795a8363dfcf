"""Moving each threshold of a rule to the middle of the gap between the rows that it parts."""

from bisect import bisect_left
from dataclasses import replace
from decimal import Decimal

from reductions.tables.conditions import Condition, Terms
from reductions.tables.dataset import Dataset
from reductions.tables.typed import Typed


def centred(data: Dataset, rule: Terms) -> Terms:
    """The same calls on these rows, with more room for new rows and rounder numbers."""
    terms = [list(term) for term in rule]
    for term in terms:
        others = data.accepted(other for other in terms if other is not term)
        for slot, condition in enumerate(term):
            if isinstance(condition.value, Decimal):
                rows = data.accepted([term[:slot] + term[slot + 1 :]]) & ~others
                term[slot] = _centred(data.columns[condition.column], condition, rows)
    return tuple(map(tuple, terms))


def _centred(column: Typed, condition: Condition, rows: int) -> Condition:
    kept = rows & column.satisfying(condition)
    dropped = rows & ~column.gaps ^ kept
    lower, upper = (dropped, kept) if condition.op == ">=" else (kept, dropped)
    if not lower or not upper:
        return condition
    places = range(len(column.values))
    below = bisect_left(places, True, key=lambda place: not lower & column.from_place(place + 1))
    above = bisect_left(places, True, key=lambda place: bool(upper & ~column.from_place(place + 1)))
    value = _round_between(column.values[below], column.values[above])
    return condition if value is None else replace(condition, value=value)


def _round_between(low: Decimal, high: Decimal) -> Decimal | None:
    """The number with the fewest digits in the middle half of a gap. Counts stay whole."""
    if not low.is_finite() or not high.is_finite() or (high - low == 1 and low == int(low)):
        return None
    gap, middle = high - low, (low + high) / 2
    for power in range(gap.adjusted() + 1, gap.adjusted() - 2, -1):
        value = Decimal(round(middle.scaleb(-power))).scaleb(power)
        if abs(value - middle) <= gap / 4 and low < value < high:
            return value
    return None
