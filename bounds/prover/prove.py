"""The prover's front door, which shares a goal's time among the tactics."""

import time
from collections.abc import Iterator
from contextlib import suppress

from bounds.algebra.trees import describe, to_constraint, to_constraints
from bounds.language.printing import to_text
from bounds.logic.terms import Statement, Sum
from bounds.prover.engine.problem import Subgoal, pose
from bounds.prover.engine.relevance import selections
from bounds.prover.engine.search import Searcher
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
        return Proof("by assumption")
    facts = to_constraints((*goal.facts, *table_lemmas(goal.claim, *goal.facts)))
    claims = to_constraints([goal.claim])
    if any(transitivity(facts, claim, search.deadline) for claim in claims):
        return Proof("by adding up the facts")
    subgoals = (subgoal for claim in claims for subgoal in selections(facts, claim))
    searcher = Searcher(TACTICS, subgoals, search.deadline)
    if proof := (
        searcher.run(min(_FIRST_SECONDS, _SHARE_BEFORE_SUMS * search.remaining))
        or congruence(goal, search.part(_SHARE_OF_CONGRUENCE))
    ):
        return proof
    share = _SHARE_BEFORE_SUMS if outermost(goal.claim) else _SHARE_BEFORE_INDUCTION
    if proof := searcher.run(share * search.remaining):
        return proof
    for tactic in _tactics_on_trees(goal):
        shorter = search.part(1 if searcher.exhausted else 1 - _SHARE_RESERVED)
        if shorter.remaining > 0 and (proof := tactic(goal, shorter)):
            return proof
    return searcher.run(search.remaining)


def _tactics_on_trees(goal: Goal) -> Iterator[Tactic]:
    """The tactics that need the goal as written. They load SymPy, so they are imported late."""
    if outermost(goal.claim, *goal.facts):
        from bounds.prover.tactics.sums import sums

        yield sums
    from bounds.prover.tactics.induction import induction

    yield induction
