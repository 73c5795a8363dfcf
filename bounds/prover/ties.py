"""Shows by algebra that a constant is exactly zero, which no precision can."""

from functools import lru_cache

import sympy

from bounds.language.tree import Call, Expr, Sum, subterms
from bounds.prover.symbolic import to_sympy

# SymPy works these out in floating point, and sometimes wrongly.
_UNTRUSTED = {"floor", "ceil", "min", "max", "binomial"}


@lru_cache(maxsize=1024)
def is_zero(constant: Expr) -> bool:
    """Whether a formula that has a value and no variable is shown to be 0."""
    for part in subterms(constant):
        if isinstance(part, Sum) or (isinstance(part, Call) and part.function in _UNTRUSTED):
            return False
    term = to_sympy(constant)
    return bool(term == 0 or sympy.simplify(sympy.expand_log(term, factor=True)) == 0)
