"""The value of a series that has no free variable, between bounds that the kernel has checked."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.steps import stated
from bounds.kernel.logic import rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Expr, Number, Relation, Sum, subterms
from bounds.logic.values import Value, ball
from bounds.prover.prove import afresh
from bounds.prover.sums.context import Context, tree_of, tried, until_stuck
from bounds.prover.sums.convergence import diverges
from bounds.prover.sums.estimates import closed_form
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.values import numerically

_SECONDS = 5.0
_MOST_EXPONENT = 10**4

_Known: TypeAlias = tuple[Theorem, ...] | Literal["diverges"] | None
"""An equation or a bound from each side, if the series has a value."""


def series_value(
    node: Sum, evaluate: Callable[[Expr], Value | None]
) -> Value | Literal["diverges"] | None:
    """The value or an enclosure, which also shows that every term has one. None if unknown."""
    found = _known(node)
    if not isinstance(found, tuple):
        return found
    least, most = (evaluate(stated(theorem).right) for theorem in (found[0], found[-1]))
    if least is None or most is None:
        return None
    return least if len(found) == 1 else ball(least).union(ball(most))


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
def _known(node: Sum) -> _Known:
    if not _is_modest(node):
        return None
    return within(_SECONDS, lambda: _study(node))


def _study(node: Sum) -> _Known:
    context = Context((), afresh(time.monotonic() + _SECONDS))
    series = Summation.of(node, context)
    if not context.defines(node):
        return "diverges" if diverges(series) else None
    if (exact := closed_form(series)) and exact.theorem:
        return (tried(_simplified, exact.theorem, context) or exact.theorem,)
    guesses = (*until_stuck(numerically(series, ">=")), *until_stuck(numerically(series, "<=")))
    found = tuple(guess.theorem for guess in guesses if guess.theorem)
    return found if len(found) == 2 else None


def _simplified(equation: Theorem, context: Context) -> Theorem:
    """A rational value then shows as one."""
    node, value = stated(equation).left, stated(equation).right
    plain = tree_of(to_sympy(value))
    return rewrite(Relation("=", node, plain), equation, context.show(Relation("=", value, plain)))
