"""Whether a series converges: by its order of growth, by Leibniz's test or by telescoping."""

from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.calculus import limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import ONE, ZERO, Stuck, function_of, parts, supply
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Call, Expr, Negation, Relation, number, substitute
from bounds.prover.calculus.counting import COUNTER, Counting
from bounds.prover.calculus.orders import Orders
from bounds.prover.calculus.scales import LEVELS, at_infinity, coefficients
from bounds.prover.sums.context import tree_of, tried
from bounds.prover.sums.growth import alternating, limit_for, without_signs
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.telescoping import difference, guesses, telescope


def summable(series: Summation) -> Theorem | None:
    """That the series converges, from the facts."""
    for test in (_by_order, _by_leibniz, _by_telescoping):
        if theorem := tried(lambda test=test: series.context.close(test(series))):
            return theorem
    return None


def diverges(series: Summation) -> bool:
    """Whether the kernel accepts that the series diverges."""
    tests = (_by_slow_decay, _by_large_terms)
    return any(tried(lambda test=test: series.context.close(test(series))) for test in tests)


def _by_order(series: Summation) -> Theorem:
    orders = Counting(series.context)
    term, logs = substitute(series.node.term, {series.node.index: COUNTER}), Call("ln", (COUNTER,))
    weight = coefficients(orders.of(term).scale).get(Call("ln", (logs,)), ZERO)
    q = tree_of((1 - to_sympy(weight)) / 2)
    q = q if series.context.prove(Relation(">", q, ONE)) else number(2)
    limit = orders.limit(Binary("*", Binary("*", term, COUNTER), Binary("^", logs, q)))
    return supply(series.law("Bertrand's test", q=q, c=limit_in(limit)), limit)


def _by_leibniz(series: Summation) -> Theorem:
    return parts(alternating(series, "Leibniz's test"))[0]


def _by_telescoping(series: Summation) -> Theorem:
    for g in map(tree_of, guesses(series)):
        law = series.law("equal terms converge", g=series.function(difference(series, g)))
        return supply(series.termwise(law), telescope(series, g, limit_for(g, series))[1])
    raise Stuck("the series does not telescope")


def _unbounded(term: Expr, series: Summation) -> tuple[dict[str, Expr], list[Theorem]]:
    """The letters and the proofs which say that a term in T does not tend to 0."""
    orders = Orders(series.context)
    order = orders.of(term)
    limit = orders.exp_limit(Negation(order.scale))
    letters = {"phi": function_of(T, order.scale), "a": order.factor, "c": limit_in(limit)}
    return letters, [order.proof, limit]


def _by_slow_decay(series: Summation) -> Theorem:
    term = at_infinity(series.node.term, series.node.index)
    letters, proofs = _unbounded(Binary("*", Binary("*", term, LEVELS[0]), LEVELS[1]), series)
    return supply(series.law("Bertrand's test of divergence", **letters), *proofs)


def _by_large_terms(series: Summation) -> Theorem:
    if (size := without_signs(series)) == series.term:
        raise Stuck("the terms do not alternate")
    g = tree_of(abs(size))
    letters, proofs = _unbounded(at_infinity(g, series.node.index), series)
    return supply(
        series.termwise(series.law("the term test", g=series.function(g), **letters)), *proofs
    )
