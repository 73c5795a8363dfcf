"""A maximum is at most any bound on its terms. That it is one of them is a universal fact."""

from collections.abc import Iterator
from contextlib import suppress

from bounds.elaborate.connectives import apart
from bounds.elaborate.steps import ONE, ZERO, function_of, gap, stated
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.binders import EXTREMA
from bounds.logic.changes import exchanged
from bounds.logic.formulas import as_universal
from bounds.logic.terms import Binary, Binder, Expr, Negation, Relation, Variable, number
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Theory
from bounds.prover.theories.linear import linear_in
from bounds.prover.theories.matching import at_values, matched
from bounds.prover.theories.ranges import binders_in, is_counted, law


def _closest_bound(goal: Expr, context: Context) -> Theorem | None:
    """Solve the goal for one extremum, and show the same of each of its terms."""
    if not compares_numbers(goal) or goal.op == "!=":
        return None
    extrema = [b for b in dict.fromkeys(binders_in([goal])) if b.kind in EXTREMA]
    if extrema and goal.op == "=":
        halves = (Relation(op, goal.left, goal.right) for op in ("<=", ">="))
        first = context.prove(next(halves), context.shared.tiers)
        return first and context.follows(
            goal, first, context.prove(next(halves), context.shared.tiers)
        )
    for extremum in extrema:
        parts = linear_in(gap(goal), [extremum])
        rest, weight = parts.pop(ONE, ZERO), parts.pop(extremum, None)
        is_upper = ("<" in goal.op) == (EXTREMA[extremum.kind] == "<=")
        if (
            parts
            or not weight
            or not context.prove(Relation(">" if is_upper else "<", weight, ZERO))
        ):
            continue
        bound = rest if weight == number(-1) else Negation(rest)
        bound = bound if weight in (ONE, number(-1)) else Binary("/", bound, weight)
        for each in _laws(extremum, bound, context):
            if proof := context.follows(goal, context.met(each, context.shared.tiers)):
                return proof
    return None


def _laws(extremum: Binder, bound: Expr, context: Context) -> Iterator[Theorem]:
    """That the extremum respects the bound if its terms do, from its having a value."""
    written = [*binders_in(context.shared.pending[-1:]), extremum]
    for fact in context.facts:
        indices, _, body = as_universal(fact.conclusion)
        if indices and isinstance(body, Relation) and body.right == indices[-1]:
            found = (matched(body.left, each, indices, {indices[-1]: bound}) for each in written)
            for values in [*filter(None, found), {indices[-1]: bound}]:
                with suppress(Rejected, KeyError):
                    bounded = at_values(fact, values)
                    if (
                        isinstance(body.left, Binder)
                        and context.form(stated(bounded).left) == extremum
                    ):
                        yield bounded
                        return


def _attained(goal: Expr, context: Context) -> Theorem | None:
    """What holds of each of finitely many terms holds of their extremum."""
    for each in dict.fromkeys(binders_in([goal])) if compares_numbers(goal) else ():
        if each.kind in EXTREMA and is_counted(each) and getattr(goal, "op", "") != "=":
            over, value = apart(each, goal), Variable("#value")
            said = function_of(value, exchanged(goal, {each: value}))
            found = law(f"a finite {each.kind} is attained", over, f=over.term, R=said)
            if proof := context.follows(goal, context.met(found, context.shared.tiers)):
                return proof
    return None


THEORY = Theory(tactics=[_closest_bound], last_resorts=[_attained])
