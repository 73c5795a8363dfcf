"""What the grader hands to its child process, and the files that the two share."""

from dataclasses import dataclass
from pathlib import Path

JOB = "job"
OUTCOME = "outcome"  # a Grade, or the RequestError that says why there is none
LAST_WORDS = "last-words"  # the instance being tried, in case the child dies on it
OWN_SIGNAL = "own-signal"  # exists once the student's code has sent a signal


@dataclass(frozen=True)
class Limits:
    """The processor time allowed for one call of the student's code, and the child's memory."""

    seconds: float = 2.0
    megabytes: int = 2048

    @property
    def wall_seconds(self) -> float:
        """When a call is killed that sleeps, or that does not let itself be stopped."""
        return 2 * self.seconds + 2


@dataclass(frozen=True)
class Assignment:
    """What the teacher asks for. A problem is given by name, and None allows any."""

    source: str | None = None
    target: str | None = None
    require_recover: bool = False
    problems: Path | None = None


@dataclass(frozen=True)
class Job:
    """One file to grade: its full path, and its name as the user gave it.

    With no path, only the assignment is checked. `root` is the class's folder, whose helpers the
    file may import.
    """

    path: Path | None
    name: str
    limits: Limits = Limits()
    seed: int = 0
    assignment: Assignment = Assignment()
    root: Path | None = None
