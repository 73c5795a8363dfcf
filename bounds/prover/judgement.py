"""What is said about a step. These types are light, so a report need not load the prover."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from enum import StrEnum
from fractions import Fraction

from bounds.kernel.statement import Certified
from bounds.kernel.statement import Implication as Implication
from bounds.language.derivation import Premise
from bounds.language.printing import to_text
from bounds.logic.fragments import comparisons
from bounds.logic.terms import Expr, Formulas, Number, Relation, Statement
from bounds.prover.outline import Outline


class Verdict(StrEnum):
    """How a step came out. Each compares equal to its name in lower case."""

    PROVED = "proved"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    CONTRADICTORY = "contradictory"
    UNDECIDED = "undecided"


class Cause(StrEnum):
    """Why a step is undecided."""

    CONDITIONAL = "conditional"
    SUSPECT = "suspect"
    NEEDS_FACT = "needs-fact"
    OPEN = "open"
    NOT_READ = "not-read"


@dataclass(frozen=True, slots=True)
class Witness:
    """A confirmed point at which `relation` is false, or else at which `subterm` has no value.

    `left` and `right` are the values of the relation's sides: exact if that is short, and else
    with enough digits to tell them apart. A finite model has `tables` for its vectors, sequences
    and functions, and `laws` for its random terms.
    """

    point: Mapping[str, Expr]
    relation: Relation | None = None
    left: str | None = None
    right: str | None = None
    subterm: Expr | None = None
    tables: Mapping[str, str] = field(default_factory=dict)
    laws: Mapping[str, str] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, str]:
        """Each variable's exact value: an integer, `p/q`, or a closed form such as `2*ln(2)`."""
        numbers = {
            name: str(x.value) if isinstance(x, Number) else to_text(x)
            for name, x in self.point.items()
        }
        return {**numbers, **self.tables, **self.laws}

    def __str__(self) -> str:
        named = {**{name: _brief(x) for name, x in self.point.items()}, **self.tables}
        fixed = ", ".join(f"{name} = {text}" for name, text in named.items())
        laws = (f"{name} is {law}" for name, law in self.laws.items())
        return "; ".join(filter(None, (fixed, *laws)))

    def __repr__(self) -> str:
        return f"Witness({self})"


def _brief(x: Expr) -> str:
    """The value as `3/4`, `0.797` or `1e300`, whichever is easiest to read."""
    if not isinstance(x, Number):
        return to_text(x)
    ratio = str(x.value)
    with localcontext(prec=30):
        decimal = (Decimal(x.value.numerator) / x.value.denominator).normalize()
    if len(ratio) <= 4 or Fraction(decimal) != x.value:
        return ratio
    plain, scientific = f"{decimal:f}", f"{decimal:e}".replace("+", "")
    return plain if len(plain) <= len(scientific) + 4 else scientific


@dataclass(frozen=True, slots=True)
class Judgement:
    """A verdict, its reason in a line, and the library lemmas and givens that it takes on trust.

    In a document, `premises` are what the proof used or the witness meets.
    """

    verdict: Verdict
    reason: str
    witness: Witness | None = None
    rests_on: frozenset[str] = frozenset()
    cause: Cause = Cause.OPEN
    premises: tuple[Premise, ...] = ()
    repair: str | None = None
    proof: Certified | None = field(default=None, compare=False, repr=False)
    outline: Callable[[], tuple[Outline, ...]] = field(default=tuple, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Lemma(Implication):
    """An implication that the steps on `lines` proved. If it sums a chain up, those are `links`.

    `others` are conclusions that are no comparisons, such as those for all values of an index.
    """

    lines: tuple[int, ...]
    rests_on: frozenset[str]
    links: Statement = ()
    others: Formulas = ()

    @property
    def shown(self) -> Formulas:
        """The formulas as those steps stated them."""
        return self.links or (*self.formulas(), *self.others)

    @property
    def is_scalar(self) -> bool:
        """Whether it speaks of numbers alone."""
        return not self.others and comparisons((*self.premise, *self.conclusion)) is not None
