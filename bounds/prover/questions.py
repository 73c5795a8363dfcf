"""Shares a step's time between the search for a counterexample and the search for a proof."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bounds.logic.relevance import needed, related
from bounds.logic.terms import Relation, Statement, Variable, free_variables
from bounds.prover.attempts import Effort, find_proof, narrowed
from bounds.prover.goal import Proof, Proofs
from bounds.prover.reuse import from_lemmas
from bounds.refute.chart import ExactPoint
from bounds.refute.hunt import FIRST_LOOK, Hunt, extended
from bounds.refute.problem import Problem

_GLANCE, _SECOND_LOOK = FIRST_LOOK // 3, 500
_GRACE = 0.5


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
            if proof := from_lemmas(self._facts, self.premise, self.claim, effort.share(0.35)):
                return proof
            if (point := self.search(effort.share(0.25, most=1))) is not None:
                return point
        return find_proof(self.goal, effort.share(0.8 if effort.thorough else 0.85)) or self.search(
            effort
        )


def settle_all(
    questions: Sequence[Question], effort: Effort, *, may_prove: bool
) -> tuple[Question, Proofs | ExactPoint | None]:
    """A counterexample to one question, proofs of them all, or else the first one left open."""
    proofs: dict[Question, Proof] = {}
    for question in questions:
        if (point := question.counterexample(effort.share(0.4, most=1), _GLANCE)) is not None:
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
    return questions[0], Proofs(proofs[question] for question in questions)
