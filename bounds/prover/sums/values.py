"""The exact value of a sum or binomial node, or else its bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from flint import arb

from bounds.algebra.symbolic import to_sympy
from bounds.logic.terms import INFINITY, Expr, Relation, Sum, free_variables, number, substitute
from bounds.numeric.evaluate import enclosure, lemmas_in_value
from bounds.prover.goal import Search, Word
from bounds.prover.sums.coefficients import coefficient_bounds, written_out
from bounds.prover.sums.context import ZERO, Context
from bounds.prover.sums.convergence import is_summable
from bounds.prover.sums.estimates import bounds, closed_form, estimates
from bounds.prover.sums.places import inner_sums
from bounds.prover.sums.summation import Estimate, Side, Summation
from bounds.prover.sums.trend import side_needed

_MOST_INNER = 3


def is_filled(node: Sum) -> Relation:
    """That the sum has a term."""
    return Relation("<=", node.lower, node.lower if node.upper == INFINITY else node.upper)


def exact_value(node: Expr, context: Context) -> Estimate | None:
    """The closed form of a binomial, or of a sum that is not empty."""
    if isinstance(node, Sum):
        total = flattened(node, context)
        return closed_form(total) if total else None
    value = written_out(node, context)
    return None if value is None else Estimate("=", value, "the binomial is written out")


def bounds_on(node: Expr, side: Side, context: Context) -> Iterator[Estimate]:
    """Bounds on a binomial, or on a sum that is not empty."""
    if not isinstance(node, Sum):
        yield from coefficient_bounds(node, side, context)
    elif total := flattened(node, context):
        yield from _numerically(node, total, side)
        yield from bounds(total, side)
    else:
        yield from _by_inner_bounds(node, side, context)


def flattened(node: Sum, context: Context) -> Summation | None:
    """The sum with closed forms for the sums in its term, if they have any."""
    total = Summation.of(node, context)
    term = substitute(node.term, {node.index: total.index})
    values = {}
    for inner in inner_sums(term):
        exact = total.inside.prove(is_filled(inner)) and exact_value(inner, total.inside)
        if not exact:
            return None
        context.trusted.update(exact.rests_on)
        values[to_sympy(inner)] = exact.value
    return replace(total, term=total.term.xreplace(values))


def converges(facts: Sequence[Relation], node: Sum, search: Search) -> Word | None:
    """A proof that a series, whose terms all have values, converges wherever the facts hold."""
    context = Context(tuple(facts), search)
    series = flattened(node, context) or Summation.of(node, context)
    if is_summable(series):
        return series.context.conclude("its terms shrink fast enough")
    return None


def _by_inner_bounds(node: Sum, side: Side, context: Context) -> Iterator[Estimate]:
    """Bound the one sum in the term first, and then the outer sum."""
    total = Summation.of(node, context)
    term = substitute(node.term, {node.index: total.index})
    inner, *others = inner_sums(term)
    if others or not total.inside.prove(is_filled(inner)):
        return
    needed = side_needed(Relation(side, term, ZERO), inner, total.inside)
    for first in islice(bounds_on(inner, needed, total.inside), _MOST_INNER) if needed else ():
        simpler = replace(total, term=total.term.xreplace({to_sympy(inner): first.value}))
        defined = total.inside.tree(first.value) and total.inside.tree(simpler.term)
        if defined and not total.infinite:
            for outer in islice(estimates(simpler, side), _MOST_INNER):
                argument = f"inside, {first.argument}; outside, {outer.argument}"
                yield Estimate(side, outer.value, argument, first.rests_on | outer.rests_on)


def _numerically(node: Sum, total: Summation, side: Side) -> Iterator[Estimate]:
    """The end of the enclosure of a sum whose only variables are in a constant factor."""
    factor, kernel = total.term.as_independent(total.k, as_Add=False)
    term, sign = total.inside.tree(kernel), total.context.sign(factor, strict=False)
    if term is None or sign is None:
        return
    closed = Sum(term, total.index, node.lower, node.upper)
    if not free_variables(closed) and (value := enclosure(closed, {})) is not None:
        upwards = (side == "<=") == (sign > 0)
        end = _rational_end(value, upwards=upwards)
        argument = "the sum is evaluated rigorously"
        yield Estimate(side, factor * to_sympy(number(end)), argument, lemmas_in_value(closed))


def _rational_end(value: Fraction | arb, *, upwards: bool) -> Fraction:
    if isinstance(value, Fraction):
        return value
    mantissa, exponent = (value.upper() if upwards else value.lower()).man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)
