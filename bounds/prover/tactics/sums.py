"""Sums and binomials: put closed forms or bounds in their place, in the claim or in a fact."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bounds.logic.terms import Expr, Relation, Sum
from bounds.prover.goal import Goal, Search, Word
from bounds.prover.sums.context import Context
from bounds.prover.sums.elimination import eliminate
from bounds.prover.sums.places import outermost, replaced
from bounds.prover.sums.summation import Estimate
from bounds.prover.sums.trend import side_needed
from bounds.prover.sums.values import bounds_on, exact_value, is_filled

_MOST_BOUNDS = 6


def sums(goal: Goal, search: Search) -> Word | None:
    """Facts are looked at only for the first goal, since every subgoal inherits them."""
    context = Context(goal.facts, search)
    if outermost(goal.claim) and (proof := eliminate(goal.claim, context)):
        return proof
    for fact in reversed(goal.facts) if search.depth == 0 else ():
        for node in outermost(fact)[:1]:
            if proof := _from_fact(goal.claim, fact, node, context):
                return proof
    return None


def _from_fact(claim: Relation, fact: Relation, node: Expr, context: Context) -> Word | None:
    for estimate in _consequences(fact, node, context):
        value = context.tree(estimate.value)
        if value is None or not context.defines(weaker := replaced(fact, {node: value})):
            continue
        if proof := context.assuming(weaker).prove(claim, 0.4):
            whole = context.conclude(f"in a fact, {estimate.argument}; {proof.argument}")
            return replace(whole, rests_on=whole.rests_on | estimate.rests_on)
    return None


def _consequences(fact: Relation, node: Expr, context: Context) -> Iterator[Estimate]:
    """Estimates that leave the fact true when they take the node's place."""
    if isinstance(node, Sum) and not context.prove(is_filled(node)):
        return
    if exact := exact_value(node, context):
        yield exact
    elif side := side_needed(fact.negated(), node, context):
        yield from islice(bounds_on(node, side, context), _MOST_BOUNDS)
