"""The mean value theorem, applied. A side is 1 for the right of the anchor, and -1 for the left."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bounds.algebra.signs import NONNEGATIVE, Constraint
from bounds.algebra.terms import unknown
from bounds.elaborate.steps import ZERO, assumed, function_of, gap, is_identity, parts, supply, use
from bounds.elaborate.writing import STAND_INS, conclude, formula, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.calculus import continuity, derivative
from bounds.kernel.logic import connect, generalise, rewrite
from bounds.kernel.syntax import opened
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Negation,
    Relation,
    Variable,
    bind,
    substitute,
)

_SIDES = {1: "right", -1: "left"}
_INFINITIES = {1: "minus infinity", -1: "infinity"}
END = Variable("#end")
"""The far end of a path, while the variable's own name serves for the points on the way."""


def for_all(goal: Expr, index: Variable, prove: Callable[[Expr], Theorem]) -> Theorem:
    """A universal formula, given a way to prove its body about a variable that it does not hold."""
    assert isinstance(goal, Binder)
    body, *where = opened(goal, index)
    ours = replace(goal, term=body, index=index, where=tuple(where))
    proof = prove(body)
    proof = generalise(ours, proof if proof.conclusion == body else connect(body, proof))
    return proof if ours == goal else rewrite(goal, proof)


def between(anchor: Expr | None, x: Expr, side: int) -> list[Relation]:
    """That x is on that side of the anchor, which is at infinity if it is None."""
    return [] if anchor is None else [Relation("<", *(anchor, x)[::side])]


def slope_has_sign(
    f: Expr, x: Variable, side: int, op: Comparison, slope: Expr, *premises: Theorem
) -> Theorem:
    """That f has a derivative at x, and that `side` times it, which is `slope`, is `op` 0."""
    smooth, value = parts(derivative(f, x, x))
    ours: Expr = bind("diff", f, x, upper=x)
    unknown = gap(value) if side > 0 else Negation(gap(value))
    goal = Relation(op, ours if side > 0 else Negation(ours), ZERO)
    signed = arithmetic(goal, Binary("+", unknown, slope), value, *premises)
    return connect(Call("and", (smooth.conclusion, goal)), smooth, signed)


def by_continuity(f: Expr, x: Variable, anchor: Expr, side: int) -> Theorem:
    """That f approaches its value at the anchor."""
    law = use(f"continuity from the {_SIDES[side]}", f=function_of(x, f), a=anchor)
    return supply(law, continuity(f, x, anchor))


def limit_in(approach: Theorem) -> Expr:
    """The limit that a theorem gives."""
    assert isinstance(approach.conclusion, Binder)
    return approach.conclusion.upper


def rises(
    f: Expr,
    x: Variable,
    ends: tuple[Expr | None, Expr],
    side: int,
    approach: Theorem,
    slope: Theorem,
) -> Theorem:
    """That f at the second end is above its limit at the first, if the ends are in that order.

    `slope` comes from `slope_has_sign`, and assumes of x only that it is `between` the ends.
    """
    (anchor, end), (_, sign) = ends, _two(slope)
    origin = f"the {_SIDES[side]}" if anchor is not None else _INFINITIES[side]
    law = use(
        f"the mean value theorem from {origin} for {sign.op}",
        f=function_of(x, f),
        b=end,
        c=limit_in(approach),
        **({} if anchor is None else {"a": anchor}),
    )
    return supply(law, approach, continuity(f, x, end), everywhere(law, x, slope))


def everywhere(law: Theorem, x: Variable, *proofs: Theorem) -> Theorem:
    """The one universal hypothesis of a law, from proofs about x."""
    (goal,) = (h for h in law.hypotheses if isinstance(h, Binder) and h.kind == "forall")
    return for_all(goal, x, lambda body: connect(body, *proofs))


def _two(slope: Theorem) -> tuple[Expr, Relation]:
    assert isinstance(slope.conclusion, Call)
    smooth, sign = slope.conclusion.args
    assert isinstance(sign, Relation)
    return smooth, sign


def on_the_way(
    proof: Theorem, x: Variable, ends: Sequence[Expr | None], side: int, facts: Sequence[Constraint]
) -> Theorem:
    """The theorem without these bounds on x, given that x is between the ends and they meet them.

    Each fact is x, or its opposite, plus a constant. Those that face the other way have to hold at
    the second end, which stays a hypothesis.
    """
    atom = STAND_INS.get(x) or unknown(x)
    for fact in (fact for fact in facts if formula(fact) in proof.hypotheses):
        is_near = fact.term.parts[((atom, 1),)] * side > 0
        if (end := ends[not is_near]) is None:
            continue
        there = signed(substitute(written(fact.term), {x: end}), NONNEGATIVE)
        (guard,) = between(end, x, side if is_near else -side)
        premise = arithmetic(there, ZERO) if is_identity(there.left, ZERO) else assumed(there)
        tree = Binary("-", there.left, gap(guard))
        proof = supply(proof, conclude(fact, tree, premise, assumed(guard)))
    return proof
