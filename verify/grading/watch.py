"""Notices a student's code that calls a solver, changes a problem, or signals its own process.

It catches short cuts, and is no defence against code that sets out to deceive it.
"""

import inspect
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import Any

import pysolvers

import reductions.solving
from reductions.problems.problem import AnyProblem, Problem
from verify.grading.results import FaultError


class Watch(ExitStack):
    """While it is `armed`, a solver refuses to run, and `solver` has its name and the stack."""

    def __init__(self, problems: Iterable[type[AnyProblem]], own_signal: Path) -> None:
        super().__init__()
        self.armed = False
        self.solver: tuple[str, list[tuple[str, int]]] | None = None
        classes = {base for kind in problems for base in kind.__mro__ if issubclass(base, Problem)}
        for kind in classes:
            for name in {"solve", "solutions"} & vars(kind).keys():
                self._before(kind, name, self._refusal(f"{name}()"))
        for name in "minimize", "decide":
            self._before(reductions.solving, name, self._refusal(f"{name}()"))
        for name in dir(pysolvers):
            if "_solve" in name:
                self._before(pysolvers, name, self._refusal("a solver of python-sat"))
        for owner, name in (os, "kill"), (os, "killpg"), (signal, "raise_signal"):
            self._before(owner, name, own_signal.touch)
        self._definitions = {
            (kind, name): value
            for kind in classes
            for name, value in inspect.getmembers_static(kind)
            if not name.startswith("_") or inspect.isfunction(value)
        }

    def check_problems(self) -> None:
        """Refuse a submission that has changed what a problem means."""
        for (kind, name), value in self._definitions.items():
            if inspect.getattr_static(kind, name, None) is not value:
                raise FaultError("wrong-problem", f"it changes {kind.__name__}.{name}")

    def _refusal(self, solver: str) -> Callable[[], None]:
        def refuse() -> None:
            if self.armed:
                frames = traceback.walk_stack(sys._getframe())
                self.solver = solver, [(frame.f_code.co_filename, line) for frame, line in frames]
                raise FaultError("uses-solver", solver)

        return refuse

    def _before(self, owner: object, name: str, notice: Callable[[], object]) -> None:
        function = getattr(owner, name)

        @wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            notice()
            return function(*arguments, **options)

        setattr(owner, name, watched)
        self.callback(setattr, owner, name, function)
