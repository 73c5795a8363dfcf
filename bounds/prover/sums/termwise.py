"""Bounds on a sum from its terms alone: their sign, their extremes and their ratios."""

from collections.abc import Iterator

import sympy

from bounds.prover.sums.growth import Growth
from bounds.prover.sums.summation import Estimate, Side, Summation


def by_sign(total: Summation, side: Side) -> Iterator[Estimate]:
    """If all terms have one sign, the sum is beyond 0, and beyond each of them."""
    if total.inside.shows(total.term, side):
        argument = f"no term is {'negative' if side == '>=' else 'positive'}"
        yield Estimate(side, sympy.S.Zero, argument)
        for end in (total.lower,) if total.infinite else (total.lower, total.upper):
            yield Estimate(side, total.at(end), argument)


def by_extreme_term(total: Summation, side: Side) -> Iterator[Estimate]:
    """The number of terms times the first or last, if that is the largest or least."""
    for end in () if total.infinite else (total.lower, total.upper):
        if total.inside.shows(total.term - total.at(end), side):
            argument = f"each term is at {'most' if side == '<=' else 'least'} an end term"
            yield Estimate(side, (total.upper - total.lower + 1) * total.at(end), argument)


def by_ratio(total: Summation, side: Side) -> Iterator[Estimate]:
    """A geometric series, if the terms are of one sign and shrink by a factor from one end."""
    sign = 1 if side == "<=" else -1
    if not total.inside.shows(sign * total.term, ">="):
        return
    order = Growth(total.k, total.context).order(total.term)
    if order is None or order.base == 1:
        return
    here, following = total.term, total.at(total.k + 1)
    first = total.at(total.lower)
    # Each candidate is a ratio, the end at which the terms are largest, and two neighbours.
    candidates = [
        (order.base, first, here, following),
        (sympy.powsimp(total.at(total.lower + 1) / first), first, here, following),
    ]
    if not total.infinite and order.base != 0:
        candidates.append((1 / order.base, total.at(total.upper), following, here))
    steps = total.between(total.k, total.lower, total.upper - 1)
    for ratio, largest, larger, smaller in candidates:
        if (
            total.context.shows(ratio, ">")
            and total.context.shows(1 - ratio, ">")
            and steps.shows(smaller - ratio * larger, side)
        ):
            yield Estimate(side, largest / (1 - ratio), "a geometric series bounds the sum")
