"""What grading finds. These hold plain data only, since they leave the child process."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Fault: TypeAlias = Literal[
    "yes-to-no", "no-to-yes", "bad-recovery", "wrong-type", "crash", "timeout"
]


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
    """One submission's result. `solutions` counts those that were given to `recover`."""

    file: str
    source: str | None = None
    target: str | None = None
    failure: Failure | None = None
    instances: int = 0
    yes_instances: int = 0
    solutions: int = 0
    largest: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        """`passed` is evidence, not proof."""
        return "failed" if self.failure else "passed"


@dataclass(frozen=True)
class Gradebook:
    """A folder's results. After Ctrl-C, `ungraded` names the files that were not reached."""

    grades: tuple[Grade, ...]
    ungraded: tuple[str, ...] = ()
