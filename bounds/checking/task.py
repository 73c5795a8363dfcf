"""One step on its way to a verdict: what it may use, and what it hands on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bounds.checking import lemmas
from bounds.checking.jobs import Answer, Job
from bounds.checking.results import Step
from bounds.language.derivation import Given, Link, Show, Solve, Unreadable
from bounds.logic.relevance import related, variables_in
from bounds.logic.terms import Statement, free_variables
from bounds.prover.judgement import Judgement, Lemma, Verdict


def undecided(reason: str) -> Answer:
    """The answer for a step that no worker has judged."""
    return Answer(Judgement(Verdict.UNDECIDED, reason))


@dataclass(eq=False, slots=True)
class Task:
    """A step, the facts and givens above it, and its `position` among the steps of its file."""

    file: str
    entry: Show | Link | Solve | Unreadable
    facts: Statement
    givens: tuple[Given, ...]
    siblings: Sequence["Task"]
    position: int
    seconds: float  # what is left of its time limit
    answer: Answer
    sums_up: bool = False  # whether it joins the ends of an earlier chain
    job: Job | None = None  # the latest that was started
    running: bool = False
    final: bool = False
    proved: tuple[Lemma, ...] = ()

    def is_first_open(self) -> bool:
        """Whether every step above it has its verdict."""
        return all(task.final for task in reversed(self.siblings[: self.position]))

    def lemmas(self) -> tuple[Lemma, ...]:
        """What it may use of the steps that are proved so far."""
        known = [lemma for task in self.siblings[: self.position] for lemma in task.proved]
        return lemmas.choose(known, self._written())

    def finish(self) -> None:
        """Take the answer as the verdict, and offer what it proves to later steps."""
        self.final = True
        on_the_side = isinstance(self.entry, Show | Link) and self.entry.where
        if self.answer.judgement.verdict is Verdict.PROVED and not on_the_side:
            rests_on, lines = self._rests_on(), (self.entry.line,)
            claims = (claim for claim in self.answer.claims if claim.conclusion)
            self.proved = tuple(Lemma(c.premise, c.conclusion, lines, rests_on) for c in claims)

    def step(self) -> Step:
        """The outcome, as far as it is known."""
        entry, judgement = self.entry, self.answer.judgement
        if not self.final and judgement.verdict is Verdict.UNDECIDED:
            judgement = replace(judgement, reason="interrupted")
        elif isinstance(entry, Show | Link) and entry.caveat and judgement.witness:
            reason = f"{entry.caveat}. As it stands, {judgement.reason}"
            judgement = replace(judgement, verdict=Verdict.UNDECIDED, reason=reason, witness=None)
        return Step(
            file=self.file,
            line=entry.line,
            text=entry.text,
            verdict=judgement.verdict,
            reason=judgement.reason,
            witness=judgement.witness,
            rests_on=tuple(sorted(self._rests_on())),
            result=self.answer.result,
            entry=entry,
            solution=self.answer.solution,
        )

    def _written(self) -> Statement:
        match self.entry:
            case Show(claim=claim):
                return claim
            case Link(first=first, second=second):
                return (*first, *second)
            case Solve(relation=relation):
                return (relation,)
        return ()

    def _rests_on(self) -> frozenset[str]:
        """What its proof reports, and every given that the proof could have drawn on."""
        judgement, givens = self.answer.judgement, self.givens
        if judgement.verdict is Verdict.PROVED and givens:
            near = set(related(self.facts, free_variables(*self._written())))
            givens = tuple(
                g for g in givens if any(r in near or not variables_in(r) for r in g.statement)
            )
        elif judgement.verdict is not Verdict.CONTRADICTORY:
            givens = ()
        return judgement.rests_on | {given.name for given in givens}
