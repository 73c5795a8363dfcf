"""Whether a series converges: by its order of growth, by Leibniz's test or by comparison."""

from collections.abc import Iterator

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.calculus import limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import Stuck, function_of, parts, supply
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Expr, Negation, Relation, number
from bounds.prover.calculus.orders import Orders, limit_of
from bounds.prover.calculus.scales import LEVELS, at_infinity, coefficients
from bounds.prover.sums.context import tree_of, tried
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.telescoping import difference, guesses, telescope


def summable(series: Summation) -> Theorem | None:
    """That the series converges, from the facts."""
    for test in (_by_order, _by_leibniz, _by_telescoping, _by_comparison):
        if theorem := tried(lambda test=test: series.context.close(test(series))):
            return theorem
    return None


def diverges(series: Summation) -> bool:
    """Whether the kernel accepts that the series diverges."""
    tests = (_by_slow_decay, _by_large_terms)
    return any(tried(lambda test=test: series.context.close(test(series))) for test in tests)


def growth(total: Summation) -> tuple[Symbolic, Symbolic] | None:
    """The base and the power, if the term is about `base^k*k^power`."""
    weights = tried(_weights, total, Orders(total.context))
    if weights is None or any(c != 0 and b not in (*LEVELS, number(1)) for b, c in weights.items()):
        return None
    return sympy.exp(weights.get(LEVELS[0], 0)), weights.get(LEVELS[1], sympy.S.Zero)


def alternating(total: Summation, name: str) -> Theorem:
    """A lemma on terms that alternate and shrink, without that hypothesis."""
    size = _without_signs(total)
    if size == total.term or (sign := total.inside.sign(tree_of(size), strict=False)) is None:
        raise Stuck("the terms do not alternate")
    factors = (f for f in sympy.Mul.make_args(total.term) if f.is_Pow and f.base.is_negative)
    c = sign * sympy.prod((-1) ** f.exp.subs(total.k, 0) for f in factors if f.exp.has(total.k))
    g = tree_of(sign * size)
    law = total.termwise(total.law(name, g=total.function(g), c=tree_of(c)))
    return supply(law, _limit(g, total)) if total.infinite else law


def _weights(total: Summation, orders: Orders) -> dict[Expr, Symbolic]:
    scale = orders.of(at_infinity(total.node.term, total.node.index)).scale
    return {basis: to_sympy(c) for basis, c in coefficients(scale).items()}


def _without_signs(total: Summation) -> Symbolic:
    def is_signed(part: Symbolic) -> bool:
        return bool(part.is_Pow and part.base.is_negative and part.exp.has(total.k))

    return total.term.replace(is_signed, lambda power: (-power.base) ** power.exp)


def _limit(term: Expr, total: Summation) -> Theorem:
    if limit := limit_of(at_infinity(term, total.node.index), total.context):
        return limit
    raise Stuck("no limit is found")


def _weighted(series: Summation, logarithm: Expr) -> Expr:
    term = at_infinity(series.node.term, series.node.index)
    return Binary("*", Binary("*", term, LEVELS[0]), logarithm)


def _by_order(series: Summation) -> Theorem:
    orders = Orders(series.context)
    q = tree_of((1 - sympy.S.One * _weights(series, orders).get(LEVELS[2], 0)) / 2)
    q = q if series.context.prove(Relation(">", q, number(1))) else number(2)
    limit = orders.limit(_weighted(series, Binary("^", LEVELS[1], q)))
    return supply(series.law("Bertrand's test", q=q, c=limit_in(limit)), limit)


def _by_leibniz(series: Summation) -> Theorem:
    return parts(alternating(series, "Leibniz's test"))[0]


def _by_telescoping(series: Summation) -> Theorem:
    for g in map(tree_of, guesses(series)):
        law = series.law("equal terms converge", g=series.function(difference(series, g)))
        return supply(series.termwise(law), telescope(series, g, _limit(g, series))[1])
    raise Stuck("the series does not telescope")


def _by_comparison(series: Summation) -> Theorem:
    """From the index 1 on, against the term with bounds for its factorials and binomials."""
    later = series if series.lower.is_positive else series.having(lower=number(1))
    for larger in _majorants(series):
        other = later.having(term=tree_of(larger))
        if found := tried(_by_order, other):
            law = later.law("the comparison test", g=other.function())
            if law := tried(later.termwise, law):
                start = series.law("a series converges from any index", j=later.node.lower)
                return supply(start, supply(law, found))
    raise Stuck("no larger series converges")


def _majorants(series: Summation) -> Iterator[Symbolic]:
    calls = [call for call in series.term.atoms(sympy.Function) if call.has(series.k)]
    bounds = {
        c: (c.args[0] / sympy.E) ** c.args[0] for c in calls if c.func.__name__ == "factorial_"
    }
    binomials = [call for call in calls if call.func.__name__ == "binomial_"]
    by_top = {call: 2 ** call.args[0] for call in binomials}
    by_bottom = {call: call.args[0] ** call.args[1] for call in binomials}
    terms = (series.term.xreplace(bounds | choices) for choices in (by_top, by_bottom))
    yield from (abs(term) for term in dict.fromkeys(terms) if term != series.term)


def _unbounded(term: Expr, series: Summation) -> tuple[dict[str, Expr], list[Theorem]]:
    """The letters and the proofs which say that a term in T does not tend to 0."""
    orders = Orders(series.context)
    order = orders.of(term)
    limit = orders.exp_limit(Negation(order.scale))
    letters = {"phi": function_of(T, order.scale), "a": order.factor, "c": limit_in(limit)}
    return letters, [order.proof, limit]


def _by_slow_decay(series: Summation) -> Theorem:
    letters, proofs = _unbounded(_weighted(series, LEVELS[1]), series)
    return supply(series.law("Bertrand's test of divergence", **letters), *proofs)


def _by_large_terms(series: Summation) -> Theorem:
    if (size := _without_signs(series)) == series.term:
        raise Stuck("the terms do not alternate")
    g = tree_of(abs(size))
    letters, proofs = _unbounded(at_infinity(g, series.node.index), series)
    return supply(
        series.termwise(series.law("the term test", g=series.function(g), **letters)), *proofs
    )
