"""The outcome of checking derivations."""

from dataclasses import dataclass, field

from bounds.language.derivation import Derivation, Link, Show, Solve, Unreadable
from bounds.logic.terms import Statement
from bounds.prover.judgement import Verdict, Witness


@dataclass(frozen=True, slots=True)
class Step:
    """One step and its verdict.

    `rests_on` names the givens and library lemmas that the verdict takes on trust. `result` is what
    a `solve` step derived, and `solution` is its tree, unless it offers alternatives.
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


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The steps of some derivations, in order. After Ctrl-C, the unfinished ones are undecided."""

    derivations: tuple[Derivation, ...] = field(repr=False)
    steps: tuple[Step, ...]
    interrupted: bool = False

    @property
    def established(self) -> bool:
        """Whether every step is proved."""
        return all(step.verdict is Verdict.PROVED for step in self.steps)
