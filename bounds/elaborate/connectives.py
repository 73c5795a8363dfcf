"""Runs of kernel rules that take connectives and quantifiers apart, and put them together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bounds.elaborate.steps import assumed, split, supply
from bounds.kernel.logic import congruence, connect, generalise, rewrite
from bounds.kernel.syntax import opened, opposite
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import Binder, Call, Expr, Relation, fresh_variable, map_children


def pieces(theorem: Theorem) -> Iterator[Theorem]:
    """A theorem for each part that has to hold, with denials moved inwards."""
    match theorem.conclusion:
        case Call("and", parts):
            pass
        case Call("not", (Call("or", denied),)):
            parts = tuple(map(opposite, denied))
        case Call("not", (Call("implies", (condition, then)),)):
            parts = (condition, opposite(then))
        case Call("not", (inner,)) if opposite(inner) != theorem.conclusion:
            parts = (opposite(inner),)
        case _:
            yield theorem
            return
    for part in parts:
        yield from pieces(connect(part, theorem))


def alternatives(formula: Expr) -> Sequence[Expr]:
    """The formulas of which it says that one holds, if it is of that kind."""
    match formula:
        case Call("or", parts):
            return parts
        case Call("implies", (condition, then)):
            return opposite(condition), then
        case Call("not", (Call("and", denied),)):
            return tuple(map(opposite, denied))
    return ()


def without_parts(theorem: Theorem, *formulas: Expr) -> Theorem:
    """The theorem from these formulas, in the place of their conjuncts."""
    parts = (connect(p, assumed(f)) for f in formulas for p in conjuncts(f) if p != f)
    return supply(theorem, *parts)


def implication(condition: Expr, theorem: Theorem) -> Theorem:
    """That the condition implies the conclusion, without that hypothesis."""
    goal = Call("implies", (condition, theorem.conclusion))
    holds = connect(goal, without_parts(theorem, condition))
    return split(condition, holds, connect(goal, assumed(opposite(condition))))


def apart(binder: Binder, *others: Expr) -> Binder:
    """The same binder, with an index that is free in none of the others, nor in its limits."""
    index = fresh_variable(binder.index, binder, *others)
    term, *where = opened(binder, index)
    return replace(binder, term=term, index=index, where=tuple(where))


def generalised(goal: Binder, ours: Binder, body: Theorem) -> Theorem:
    """The goal, from the body of its copy `ours`, which may assume the range."""
    proof = generalise(ours, body)
    return proof if ours == goal else rewrite(goal, proof)


def equal(left: Expr, right: Expr, *equations: Theorem) -> Theorem:
    """That two terms are equal, since they differ only by these equations."""
    return congruence(Relation("=", left, right), *equations)


def right_of(equation: Theorem) -> Expr:
    """What an equation leads to."""
    assert isinstance(equation.conclusion, Relation)
    return equation.conclusion.right


def left_of(equation: Theorem) -> Expr:
    """What an equation starts from."""
    assert isinstance(equation.conclusion, Relation)
    return equation.conclusion.left


def then(first: Theorem, *others: Theorem | None) -> Theorem:
    """From a = b, b = c and so on, that a is the last."""
    for other in filter(None, others):
        if right_of(first) != left_of(other):  # the names of indices may differ
            first = rewrite(Relation("=", left_of(first), left_of(other)), first)
        first = rewrite(Relation("=", left_of(first), right_of(other)), first, other)
    return first


def flipped(equation: Theorem) -> Theorem:
    """From a = b, that b = a."""
    return equal(right_of(equation), left_of(equation), equation)


def rewritten(node: Expr, *equations: Theorem | None) -> Theorem:
    """That a node equals itself with each left side replaced, outside all binders."""
    used = {left_of(equation): equation for equation in equations if equation}

    def change(part: Expr) -> Expr:
        if part in used:
            return right_of(used[part])
        return part if isinstance(part, Binder) else map_children(part, change)

    return equal(node, change(node), *used.values())
