"""Guesses the value of a letter at which a bound is tightest. No proof rests on the guess."""

from contextlib import suppress
from functools import lru_cache

from bounds.algebra.interrupt import within
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Expr, Variable, free_variables, subterms
from bounds.prover.atoms import Atoms, compares_numbers

_SECONDS = 2.0
_MOST_VALUES = 2


@lru_cache(maxsize=256)
def stationary(bound: Expr, letter: Variable) -> dict[Expr, bool]:
    """Where the gap between two sides is level, and whether that is positive if its parts are.

    The letter has to stand in several places, and in no unknown term.
    """
    if not compares_numbers(bound) or bound.op in ("=", "!=") or letter.sort is not Sort.REAL:
        return {}
    atoms = Atoms(free_variables(bound))
    gap = atoms.number(Binary("-", bound.left, bound.right))
    if letter in free_variables(*atoms.terms.values()) or [*subterms(gap)].count(letter) < 2:
        return {}
    found = within(_SECONDS, lambda: _level_points(gap, letter)) or {}
    return {atoms.restored(point): is_positive for point, is_positive in found.items()}


def _level_points(term: Expr, letter: Variable) -> dict[Expr, bool]:
    import sympy

    from bounds.algebra.symbolic import UntranslatableError, from_sympy, to_sympy

    curve, x, found = to_sympy(term), to_sympy(letter), {}
    fixed = (part for part in curve.atoms(sympy.Symbol, sympy.log) if not part.has(x))
    positive = {part: sympy.Dummy(positive=True) for part in fixed if part.free_symbols}
    back = {dummy: part for part, dummy in positive.items()}
    points = sympy.solve(curve.xreplace(positive).diff(x), x)
    for point in sorted(points, key=lambda p: not p.is_positive)[:_MOST_VALUES]:
        with suppress(UntranslatableError):
            found[from_sympy(point.xreplace(back), free_variables(term))] = bool(point.is_positive)
    return found
