"""Sound rules in place of the two that make SymPy simplify wrongly as it builds a term.

SymPy takes the sign of a constant from a float of two digits, and so drops the bars of
`abs(ln(1 + exp(-30)) - exp(-31))` on the wrong side. It also calls `(2*m + 2)^2/6` an integer, and
`(2*k - 2)^2/3` none. Each rule here answers only what is certain.
"""

from collections.abc import Callable
from typing import Any

import sympy

_guessed_sign = sympy.Expr._eval_is_extended_positive_negative


def install(sign_of: Callable[[Any], int | None]) -> None:
    """`sign_of` gives a constant's sign or None, and raises ValueError for a foreign term."""

    def has_sign(term: Any, positive: bool) -> bool | None:
        if not term.is_number:
            return None
        try:
            side = sign_of(term)
        except ValueError:
            guess: bool | None = _guessed_sign(term, positive)
            return guess
        return None if side is None else side == (1 if positive else -1)

    def is_whole(product: Any) -> bool | None:
        return True if all(factor.is_integer for factor in product.args) else None

    sympy.Expr._eval_is_extended_positive_negative = has_sign
    sympy.Mul._prop_handler["integer"] = is_whole
