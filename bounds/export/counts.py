"""Factorials, binomials and sums at given integers."""

import math

from bounds.export.certificates import numerically
from bounds.export.laws import equation, wholeness
from bounds.export.proofs import Computed, Proof, by
from bounds.kernel.syntax import FUNCTION
from bounds.logic.terms import (
    Binary,
    Call,
    Comparison,
    Expr,
    Number,
    Relation,
    Sum,
    bind,
    number,
    substitute,
)

_LARGEST_FACTORIAL = 200
_MOST_TERMS = 200
_ZERO = number(0)


def spelt_out(node: Expr) -> Proof | None:
    """That the term, whose arguments or limits are integers, equals a simpler one."""
    match node:
        case Call("factorial", (Number(n),)) if 0 <= n <= _LARGEST_FACTORIAL:
            count = math.factorial(int(n))
            fact = Computed(f"factorial {n} = {count}", f"factorial_is {n} {count}")
            return by(equation(node, number(count)), fact)
        case Call("binomial", (Number() as n, Number() as k)) if n.value >= 0:
            return _binomial(node, n, k)
        case Sum(_, _, Number() as m, Number() as n) if n.value - m.value < _MOST_TERMS:
            return _sum(node, m, n)
    return None


def _order(a: Expr, op: Comparison, b: Expr) -> Proof:
    return numerically(Relation(op, a, b))


def _binomial(node: Expr, n: Number, k: Number) -> Proof:
    if k.value < 0:
        return by(equation(node, _ZERO), "binomial_negative", n, k, _order(k, "<", _ZERO))
    if k.value > n.value:
        needs = wholeness(n), _order(_ZERO, "<=", n), wholeness(k), _order(n, "<", k)
        return by(equation(node, _ZERO), "binomial_beyond", n, k, *needs)
    a, b, c = (Call("factorial", (x,)) for x in (n, k, Binary("-", n, k)))
    needs = wholeness(n), wholeness(k), _order(_ZERO, "<=", k), _order(k, "<=", n)
    return by(equation(node, Binary("/", a, Binary("*", b, c))), "binomial_quotient", n, k, *needs)


def _sum(node: Sum, m: Number, n: Number) -> Proof:
    """In two halves, so that a long sum is not a deep one."""
    f, wholes = bind(FUNCTION, node.term, node.index), (wholeness(m), wholeness(n))
    if n.value < m.value:
        return by(equation(node, _ZERO), "sum_empty", f, m, n, *wholes, _order(n, "<", m))
    if n == m:
        return by(
            equation(node, substitute(node.term, {node.index: m})), "sum_one", f, m, wholes[0]
        )
    middle = number((m.value + n.value) // 2)
    after = Binary("+", middle, number(1))
    halves = (Sum(node.term, node.index, *limits) for limits in ((m, middle), (after, n)))
    needs = wholes[0], wholeness(middle), wholes[1], _order(m, "<=", after), _order(middle, "<=", n)
    return by(equation(node, Binary("+", *halves)), "sum_splits", f, m, middle, n, *needs)
