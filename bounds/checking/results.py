"""The outcome of checking derivations."""

from dataclasses import dataclass, field
from typing import Any

from bounds.language.derivation import Derivation, DisplayRole, Link, Show, Solve, Unreadable
from bounds.logic.terms import Statement
from bounds.prover.judgement import Cause, Verdict, Witness
from bounds.prover.outline import Outline


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """Something that a proof used, or that a witness meets, and where it was read."""

    file: str
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Step:
    """One step and its verdict.

    `rests_on` names the givens and library lemmas that the verdict takes on trust. `result` is what
    a `solve` step derived, and `solution` is its tree, unless it offers alternatives. An undecided
    step has a `cause`, a conditional one its `conditions`, and a false one perhaps a `repair`.
    """

    file: str
    line: int
    text: str
    verdict: Verdict
    reason: str
    witness: Witness | None
    rests_on: tuple[str, ...]
    result: str | None
    entry: Show | Link | Solve | Unreadable = field(repr=False)
    solution: Statement | None = field(repr=False)
    hypotheses: tuple[Hypothesis, ...] = ()
    cause: Cause | None = None
    conditions: tuple[str, ...] = ()
    repair: str | None = None
    outline: tuple[Outline, ...] = field(default=(), repr=False)
    stored: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    @property
    def certified(self) -> bool:
        """Whether it has a proof, since the kernel checks all of each one."""
        is_shown = self.verdict in (Verdict.PROVED, Verdict.CONTRADICTORY)
        return is_shown or self.cause is Cause.CONDITIONAL


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The steps of some derivations, in order. After Ctrl-C, the unfinished ones are undecided."""

    derivations: tuple[Derivation, ...] = field(repr=False)
    steps: tuple[Step, ...]
    interrupted: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def established(self) -> bool:
        """Whether everything was read, and every step is proved."""
        is_read = all(display.role != "not-read" for display in self.displays)
        return is_read and all(step.verdict is Verdict.PROVED for step in self.steps)

    @property
    def displays(self) -> tuple[DisplayRole, ...]:
        """What each displayed formula of the documents was taken for."""
        return tuple(display for each in self.derivations for display in each.displays)
