"""The prover's front door, which shares a goal's time among the tactics."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bounds.algebra.trees import describe, to_constraint, to_constraints
from bounds.elaborate.reasoner import FAILURES
from bounds.elaborate.steps import assumed
from bounds.kernel.arithmetic import evaluate
from bounds.kernel.theorem import Rejected, Theorem
from bounds.language.printing import to_text
from bounds.logic.fragments import scalar_part
from bounds.logic.relevance import related
from bounds.logic.terms import Relation, Statement, Sum, free_variables
from bounds.prover.engine.problem import Subgoal, pose
from bounds.prover.engine.relevance import selections
from bounds.prover.engine.search import Searcher
from bounds.prover.framing import as_written, completed
from bounds.prover.goal import Goal, Proof, Search, Tactic
from bounds.prover.ranking import TACTICS
from bounds.prover.sums.places import outermost
from bounds.prover.table_lemmas import table_lemmas
from bounds.prover.tactics.congruence import congruence
from bounds.prover.tactics.logarithms import take_logarithms
from bounds.prover.tactics.transitivity import transitivity

_FIRST_SECONDS = 0.15
_SHARE_OF_CONGRUENCE = 0.6
_SHARE_BEFORE_SUMS = 0.1
_SHARE_BEFORE_INDUCTION = 0.6
_SHARE_RESERVED = 0.25
_CONDITION_SECONDS = 1.0
_MOST_PENDING = 6
_MOST_CONDITIONS = 4096
_LOG = logging.getLogger(__name__)

_conditions: dict[Goal, Theorem] = {}


def prove(goal: Goal, seconds: float) -> Proof | None:
    """A proof of the goal, or None if none is found in time."""
    return _attempt(goal, Search(_attempt, _converges, time.monotonic() + seconds))


def afresh(deadline: float) -> Search:
    """A search in which each subgoal counts as a first goal."""
    return Search(lambda goal, left: prove(goal, left.remaining), _converges, deadline)


def _converges(facts: Statement, series: Sum, search: Search) -> Proof | None:
    from bounds.prover.sums.values import converges  # loads SymPy

    return converges(facts, series, search)


def left_to_show(goal: Goal) -> str:
    """What remains of an unproved goal once it is simplified, in plain notation."""
    written = to_text(goal.claim)
    with suppress(ArithmeticError):
        if problem := pose(Subgoal(to_constraints(goal.facts), to_constraint(goal.claim)), 0):
            logs = next(take_logarithms(problem), None)
            simpler = logs and len(logs.subgoals) > 1 and pose(logs.subgoals[0], 0)
            claims = [problem.claim, problem.cleared, *([simpler.claim] if simpler else [])]
            return min(written, *map(describe, claims), key=len)
    return written


def _attempt(goal: Goal, search: Search) -> Proof | None:
    """Search with sums left as they are, and give the tactics on trees their turns in between."""
    if goal.claim in goal.facts:
        return Proof("by assumption", assumed(goal.claim))
    if proof := evaluated(goal.claim):
        return proof
    searching = _Searching(goal, search)
    if proof := (
        searching.add_up()
        or searching.run(min(_FIRST_SECONDS, _SHARE_BEFORE_SUMS * search.remaining))
        or congruence(goal, search.part(_SHARE_OF_CONGRUENCE))
    ):
        return proof
    share = _SHARE_BEFORE_SUMS if outermost(goal.claim) else _SHARE_BEFORE_INDUCTION
    if proof := searching.run(share * search.remaining):
        return proof
    for tactic in _tactics_on_trees(goal):
        shorter = search.part(1 if searching.searcher.exhausted else 1 - _SHARE_RESERVED)
        if shorter.remaining > 0 and (proof := tactic(goal, shorter)):
            return proof
    return searching.run(search.remaining)


def evaluated(claim: Relation) -> Proof | None:
    """The proof of a claim with no variable, if evaluation shows it."""
    with suppress(Rejected):
        return (
            None
            if free_variables(claim)
            else Proof("both sides are evaluated rigorously", evaluate(claim))
        )
    return None


class _Searching:
    """The search on a goal's normal form."""

    def __init__(
        self, goal: Goal, search: Search, pending: frozenset[Relation] = frozenset()
    ) -> None:
        self._goal, self._search, self._pending = goal, search, pending
        laws = scalar_part(law.conclusion for law in table_lemmas(goal.claim, *goal.facts))
        self._facts, self._claims = (
            to_constraints((*goal.facts, *laws)),
            to_constraints([goal.claim]),
        )
        subgoals = (subgoal for claim in self._claims for subgoal in selections(self._facts, claim))
        self.searcher = Searcher(TACTICS, subgoals, search.deadline)

    def add_up(self) -> Proof | None:
        for claim in self._claims:
            if theorem := transitivity(self._facts, claim, self._search.deadline):
                return self._framed(Proof("by adding up the facts", theorem))
        return None

    def run(self, seconds: float) -> Proof | None:
        pause = time.monotonic() + seconds
        while proof := self.searcher.run(pause - time.monotonic()):
            if framed := self._framed(proof):
                return framed
            self.searcher.reject()
        return None

    def _framed(self, proof: Proof) -> Proof | None:
        try:
            theorem = completed(
                as_written(self._goal, proof.theorem), self._goal.facts, self._condition
            )
        except FAILURES as error:
            _LOG.debug("dropped the proof of %s", to_text(self._goal.claim), exc_info=error)
            return None
        return replace(proof, theorem=theorem)

    def _condition(self, goal: Goal) -> Theorem | None:
        """A side condition of the algebra, unless it is one of those that are being proved."""
        goal = Goal(related(goal.facts, free_variables(goal.claim)), goal.claim)
        if goal.claim in self._pending or len(self._pending) > _MOST_PENDING:
            return None
        if goal not in _conditions:
            brief = replace(self._search, deadline=time.monotonic() + _CONDITION_SECONDS)
            inner = _Searching(goal, brief, self._pending | {goal.claim})
            if not (proof := evaluated(goal.claim) or inner.run(_CONDITION_SECONDS)):
                return None
            if len(_conditions) > _MOST_CONDITIONS:
                _conditions.clear()
            _conditions[goal] = proof.theorem
        return _conditions[goal]


def _tactics_on_trees(goal: Goal) -> Iterator[Tactic]:
    """The tactics that need the goal as written. They load SymPy, so they are imported late."""
    if outermost(goal.claim, *goal.facts):
        from bounds.prover.tactics.sums import sums

        yield sums
    from bounds.prover.tactics.induction import induction

    yield induction
