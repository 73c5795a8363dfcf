"""Shows by algebra that a constant is exactly some integer, which no precision can."""

from fractions import Fraction
from functools import lru_cache

from bounds.language.tree import Binary, Expr, Number, Relation, Sum, subterms
from bounds.prover.goal import Goal
from bounds.prover.interrupt import within

_SECONDS = 1.0


@lru_cache(maxsize=1024)
def equals(constant: Expr, whole: Fraction) -> bool:
    """Whether a formula that has a value and no variable is shown to be `whole`."""
    match constant:
        case Binary("-", left, right) if left == right:
            return whole == 0

    if any(isinstance(part, Sum) for part in subterms(constant)):
        from bounds.prover.prove import prove

        return prove(Goal((), Relation("=", constant, Number(whole))), _SECONDS) is not None

    import sympy

    from bounds.prover.symbolic import to_sympy

    def vanishes() -> bool:
        gap = sympy.expand_log(to_sympy(Binary("-", constant, Number(whole))), factor=True)
        return bool(gap == 0 or sympy.expand(gap) == 0 or sympy.simplify(gap) == 0)

    return bool(within(_SECONDS, vanishes))
