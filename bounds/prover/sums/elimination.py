"""Takes the sums and binomials out of a claim: by exact values if it can, and else by bounds."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import permutations

from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.steps import (
    ZERO,
    chained,
    gap,
    parts,
    restated,
    split,
    stated,
    supply,
    use,
    with_values,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Theorem
from bounds.logic.definedness import obligations
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Comparison,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
)
from bounds.prover.goal import Proof
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.merging import linear_form, merged
from bounds.prover.sums.neighbours import by_rewriting, relating
from bounds.prover.sums.places import is_call, outermost, replaced
from bounds.prover.sums.summation import Estimate, Summation
from bounds.prover.sums.telescoping import against
from bounds.prover.sums.trend import side_needed
from bounds.prover.sums.values import bounds_on, evident_value, exact_value, is_filled, numerically

_MOST_DEPTH = 8


def eliminate(claim: Relation, context: Context) -> Proof | None:
    """A proof of a claim that holds a sum, a binomial or a factorial."""
    if context.search.depth > _MOST_DEPTH:
        return None
    nodes = outermost(claim)
    if evident := [found for node in nodes if (found := evident_value(node, context))]:
        return _by_values(claim, evident, context, 1)
    for node in nodes:
        if isinstance(node, Sum) and node.upper != INFINITY and not context.prove(is_filled(node)):
            return tried(_by_cases, claim, node, context)
    ways = (
        _by_closed_forms,
        _by_merging,
        _by_neighbours,
        _by_bounds,
        _by_factorials,
        _by_quotient,
        _by_enclosure,
        _by_equal_shares,
        _by_order,
    )
    return next(filter(None, (tried(way, claim, nodes, context) for way in ways)), None)


def after(argument: str, proof: Proof | None, *proofs: Theorem) -> Proof | None:
    """The proof with a first step before it, which gives some of its hypotheses."""
    if proof is None:
        return None
    reasons = dict.fromkeys([argument, *proof.argument.split("; ")])
    return replace(proof, argument="; ".join(reasons), theorem=supply(proof.theorem, *proofs))


def _by_values(
    claim: Relation, values: list[Estimate], context: Context, share: float
) -> Proof | None:
    nodes = {canonical(node): node for node in outermost(claim)}
    equations = [
        rewrite(replace(stated(theorem), left=nodes[canonical(stated(theorem).left)]), theorem)
        for value in values
        if (theorem := value.theorem)
    ]
    argument = "; ".join(dict.fromkeys(value.argument for value in values))
    return after(argument, by_rewriting(claim, equations, context, share))


def _by_cases(claim: Relation, node: Sum, context: Context) -> Proof | None:
    filled = is_filled(node)
    empty = context.assuming(filled.negated())
    nought = rewrite(Relation("=", node, ZERO), Summation.of(node, empty).law("an empty sum"))
    if (without := by_rewriting(claim, [empty.close(nought)], empty, 0.3)) is None:
        return None
    proof = context.assuming(filled).prove(claim, 1)
    return proof and replace(proof, theorem=split(filled, proof.theorem, without.theorem))


def _by_closed_forms(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    for node in nodes:
        if exact := exact_value(node, context):
            return _by_values(claim, [exact], context, 0.8)
    return None


def _by_merging(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    sums = [node for node in nodes if isinstance(node, Sum)]
    for guess in merged(gap(claim), sums, context) if len(sums) > 1 else ():
        plain = Relation(claim.op, stated(guess).right, ZERO)
        if (equation := tried(context.close, guess)) and (proof := context.prove(plain, 0.4)):
            theorem = rewrite(Relation(claim.op, gap(claim), ZERO), proof.theorem, equation)
            proof = replace(proof, theorem=context.close(restated(claim, theorem)))
            return after("the sums are compared term by term", proof)
    return None


def _by_neighbours(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    """Write nearby binomials and factorials, those of the facts too, as multiples of one."""
    calls = [n for n in outermost(claim, *context.facts) if not isinstance(n, Sum)]
    if not (equations := relating(calls, context)) or set(calls).isdisjoint(nodes):
        return None
    anchors = outermost(*(stated(equation).right for equation in equations))
    signs = [sign for anchor in anchors if (sign := least_value(anchor, context))]
    proof = by_rewriting(claim, equations, context.assuming(*map(stated, signs)), 0.5)
    return after("the neighbouring terms are multiples of one", proof, *signs)


def least_value(node: Expr, context: Context) -> Theorem | None:
    """That a binomial is at least 1, or else that it is not negative."""
    if not is_call(node, "binomial"):
        return None
    n, k = children(node)
    laws = (use(f"binomial(n, k) >= {least}", n=n, k=k) for least in (1, 0))
    return next(filter(None, (tried(context.close, law) for law in laws)), None)


def _by_factorials(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    binomials = [children(node) for node in nodes if is_call(node, "binomial")]
    if not binomials or len(nodes) == 1:
        return None
    laws = [context.close(use("a binomial by factorials", n=n, k=k)) for n, k in binomials]
    return after("the binomials are written by factorials", by_rewriting(claim, laws, context, 0.5))


def _by_quotient(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    """The quotient of two factorials is between two powers."""
    factorials = [node for node in nodes if is_call(node, "factorial")]
    for smaller, larger in permutations(factorials, 2) if len(factorials) == 2 else ():
        law = use("two factorials", m=children(smaller)[0], n=children(larger)[0])
        if (both := tried(context.close, law)) and (side := side_needed(claim, larger, context)):
            low, high = parts(both)
            bound = (
                high if side == "<=" else restated(Relation(side, larger, stated(low).left), low)
            )
            value, argument = to_sympy(stated(bound).right), "two factorials are compared"
            guess = Estimate(side, value, argument, partial(supply, bound), context)
            return _by_estimates(claim, larger, [guess], context)
    return None


def _by_bounds(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    for node in nodes:
        if side := side_needed(claim, node, context):
            return _by_estimates(claim, node, bounds_on(node, side, context), context)
    return None


def _by_estimates(
    claim: Relation, node: Expr, estimates: Iterable[Estimate], context: Context
) -> Proof | None:
    for estimate in estimates:
        if context.search.remaining <= 0:
            break
        value = tried(tree_of, estimate.value)
        if value is None or context.refutes(replaced(claim, {node: value})):
            continue
        if estimate.theorem is None:
            continue
        bound = rewrite(replace(stated(estimate.theorem), left=node), estimate.theorem)
        proof = context.prove(replaced(claim, {node: stated(bound).right}), 0.4)
        if proof and (theorem := tried(_carried, claim, bound, proof.theorem, context)):
            return after(estimate.argument, replace(proof, theorem=theorem))
    return None


def _carried(claim: Relation, bound: Theorem, weaker: Theorem, context: Context) -> Theorem:
    """The claim, from the one in which a bound stands for a term."""
    node = stated(bound).left
    if stated(bound).op == "=":
        return rewrite(claim, weaker, bound)
    if claim.left == node and (direct := tried(chained, claim, bound, weaker)):
        return direct
    x = context.fresh(Variable("#sum"))
    lettered, known = replaced(claim, {node: x}), replace(stated(bound), left=x)
    needs = (o.condition for o in obligations((lettered,), ()) if not o.case and not o.scope)
    domain = [need for need in needs if need and x in free_variables(need)]
    side: Comparison = "<=" if claim.op[0] == "<" else ">="
    step = Relation(side, gap(lettered), gap(stated(weaker)))
    law = with_values(context.assuming(known, *domain).show(step), {x: node})
    form = Binary("+", gap(law), gap(weaker))
    return context.close(arithmetic(claim, form, law, weaker), bound)


def _by_enclosure(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    """A constant sum is taken for an unknown between two rationals."""
    node = nodes[0]
    if not isinstance(node, Sum) or free_variables(node) or side_needed(claim, node, context):
        return None
    guesses = (g for side in ("<=", ">=") for g in numerically(Summation.of(node, context), side))
    ends = [guess.theorem for guess in guesses if guess.theorem]
    x = context.fresh(Variable("#sum"))
    inner = context.assuming(*(replace(stated(end), left=x) for end in ends))
    proof = inner.prove(replaced(claim, {node: x}), 0.5)
    proof = proof and replace(proof, theorem=with_values(proof.theorem, {x: node}))
    return after("the sum is evaluated rigorously", proof, *ends)


def _by_equal_shares(claim: Relation, nodes: list[Expr], context: Context) -> Proof | None:
    """Each term bears an equal share of what the rest of the claim allows."""
    node, side = nodes[0], side_needed(claim, nodes[0], context)
    if not (side and isinstance(node, Sum) and node.upper != INFINITY):
        return None
    if (form := linear_form(gap(claim), [node])) is None:
        return None
    total, ((factor,), rest) = Summation.of(node, context), form
    share = -rest / factor / (total.upper - total.lower + 1)
    guesses = against(total, side, share * total.k, "each term is within its equal share")
    return _by_estimates(claim, node, guesses, context)


def _by_order(claim: Relation, _: list[Expr], context: Context) -> Proof | None:
    """Bounds cannot show that two sides differ, but they can show which is the greater."""
    orders = (replace(claim, op=">"), replace(claim, op="<")) if claim.op == "!=" else ()
    proof = next(filter(None, (context.prove(order, 0.5) for order in orders)), None)
    return proof and replace(proof, theorem=chained(claim, proof.theorem))
