"""The state of each step, and which pass over which step is due next.

A step is first tried alone, so that all steps can be tried at once. One that stays undecided gets
a thorough pass, with earlier proved steps as lemmas. That pass may start while earlier steps are
still open, but it counts only if it had the lemmas that it would have had in a run on one core.

A step that is judged under a document's text gets one pass. An idle worker may start it before the
steps that it may use have their verdicts. It then counts only if those change nothing for it.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bounds.checking.jobs import USUAL_CARE, Care, Job
from bounds.checking.task import Task, undecided
from bounds.language.derivation import Assume, Derivation, Given, Link, Show, Solve, Unreadable
from bounds.logic.terms import Expr, Relation, children
from bounds.prover.judgement import Cause, Verdict

_FIRST_PASS_SHARE = 0.4
_FIRST_PASS_SECONDS = 4.0  # a shorter hard limit would kill workers while they import SymPy
_LEAST_SECONDS = 0.02
_OUT_OF_TIME = undecided("nothing was settled within the time limit")


class Plan:
    """All the steps of a run."""

    def __init__(
        self, derivations: Sequence[Derivation], time_limit: float, care: Care = USUAL_CARE
    ) -> None:
        self._start = partial(_start, care=care, time_limit=time_limit)
        self.tasks = [task for derivation in derivations for task in _tasks(derivation, time_limit)]
        self._untried = deque(task for task in self.tasks if not task.final and not task.sums_up)
        self._hard = [task for task in self.tasks if task.sums_up]
        self._early: list[Task] = []  # judged, but a step that they may use is not
        self.unfinished = len(self._untried) + len(self._hard)

    def next_task(self) -> Task | None:
        """A step with its next `job` set, or None if there is nothing to start now."""
        due = [task for task in self._hard if not task.running and not _had_thorough_pass(task)]
        task = next((task for task in due if task.is_first_open()), None)
        if task is None and self._untried:
            fresh = next((t for t in self._untried if not t.is_waiting()), self._untried[0])
            self._untried.remove(fresh)
            return self._start(fresh, thorough=False)
        task = task or next((task for task in due if not task.sums_up), None)
        return task and self._start(task, thorough=True)

    def end_pass(self, task: Task, seconds: float) -> None:
        """Note that a pass has ended, with whatever answer it left on the task."""
        task.running = False
        if task.setting:
            self._early.append(task)
        elif not _had_thorough_pass(task):
            task.seconds -= seconds
            if task.answer.judgement.verdict is Verdict.UNDECIDED and task.seconds > _LEAST_SECONDS:
                self._hard.append(task)
                self._hard.sort(key=lambda hard: hard.position)
            else:
                self._finish(task)
        while ripe := next((t for t in self._early if not t.is_waiting()), None):
            self._early.remove(ripe)
            if self.is_stale(ripe):
                ripe.job, ripe.answer = None, _OUT_OF_TIME
                self._untried.appendleft(ripe)
            else:
                self._finish(ripe)
        while ripe := next((t for t in self._hard if _awaits_review(t)), None):
            if self.is_stale(ripe) and ripe.answer.judgement.witness is None:
                ripe.job, ripe.answer = None, _OUT_OF_TIME
            else:
                self._hard.remove(ripe)
                self._finish(ripe)

    @staticmethod
    def is_stale(task: Task) -> bool:
        """Whether its thorough pass lacks what has been found out since it started."""
        if not (job := task.job) or not job.thorough:
            return False
        if task.setting:
            return not task.is_waiting() and job.entry != _after_slips(task)
        return task.is_first_open() and job.lemmas != task.lemmas()

    def _finish(self, task: Task) -> None:
        task.finish()
        self.unfinished -= 1


def _tasks(derivation: Derivation, seconds: float) -> list[Task]:
    tasks: list[Task] = []
    assumed: tuple[Assume | Given, ...] = ()
    for entry in derivation.entries:
        if isinstance(entry, Assume | Given):
            assumed += (entry,)
            continue
        task = Task(derivation.file, entry, assumed, tasks, len(tasks), seconds, _OUT_OF_TIME)
        if isinstance(entry, Unreadable):
            task.answer, task.final = undecided(entry.reason, Cause.NOT_READ), True
        tasks.append(task)
    _mark_summaries(tasks)
    return tasks


def _mark_summaries(tasks: Sequence[Task]) -> None:
    """Find each step such as `a <= c` after `a <= b <= c`, which is not worth trying alone."""
    origins: dict[Expr, Expr] = {}
    spans: set[tuple[Expr, Expr]] = set()
    for task in tasks:
        claim = task.entry.claim if isinstance(task.entry, Show) and not task.setting else ()
        if len(claim) == 1 and isinstance(claim[0], Relation):
            left, right = children(claim[0])
            task.sums_up = (left, right) in spans
            origins[right] = origins.get(left, left)
            if origins[right] != left:
                spans.add((origins[right], right))


def _had_thorough_pass(task: Task) -> bool:
    return task.job is not None and task.job.thorough


def _awaits_review(task: Task) -> bool:
    return not task.running and _had_thorough_pass(task) and task.is_first_open()


def _after_slips(task: Task) -> Show | Link | Solve:
    """The entry as it stands, and told which of the steps that it leans on were found false."""
    entry = task.as_it_stands()
    if isinstance(entry, Solve) or not (entry.setting and task.setting):
        return entry
    earlier = (premise for premise in task.setting.premises if premise.step is not None)
    slips = tuple(p for p in earlier if task.siblings[p.step or 0].answer.judgement.witness)
    return replace(entry, setting=replace(entry.setting, slips=slips))


def _start(task: Task, *, thorough: bool, care: Care, time_limit: float) -> Task:
    assert not isinstance(task.entry, Unreadable)
    if task.setting:
        task.job = Job(_after_slips(task), (), task.seconds, thorough=True)
    elif thorough:
        task.job = Job(task.entry, task.facts, task.seconds, True, task.lemmas())
    else:
        limit = max(_FIRST_PASS_SHARE * task.seconds, _FIRST_PASS_SECONDS)
        task.job = Job(task.entry, task.facts, min(task.seconds, limit))
    task.job, task.running = replace(task.job, care=care, time_limit=time_limit), True
    return task
