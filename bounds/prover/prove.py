"""The prover's front door: try the tactics on a goal, in order."""

import time
from collections.abc import Sequence

from bounds.language.tree import Relation, number
from bounds.prover.goal import Goal, Proof, Search, Tactic
from bounds.prover.tactics.arithmetic import arithmetic

TACTICS: tuple[Tactic, ...] = (
    arithmetic,
)  # fmt: skip


def prove(goal: Goal, seconds: float) -> Proof | None:
    """A proof of the goal, or None if none is found in time."""
    return _attempt(goal, Search(_attempt, time.monotonic() + seconds))


def contradiction(facts: Sequence[Relation], seconds: float) -> Proof | None:
    """A proof that no point meets the facts, each of which has a value under those before it."""
    return prove(Goal(tuple(facts), Relation("<", number(0), number(0))), seconds)


def left_to_show(goal: Goal) -> str:
    """What remains of an unproved goal, in plain notation."""
    from bounds.language.printing import to_text

    return to_text(goal.claim)


def _attempt(goal: Goal, search: Search) -> Proof | None:
    for tactic in TACTICS:
        if search.remaining > 0 and (proof := tactic(goal, search)):
            return proof
    return None
