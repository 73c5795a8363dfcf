"""One try at proving a goal, and the time and the lemmas that it may use."""

import math
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from bounds.elaborate.steps import assumed, chained, supply, wholeness
from bounds.kernel.logic import connect
from bounds.kernel.syntax import whole
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.definedness import Obligation
from bounds.logic.fragments import scalar_part
from bounds.logic.relevance import needed, variables_in
from bounds.logic.terms import Relation, Statement, free_variables
from bounds.numeric.evaluate import NoValue, holds
from bounds.prover.goal import ASSUMED, Goal, Proof, Proofs
from bounds.prover.judgement import Lemma
from bounds.prover.prove import evaluated, prove

_SHORTCUT_SECONDS = 0.3
_REMEMBERED = 4096
_WORTH_A_RETRY = 1.5  # times the seconds in which a goal was not proved

_proved: dict[Goal, Proof] = {}


@dataclass(frozen=True, slots=True)
class Effort:
    """When to give up, whether to search deeply, and the earlier steps that may be used.

    A high time limit raises the `patience`, by which the caps on brief tries are multiplied.
    `tried` has the seconds that each goal was given, so that none is started over in vain.
    """

    deadline: float
    thorough: bool = False
    lemmas: tuple[Lemma, ...] = ()
    faults: list[str] = field(default_factory=list)
    patience: float = 1
    tried: dict[Goal, float] = field(default_factory=dict)

    @property
    def remaining(self) -> float:
        """The seconds that are left."""
        return self.deadline - time.monotonic()

    def share(self, part: float, most: float = math.inf) -> "Effort":
        """The same effort with a part of the time that is left, and at most `most` seconds."""
        seconds = min(part * self.remaining, most * self.patience)
        return replace(self, deadline=time.monotonic() + seconds)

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
    if proof := evaluated(goal.claim):
        return proof
    if goal.claim in goal.facts:
        return Proof(ASSUMED, assumed(goal.claim))
    if not variables_in(goal.claim):
        with suppress(NoValue):
            if not goal.facts and holds(goal.claim, {}) is False:
                return None
    if len(_proved) >= _REMEMBERED:
        _proved.clear()
    seconds = effort.remaining
    if goal not in _proved and seconds > _WORTH_A_RETRY * effort.tried.get(goal, 0):
        effort.tried[goal] = seconds
        with effort.guarded():
            if proof := prove(goal, seconds):
                _proved[goal] = proof
    return _proved.get(goal)


def narrowed(facts: Sequence[Relation], premise: Statement, claim: Relation) -> Goal:
    """The goal of showing `claim` under a premise, with only the facts that matter to either."""
    return Goal((*needed(facts, free_variables(*premise, claim)), *premise), claim)


def meet_briefly(obligation: Obligation, facts: Sequence[Relation], effort: Effort) -> Proof | None:
    """A quick proof of one of the conditions that are enough for a subterm to have a value."""
    if obligation.condition is None:
        return None
    for shortcut in obligation.shortcuts or ((obligation.condition,),):
        brief = effort.share(0.25) if effort.thorough else effort.share(0.4, _SHORTCUT_SECONDS)
        proofs = [find_proof(narrowed(facts, obligation.scope, r), brief) for r in shortcut]
        if all(proofs):
            found = Proofs(filter(None, proofs))
            theorem = _from_shortcut(obligation, [proof.theorem for proof in found])
            loose = scalar_part(theorem.hypotheses - {*facts, *obligation.scope, *obligation.case})
            sides = [find_proof(narrowed(facts, obligation.scope, r), brief) for r in loose]
            if all(sides):
                theorem = supply(theorem, *(side.theorem for side in sides if side))
                return Proof("it has a value", theorem, found.rests_on)
    return None


def _from_shortcut(obligation: Obligation, theorems: list[Theorem]) -> Theorem:
    goal = obligation.condition
    assert goal is not None
    if theorems and theorems[0].conclusion == goal:
        return theorems[0]
    for case in obligation.case:
        with suppress(Rejected):
            return connect(goal, chained(case.negated(), *theorems), assumed(case))
    if theorems[0].conclusion == goal:
        return theorems[0]
    if goal == whole(goal.right):
        return supply(wholeness(goal.right), *theorems)
    return chained(goal, *theorems)
