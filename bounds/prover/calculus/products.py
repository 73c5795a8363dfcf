"""Closed forms of finite products, by a guess G whose quotients G(k + 1)/G(k) are the factors."""

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import Stuck, stated
from bounds.kernel.logic import rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binder, Call, Relation, Sum
from bounds.prover.sums.context import Context, tree_of
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.telescoping import factored, guesses

_MOST_SHIFT = 6


def value_of_product(node: Binder, context: Context) -> Theorem:
    """The equation of a product with its value."""
    factors = Summation.of(Sum(node.term, node.index, node.lower, node.upper), context)
    law = factors.law("a product telescopes", g=factors.function(tree_of(_guess(factors))))
    law = context.close(factors.termwise(law))
    return rewrite(Relation("=", node, stated(law).right), law)


def _guess(factors: Summation) -> Symbolic:
    k, g = factors.k, sympy.S.One
    left: dict[Symbolic, Symbolic] = {}
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(factored(factors.term)))
    for base, exponent in sorted(powers, key=lambda power: _rank(power[0], k)):
        if not base.has(k):
            total = next(guesses(factors.having(term=tree_of(exponent))), None)
            if total is None:
                raise Stuck("the exponents have no closed sum")
            g *= base**total
            continue
        for first, shift in ((b, d) for b in left for d in range(1, _MOST_SHIFT + 1)):
            if sympy.expand(first.subs(k, k + shift) - base) == 0:
                g *= sympy.Mul(*(first.subs(k, k + i) for i in range(shift))) ** exponent
                base = first
                break
        left[base] = left.get(base, 0) + exponent
    for base, exponent in left.items():
        if exponent != 0:
            g *= to_sympy(Call("factorial", (tree_of(base - 1),))) ** exponent
    return g


def _rank(base: Symbolic, k: Symbolic) -> tuple[float, str]:
    """Of two shifts of one rising term, the earlier comes first."""
    far = base.subs(k, 1000).xreplace(dict.fromkeys(base.free_symbols, sympy.S.One))
    return float(far) if far.is_comparable else 0, str(base)
