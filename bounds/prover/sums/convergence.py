"""Whether a series converges, by comparison with geometric series and those of k^-p ln(k)^-q."""

from sympy import S

from bounds.prover.sums.alternation import alternates_to_zero
from bounds.prover.sums.growth import CONSTANT, Growth, Order, factored
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.telescoping import telescoped

# Series of smaller order converge, and those of one sign and at least this order diverge.
_BORDER = Order(power=S.NegativeOne, logs=S.NegativeOne)


def is_summable(series: Summation) -> bool:
    """Whether the series is shown to converge."""
    return (
        series.term == 0
        or Growth(series.k, series.context).is_below(series.term, _BORDER)
        or alternates_to_zero(series)
        or any(telescoped(series))
    )


def diverges(series: Summation) -> bool:
    """Whether the series is shown to diverge."""
    growth = Growth(series.k, series.context)
    order = growth.order(series.term)
    if not (order and order.tight):
        order = growth.order(factored(series.term))
    if not (order and order.tight):
        return False
    return growth.compare(order, _BORDER if order.sign else CONSTANT) in (0, 1)
