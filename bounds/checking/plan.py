"""The state of each step, and which pass over which step is due next.

A step is first tried alone, so that all steps can be tried at once. One that stays undecided gets
a thorough pass, with earlier proved steps as lemmas. That pass may start while earlier steps are
still open, but it counts only if it had the lemmas that it would have had in a run on one core.
"""

from collections import deque
from collections.abc import Sequence

from bounds.checking.jobs import Job
from bounds.checking.task import Task, undecided
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Derivation, Given, Link, Show, Unreadable
from bounds.logic.terms import Expr, Statement, children
from bounds.prover.judgement import Verdict

_FIRST_PASS_SHARE = 0.4
_FIRST_PASS_SECONDS = 4.0  # a shorter hard limit would kill workers while they import SymPy
_LEAST_SECONDS = 0.02
_OUT_OF_TIME = undecided("nothing was settled within the time limit")


class Plan:
    """All the steps of a run."""

    def __init__(self, derivations: Sequence[Derivation], time_limit: float) -> None:
        self.tasks = [task for derivation in derivations for task in _tasks(derivation, time_limit)]
        self._untried = deque(task for task in self.tasks if not task.final and not task.sums_up)
        self._hard = [task for task in self.tasks if task.sums_up]
        self.unfinished = len(self._untried) + len(self._hard)

    def next_task(self) -> Task | None:
        """A step with its next `job` set, or None if there is nothing to start now."""
        due = [task for task in self._hard if not task.running and not _had_thorough_pass(task)]
        task = next((task for task in due if task.is_first_open()), None)
        if task is None and self._untried:
            return _start(self._untried.popleft(), thorough=False)
        task = task or next((task for task in due if not task.sums_up), None)
        return task and _start(task, thorough=True)

    def end_pass(self, task: Task, seconds: float) -> None:
        """Note that a pass has ended, with whatever answer it left on the task."""
        task.running = False
        if not _had_thorough_pass(task):
            task.seconds -= seconds
            if task.answer.judgement.verdict is Verdict.UNDECIDED and task.seconds > _LEAST_SECONDS:
                self._hard.append(task)
                self._hard.sort(key=lambda hard: hard.position)
            else:
                self._finish(task)
        while ripe := next((t for t in self._hard if _awaits_review(t)), None):
            if self.is_stale(ripe) and ripe.answer.judgement.witness is None:
                ripe.job, ripe.answer = None, _OUT_OF_TIME
            else:
                self._hard.remove(ripe)
                self._finish(ripe)

    @staticmethod
    def is_stale(task: Task) -> bool:
        """Whether its thorough pass lacks lemmas that have been proved since it started."""
        job = task.job
        return bool(job and job.thorough and task.is_first_open() and job.lemmas != task.lemmas())

    def _finish(self, task: Task) -> None:
        task.finish()
        self.unfinished -= 1


def _tasks(derivation: Derivation, seconds: float) -> list[Task]:
    tasks: list[Task] = []
    facts: Statement = ()
    givens: tuple[Given, ...] = ()
    for entry in derivation.entries:
        if isinstance(entry, Assume | Given):
            facts += tuple(r for r in entry.statement if r not in facts)
            givens += (entry,) if isinstance(entry, Given) else ()
            continue
        own = facts + entry.where if isinstance(entry, Show | Link) else facts
        task = Task(derivation.file, entry, own, givens, tasks, len(tasks), seconds, _OUT_OF_TIME)
        if isinstance(entry, Unreadable):
            task.answer, task.final = undecided(entry.reason), True
        tasks.append(task)
    if not tasks:
        raise FormulaError(f"{derivation.file}: there is no step to check")
    _mark_summaries(tasks)
    return tasks


def _mark_summaries(tasks: Sequence[Task]) -> None:
    """Find each step such as `a <= c` after `a <= b <= c`, which is not worth trying alone."""
    origins: dict[Expr, Expr] = {}
    spans: set[tuple[Expr, Expr]] = set()
    for task in tasks:
        if isinstance(task.entry, Show) and len(task.entry.claim) == 1:
            left, right = children(task.entry.claim[0])
            task.sums_up = (left, right) in spans
            origins[right] = origins.get(left, left)
            if origins[right] != left:
                spans.add((origins[right], right))


def _had_thorough_pass(task: Task) -> bool:
    return task.job is not None and task.job.thorough


def _awaits_review(task: Task) -> bool:
    return not task.running and _had_thorough_pass(task) and task.is_first_open()


def _start(task: Task, *, thorough: bool) -> Task:
    assert not isinstance(task.entry, Unreadable)
    if thorough:
        task.job = Job(task.entry, task.facts, task.seconds, True, task.lemmas())
    else:
        limit = max(_FIRST_PASS_SHARE * task.seconds, _FIRST_PASS_SECONDS)
        task.job = Job(task.entry, task.facts, min(task.seconds, limit))
    task.running = True
    return task
