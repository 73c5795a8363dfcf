"""Sums by telescoping: if each term is `side` G(k + 1) - G(k), the sum is `side` G at its ends.

Closed forms come from here, and nearly all bounds. SymPy only guesses G.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

import sympy
from sympy.concrete.gosper import gosper_term

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.calculus import limit_in
from bounds.elaborate.steps import ONE, parts, stated, supply
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Expr, Relation, substitute
from bounds.prover.calculus.orders import limit_of
from bounds.prover.calculus.scales import at_infinity
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.neighbours import shown
from bounds.prover.sums.summation import Estimate, Side, Summation, joined

_GUESS_SECONDS = 1.5
_FACTORING_SECONDS = 0.5
_MOST_SHIFT = 4
_MOST_PARTS = 12
_KNOWN_TO_GOSPER = {"binomial_": sympy.binomial, "factorial_": sympy.factorial}


def factored(term: Symbolic) -> Symbolic:
    """The term in factors, unless that is slow: exp(-1000*k) counts as a degree of 1,000."""
    found = within(_FACTORING_SECONDS, lambda: sympy.factor(term))
    return term if found is None else found


def telescoped(total: Summation) -> Iterator[Estimate]:
    """The exact value, if there is a G whose differences are the terms."""
    argument = "the sum telescopes" if total.term.has(total.k) else "the terms are equal"
    for g in guesses(total):
        yield from against(total, "=", g, argument)


def guesses(total: Summation) -> Iterator[Symbolic]:
    """Each is thought to have the terms for its differences."""
    if not total.term.has(total.k):
        yield total.term * total.k
        return
    for guess in (_by_shifts, _by_gosper):
        if (g := within(_GUESS_SECONDS, partial(guess, total.term, total.k))) is not None:
            yield g


def against(
    total: Summation,
    side: Side,
    g: Symbolic,
    argument: str,
    prove: Callable[[Context, Expr], Theorem] = shown,
) -> Iterator[Estimate]:
    """The estimate that G gives, unless G has no limit. `prove` compares one term."""
    if (tree := tried(tree_of, g)) is None:
        return
    limits = []
    if total.infinite:
        if (limit := limit_of(at_infinity(tree, total.node.index), total.context)) is None:
            return
        limits = [limit]

    def write() -> Theorem:
        (ends, *converges), steps = telescope(total, tree, *limits), difference(total, tree)
        law = total.termwise(total.law(f"a sum keeps {side}", g=total.function(steps)), prove)
        goal = Relation(side, total.node, stated(ends).right)
        return supply(joined(goal, law, ends), *converges)

    end = to_sympy(limit_in(limits[0])) if limits else g.subs(total.k, total.upper + 1)
    yield total.estimate(side, end - g.subs(total.k, total.lower), argument, write)


def telescope(total: Summation, g: Expr, *limit: Theorem) -> list[Theorem]:
    """The sum of G's differences over the same range and, given G's limit, that it converges."""
    letters = {"c": limit_in(limit[0])} if limit else {}
    return parts(supply(total.law("a sum telescopes", f=total.function(g), **letters), *limit))


def difference(total: Summation, g: Expr) -> Expr:
    """G(k + 1) - G(k)."""
    k = total.node.index
    return Binary("-", substitute(g, {k: Binary("+", k, ONE)}), g)


def _by_shifts(term: Symbolic, k: Symbolic) -> Symbolic | None:
    """Pair off the parts of the term as u(k + d) - u(k)."""
    split = sympy.expand_log(sympy.factor(term, deep=True), force=True)
    for form in (term, split, sympy.radsimp(term)):
        parts = set(sympy.Add.make_args(sympy.expand_mul(form, deep=False)))
        g = sympy.S.Zero
        for earlier, later in permutations(sorted(parts, key=str)[:_MOST_PARTS], 2):
            for shift in range(1, _MOST_SHIFT + 1) if {earlier, later} <= parts else ():
                if sympy.expand(later + earlier.xreplace({k: k + shift})) == 0:
                    g -= sympy.Add(*(earlier.xreplace({k: k + i}) for i in range(shift)))
                    parts -= {earlier, later}
                    break
        if not parts:
            return g
    return None


def _by_gosper(term: Symbolic, k: Symbolic) -> Symbolic | None:
    """Gosper's algorithm, for terms whose ratio is a rational function of k."""
    base, exponent = term.as_independent(k, as_Add=False)[1].as_base_exp()
    if exponent.is_negative and not base.diff(k).has(k):
        return None  # one pole has nothing to cancel with, and a high power would take long
    ours = {
        call: _KNOWN_TO_GOSPER[call.func.__name__](*call.args)
        for call in term.atoms(sympy.Function)
        if call.func.__name__ in _KNOWN_TO_GOSPER
    }
    # It knows q^k, but not exp(-a*k) or 2^(k/2).
    factors, growth = [], sympy.S.One
    for factor in sympy.Mul.make_args(term.xreplace(ours)):
        base, exponent = factor.as_base_exp()
        rate = exponent.diff(k)
        if base.has(k) or rate.has(k) or rate.is_Integer:
            factors.append(factor)
        else:
            growth *= base**rate
    q = growth if growth == 1 else sympy.Dummy(positive=True)
    ratio = gosper_term(sympy.Mul(*factors) * q**k, k)
    if ratio is None:
        return None
    return sympy.factor(term * ratio) if q == 1 else term * sympy.factor(ratio).subs(q, growth)
