"""Sums and binomials: put closed forms or bounds in their place, in the claim or in a fact."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bounds.elaborate.steps import stated
from bounds.kernel.logic import rewrite
from bounds.logic.terms import Expr, Relation, Sum
from bounds.prover.goal import Goal, Proof, Search
from bounds.prover.sums.context import Context, cited
from bounds.prover.sums.elimination import after, eliminate
from bounds.prover.sums.neighbours import by_rewriting
from bounds.prover.sums.places import outermost
from bounds.prover.sums.summation import Estimate
from bounds.prover.sums.trend import side_needed
from bounds.prover.sums.values import bounds_on, evident_value, exact_value, is_filled

_MOST_BOUNDS = 6


def sums(goal: Goal, search: Search) -> Proof | None:
    """Facts are looked at only for the first goal, since every subgoal inherits them."""
    context = Context(goal.facts, search)
    proof = eliminate(goal.claim, context) if outermost(goal.claim) else None
    for fact in reversed(goal.facts) if search.depth == 0 else ():
        for node in outermost(fact)[:1]:
            proof = proof or _from_fact(goal.claim, fact, node, context)
    return proof and replace(proof, rests_on=cited(proof.theorem), steps=tuple)


def _from_fact(claim: Relation, fact: Relation, node: Expr, context: Context) -> Proof | None:
    others = replace(context, facts=tuple(f for f in context.facts if node not in outermost(f)))
    for estimate in _consequences(fact, node, others):
        if estimate.theorem is None:
            continue
        known = rewrite(replace(stated(estimate.theorem), left=node), estimate.theorem)
        if estimate.side == "=":
            proof = by_rewriting(claim, [known], context, 0.4)
        else:
            proof = context.assuming(stated(known)).prove(claim, 0.4)
        if proof:
            return after(f"in a fact, {estimate.argument}", proof, known)
    return None


def _consequences(fact: Relation, node: Expr, context: Context) -> Iterator[Estimate]:
    """Estimates that leave the fact true when they take the node's place."""
    if exact := evident_value(node, context):
        yield exact
    elif isinstance(node, Sum) and not context.prove(is_filled(node)):
        return
    elif exact := exact_value(node, context):
        yield exact
    elif side := side_needed(fact.negated(), node, context):
        yield from islice(bounds_on(node, side, context), _MOST_BOUNDS)
