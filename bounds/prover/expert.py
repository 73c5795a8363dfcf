"""The prover as the evaluator's expert on ties and series."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from bounds.logic.terms import Expr, Number, Relation, Sum
from bounds.logic.values import Value
from bounds.numeric.expert import Expert
from bounds.prover.goal import Goal
from bounds.prover.prove import prove

_SECONDS = 1.0


class Prover(Expert):
    """Series need SymPy, so their module is loaded when the first one is met."""

    def equals(self, constant: Expr, whole: Fraction) -> bool:
        return _is_proved(Relation("=", constant, Number(whole)))

    def series(
        self, node: Sum, evaluate: Callable[[Expr], Value | None]
    ) -> Value | Literal["diverges"] | None:
        from bounds.prover.sums.series import series_value

        return series_value(node, evaluate)


@lru_cache(maxsize=1024)
def _is_proved(tie: Relation) -> bool:
    return prove(Goal((), tie), _SECONDS) is not None
