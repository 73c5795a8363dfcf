"""The value of a series that has no free variable."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Literal

from bounds.algebra.interrupt import within
from bounds.logic.terms import Binary, Call, Expr, Number, Sum, number, subterms
from bounds.logic.values import Value, ball, combine
from bounds.prover.prove import afresh
from bounds.prover.sums.context import Context
from bounds.prover.sums.convergence import diverges
from bounds.prover.sums.estimates import bounds, closed_form
from bounds.prover.sums.summation import Side, Summation
from bounds.prover.sums.values import flattened

_SECONDS = 5.0
_HEAD = 400
_MOST_BOUNDS = 3
_MOST_EXPONENT = 10**4


@dataclass(frozen=True, slots=True)
class _Enclosure:
    """The series is `head` plus something between `least` and `most`."""

    head: Expr
    least: Expr
    most: Expr
    rests_on: frozenset[str] = frozenset()


def series_value(
    node: Sum, evaluate: Callable[[Expr], Value | None]
) -> Value | Literal["diverges"] | None:
    """The value or an enclosure, which also shows that every term has one. None if unknown."""
    found = _known(node)
    if not isinstance(found, _Enclosure):
        return found
    head, least, most = evaluate(found.head), evaluate(found.least), evaluate(found.most)
    if head is None or least is None or most is None:
        return None
    return combine("+", head, least if found.least == found.most else ball(least).union(ball(most)))


def lemmas_behind(node: Sum) -> frozenset[str]:
    """The library lemmas that `series_value` takes on trust."""
    found = _known(node)
    return found.rests_on if isinstance(found, _Enclosure) else frozenset()


def _is_modest(node: Sum) -> bool:
    """Whether SymPy, which works out powers exactly and cannot be stopped in one, may see it."""
    powers = [part for part in subterms(node.term) if isinstance(part, Binary) and part.op == "^"]
    exponents = [power.right for power in powers]
    if any(node.index in subterms(exponent) for exponent in exponents):
        exponents.append(node.lower)
    return all(
        max(abs(part.value.numerator), part.value.denominator) <= _MOST_EXPONENT
        for exponent in exponents
        for part in subterms(exponent)
        if isinstance(part, Number)
    )


@lru_cache(maxsize=1024)
def _known(node: Sum) -> _Enclosure | Literal["diverges"] | None:
    if not _is_modest(node):
        return None
    return within(_SECONDS, lambda: _study(node))


def _study(node: Sum) -> _Enclosure | Literal["diverges"] | None:
    search = afresh(time.monotonic() + _SECONDS)
    context = Context((), search)
    series = Summation.of(node, context)
    if diverges(series):
        return "diverges"
    if not context.defines(node):
        return None
    series = flattened(node, context) or series
    if (exact := closed_form(series)) and (value := context.tree(exact.value)) is not None:
        return _Enclosure(number(0), value, value, exact.rests_on.union(context.trusted))
    tail = replace(series, lower=series.lower + _HEAD)
    least, most = _bound(tail, ">="), _bound(tail, "<=")
    if least is None or most is None:
        return None
    head = replace(node, upper=Binary("+", node.lower, number(_HEAD - 1)))
    return _Enclosure(head, least, most, frozenset(context.trusted))


def _bound(tail: Summation, side: Side) -> Expr | None:
    """The best of the first few bounds."""
    usable = ((e, tree) for e in bounds(tail, side) if (tree := tail.context.tree(e.value)))
    chosen = list(islice(usable, _MOST_BOUNDS))
    tail.context.trusted.update(*(estimate.rests_on for estimate, _ in chosen))
    found = tuple(tree for _, tree in chosen)
    if len(found) < 2:
        return found[0] if found else None
    return Call("min" if side == "<=" else "max", found)
