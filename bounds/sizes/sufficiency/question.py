"""A user's formula and range, as read, and the way to put a claim about them to the checker."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

from bounds.checking.check import check_derivations
from bounds.checking.results import Step
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Derivation, Show
from bounds.language.plain import split_options
from bounds.language.printing import to_text
from bounds.logic.terms import Expr, Relation, Statement, Variable, number, substitute
from bounds.refute.chart import variables_of
from bounds.sizes.catalogue.parameters import DIMENSION, ETA, RULES, statement
from bounds.sizes.sufficiency.notation import Notation

_RESERVE = 0.4  # of the time limit, which counts as left however long the earlier stages took


@dataclass(frozen=True)
class Question:
    """Does `size` suffice wherever the facts hold? The clock runs from `start`.

    `measures` has what stands for N, for d, or for both: the variable itself, or its definition.
    The facts are the `usual` ranges of the catalogue's parameters, and the user's `narrowing`.
    """

    size: Expr
    measures: Mapping[Variable, Expr]
    usual: str
    narrowing: Statement
    time_limit: float
    start: float

    @classmethod
    def read(
        cls,
        formula: str,
        assume: Iterable[str],
        let: Iterable[str],
        log_base: str | None,
        time_limit: float,
    ) -> "Question":
        """Raises FormulaError if any part cannot be used."""
        if not isinstance(formula, str):
            raise FormulaError(f"formula is a {type(formula).__name__}; expected a str")
        if not isinstance(time_limit, Real) or not time_limit > 0:
            raise FormulaError(f"time_limit is {time_limit!r}; expected seconds above 0")
        notation = Notation(log_base)
        assumed = [text for text in split_options([*assume]) if not notation.declare(text)]
        for text in split_options([*let]):
            notation.define(text)
        size = notation.size(formula)
        narrowing = tuple(relation for text in assumed for relation in notation.statement(text))

        named, counts = set(notation.mentioned), notation.counts
        definitions = notation.definitions
        if DIMENSION in variables_of(definitions.get(RULES, RULES)):  # as in N = 3^d
            named, counts = named - {DIMENSION}, [*counts, DIMENSION]
        measures = [v for v in (RULES, DIMENSION) if v in named] or [RULES]
        is_noisy = ETA in named or DIMENSION not in measures
        usual = ["0 < eps < 1", "0 < delta < 1", "0 <= eta < 1/2" if is_noisy else "eta = 0"]
        usual += ["N >= 2"] * (RULES in measures) + ["d >= 1"] * (DIMENSION in measures)
        usual += ["N >= 2^d"] * (len(measures) == 2)
        return cls(
            size,
            {measure: definitions.get(measure, measure) for measure in measures},
            ", ".join(usual),
            (*(Relation(">=", count, number(1)) for count in counts), *narrowing),
            float(time_limit),
            time.monotonic(),
        )

    @cached_property
    def facts(self) -> Statement:
        """All that is assumed of the variables."""
        return (*(r.map(self.in_own_terms) for r in statement(self.usual)), *self.narrowing)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The names that are left once the definitions are put in."""
        return tuple(variables_of(*self.facts, self.size))

    @property
    def definitions(self) -> Statement:
        """What N and d are defined as, if they are."""
        return tuple(Relation("=", v, value) for v, value in self.measures.items() if v != value)

    @property
    def range(self) -> str:
        """The facts as text."""
        more = (*self.definitions, *self.narrowing)
        return f"{self.usual}, {to_text(more)}" if more else self.usual

    def in_own_terms(self, expr: Expr) -> Expr:
        """A formula of the catalogue, with the definitions of N and d put in."""
        return substitute(expr, self.measures)

    def deadline(self, share: float) -> float:
        """When a stage that starts now has used its share of the time that is left."""
        return time.monotonic() + share * self._seconds_left

    @property
    def is_overdue(self) -> bool:
        """Whether the time limit has passed."""
        return time.monotonic() > self.start + self.time_limit

    def judge(self, claim: Statement, share: float) -> Step:
        """The checker's verdict on a claim over the range, in a share of the time that is left."""
        lines = (Assume(1, self.range, self.facts), Show(2, to_text(claim), claim))
        derivation = Derivation("formula", self.variables, lines)
        result = check_derivations([derivation], time_limit=share * self._seconds_left)
        if result.interrupted:
            raise KeyboardInterrupt
        return result.steps[0]

    @property
    def _seconds_left(self) -> float:
        return max(self.start + self.time_limit - time.monotonic(), _RESERVE * self.time_limit)
