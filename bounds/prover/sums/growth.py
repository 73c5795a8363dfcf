"""How the terms of a sum behave as the index grows: their size, and whether they alternate."""

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import Stuck, supply
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Expr, number
from bounds.prover.calculus.orders import Orders, limit_of
from bounds.prover.calculus.scales import LEVELS, at_infinity, coefficients
from bounds.prover.sums.context import tree_of, tried
from bounds.prover.sums.summation import Summation


def growth(total: Summation) -> tuple[Symbolic, Symbolic] | None:
    """The base and the power, if the term is about `base^k*k^power`."""
    order = tried(Orders(total.context).of, at_infinity(total.node.term, total.node.index))
    if order is None:
        return None
    weights = {basis: to_sympy(c) for basis, c in coefficients(order.scale).items()}
    if any(c != 0 and b not in (*LEVELS, number(1)) for b, c in weights.items()):
        return None
    return sympy.exp(weights.get(LEVELS[0], 0)), weights.get(LEVELS[1], sympy.S.Zero)


def alternating(total: Summation, name: str) -> Theorem:
    """A lemma on terms that alternate and shrink, without that hypothesis."""
    size = without_signs(total)
    if size == total.term or (sign := total.inside.sign(tree_of(size), strict=False)) is None:
        raise Stuck("the terms do not alternate")
    factors = (f for f in sympy.Mul.make_args(total.term) if f.is_Pow and f.base.is_negative)
    c = sign * sympy.prod((-1) ** f.exp.subs(total.k, 0) for f in factors if f.exp.has(total.k))
    g = tree_of(sign * size)
    law = total.termwise(total.law(name, g=total.function(g), c=tree_of(c)))
    return supply(law, limit_for(g, total)) if total.infinite else law


def without_signs(total: Summation) -> Symbolic:
    """The term with the sizes of its negative bases."""

    def is_signed(part: Symbolic) -> bool:
        return bool(part.is_Pow and part.base.is_negative and part.exp.has(total.k))

    return total.term.replace(is_signed, lambda power: (-power.base) ** power.exp)


def limit_for(term: Expr, total: Summation) -> Theorem:
    """The limit of a term as the index grows."""
    if limit := limit_of(at_infinity(term, total.node.index), total.context):
        return limit
    raise Stuck("no limit is found")
