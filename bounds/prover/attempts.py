"""Shares a step's time between the search for a counterexample and the search for a proof."""

import math
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from bounds.language.tree import Relation, Statement, Variable, free_variables
from bounds.prover.evaluate import NoValue, holds
from bounds.prover.goal import Goal, Proof
from bounds.prover.judgement import Lemma
from bounds.prover.prove import prove
from bounds.prover.relevance import needed, related, variables_in
from bounds.prover.search.chart import ExactPoint
from bounds.prover.search.hunt import FIRST_LOOK, Hunt, extended
from bounds.prover.search.problem import Problem

_SECOND_LOOK = 500
_GRACE = 0.5
_PREMISE_SECONDS = 0.2
_REMEMBERED = 4096

_proved: dict[Goal, Proof] = {}


@dataclass(frozen=True, slots=True)
class Effort:
    """When to give up, whether to search deeply, and the earlier steps that may be used."""

    deadline: float
    thorough: bool = False
    lemmas: tuple[Lemma, ...] = ()
    faults: list[str] = field(default_factory=list)

    @property
    def remaining(self) -> float:
        """The seconds that are left."""
        return self.deadline - time.monotonic()

    def share(self, part: float, most: float = math.inf) -> "Effort":
        """The same effort with a part of the time that is left, and at most `most` seconds."""
        return replace(self, deadline=time.monotonic() + min(part * self.remaining, most))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Note an internal error in `faults`, and go on as if nothing had been found."""
        try:
            yield
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.faults.append(f"{type(error).__name__} in {place.name}: {error}"[:200])


def find_proof(goal: Goal, effort: Effort) -> Proof | None:
    """A proof from the facts that matter, by evaluation if the claim has no variable."""
    variables = variables_in(goal.claim)
    if not variables:
        with suppress(NoValue):
            truth = holds(goal.claim, {})
            if truth or (truth is False and not goal.facts):
                return Proof("both sides are evaluated rigorously") if truth else None
    if goal.claim in goal.facts:
        return Proof("it is assumed")
    if len(_proved) >= _REMEMBERED:
        _proved.clear()
    if goal not in _proved and effort.remaining > 0:
        with effort.guarded():
            if proof := prove(goal, effort.remaining):
                _proved[goal] = proof
    return _proved.get(goal)


def narrowed(facts: Sequence[Relation], premise: Statement, claim: Relation) -> Goal:
    """The goal of showing `claim` under a premise, with only the facts that matter to either."""
    return Goal((*needed(facts, free_variables(*premise, claim)), *premise), claim)


class Question:
    """Does `claim` hold wherever `facts` and `premise` do?

    A counterexample gives allowed values to the variables in `also` too.
    """

    def __init__(
        self,
        facts: Sequence[Relation],
        premise: Statement,
        claim: Relation,
        also: Sequence[Variable] = (),
    ) -> None:
        self._facts, self.premise, self.claim = facts, premise, claim
        self.goal = narrowed(facts, premise, claim)
        self._variables = free_variables(*premise, claim, *also)
        self._context = (*needed(facts, self._variables), *premise)
        self._problem = Problem(self._context, (claim.negated(),))
        self._hunt = Hunt(self._problem, also)

    def counterexample(self, effort: Effort, tries: int | None = FIRST_LOOK) -> ExactPoint | None:
        """Search on for a point at which the answer is no. It meets all the related facts.

        Where a try is dear, fewer are made.
        """
        if tries is not None:
            tries = math.ceil(tries / self._problem.weight)
        with effort.guarded():
            if (point := self._hunt.run(effort.deadline, tries)) is not None:
                aside = set(related(self._facts, self._variables)) - set(self._context)
                rest = [fact for fact in self._facts if fact in aside]
                return extended(point, rest, effort.deadline + _GRACE, FIRST_LOOK)
        return None

    def search(self, effort: Effort) -> ExactPoint | None:
        """Search as far as the effort goes."""
        return self.counterexample(effort, None if effort.thorough else _SECOND_LOOK)

    def settle(self, effort: Effort) -> Proof | ExactPoint | None:
        """A proof or a counterexample. The premise and the claim must be known to have values."""
        if effort.thorough:
            if proof := self._from_lemmas(effort.share(0.3)):
                return proof
            if (point := self.search(effort.share(0.25, most=2))) is not None:
                return point
        return find_proof(self.goal, effort.share(0.85)) or self.search(effort)

    def _from_lemmas(self, effort: Effort) -> Proof | None:
        lemmas = self._applicable(effort.share(0.3))
        start = time.monotonic()
        if not lemmas or (proof := self._with(lemmas, effort)) is None:
            return None
        patience = 0.1 + 2 * (time.monotonic() - start)
        for lemma in list(lemmas):
            fewer = [other for other in lemmas if other is not lemma]
            if shorter := self._with(fewer, effort.share(1, most=patience)):
                lemmas, proof = fewer, shorter
        lines = sorted({line for lemma in lemmas for line in lemma.lines})
        if not lines:
            return proof
        rests_on = proof.rests_on.union(*(lemma.rests_on for lemma in lemmas))
        return Proof(f"from {_named(lines)}: {proof.argument}", rests_on)

    def _with(self, lemmas: Sequence[Lemma], effort: Effort) -> Proof | None:
        conclusions = [relation for lemma in lemmas for relation in lemma.conclusion]
        return find_proof(narrowed(self._facts, (*self.premise, *conclusions), self.claim), effort)

    def _applicable(self, effort: Effort) -> list[Lemma]:
        """The lemmas whose premises hold here. Each answers for what its premise rests on."""
        found = [lemma for lemma in effort.lemmas if not lemma.premise]
        waiting = [lemma for lemma in effort.lemmas if lemma.premise]
        while step := self._next_applicable(found, waiting, effort):
            found.append(step)
        return found

    def _next_applicable(
        self, found: list[Lemma], waiting: list[Lemma], effort: Effort
    ) -> Lemma | None:
        sources = {relation: lemma for lemma in found for relation in lemma.conclusion}
        at_hand = {*sources, *self.premise, *self._facts}
        for lemma in sorted(waiting, key=lambda lemma: not at_hand.issuperset(lemma.premise)):
            used = [lemma, *(sources[r] for r in lemma.premise if r in sources)]
            goals = [
                narrowed(self._facts, self.premise, r) for r in lemma.premise if r not in sources
            ]
            proofs = [find_proof(goal, effort.share(1, most=_PREMISE_SECONDS)) for goal in goals]
            if all(proofs):
                waiting.remove(lemma)
                rests_on = frozenset().union(*(x.rests_on for x in (*used, *proofs) if x))
                return Lemma((), lemma.conclusion, sum((x.lines for x in used), ()), rests_on)
        return None


def settle_all(
    questions: Sequence[Question], effort: Effort, *, may_prove: bool
) -> tuple[Question, Proof | ExactPoint | None]:
    """A counterexample to one question, one proof of them all, or else the first one left open."""
    proofs: dict[Question, Proof] = {}
    for question in questions:
        if (point := question.counterexample(effort.share(0.4))) is not None:
            return question, point
    passes = [effort]
    if effort.thorough and len(questions) > 1:  # so that the hard ones get the easy ones' time
        passes.insert(0, replace(effort.share(0.2), thorough=False))
    for current in passes:
        waiting = [question for question in questions if question not in proofs]
        for left, question in zip(range(len(waiting), 0, -1), waiting, strict=True):
            share = current.share(max(1 / left, 0.4))
            outcome = question.settle(share) if may_prove else question.search(share)
            if isinstance(outcome, Proof):
                proofs[question] = outcome
            elif outcome is not None:
                return question, outcome
    if unproved := [question for question in questions if question not in proofs]:
        return unproved[0], None
    arguments = dict.fromkeys(proofs[question].argument for question in questions)
    rests_on = frozenset().union(*(proof.rests_on for proof in proofs.values()))
    return questions[0], Proof("; ".join(arguments), rests_on)


def _named(lines: Sequence[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    if len(lines) > 4:
        return f"{len(lines)} lines from {lines[0]} to {lines[-1]}"
    return f"lines {', '.join(map(str, lines[:-1]))} and {lines[-1]}"
