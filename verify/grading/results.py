"""What grading finds. These hold plain data only, since they leave the child process."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from verify.errors import RequestError

Fault: TypeAlias = Literal[
    "yes-to-no",
    "no-to-yes",
    "bad-recovery",
    "wrong-type",
    "crash",
    "timeout",
    "wrong-problem",
    "uses-solver",
    "no-recover",
]


class FaultError(Exception):
    """The student's code did something wrong."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(detail)
        self.fault: Fault = fault


class NoSubmissionError(RequestError):
    """What was handed in is no reduction file. That is the student's to mend, not the teacher's."""


@dataclass(frozen=True)
class Failure:
    """A fault, with as much as is known of the instance that shows it.

    `solution` solves the counterexample for `yes-to-no`, and otherwise what it was mapped to.
    `smallest` is true when every smaller instance of the exhaustive stage was tried first.
    """

    fault: Fault | None
    detail: str
    counterexample: dict[str, Any] | None = None
    mapped_to: dict[str, Any] | None = None
    solution: Any = None
    recovered: Any = None
    smallest: bool = False


@dataclass(frozen=True)
class Grade:
    """One submission's result. `solutions` counts those that were given to `recover`.

    `obstacle` says why there is no verdict, through no known fault of the submission.
    """

    file: str
    source: str | None = None
    target: str | None = None
    failure: Failure | None = None
    instances: int = 0
    yes_instances: int = 0
    solutions: int = 0
    largest: str | None = None
    warnings: tuple[str, ...] = ()
    obstacle: str | None = None

    @property
    def verdict(self) -> str:
        """`passed`, which is evidence and no proof, `failed` or `undecided`."""
        return "failed" if self.failure else "undecided" if self.obstacle else "passed"

    @property
    def fault(self) -> Fault | None:
        """The kind of failure."""
        return self.failure.fault if self.failure else None

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """The instance on which the submission fails."""
        return self.failure.counterexample if self.failure else None


@dataclass(frozen=True)
class Gradebook:
    """A folder's results. After Ctrl-C, `ungraded` names the files that were not reached.

    `left_out` names the helpers and the other files that are nobody's submission.
    """

    grades: tuple[Grade, ...]
    ungraded: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    folder: str = ""
