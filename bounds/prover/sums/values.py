"""The exact value of a sum or binomial node, or else its bounds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from flint import arb

from bounds.language.tree import INFINITY, Expr, Relation, Sum, free_variables, number, substitute
from bounds.prover.evaluate import enclosure
from bounds.prover.sums.coefficients import coefficient_bounds, written_out
from bounds.prover.sums.context import Context
from bounds.prover.sums.estimates import bounds, closed_form
from bounds.prover.sums.places import inner_sums
from bounds.prover.sums.summation import Estimate, Side, Summation
from bounds.prover.symbolic import to_sympy


def is_filled(node: Sum) -> Relation:
    """That the sum has a term."""
    return Relation("<=", node.lower, node.lower if node.upper == INFINITY else node.upper)


def exact_value(node: Expr, context: Context) -> Estimate | None:
    """The closed form of a binomial, or of a sum that is not empty."""
    if isinstance(node, Sum):
        total = _flattened(node, context)
        return total and closed_form(total)
    value = written_out(node, context)
    return None if value is None else Estimate("=", value, "the binomial is written out")


def bounds_on(node: Expr, side: Side, context: Context) -> Iterator[Estimate]:
    """Bounds on a binomial, or on a sum that is not empty."""
    if not isinstance(node, Sum):
        yield from coefficient_bounds(node, side, context)
    elif total := _flattened(node, context):
        yield from _numerically(node, total, side)
        yield from bounds(total, side)


def _flattened(node: Sum, context: Context) -> Summation | None:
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
        yield Estimate(side, factor * to_sympy(number(end)), "the sum is evaluated rigorously")


def _rational_end(value: Fraction | arb, *, upwards: bool) -> Fraction:
    if isinstance(value, Fraction):
        return value
    mantissa, exponent = (value.upper() if upwards else value.lower()).man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)
