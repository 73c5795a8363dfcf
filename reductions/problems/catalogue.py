"""The shipped problems, and how a typed name finds one."""

import re
from collections.abc import Sequence

from reductions import problems
from reductions.errors import DataError
from reductions.problems.problem import AnyProblem

PROBLEMS: tuple[type[AnyProblem], ...] = tuple(
    getattr(problems, name) for name in problems.__all__ if name != "CustomProblem"
)


def problem_named(typed: str, among: Sequence[type[AnyProblem]] = PROBLEMS) -> type[AnyProblem]:
    """The first problem that `3-SAT`, `3sat`, `ThreeSAT` or `three_sat` means."""
    for problem in among:
        if _spelling(typed) in (_spelling(problem.name), _spelling(problem.__name__)):
            return problem
    known = ", ".join(sorted({problem.name for problem in among}))
    raise DataError(f"there is no problem {typed[:40]!r}; the problems are {known}")


def _spelling(name: str) -> str:
    letters = re.sub(r"[-_ ]", "", name.lower())
    return letters.replace("three", "3").replace("colouring", "color").replace("coloring", "color")
