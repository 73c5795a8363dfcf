"""What passes between the checker and a worker process."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bounds.language.derivation import Link, Show, Solve
from bounds.logic.terms import Formulas, Statement
from bounds.prover.judgement import Implication, Judgement, Lemma
from bounds.prover.outline import Outline


@dataclass(frozen=True, slots=True)
class Care:
    """What a run does about proofs: hand them back, and cache them in a folder."""

    keeps_proofs: bool = False
    cache: Path | None = None


USUAL_CARE = Care()


@dataclass(frozen=True, slots=True)
class Job:
    """One pass over one step, which is killed after `seconds`. Only a thorough one has lemmas."""

    entry: Show | Link | Solve
    facts: Formulas
    seconds: float
    thorough: bool = False
    lemmas: tuple[Lemma, ...] = ()
    care: Care = USUAL_CARE
    time_limit: float = 0  # for all the passes over the step


@dataclass(frozen=True, slots=True)
class Answer:
    """A judgement, the implications that it is about, and the closed form of a `solve` step.

    `others` are what it proves besides comparisons.
    """

    judgement: Judgement
    claims: tuple[Implication, ...] = ()
    result: str | None = None
    solution: Statement | None = None
    stored: dict[str, Any] | None = None  # the certificate, if the job keeps it
    outline: tuple[Outline, ...] = ()
    others: Formulas = ()
