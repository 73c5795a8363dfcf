"""The value of a series that has no free variable."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from bounds.language.tree import Binary, Expr, Sum, number
from bounds.prover.goal import Search
from bounds.prover.numbers import Value, ball, combine
from bounds.prover.sums.context import Context
from bounds.prover.sums.convergence import diverges
from bounds.prover.sums.estimates import bounds, closed_form
from bounds.prover.sums.summation import Side, Summation

_SECONDS = 3.0
_HEAD = 400


@dataclass(frozen=True, slots=True)
class _Enclosure:
    """The series is `head` plus something between `least` and `most`."""

    head: Expr
    least: Expr
    most: Expr


def series_value(
    node: Sum, evaluate: Callable[[Expr], Value | None]
) -> Value | Literal["diverges"] | None:
    """The value or an enclosure, which also shows that every term has one. None if unknown."""
    found = _study(node)
    if not isinstance(found, _Enclosure):
        return found
    head, least, most = evaluate(found.head), evaluate(found.least), evaluate(found.most)
    if head is None or least is None or most is None:
        return None
    return combine("+", head, least if found.least == found.most else ball(least).union(ball(most)))


@lru_cache(maxsize=1024)
def _study(node: Sum) -> _Enclosure | Literal["diverges"] | None:
    from bounds.prover.prove import prove

    search = Search(lambda goal, left: prove(goal, left.remaining), time.monotonic() + _SECONDS)
    context = Context((), search)
    series = Summation.of(node, context)
    if diverges(series):
        return "diverges"
    if not context.defines(node):
        return None
    if (exact := closed_form(series)) and (value := context.tree(exact.value)) is not None:
        return _Enclosure(number(0), value, value)
    tail = replace(series, lower=series.lower + _HEAD)
    least, most = _bound(tail, ">="), _bound(tail, "<=")
    if least is None or most is None:
        return None
    head = replace(node, upper=Binary("+", node.lower, number(_HEAD - 1)))
    return _Enclosure(head, least, most)


def _bound(tail: Summation, side: Side) -> Expr | None:
    trees = (tail.context.tree(estimate.value) for estimate in bounds(tail, side))
    return next((tree for tree in trees if tree is not None), None)
