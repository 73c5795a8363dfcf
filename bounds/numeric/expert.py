"""The two questions that no precision answers: an exact tie, and the value of a series.

The evaluator leaves them open, unless its caller has lent it an expert.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import Literal

from bounds.logic.terms import Expr, Sum
from bounds.logic.values import Value


class Expert:
    """This one knows nothing."""

    def equals(self, constant: Expr, whole: Fraction) -> bool:
        """Whether a term that has a value and no variable is shown to be `whole`."""
        return False

    def series(
        self, node: Sum, evaluate: Callable[[Expr], Value | None]
    ) -> Value | Literal["diverges"] | None:
        """An enclosure of a series with no variable, if its terms are shown to have values."""
        return None


_NOBODY = Expert()
_LENT: ContextVar[Expert] = ContextVar("expert")


def expert() -> Expert:
    """The expert that is lent now."""
    return _LENT.get(_NOBODY)


@contextmanager
def consulting(lent: Expert) -> Iterator[None]:
    """Lend the evaluator an expert, as `flint.ctx.workprec` lends it a precision."""
    token = _LENT.set(lent)
    try:
        yield
    finally:
        _LENT.reset(token)
