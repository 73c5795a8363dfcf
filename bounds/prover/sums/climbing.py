"""One induction: the claim at the least few values of n, and at k + 1 given it at k."""

from collections.abc import Iterator
from functools import partial

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import (
    ZERO,
    Stuck,
    assumed,
    function_of,
    gap,
    split,
    stated,
    supply,
    use,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import WEAKER
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Binder,
    Expr,
    Relation,
    Variable,
    free_variables,
    substitute,
)
from bounds.prover.goal import Goal, Proof, Search
from bounds.prover.sums.context import Context, cited, tree_of, tried
from bounds.prover.sums.elimination import least_value
from bounds.prover.sums.merging import linear_form
from bounds.prover.sums.neighbours import relating
from bounds.prover.sums.places import outermost, replaced
from bounds.prover.sums.summation import plus

_BASE_CASES = (1, 2, 4)


def climb(n: Variable, goal: Goal, search: Search) -> Proof | None:
    """A proof by induction on n, from a least value that the facts give it."""
    context = Context(goal.facts, search)
    if (least := _least_value(n, context)) is None:
        return None
    for cases in _BASE_CASES:
        arguments: list[str] = []
        if theorem := tried(_from, n, least, cases, goal.claim, context, arguments):
            argument = f"by induction on {n.name}, whose step is: {arguments[-1]}"
            return Proof(argument, theorem, cited(theorem))
    return None


def _least_value(n: Variable, context: Context) -> Expr | None:
    """An integer, free of n, that n is shown to be at least."""
    guesses: list[Symbolic] = []
    for fact in reversed(context.facts):
        for side, other, ops in ((fact.left, fact.right, ">"), (fact.right, fact.left, "<")):
            if side == n and fact.op[0] == ops and n not in free_variables(other):
                guesses.append(to_sympy(other) + int(len(fact.op) == 1))
    for least in map(tree_of, dict.fromkeys([*guesses, sympy.S.One, sympy.S.Zero])):
        if sort_of(least) is Sort.INTEGER and context.prove(Relation(">=", n, least)):
            return least
    return None


def _from(
    n: Variable, least: Expr, cases: int, claim: Relation, context: Context, arguments: list[str]
) -> Theorem:
    """The values below the last of the base cases are taken one by one."""
    start = plus(least, cases - 1)
    law = use("induction", P=function_of(n, claim), m=start, n=n)
    (each,) = (h for h in law.hypotheses if isinstance(h, Binder))
    later = context.assuming(Relation("<=", start, n))
    step = later.everywhere(each, partial(_step, arguments), context.fresh(n, claim))
    theorem = later.close(rewrite(claim, law), step)
    for i in range(cases - 2, -1, -1):
        value, above = plus(least, i), Relation("<=", plus(least, i + 1), n)
        there = context.assuming(Relation("<=", value, n), above.negated())
        base = rewrite(
            claim, there.show(substitute(claim, {n: value})), there.show(Relation("=", n, value))
        )
        theorem = split(above, theorem, base)
    return context.close(theorem)


def _step(arguments: list[str], context: Context, after: Expr) -> Theorem:
    """The claim at k + 1. The last of the facts is the claim at k."""
    assert isinstance(after, Relation)
    context, before = Context(context.facts[:-1], context.search), context.facts[-1]
    equations = relating([before, after], context)
    values = {stated(equation).left: stated(equation).right for equation in equations}
    known = rewrite(replaced(before, values), assumed(before), *equations)
    wanted = replaced(after, values)
    for ratio in _ratios(stated(known), wanted):
        rest = tree_of(to_sympy(gap(wanted)) - ratio * to_sympy(gap(known)))
        weak = Relation(WEAKER.get(after.op, after.op), rest, ZERO)
        sign = Relation(">" if after.op in WEAKER else ">=", tree_of(ratio), ZERO)
        if proof := context.prove(weak, 0.3):
            form = Binary("+", Binary("*", sign.left, gap(known)), rest)
            same = assumed(Relation("=", gap(wanted), form))
            premises = [known, proof.theorem, same, *[assumed(sign)] * (after.op != "=")]
            theorem = arithmetic(wanted, Binary("+", gap(same), form), *premises)
            if found := tried(context.assuming(before).close, theorem):
                arguments.append(proof.argument)
                return rewrite(after, found, *equations)
    signs = [least for node in outermost(wanted) if (least := least_value(node, context))]
    if proof := context.assuming(*map(stated, (*signs, known))).prove(wanted, 0.3):
        arguments.append(proof.argument)
        return rewrite(after, supply(proof.theorem, known, *signs), *equations)
    raise Stuck("the step is not shown")


def _ratios(before: Relation, after: Relation) -> Iterator[Symbolic]:
    """The multiples of the claim at k that take a shared term out of the claim at k + 1."""
    shared = [node for node in outermost(before) if node in outermost(after)]
    for node in shared:
        forms = [linear_form(gap(relation), [node]) for relation in (before, after)]
        if forms[0] and forms[1] and forms[0][0][0] != 0:
            yield sympy.factor(forms[1][0][0] / forms[0][0][0])
    if not shared:
        yield sympy.S.One
