"""SymPy's guesses at antiderivatives. Whoever uses one has the kernel differentiate it."""

from functools import lru_cache

import sympy
from sympy.integrals.manualintegrate import manualintegrate

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import ZERO
from bounds.logic.terms import Call, Relation
from bounds.prover.sums.context import Context, tree_of, tried

_GUESS_SECONDS = 2.0
_CIRCULAR = {to_sympy(Call(f, (ZERO,))).func: getattr(sympy, f) for f in ("sin", "cos")}


def antiderivative(term: Symbolic, x: Symbolic, inside: Context) -> Symbolic | None:
    """One in the language, whose logarithms have values where the facts about x hold."""
    guess = within(_GUESS_SECONDS, lambda: _integrate(term, x))
    if guess is None or tried(tree_of, guess) is None:
        return None
    arguments = [part.args[0] for part in guess.atoms(sympy.log) if part.has(x)]
    negative = [u for u in arguments if inside.prove(Relation("<", tree_of(u), ZERO))]
    return guess.xreplace({sympy.log(u): sympy.log(-u) for u in negative})


@lru_cache(maxsize=256)
def _integrate(term: Symbolic, k: Symbolic) -> Symbolic | None:
    x = sympy.Dummy(positive=True)
    # With letters that are not 0 there is one case. The kernel sees to the divisors.
    letters = {a: sympy.Dummy(nonzero=True) for a in term.free_symbols - {k} if a.is_zero is None}
    f = term.xreplace({k: x, **letters})
    for unknown, known in _CIRCULAR.items():
        f = f.replace(unknown, known)
    guess = sympy.integrate(f, x, meijerg=False, risch=False, heurisch=False, manual=False)
    if guess.has(sympy.Integral):
        guess = manualintegrate(f, x)
    guess = guess.replace(sympy.Piecewise, lambda generic, *_: generic.expr)
    for unknown, known in _CIRCULAR.items():
        guess = guess.replace(known, unknown)
    back = {x: k, **{dummy: a for a, dummy in letters.items()}}
    return None if guess.has(sympy.Integral) else sympy.expand_log(guess).xreplace(back)
