"""One induction: the claim at the least few values of n, and at n + 1 given it at n."""

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.algebra.trees import to_term
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Comparison,
    Expr,
    Relation,
    Sum,
    Variable,
    free_variables,
    fresh_variable,
    number,
    substitute,
)
from bounds.prover.goal import Goal, Search, Word
from bounds.prover.sums.context import ZERO, Context, tree_of
from bounds.prover.sums.places import outermost, replaced

_BASE_CASES = (1, 2, 4)
_MOST_NEW_TERMS = 4
_WEAKER: dict[Comparison, Comparison] = {"<": "<=", ">": ">="}


def climb(n: Variable, goal: Goal, search: Search) -> Word | None:
    """A proof by induction on n, from a least value that the facts give it."""
    outer, claim = Context(goal.facts, search), goal.claim
    if (least := _least_value(n, outer)) is None:
        return None
    context = _inductive(n, least, outer)
    if context is None or not context.defines(claim) or context.refutes(claim):
        return None
    for cases in _BASE_CASES:
        start = _plus(least, cases - 1)
        if step := _step(n, start, claim, context):
            for i in range(cases):
                if not _holds_at(n, _plus(least, i), claim, context):
                    return None
            return context.conclude(f"by induction on {n.name}, whose step is: {step.argument}")
    return None


def _least_value(n: Variable, context: Context) -> Expr | None:
    """An integer, free of n, that n is shown to be at least."""
    guesses: list[Symbolic] = []
    for fact in reversed(context.facts):
        for side, other, ops in ((fact.left, fact.right, ">"), (fact.right, fact.left, "<")):
            if side == n and fact.op[0] == ops and n not in free_variables(other):
                guesses.append(to_sympy(other) + int(len(fact.op) == 1))
    for guess in dict.fromkeys([*guesses, sympy.S.One, sympy.S.Zero]):
        least = context.tree(guess)
        if least is not None and to_term(least).integer and context.prove(Relation(">=", n, least)):
            return least
    return None


def _inductive(n: Variable, least: Expr, context: Context) -> Context | None:
    """The facts that hold at n - 1 whenever they hold at an n above its least value."""
    fixed = [fact for fact in context.facts if n not in free_variables(fact)]
    moving = [fact for fact in context.facts if fact not in fixed and not outermost(fact)]
    while True:
        kept = Context((), context.search, context.trusted)
        for fact in (*fixed, Relation(">=", n, least), *moving):
            if kept.defines(fact):
                kept = kept.assuming(fact)
        if Relation(">=", n, least) not in kept.facts:
            return None
        above = kept.assuming(Relation(">", n, least))
        moving = [fact for fact in moving if fact in kept.facts]
        lasting = [fact for fact in moving if above.establish(_at(fact, n, _plus(n, -1)))]
        if lasting == moving:
            return kept
        moving = lasting


def _holds_at(n: Variable, value: Expr, claim: Relation, context: Context) -> bool:
    facts = tuple(_at(fact, n, value) for fact in context.facts)
    there = Context(facts, context.search, context.trusted)
    return there.prove(_at(claim, n, value), 0.3) is not None


def _step(n: Variable, start: Expr, claim: Relation, context: Context) -> Word | None:
    """That the claim at n gives the claim at n + 1, wherever the facts hold at n + 1."""
    later = (_at(fact, n, _plus(n, 1)) for fact in context.facts if n in free_variables(fact))
    context = context.assuming(*later, Relation(">=", n, start))
    before, after = claim, _at(claim, n, _plus(n, 1))
    for node in outermost(claim):
        if isinstance(node, Sum) and n in free_variables(node):
            if (change := _change(node, n, context)) is None:
                return None
            known = fresh_variable(Variable("sum"), before, after, *context.facts)
            before = replaced(before, {node: known})
            after = replaced(
                after, {substitute(node, {n: _plus(n, 1)}): Binary("+", known, change)}
            )
    gaps = [to_sympy(relation.left) - to_sympy(relation.right) for relation in (before, after)]
    growth = tree_of(gaps[1] - gaps[0])
    weak = Relation(_WEAKER.get(claim.op, claim.op), growth or ZERO, ZERO)
    if growth is not None and (proof := context.establish(weak, 0.3)):
        return proof
    return context.assuming(before).establish(after, 0.3) if context.defines(before) else None


def _change(node: Sum, n: Variable, context: Context) -> Expr | None:
    """The terms that a sum gains at its end, less those that it loses at its start."""
    if node.upper == INFINITY or n in free_variables(node.term) - {node.index}:
        return None
    beyond = _plus(node.upper, 1)
    following = Relation("<=", node.lower, beyond)
    if not (context.prove(following) and context.prove(_at(following, n, _plus(n, 1)))):
        return None
    change: Expr = ZERO
    for gained, first in ((True, beyond), (False, node.lower)):
        count = sympy.expand(to_sympy(substitute(first, {n: _plus(n, 1)})) - to_sympy(first))
        if not (count.is_Integer and 0 <= count <= _MOST_NEW_TERMS):
            return None
        for i in range(count):
            term = substitute(node.term, {node.index: _plus(first, i)})
            change = Binary("+" if gained else "-", change, term)
    return change if context.defines(change) else None


def _plus(expr: Expr, amount: int) -> Expr:
    return Binary("+", expr, number(amount)) if amount else expr


def _at(relation: Relation, n: Variable, value: Expr) -> Relation:
    return relation.map(lambda side: substitute(side, {n: value}))
