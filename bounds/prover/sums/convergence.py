"""Whether a series converges, by comparison with geometric series and those of k^-p ln(k)^-q."""

from collections.abc import Sequence

from sympy import S

from bounds.language.tree import Relation, Sum
from bounds.prover.goal import Proof, Search
from bounds.prover.sums.alternation import alternates_to_zero
from bounds.prover.sums.context import Context
from bounds.prover.sums.growth import CONSTANT, Growth, Order, factored
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.telescoping import telescoped

# Series of smaller order converge, and those of one sign and at least this order diverge.
_BORDER = Order(power=S.NegativeOne, logs=S.NegativeOne)


def converges(facts: Sequence[Relation], node: Sum, search: Search) -> Proof | None:
    """A proof that a series, whose terms all have values, converges wherever the facts hold."""
    from bounds.prover.sums.values import flattened  # whose closed forms need `is_summable`

    context = Context(tuple(facts), search)
    series = flattened(node, context) or Summation.of(node, context)
    if is_summable(series):
        return series.context.conclude("its terms shrink fast enough")
    return None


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
