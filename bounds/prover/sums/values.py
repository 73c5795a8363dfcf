"""The exact value of a sum, a binomial or a factorial, or else its bounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

import sympy
from flint import arb, ctx

from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.steps import ZERO, gap, stated, through
from bounds.kernel.arithmetic import arithmetic, evaluate
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    bind,
    free_variables,
    number,
)
from bounds.logic.values import Value
from bounds.numeric.evaluate import enclosure
from bounds.numeric.expert import Expert, consulting
from bounds.prover.goal import Proof, Search
from bounds.prover.sums.coefficients import coefficient_bounds, out_of_range
from bounds.prover.sums.context import Context, cited, tree_of, tried, until_stuck
from bounds.prover.sums.convergence import summable
from bounds.prover.sums.estimates import bounds, closed_form
from bounds.prover.sums.neighbours import written_out
from bounds.prover.sums.summation import OTHER_SIDE, Estimate, Side, Summation, joined, plus

_MOST_UNROLLED = 16
_HEAD = 400
_MOST_TAILS = 4
_MOST_BITS = 10_000
_MOST_REMEMBERED = 1024

_convergent: dict[Expr, tuple[Expr, Theorem]] = {}


def is_filled(node: Sum) -> Relation:
    """That the sum has a term."""
    return Relation("<=", node.lower, node.lower if node.upper == INFINITY else node.upper)


def evident_value(node: Expr, context: Context) -> Estimate | None:
    """The value of a sum of a few terms, of a small binomial, or of a rational constant."""
    write: Callable[[], Theorem]
    if isinstance(value := _without_series(node), Fraction):
        argument, write = "it is evaluated", partial(evaluate, Relation("=", node, number(value)))
    elif isinstance(node, Sum):
        total = Summation.of(node, context)
        count = sympy.expand(total.upper - total.lower + 1)
        if not (count.is_Integer and count <= _MOST_UNROLLED):
            return None
        argument, write = "the sum is written out", partial(_unrolled, total, max(count, 0))
    elif law := written_out(node):
        argument, write = "the binomial is written out", lambda: law
    else:
        return None
    estimate = Estimate("=", to_sympy(node), argument, write, context)
    return estimate if estimate.theorem else None


def exact_value(node: Expr, context: Context) -> Estimate | None:
    """The closed form, which is proved, of a binomial or of a sum that is not empty."""
    if isinstance(node, Call):
        return next((guess for guess in out_of_range(node, context) if guess.theorem), None)
    assert isinstance(node, Sum)
    return closed_form(Summation.of(node, context))


def bounds_on(node: Expr, side: Side, context: Context) -> Iterator[Estimate]:
    """Guesses at bounds on a binomial, a factorial, or a sum that is not empty."""
    if isinstance(node, Sum):
        total = Summation.of(node, context)
        yield from until_stuck(numerically(total, side))
        yield from bounds(total, side)
    elif isinstance(node, Call):
        yield from coefficient_bounds(node, side, context)


def numerically(total: Summation, side: Side) -> Iterator[Estimate]:
    """A rational bound on a sum whose only variables are in a constant factor."""
    if not free_variables(total.node):
        yield from _rounded(total, side)
        return
    factor, term = total.term.as_independent(total.k, as_Add=False)
    kernel = total.having(term=tree_of(term))
    sign = (
        None if free_variables(kernel.node) else total.context.sign(tree_of(factor), strict=False)
    )
    link = partial(total.combined, [(tree_of(factor), kernel.node.term)])
    for found in _rounded(kernel, side if sign > 0 else OTHER_SIDE[side]) if sign else ():
        yield total.by_parts(side, link, [(factor, found)])


def converges(facts: Sequence[Relation], node: Sum, search: Search) -> Proof | None:
    """A proof that a series converges wherever the facts hold."""
    context = Context(tuple(facts), search)
    series, goal = Summation.of(node, context), bind("summable", node.term, node.index, node.lower)
    key = canonical(replace(node, lower=ZERO))
    lower, known = _convergent.get(key, (node.lower, None))
    if known is None or not known.hypotheses <= set(facts):
        lower, known = node.lower, summable(series)
        if known is None:
            return None
        if len(_convergent) > _MOST_REMEMBERED:
            _convergent.clear()
        _convergent[key] = lower, known
    if lower != node.lower:
        law = series.law("a series converges from any index", j=lower)
        if (known := tried(context.close, law, known)) is None:
            return None
    return Proof("its terms shrink fast enough", rewrite(goal, known), cited(known))


def _unrolled(total: Summation, count: int) -> Theorem:
    rest, terms, equation = total.peeled(count, 0)
    return through(total.node, terms, equation, rest.law("an empty sum"))


def _without_series(node: Expr) -> Value | None:
    with consulting(Expert()):
        return None if free_variables(node) else enclosure(node, {})


def _rounded(total: Summation, side: Side) -> Iterator[Estimate]:
    """The first terms are added up, and the best of a few bounds is taken for the others."""
    links: list[Theorem] = []
    reach: Expr = total.node
    if total.infinite:
        head, tail, equation = total.cut(plus(total.node.lower, _HEAD))
        guesses = ((g, tried(tree_of, g.value)) for g in islice(bounds(tail, side), _MOST_TAILS))
        ends = {g: end for g, tree in guesses if tree and (end := _end(tree, side)) is not None}
        ranked = sorted(ends, key=ends.__getitem__, reverse=side == ">=")
        if (best := next(filter(None, (guess.theorem for guess in ranked)), None)) is None:
            return
        reach = Binary("+", head.node, stated(best).right)
        form = Binary("+", gap(equation), gap(best))
        links = [arithmetic(Relation(side, total.node, reach), form, equation, best)]
    if (end := _end(reach, side)) is not None:
        goal, last = (Relation(side, left, number(end)) for left in (total.node, reach))
        argument = "the sum is evaluated rigorously"
        yield total.estimate(
            side, to_sympy(goal.right), argument, lambda: joined(goal, *links, evaluate(last))
        )


def _end(constant: Expr, side: Side) -> Fraction | None:
    """A rational on one side of a constant, with room for the kernel's own rounding."""
    with ctx.workprec(64):
        if (value := _without_series(constant)) is None or isinstance(value, Fraction):
            return value
        room = 2 * value.rad() + abs(value) / 2**55 + arb(2) ** -_MOST_BITS
        wider = value + arb(0, 1) * room
        mantissa, exponent = (wider.upper() if side == "<=" else wider.lower()).man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent) if exponent < _MOST_BITS else None
