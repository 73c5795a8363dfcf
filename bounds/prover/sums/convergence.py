"""Whether a series converges, by comparison with geometric series and those of k^-p ln(k)^-q."""

from collections.abc import Sequence

import sympy
from sympy import S

from bounds.language.tree import Relation, Sum
from bounds.prover.goal import Proof, Search
from bounds.prover.sums.context import Context
from bounds.prover.sums.growth import CONSTANT, Growth, Order
from bounds.prover.sums.summation import Summation

# Series of smaller order converge, and those of one sign and at least this order diverge.
_BORDER = Order(power=S.NegativeOne, logs=S.NegativeOne)


def converges(facts: Sequence[Relation], node: Sum, search: Search) -> Proof | None:
    """A proof that a series, whose terms all have values, converges wherever the facts hold."""
    series = Summation.of(node, Context(tuple(facts), search))
    if is_summable(series):
        return series.context.conclude("its terms shrink fast enough")
    return None


def is_summable(series: Summation) -> bool:
    """Whether the series is shown to converge."""
    if series.term == 0 or Growth(series.k, series.context).is_below(series.term, _BORDER):
        return True
    from bounds.prover.sums.telescoping import telescoped

    return any(telescoped(series))


def diverges(series: Summation) -> bool:
    """Whether the series is shown to diverge."""
    growth = Growth(series.k, series.context)
    for form in (series.term, sympy.factor(series.term)):
        order = growth.order(form)
        if order and order.tight:
            return growth.compare(order, _BORDER if order.sign else CONSTANT) in (0, 1)
    return False
