"""The state of each step, and which pass over which step is due next.

A step is first tried alone, so that all steps can be tried at once. One that stays undecided gets
a thorough pass, with earlier proved steps as lemmas. That pass may start while earlier steps are
still open, but it counts only if it had the lemmas that it would have had in a run on one core.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bounds.checking import lemmas
from bounds.checking.jobs import Answer, Job
from bounds.checking.results import Step
from bounds.language.derivation import Assume, Derivation, Given, Link, Show, Solve, Unreadable
from bounds.language.tree import Relation, Statement, free_variables
from bounds.prover.judgement import Judgement, Lemma, Verdict
from bounds.prover.relevance import related, variables_in

_FIRST_PASS_LIMIT = 4.0
_LEAST_SECONDS = 0.02


def undecided(reason: str) -> Answer:
    """The answer for a step that no worker has judged."""
    return Answer(Judgement(Verdict.UNDECIDED, reason))


@dataclass(eq=False, slots=True)
class Task:
    """One step on its way to a verdict. `context` holds the entries of its file, in order."""

    file: str
    entry: Show | Link | Solve | Unreadable
    context: Sequence["Assume | Given | Task"]
    seconds: float
    answer: Answer
    job: Job | None = None  # the latest that was started
    running: bool = False
    final: bool = False
    proved: tuple[Lemma, ...] = ()

    def above(self) -> Iterator["Assume | Given | Task"]:
        """What stands before this step."""
        return takewhile(lambda item: item is not self, self.context)

    def facts(self) -> Statement:
        """The relations under which it is judged."""
        above = (r for item in self.above() if not isinstance(item, Task) for r in item.statement)
        return (*above, *(self.entry.where if isinstance(self.entry, Show | Link) else ()))

    def written(self) -> tuple[Relation, ...]:
        """The relations that it is about."""
        match self.entry:
            case Show(claim=claim):
                return claim
            case Link(first=first, second=second):
                return (*first, *second)
            case Solve(relation=relation):
                return (relation,)
        return ()

    def is_first_open(self) -> bool:
        """Whether every step above it has its verdict."""
        return all(item.final for item in self.above() if isinstance(item, Task))

    def lemmas(self) -> tuple[Lemma, ...]:
        """What it may use of the steps that are proved so far."""
        known = [lemma for item in self.above() if isinstance(item, Task) for lemma in item.proved]
        return lemmas.choose(known, self.written())

    def rests_on(self) -> frozenset[str]:
        """Its library lemmas and earlier steps' givens, and the givens that could bear on it."""
        judgement = self.answer.judgement
        givens = [item for item in self.above() if isinstance(item, Given)]
        if judgement.verdict is Verdict.PROVED and givens:
            near = set(related(self.facts(), free_variables(*self.written())))
            givens = [
                g for g in givens if any(r in near or not variables_in(r) for r in g.statement)
            ]
        elif judgement.verdict is not Verdict.CONTRADICTORY:
            givens = []
        return judgement.rests_on | {given.name for given in givens}

    def finish(self) -> None:
        """Take the answer as the verdict, and offer what it proves to later steps."""
        self.final = True
        on_the_side = isinstance(self.entry, Show | Link) and self.entry.where
        if self.answer.judgement.verdict is Verdict.PROVED and not on_the_side:
            rests_on, lines = self.rests_on(), (self.entry.line,)
            claims = (claim for claim in self.answer.claims if claim.conclusion)
            self.proved = tuple(Lemma(c.premise, c.conclusion, lines, rests_on) for c in claims)

    def step(self) -> Step:
        """The outcome, as far as it is known."""
        entry = self.entry
        if not self.final:
            self.answer = undecided("interrupted")
        judgement = self.answer.judgement
        if isinstance(entry, Show | Link) and entry.caveat and judgement.witness:
            reason = f"{entry.caveat}. As it stands, {judgement.reason}"
            judgement = replace(judgement, verdict=Verdict.UNDECIDED, reason=reason, witness=None)
        return Step(
            file=self.file,
            line=entry.line,
            text=entry.text,
            verdict=judgement.verdict,
            reason=judgement.reason,
            witness=judgement.witness,
            rests_on=tuple(sorted(self.rests_on())),
            result=self.answer.result,
            entry=entry,
            solution=self.answer.solution,
        )


class Plan:
    """All the steps of a run."""

    def __init__(self, derivations: Sequence[Derivation], time_limit: float) -> None:
        self.tasks: list[Task] = []
        out_of_time = undecided(f"nothing was settled within the time limit of {time_limit:g} s")
        for derivation in derivations:
            context: list[Assume | Given | Task] = []
            for entry in derivation.entries:
                if isinstance(entry, Assume | Given):
                    context.append(entry)
                    continue
                task = Task(derivation.file, entry, context, time_limit, out_of_time)
                if isinstance(entry, Unreadable):
                    task.answer, task.final = undecided(entry.reason), True
                context.append(task)
                self.tasks.append(task)
        self._untried = deque(task for task in self.tasks if not task.final)
        self._hard: list[Task] = []

    @property
    def unfinished(self) -> int:
        """How many steps lack a verdict."""
        return sum(not task.final for task in self.tasks)

    def next_task(self) -> Task | None:
        """A step with its next `job` set, or None if there is nothing to start now."""
        due = [task for task in self._hard if not task.running and not _had_thorough_pass(task)]
        task = next((task for task in due if task.is_first_open()), None)
        if task is None and self._untried:
            return _start(self._untried.popleft(), thorough=False)
        task = task or next(iter(due), None)
        return task and _start(task, thorough=True)

    def end_pass(self, task: Task, seconds: float) -> None:
        """Note that a pass has ended, with whatever answer it left on the task."""
        task.running = False
        if not _had_thorough_pass(task):
            task.seconds -= seconds
            if task.answer.judgement.verdict is Verdict.UNDECIDED and task.seconds > _LEAST_SECONDS:
                self._hard.append(task)
                self._hard.sort(key=lambda hard: hard.entry.line)
            else:
                task.finish()
        while ripe := next((t for t in self._hard if _awaits_review(t)), None):
            if self.is_stale(ripe) and ripe.answer.judgement.witness is None:
                ripe.job, ripe.answer = None, undecided("the time limit ran out")
            else:
                self._hard.remove(ripe)
                ripe.finish()

    @staticmethod
    def is_stale(task: Task) -> bool:
        """Whether its thorough pass lacks lemmas that have been proved since it started."""
        job = task.job
        return bool(job and job.thorough and task.is_first_open() and job.lemmas != task.lemmas())


def _had_thorough_pass(task: Task) -> bool:
    return task.job is not None and task.job.thorough


def _awaits_review(task: Task) -> bool:
    return not task.running and _had_thorough_pass(task) and task.is_first_open()


def _start(task: Task, *, thorough: bool) -> Task:
    assert not isinstance(task.entry, Unreadable)
    if thorough:
        task.job = Job(task.entry, task.facts(), task.seconds, True, task.lemmas())
    else:
        task.job = Job(task.entry, task.facts(), min(task.seconds, _FIRST_PASS_LIMIT))
    task.running = True
    return task
