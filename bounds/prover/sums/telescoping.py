"""Closed forms by telescoping: SymPy guesses G with G(k+1) - G(k) = t(k), and that is checked."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

import sympy
from sympy.concrete.gosper import gosper_term

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.context import Context
from bounds.prover.sums.growth import Growth
from bounds.prover.sums.summation import Estimate, Summation

_GUESS_SECONDS = 1.5
_MOST_SHIFT = 4
_MOST_PARTS = 12


def telescoped(total: Summation) -> Iterator[Estimate]:
    """The exact value G(upper + 1) - G(lower), if there is such a G."""
    k = total.k
    for guess in (_by_shifts, _by_gosper):
        g = within(_GUESS_SECONDS, partial(guess, total.term, k))
        if g is None or total.between(k, total.lower, total.upper + 1).tree(g) is None:
            continue
        if not is_zero(g.xreplace({k: k + 1}) - g - total.term, total.inside):
            continue
        end = Growth(k, total.context).limit(g) if total.infinite else g.subs(k, total.upper + 1)
        if end is not None:
            yield Estimate("=", end - g.subs(k, total.lower), "the sum telescopes")
            return


def is_zero(term: Symbolic, context: Context) -> bool:
    """Whether a term, known to have a value, is shown to be 0."""
    # Splitting x^(a + b) is forced: an identity for x != 0 carries over to 0 by continuity.
    split = sympy.expand(term, force=True, log=False, power_base=False)
    return sympy.expand(sympy.numer(sympy.together(split))) == 0 or context.shows(term, "=")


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
    ours = {
        call: sympy.binomial(*call.args)
        for call in term.atoms(sympy.Function)
        if call.func.__name__ == "binomial_"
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
