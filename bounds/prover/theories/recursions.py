"""A hypothesis that ties each term of a sequence to the one before: written out, or unrolled."""

from collections.abc import Iterator

from bounds.elaborate.connectives import right_of
from bounds.elaborate.steps import ONE, function_of, split, use
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import is_number, opposite
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    Apply,
    Binder,
    Expr,
    Number,
    Relation,
    Variable,
    free_variables,
    number,
    subterms,
)
from bounds.prover.theories.context import Context, Theory
from bounds.prover.theories.matching import at_values, matched
from bounds.prover.theories.ranges import binders_in, distance, law, sums_in


def _recursions(context: Context) -> Iterator[tuple[Theorem, Relation]]:
    """The universal comparisons that hold one sequence at two places."""
    for fact in context.facts:
        indices, _, body = as_universal(fact.conclusion)
        terms = {
            t for t in subterms(body) if isinstance(t, Apply) and free_variables(t) & {*indices}
        }
        if (
            len(indices) == 1
            and isinstance(body, Relation)
            and len({t.head for t in terms}) < len(terms)
        ):
            yield fact, body


def _written_out(goal: Expr, context: Context) -> Theorem | None:
    """Write the last term of a sequence in the goal by the one before it."""
    present, steps = [t for t in dict.fromkeys(subterms(goal)) if isinstance(t, Apply)], []
    for fact, body in _recursions(context):
        indices = as_universal(fact.conclusion).indices
        if body.op != "=" or not isinstance(body.left, Apply):
            continue
        found = [v for t in present if (v := matched(body.left, t, indices, {}))]
        found = [v for v in found if free_variables(*v.values()) <= free_variables(goal)]
        if found and (found[1:] or context.shared.is_inductive or not is_number(body.left)):
            last = max(found, key=lambda v: distance(v[indices[0]], found[0][indices[0]]) or 0)
            steps.append(context.met(at_values(fact, last)))
    equations = [context.restated(step) for step in steps if step]
    if (
        not equations
        or sum(not rule.indices for rule in context.definitions.rules if rule.fact.rule != "assume")
        > 2
    ):
        return None
    inside = context.knowing(*equations)
    proof = (written := inside.normal(goal)) and inside.prove(
        right_of(written), context.shared.tiers
    )
    return rewrite(goal, proof, written) if proof and written else None


def _induction(goal: Expr, context: Context) -> Theorem | None:
    """On a letter that is a sum's last index, or the index of a sequence with a recursion."""
    if not isinstance(goal, Relation) or context.shared.is_inductive:
        return None
    heads = {
        t.head for _, body in _recursions(context) for t in subterms(body) if isinstance(t, Apply)
    }
    places = [a for t in subterms(goal) if isinstance(t, Apply) and t.head in heads for a in t.args]
    ranged = [b for b in binders_in([goal]) if b.kind in ("sum", "prod") and not is_scalar(b)]
    places += [b.upper for b in ranged if _is_nested(b)]
    letters = [
        x for place in places for x in free_variables(place) & free_variables(goal) if x.integer
    ]
    for n in list(dict.fromkeys(letters))[:2]:
        context.shared.is_inductive = True
        try:
            starts = (m for m in _starts(n, context) if context.prove(Relation("<=", m, n)))
            first = next(starts, None) or (ranged[0].lower if ranged else ONE)
            reached = Relation("<=", first, n)
            empty = [law("an empty sum", b, f=b.term) for b in sums_in(goal) if not b.where]
            early = context.given(opposite(reached))
            before = None if context.prove(reached) else early.follows(goal, *map(early.met, empty))
            if before or context.prove(reached):
                step = use("induction", P=function_of(n, goal), m=first, n=n)
                if proof := (context.given(reached) if before else context).met(step, 2):
                    return split(reached, proof, before) if before else proof
        finally:
            context.shared.is_inductive = False
    return None


def _is_nested(binder: Binder) -> bool:
    inner = binders_in([binder.term])
    return binder.kind == "prod" or any(binder.index in free_variables(b.upper) for b in inner)


def _starts(n: Variable, context: Context) -> list[Expr]:
    """The lower bounds that are stated for the letter, and then small numbers."""
    stated = [fact.conclusion for fact in context.known if isinstance(fact.conclusion, Relation)]
    lower = [r.right for r in stated if r.left == n and r.op == ">="]
    lower += [r.left for r in stated if r.right == n and r.op == "<="]
    numbers = sorted((x for x in lower if isinstance(x, Number)), key=lambda x: -x.value)
    return [*(x for x in lower if x not in numbers), *numbers, ONE, number(0)]


THEORY = Theory(tactics=[_written_out], last_resorts=[_induction])
