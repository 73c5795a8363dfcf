"""Leibniz's test: terms that alternate in sign and never grow in size."""

from collections.abc import Iterator

import sympy

from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.growth import Growth
from bounds.prover.sums.summation import Estimate, Side, Summation

_FIRST_TERMS = 4
_ARGUMENT = "the terms alternate and shrink, so a partial sum bounds the sum"


def alternates_to_zero(series: Summation) -> bool:
    """Whether the series converges by this test."""
    size = _shrinking_size(series)
    return size is not None and Growth(series.k, series.context).vanishes(size)


def by_alternation(total: Summation, side: Side) -> Iterator[Estimate]:
    """The terms from any index on add up to something between 0 and the first of them."""
    if _shrinking_size(total) is None:
        return
    for count in range(_FIRST_TERMS if total.infinite else 1):
        head, following = total.added_up(total.lower, count), total.at(total.lower + count)
        if sign := total.context.sign(following, strict=False):
            beyond = (sign > 0) == (side == "<=")
            yield Estimate(side, head + following if beyond else head, _ARGUMENT)


def _shrinking_size(total: Summation) -> Symbolic | None:
    """The term without its factor (-1)^(k + c), if that is shown to keep its sign and not grow."""
    k = total.k
    factors = sympy.Mul.make_args(total.term)
    signs = [f for f in factors if f.is_Pow and f.base == -1 and f.exp.diff(k) in (1, -1)]
    if len(signs) != 1 or not signs[0].exp.is_integer:
        return None
    size = sympy.Mul(*(factor for factor in factors if factor not in signs))
    if (sign := total.inside.sign(size, strict=False)) is None:
        return None
    steps = total.between(k, total.lower, total.upper - 1)
    return size if steps.shows(sign * (size - size.subs(k, k + 1)), ">=") else None
