"""What the grader hands to its child process, and the files that the two share."""

from dataclasses import dataclass
from pathlib import Path

JOB = "job"
OUTCOME = "outcome"  # a Grade, or the RequestError that says why there is none
LAST_WORDS = "last-words"  # the instance being tried, in case the child dies on it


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
class Job:
    """One file to grade: its full path, and its name as the user gave it."""

    path: Path
    name: str
    limits: Limits
    seed: int
