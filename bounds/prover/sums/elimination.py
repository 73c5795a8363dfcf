"""Takes the sums and binomials out of a claim: by exact values if it can, and else by bounds."""

from collections.abc import Iterable
from dataclasses import replace

from bounds.algebra.symbolic import to_sympy
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Expr,
    Relation,
    Sum,
    Variable,
    fresh_variable,
    number,
    substitute,
)
from bounds.prover.goal import Word
from bounds.prover.sums.coefficients import in_terms_of_one
from bounds.prover.sums.context import ZERO, Context
from bounds.prover.sums.merging import linear_form, merged_claims
from bounds.prover.sums.places import is_binomial, outermost, replaced
from bounds.prover.sums.summation import Estimate
from bounds.prover.sums.trend import side_needed
from bounds.prover.sums.values import bounds_on, exact_value, is_filled

_MOST_UNROLLED = 16
_MOST_DEPTH = 6


def eliminate(claim: Relation, context: Context) -> Word | None:
    """A proof of a claim that has a value and holds a sum or a binomial."""
    if context.search.depth > _MOST_DEPTH:
        return None
    nodes = outermost(claim)
    sums = [node for node in nodes if isinstance(node, Sum)]
    for node in sums:
        if (terms := _unrolled(node)) is not None:
            return _after("the sum is written out", replaced(claim, {node: terms}), context, 1)
        if node.upper != INFINITY and not context.prove(is_filled(node)):
            return _by_cases(claim, node, context)
    return (
        _by_closed_form(claim, nodes, context)
        or _by_merging(claim, sums, context)
        or _by_neighbours(claim, context)
        or _by_bounds(claim, nodes, context)
        or _by_equal_shares(claim, sums, context)
        or _by_order(claim, context)
    )


def _by_order(claim: Relation, context: Context) -> Word | None:
    """Bounds cannot show that two sides differ, but they can show which is the greater."""
    orders = (replace(claim, op=">"), replace(claim, op="<")) if claim.op == "!=" else ()
    proof = next(filter(None, (context.prove(order, 0.5) for order in orders)), None)
    return proof and context.conclude(proof.argument)


def _after(argument: str, claim: Relation, context: Context, share: float) -> Word | None:
    proof = context.establish(claim, share)
    return proof and context.conclude(f"{argument}; {proof.argument}")


def _unrolled(node: Sum) -> Expr | None:
    count = to_sympy(node.upper) - to_sympy(node.lower) + 1
    if not (count.is_Integer and count <= _MOST_UNROLLED):
        return None
    total: Expr = ZERO
    for i in range(count):
        term = substitute(node.term, {node.index: Binary("+", node.lower, number(i))})
        total = Binary("+", total, term) if i else term
    return total


def _by_cases(claim: Relation, node: Sum, context: Context) -> Word | None:
    filled = is_filled(node)
    if not context.assuming(filled.negated()).prove(replaced(claim, {node: ZERO}), 0.3):
        return None
    proof = context.assuming(filled).prove(claim, 1)
    return proof and context.conclude(proof.argument)


def _by_estimates(
    claim: Relation, node: Expr, estimates: Iterable[Estimate], context: Context, share: float
) -> Word | None:
    for estimate in estimates:
        if context.search.remaining <= 0:
            break
        value = context.tree(estimate.value)
        if value is None:
            continue
        if proof := _after(estimate.argument, replaced(claim, {node: value}), context, share):
            return replace(proof, rests_on=proof.rests_on | estimate.rests_on)
    return None


def _by_closed_form(claim: Relation, nodes: list[Expr], context: Context) -> Word | None:
    for node in nodes:
        if exact := exact_value(node, context):
            return _by_estimates(claim, node, [exact], context, share=0.8)
    return None


def _by_bounds(claim: Relation, nodes: list[Expr], context: Context) -> Word | None:
    for node in nodes:
        if side := side_needed(claim, node, context):
            return _by_estimates(claim, node, bounds_on(node, side, context), context, share=0.4)
    return None


def _by_merging(claim: Relation, sums: list[Sum], context: Context) -> Word | None:
    for merged in merged_claims(claim, sums, context) if len(sums) > 1 else ():
        if proof := _after("the sums are compared term by term", merged, context, 0.4):
            return proof
    return None


def _by_neighbours(claim: Relation, context: Context) -> Word | None:
    """Write nearby binomials, those of the facts too, as multiples of one unknown."""
    nodes = [node for node in outermost(claim, *context.facts) if is_binomial(node)]
    if not nodes or nodes[0] not in outermost(claim) or (family := in_terms_of_one(nodes)) is None:
        return None
    largest, ratios = family
    unknown = fresh_variable(Variable("binomial", Sort.INTEGER), claim, *context.facts)
    values: dict[Expr, Expr] = {}
    for node, ratio in ratios.items():
        if (tree := context.tree(ratio)) is None:
            return None
        values[node] = Binary("*", tree, unknown)
    n, k = largest
    least = number(1) if context.shows(k, ">=") and context.shows(n - k, ">=") else ZERO
    signed = context.assuming(Relation(">=", unknown, least))
    for fact in context.facts:
        if (rewritten := replaced(fact, values)) != fact and signed.defines(rewritten):
            signed = signed.assuming(rewritten)
    return _after("the binomials are multiples of one", replaced(claim, values), signed, 0.5)


def _by_equal_shares(claim: Relation, sums: list[Sum], context: Context) -> Word | None:
    """Each term bears an equal share of what the rest of the claim allows."""
    single = len(sums) == 1 and sums[0].upper != INFINITY and claim.op != "!="
    if (form := linear_form(claim, sums, context) if single else None) is None:
        return None
    (total,), rest = form
    if total.inside.shows(total.term + rest / (total.upper - total.lower + 1), claim.op, 0.5):
        return context.conclude("each term is within its equal share")
    return None
