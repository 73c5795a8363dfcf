"""Checks derivations on worker processes, each step under a hard time limit."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import wait
from numbers import Real

from bounds.checking import cache, pool
from bounds.checking.jobs import USUAL_CARE, Care
from bounds.checking.plan import Plan
from bounds.checking.results import CheckResult, Step
from bounds.checking.task import Task, undecided
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Derivation, Given
from bounds.language.plain import read_derivation
from bounds.prover.judgement import Cause, Verdict

_LONGEST = 21 * 24 * 3600  # the system's timers overflow on much more


def check(text: str, *, time_limit: float = 10) -> CheckResult:
    """Judge each step of a derivation in plain notation, within `time_limit` seconds a step.

    Raises FormulaError, a ValueError, if the text cannot be read or has no step.
    """
    if not isinstance(text, str):
        raise FormulaError(f"text is a {type(text).__name__}; expected the derivation as a str")
    result = check_derivations([read_derivation(text)], time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def check_files(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    *,
    assume: Sequence[str] = (),
    log_base: str | None = None,
    macros: Sequence[str | os.PathLike[str]] = (),
    time_limit: float = 10,
) -> CheckResult:
    """Judge each step of some derivations, documents and folders, as `noisypac check` does.

    Raises FormulaError, a ValueError, if a file cannot be read or none has a step.
    """
    from bounds.documents.files import read_files

    def listed(given: Iterable[str | os.PathLike[str]] | str | os.PathLike[str]) -> list[str]:
        return [os.fspath(given)] if isinstance(given, str | os.PathLike) else [*map(str, given)]

    derivations = read_files(listed(paths), listed(assume), log_base, listed(macros))
    result = check_derivations(derivations, time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def check_derivations(
    derivations: Sequence[Derivation],
    *,
    time_limit: float = 10,
    progress: Callable[[int, int], None] | None = None,
    found: Callable[[Step], None] | None = None,
    care: Care = USUAL_CARE,
) -> CheckResult:
    """Judge every step, telling `progress` how many of how many are done.

    `found` gets each step in order, as soon as it and those before it have their verdicts.
    Ctrl-C ends the workers and gives a result that is marked `interrupted`.
    """
    if not isinstance(time_limit, Real) or not time_limit > 0:
        raise FormulaError(f"time_limit is {time_limit!r}; expected a number of seconds above 0")
    if all(isinstance(entry, Assume | Given) for each in derivations for entry in each.entries):
        raise FormulaError(
            f"{', '.join(each.file for each in derivations[:3])}: there is no step to check"
        )
    plan = Plan(derivations, float(min(time_limit, _LONGEST)), care)
    if care.cache:
        cache.tidy(care.cache)
    crew, interrupted = _Crew(plan), False
    steps: list[Step] = []

    def report(*, to_the_end: bool) -> None:
        while len(steps) < len(plan.tasks) and (to_the_end or plan.tasks[len(steps)].final):
            steps.append(plan.tasks[len(steps)].step())
            if found:
                found(steps[-1])

    try:
        while left := plan.unfinished:
            report(to_the_end=False)
            if progress:
                progress(len(plan.tasks) - left, len(plan.tasks))
            crew.work(min(left, pool.capacity()))
    except KeyboardInterrupt:
        interrupted = True
    finally:
        crew.dismiss()
    report(to_the_end=True)
    warnings = tuple(warning for derivation in derivations for warning in derivation.warnings)
    return CheckResult(tuple(derivations), tuple(steps), interrupted, warnings)


@dataclass(frozen=True, slots=True)
class _Pass:
    task: Task
    start: float
    deadline: float


class _Crew:
    """The workers of one run, and the pass that each is on."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._passes: dict[pool.Worker, _Pass | None] = {}

    def work(self, workers: int) -> None:
        """Give out what is due, and wait for the next answer or deadline."""
        while len(self._passes) < workers:
            self._passes[pool.acquire()] = None
        for worker in self._passes:
            if worker.ready and (task := self._plan.next_task()) and task.job:
                now = time.monotonic()
                self._passes[worker] = _Pass(task, now, now + task.job.seconds)
                worker.start(task.job)

        deadlines = [current.deadline for current in self._passes.values() if current]
        timeout = max(0, min(deadlines) - time.monotonic()) if deadlines else None
        heard = wait([worker.connection for worker in self._passes], timeout)
        for worker, current in list(self._passes.items()):
            if worker.connection in heard:
                self._hear(worker, current)
            elif current and time.monotonic() >= current.deadline:
                task = current.task
                if task.job and task.answer.judgement.cause is Cause.OPEN:
                    cache.remember(task.job, task.answer)
                self._drop(worker, current)
            elif current and self._plan.is_stale(current.task):
                self._drop(worker, current)

    def dismiss(self) -> None:
        """Leave no worker busy."""
        while self._passes:
            self._passes.popitem()[0].release()

    def _hear(self, worker: pool.Worker, current: _Pass | None) -> None:
        try:
            answer = worker.receive()
        except EOFError:
            if current is None and not worker.ready:
                raise OSError("a worker process of the checker could not start") from None
            if current and current.task.answer.judgement.verdict is Verdict.UNDECIDED:
                current.task.answer = undecided("the prover ran out of memory, or crashed")
            self._drop(worker, current)
            return
        if current and answer:
            current.task.answer = answer
        elif current:
            self._passes[worker] = None
            self._plan.end_pass(current.task, time.monotonic() - current.start)

    def _drop(self, worker: pool.Worker, current: _Pass | None) -> None:
        worker.kill()
        del self._passes[worker]
        if current:
            self._plan.end_pass(current.task, time.monotonic() - current.start)
