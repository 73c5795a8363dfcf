"""Loads a student's file, and calls its functions under a time limit."""

import signal
import sys
import traceback
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn, TypeVar

from reductions.problems.fields import InstanceError, brief, kind_of
from reductions.problems.problem import AnyProblem, Problem
from verify.grading.job import Job, Limits
from verify.grading.results import FaultError, NoSubmissionError
from verify.grading.syllabus import Syllabus
from verify.grading.watch import Watch

T = TypeVar("T")

# Loading may import a large library, which is not the reduction's own work.
_LOADING_SECONDS = 4.0


class _OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


def _ring(*_: object) -> NoReturn:
    raise _OutOfTime


class Submission:
    """A file with `SOURCE`, `TARGET`, `reduce` and perhaps `recover`. For a child process only."""

    def __init__(self, job: Job, syllabus: Syllabus, watch: Watch) -> None:
        assert job.path is not None
        self._path, self._name, self._limits, self._watch = job.path, job.name, job.limits, watch
        self.seconds = 0.0  # spent in its functions so far
        signal.signal(signal.SIGPROF, _ring)
        self._module = self._load(job.root)
        self.source, self.target = self._problem("SOURCE"), self._problem("TARGET")
        self._built_as = syllabus.meaning(self.target) or self.target
        self.recovers = getattr(self._module, "recover", None) is not None
        for function in ("reduce", "recover") if self.recovers else ("reduce",):
            if not callable(getattr(self._module, function, None)):
                raise NoSubmissionError(f"{job.name}: there is no function `{function}`")

    def reduce(self, instance: AnyProblem) -> AnyProblem:
        """The target instance, built afresh, so that its fields are checked as they now stand."""

        def call() -> AnyProblem:
            result, kind = self._module.reduce(instance), self._built_as
            if not isinstance(result, kind):
                expected = f"expected a {kind.__name__}"
                raise FaultError("wrong-type", f"reduce returned {kind_of(result)}; {expected}")
            return kind(**{f.name: getattr(result, f.name) for f in fields(kind) if f.init})  # type: ignore[arg-type]

        return self._unaided("reduce", call)

    def recover(self, instance: AnyProblem, solution: Any) -> Any:
        """The candidate solution of the source, from whatever collection it comes in."""

        def call() -> Any:
            value = self._module.recover(instance, solution)
            try:
                return self.source.candidate(value)
            except InstanceError as error:
                raise FaultError("bad-recovery", f"recover returned {error}") from None

        return self._unaided("recover", call)

    def _load(self, root: Path | None) -> ModuleType:
        try:
            code = compile(self._path.read_bytes(), str(self._path), "exec")
        except SyntaxError as error:
            line = f", line {error.lineno}" if error.lineno else ""
            raise NoSubmissionError(f"{self._name}{line}: {error.msg}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise NoSubmissionError(f"{self._name}: this is not Python source: {error}") from None
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = str(self._path)
        # Last, so that a neighbour called random.py hides nothing.
        above = [folder for folder in self._path.parents if root and folder.is_relative_to(root)]
        sys.path += map(str, above or [self._path.parent])
        limits = Limits(max(self._limits.seconds, _LOADING_SECONDS), self._limits.megabytes)
        self._guarded("loading the file", lambda: exec(code, vars(module)), limits)
        return module

    def _problem(self, role: str) -> type[AnyProblem]:
        if not hasattr(self._module, role):
            example = "SOURCE, TARGET = IndependentSet, VertexCover"
            raise NoSubmissionError(f"{self._name}: there is no {role}; write, say, `{example}`")
        value = getattr(self._module, role)
        if not (isinstance(value, type) and issubclass(value, Problem)):
            expected = "expected a class from reductions.problems"
            raise NoSubmissionError(f"{self._name}: {role} is {brief(value)}; {expected}")
        return value

    def _unaided(self, action: str, call: Callable[[], T]) -> T:
        """A file may try itself out with a solver as it loads. Its functions may not use one."""
        self._watch.armed, self._watch.solver = True, None
        try:
            return self._guarded(action, call, self._limits)
        finally:
            self._watch.armed = False
            if self._watch.solver:  # whatever the code made of the refusal
                solver, stack = self._watch.solver
                lines = [line for file, line in stack if file == str(self._path)]
                detail = f"{action} called {solver}{f' at line {lines[0]}' if lines else ''}"
                raise FaultError("uses-solver", f"{detail}; a reduction may not solve its instance")

    def _guarded(self, action: str, call: Callable[[], T], limits: Limits) -> T:
        start, before = perf_counter(), getrusage(RUSAGE_SELF)
        try:
            try:
                # The first timer raises. The second has no handler, so it ends the process.
                signal.setitimer(signal.ITIMER_PROF, limits.seconds)
                signal.setitimer(signal.ITIMER_REAL, limits.wall_seconds)
                return call()
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except FaultError:
            raise
        except BaseException as error:
            raise self._blame(action, error, limits) from None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            after = getrusage(RUSAGE_SELF)
            # A wait of its own making counts. One that a busy machine imposes does not.
            waited = after.ru_nvcsw > before.ru_nvcsw
            self.seconds += perf_counter() - start if waited else after.ru_utime - before.ru_utime

    def _blame(self, action: str, error: BaseException, limits: Limits) -> FaultError:
        steps = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in steps if frame.f_code.co_filename == str(self._path)]
        traceback.clear_frames(error.__traceback__)  # frees what filled the memory
        place = f" at line {lines[-1]}" if lines else ""
        if isinstance(error, _OutOfTime):
            return FaultError("timeout", f"{action} ran past {limits.seconds:g} s{place}")
        if isinstance(error, MemoryError):
            return FaultError("crash", f"{action} needed over {limits.megabytes:,} MB{place}")
        if isinstance(error, InstanceError):
            return FaultError("wrong-type", f"{action} built a bad instance{place}: {error}")
        said = traceback.format_exception_only(error)[-1].strip()[:300]
        return FaultError("crash", f"{action} raised{place}: {said}")
