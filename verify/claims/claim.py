"""A claim of the ledger, and what judging it finds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from bounds.checking.results import CheckResult

Verdict: TypeAlias = Literal["proved", "refuted", "undefined", "tested", "cited", "undecided"]


@dataclass(frozen=True)
class Curve:
    """Both sides of a refuted statement as one parameter moves through its witness."""

    parameter: str
    points: tuple[float, ...]
    sides: Mapping[str, tuple[float, ...]]
    witness: float
    logarithmic: bool = False


@dataclass(frozen=True)
class Finding:
    """A verdict computed on this run, with its grounds.

    `derivations` holds the checked steps of a proof. `faulty` marks an undecided finding whose
    proof is wrong, and not merely unfinished.
    """

    verdict: Verdict
    evidence: str
    rests_on: tuple[str, ...] = ()
    witness: Mapping[str, str] | None = None
    curve: Curve | None = None
    derivations: tuple["CheckResult", ...] = ()
    faulty: bool = False


@dataclass(frozen=True)
class Claim:
    """A statement, the verdict that the literature leads us to expect, and how to judge it.

    `formula` is the statement's heart in the derivation language, for typesetting. A misprint
    names the claim that it garbles in `variant_of`, and gives the right form in `correction`.
    `learner_test` runs the learner that a proved claim is about.
    """

    id: str
    statement: str
    expected: Verdict
    judge: Callable[[], Finding]
    formula: str | None = None
    variant_of: str | None = None
    correction: str | None = None
    learner_test: Callable[[], Finding] | None = None
