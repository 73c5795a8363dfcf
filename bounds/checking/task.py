"""One step on its way to a verdict: what it may use, and what it hands on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bounds.checking import lemmas
from bounds.checking.jobs import Answer, Job
from bounds.checking.results import Hypothesis, Step
from bounds.language.derivation import (
    Assume,
    Given,
    Line,
    Link,
    Premise,
    Setting,
    Show,
    Solve,
    Standing,
    Unreadable,
)
from bounds.logic.fragments import comparisons
from bounds.logic.relevance import related, variables_in
from bounds.logic.terms import Formulas, free_variables
from bounds.prover.judgement import Cause, Judgement, Lemma, Verdict

_T = TypeVar("_T", bound=Assume | Given)


def undecided(reason: str, cause: Cause = Cause.OPEN) -> Answer:
    """The answer for a step that no worker has judged."""
    return Answer(Judgement(Verdict.UNDECIDED, reason, cause=cause))


@dataclass(eq=False, slots=True)
class Task:
    """A step, the assumptions above it, and its `position` among the steps of its file."""

    file: str
    entry: Show | Link | Solve | Unreadable
    assumed: tuple[Assume | Given, ...]
    siblings: Sequence["Task"]
    position: int
    seconds: float  # what is left of its time limit
    answer: Answer
    sums_up: bool = False  # whether it joins the ends of an earlier chain
    job: Job | None = None  # the latest that was started
    running: bool = False
    final: bool = False
    proved: tuple[Lemma, ...] = ()
    used: Sequence[Line] = ()  # these two are kept for the later steps of a document
    rests_on: frozenset[str] = frozenset()

    @property
    def facts(self) -> Formulas:
        """What is assumed for it."""
        own = self.entry.where if isinstance(self.entry, Show | Link) else ()
        return (*dict.fromkeys(f for line in self.assumed for f in line.statement), *own)

    @property
    def setting(self) -> Setting | None:
        """What the text around it says, if it is to be judged under that."""
        return self.entry.setting if isinstance(self.entry, Show | Link) else None

    def is_waiting(self) -> bool:
        """Whether a step that its setting offers has no verdict yet."""
        premises = self.setting.premises if self.setting else ()
        return any(p.step is not None and not self.siblings[p.step].final for p in premises)

    def as_it_stands(self) -> Show | Link | Solve:
        """The entry, with the earlier steps in its setting as they came out. No slip is granted."""
        assert not isinstance(self.entry, Unreadable)
        if isinstance(self.entry, Solve) or not self.setting:
            return self.entry
        premises = []
        for premise in self.setting.premises:
            earlier = None if premise.step is None else self.siblings[premise.step].answer.judgement
            is_proved = earlier and earlier.verdict is Verdict.PROVED
            if is_proved and not premise.is_borrowed:
                premises.append(replace(premise, standing=Standing.PROVED))
            elif is_proved or (earlier and earlier.cause is Cause.CONDITIONAL):
                is_repeated = lemmas.repeats(self._written(), premise.statement)
                premises.append(replace(premise, is_shown=is_repeated))
            elif not earlier or (earlier.verdict, earlier.witness) == (Verdict.UNDECIDED, None):
                premises.append(premise)
        return replace(self.entry, setting=replace(self.setting, premises=tuple(premises)))

    def is_first_open(self) -> bool:
        """Whether every step above it has its verdict."""
        return all(task.final for task in reversed(self.siblings[: self.position]))

    def lemmas(self) -> tuple[Lemma, ...]:
        """What it may use of the steps that are proved so far."""
        known = [lemma for task in self.siblings[: self.position] for lemma in task.proved]
        if isinstance(self.entry, Solve) or comparisons((*self.facts, *self._written())):
            known = [lemma for lemma in known if lemma.is_scalar]
        return lemmas.choose(known, self._written())

    def finish(self) -> None:
        """Take the answer as the verdict, and offer what it proves to later steps."""
        self.final = True
        if self.setting:
            self.used, self.rests_on = self._used(), self._rests_on()
        on_the_side = isinstance(self.entry, Show | Link) and self.entry.where
        if self.answer.judgement.verdict is Verdict.PROVED and not on_the_side:
            rests_on, lines = self._rests_on(), (self.entry.line,)
            claims = (claim for claim in self.answer.claims if claim.conclusion)
            self.proved = tuple(Lemma(c.premise, c.conclusion, lines, rests_on) for c in claims)
            self.proved += tuple(
                Lemma((), (), lines, rests_on, (), (f,)) for f in self.answer.others
            )

    def step(self) -> Step:
        """The outcome, as far as it is known."""
        entry, judgement = self.entry, self.answer.judgement
        if not self.final and judgement.verdict is Verdict.UNDECIDED:
            judgement = replace(judgement, reason="interrupted")
        elif (
            isinstance(entry, Show | Link)
            and entry.caveat
            and judgement.witness
            and not judgement.repair
        ):
            reason = f"{entry.caveat}. As it stands, {judgement.reason}"
            judgement = Judgement(Verdict.UNDECIDED, reason, cause=Cause.NEEDS_FACT)
        used = (
            self._used() if judgement.verdict is not Verdict.UNDECIDED or judgement.premises else []
        )
        granted = (
            p for p in judgement.premises if p.standing in (Standing.CLAIMED, Standing.USUAL)
        )
        conditions = tuple(dict.fromkeys(map(_condition, granted)))
        return Step(
            file=entry.file or self.file,
            line=entry.line,
            text=entry.text,
            verdict=judgement.verdict,
            reason=judgement.reason,
            witness=judgement.witness,
            rests_on=tuple(sorted(self._rests_on())),
            result=self.answer.result,
            entry=entry,
            solution=self.answer.solution,
            hypotheses=tuple(Hypothesis(p.file or self.file, p.line, p.text) for p in used),
            cause=judgement.cause if judgement.verdict is Verdict.UNDECIDED else None,
            conditions=conditions if judgement.cause is Cause.CONDITIONAL else (),
            repair=judgement.repair,
            outline=self.answer.outline,
            stored=self.answer.stored,
        )

    def _used(self) -> list[Line]:
        """The hypotheses behind the verdict, those of the proved steps that it used included."""
        if not self.setting:
            is_void = self.answer.judgement.verdict is Verdict.CONTRADICTORY
            return list(self.assumed if is_void else self._near(self.assumed))
        premises = self.answer.judgement.premises
        used: list[Line] = [
            p for p in premises if p.standing in (Standing.ASSUMED, Standing.PERHAPS)
        ]
        used += [
            p for p in premises if p.standing is Standing.CLAIMED and self.answer.judgement.witness
        ]
        for earlier in self._leans_on():
            used += earlier.used
        return sorted(dict.fromkeys(used), key=lambda line: (line.file, line.line))

    def _leans_on(self) -> list["Task"]:
        proved = (p for p in self.answer.judgement.premises if p.standing is Standing.PROVED)
        return [self.siblings[premise.step] for premise in proved if premise.step is not None]

    def _near(self, lines: Sequence[_T]) -> list[_T]:
        """The assumptions that a proof could have drawn on."""
        near = set(related(self.facts, free_variables(*self._written())))
        return [a for a in lines if any(f in near or not variables_in(f) for f in a.statement)]

    def _written(self) -> Formulas:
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
        judgement = self.answer.judgement
        givens = [line for line in self.assumed if isinstance(line, Given)]
        if self.setting:
            places = {(premise.line, premise.text) for premise in judgement.premises}
            givens = [given for given in givens if (given.line, given.text) in places]
        if judgement.verdict is Verdict.PROVED and givens and not self.setting:
            givens = self._near(givens)
        elif judgement.verdict not in (Verdict.PROVED, Verdict.CONTRADICTORY):
            givens = []
        inherited = (earlier.rests_on for earlier in self._leans_on())
        return judgement.rests_on.union((given.name for given in givens), *inherited)


def _condition(premise: Premise) -> str:
    return (
        f"line {premise.line}: {premise.text}"
        if premise.standing is Standing.CLAIMED
        else premise.text
    )
