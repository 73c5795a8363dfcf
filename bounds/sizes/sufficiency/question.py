"""A user's formula and range, as read, and the way to put a claim about them to the checker."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

from bounds.checking.check import check_derivations
from bounds.checking.results import Step
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Derivation, Show
from bounds.language.plain import read_expression, read_statement
from bounds.language.printing import to_text
from bounds.logic.terms import Expr, Statement, Variable, substitute
from bounds.sizes.catalogue.parameters import DELTA, EPS, ETA, RULES, statement

RANGE = "0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 2"

_NOISE_BOUND = Variable("eta_b")  # the theorems' name for eta
_NAMES = (EPS, DELTA, ETA, RULES, _NOISE_BOUND)
_LEAD_IN = re.compile(r"\A\s*m\s*(>=|≥|=)")
_RESERVE = 0.4  # of the time limit, which counts as left however long the earlier stages took


@dataclass(frozen=True)
class Question:
    """Does `size` suffice wherever `narrowing` holds? The clock runs from `start`."""

    size: Expr
    narrowing: Statement
    time_limit: float
    start: float

    @classmethod
    def read(cls, formula: str, assume: Iterable[str], time_limit: float) -> "Question":
        """Raises FormulaError if any part cannot be used."""
        if not isinstance(formula, str):
            raise FormulaError(f"formula is a {type(formula).__name__}; expected a str")
        if not isinstance(time_limit, Real) or not time_limit > 0:
            raise FormulaError(f"time_limit is {time_limit!r}; expected seconds above 0")
        size = _in_eta(read_expression(_LEAD_IN.sub("", formula), _NAMES))
        narrowing = tuple(r.map(_in_eta) for text in assume for r in read_statement(text, _NAMES))
        return cls(size, narrowing, float(time_limit), time.monotonic())

    @property
    def facts(self) -> Statement:
        """All that is assumed of the parameters."""
        return (*statement(RANGE), *self.narrowing)

    @property
    def range(self) -> str:
        """The facts as text."""
        return f"{RANGE}, {to_text(self.narrowing)}" if self.narrowing else RANGE

    def deadline(self, share: float) -> float:
        """When a stage that starts now has used its share of the time that is left."""
        return time.monotonic() + share * self._seconds_left

    def judge(self, claim: Statement, share: float) -> Step:
        """The checker's verdict on a claim over the range, in a share of the time that is left."""
        lines = (Assume(1, self.range, self.facts), Show(2, to_text(claim), claim))
        derivation = Derivation("formula", (EPS, DELTA, ETA, RULES), lines)
        result = check_derivations([derivation], time_limit=share * self._seconds_left)
        if result.interrupted:
            raise KeyboardInterrupt
        return result.steps[0]

    @property
    def _seconds_left(self) -> float:
        return max(self.start + self.time_limit - time.monotonic(), _RESERVE * self.time_limit)


def _in_eta(expr: Expr) -> Expr:
    return substitute(expr, {_NOISE_BOUND: ETA})
