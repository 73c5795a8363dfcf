"""Two sides of one form are compared part by part, where that form is monotone in its parts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bounds.elaborate.steps import Stuck, stated, supply, with_values
from bounds.kernel.theorem import Theorem
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import (
    Binary,
    Call,
    Comparison,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    free_variables,
    map_children,
    number,
)
from bounds.prover.goal import Goal, Proof, Search
from bounds.prover.outline import Outline
from bounds.prover.sums.context import Context, cited

_ZERO, _ONE = number(0), number(1)
_STRICTLY_RISING = ("ln", "log2", "exp", "sqrt")
_LETTER = "#part"
_RISING = ("floor", "ceil", "min", "max")


class Way(NamedTuple):
    """Each of `signs`, and each of `pairs` in order, give the comparison of two wholes."""

    pairs: tuple[tuple[Expr, Expr], ...]
    signs: tuple[Relation, ...] = ()


def congruence(goal: Goal, search: Search) -> Proof | None:
    """Prove `f(a) <= f(b)` from `a <= b`, and from the signs that make f rise."""
    # A part is smaller than its goal, so it may use every tactic that the goal could.
    if any(
        x.name.startswith(_LETTER) for x in free_variables(goal.claim)
    ):  # it is such a law itself
        return None
    context = Context(goal.facts, replace(search, depth=search.depth - 1))
    plan = _plan(goal.claim, context)
    if not plan.parts:
        return None
    arguments, leaves = ["compare like parts"], list(plan.leaves())
    proofs: dict[Relation, Proof] = {}
    for left, part in zip(range(len(leaves), 0, -1), leaves, strict=True):
        if (proof := context.prove(part, share=1 / left)) is None:
            return None
        arguments.append(proof.argument)
        proofs[part] = proof
    with suppress(Stuck):
        theorem = _proof(plan, proofs, context)
        claim = to_text(goal.claim)

        def steps() -> tuple[Outline, ...]:
            return (Outline(claim, arguments[0], tuple(map(Proof.outline, proofs.values()))),)

        return Proof("; ".join(dict.fromkeys(arguments)), theorem, cited(theorem), steps)
    return None


class _Plan(NamedTuple):
    """A comparison, and the side conditions and the comparisons of parts that give it."""

    claim: Relation
    needs: tuple[Relation, ...] = ()
    parts: tuple["_Plan", ...] = ()

    def leaves(self) -> Iterator[Relation]:
        yield from (leaf for part in self.parts for leaf in part.leaves())
        yield from () if self.parts else [self.claim]


def _plan(claim: Relation, context: Context) -> _Plan:
    """It goes as deep inside the claim as the comparisons seem to be true."""
    for needs, parts in reductions(claim):
        if not any(map(context.refutes, parts)) and all(map(context.prove, needs)):
            return _Plan(claim, needs, tuple(_plan(part, context) for part in parts))
    return _Plan(claim)


def _proof(plan: _Plan, proofs: Mapping[Relation, Proof], context: Context) -> Theorem:
    """Each step is an instance of a small law, with letters for the parts, that is proved too."""
    if not plan.parts:
        return proofs[plan.claim].theorem
    known = [_proof(part, proofs, context) for part in plan.parts]
    letters: dict[Expr, Variable] = {}

    def lettered(part: Expr) -> Expr:
        is_fixed = isinstance(part, Number | Constant)
        return part if is_fixed else letters.setdefault(part, Variable(f"{_LETTER}{len(letters)}"))

    claim = plan.claim.map(lambda side: map_children(side, lettered))
    facts = tuple(r.map(lettered) for r in (*plan.needs, *map(stated, known)))
    domain = tuple(o.condition for o in obligations((claim,), ()) if o.condition and not o.case)
    law = context.search.prove(Goal((*facts, *domain), claim))
    if law is None:
        raise Stuck("the law is not proved")
    theorem = supply(with_values(law.theorem, {x: part for part, x in letters.items()}), *known)
    sides = [context.prove(need) for need in scalar_part(theorem.hypotheses - set(context.facts))]
    if not all(sides):
        raise Stuck("a side condition is not proved")
    return supply(theorem, *(side.theorem for side in sides if side))


def reductions(claim: Relation) -> Iterator[tuple[tuple[Relation, ...], list[Relation]]]:
    """Side conditions and comparisons of parts that give the claim wherever it has a value."""
    if claim.op[0] not in "<>":
        return
    low, high = (claim.left, claim.right) if claim.op[0] == "<" else (claim.right, claim.left)
    below: Comparison = "<" if len(claim.op) == 1 else "<="
    for pairs, signs in _ways(_with_exp(low), _with_exp(high), below):
        if parts := [Relation(below, a, b) for a, b in pairs if a != b]:
            yield signs, parts


def _with_exp(node: Expr) -> Expr:
    match node:
        case Binary("^", Constant("e"), exponent):
            return Call("exp", (exponent,))
    return node


def _ways(low: Expr, high: Expr, below: Comparison) -> Iterator[Way]:
    match low, high:
        case Negation(a), Negation(b):
            yield Way(((b, a),))
        case Call(f, first), Call(g, second) if f == g and len(first) == len(second):
            if f in _STRICTLY_RISING or (f in _RISING and below == "<="):
                yield Way(tuple(zip(first, second, strict=True)))
        case Binary(op, a, c), Binary(other, b, d) if op == other:
            if op in "+*" and (a == d or c == b):
                b, d = d, b
            if op == "*" and a == b:
                a, b, c, d = c, d, a, b
            yield from _operations(op, (a, b), (c, d), below)


def _operations(
    op: str, firsts: tuple[Expr, Expr], seconds: tuple[Expr, Expr], below: Comparison
) -> Iterator[Way]:
    """The ways to `a op c` being below `b op d`."""
    (a, b), (c, d) = firsts, seconds
    if op == "+":
        yield Way(((a, b), (c, d)))
    elif op == "-":
        yield Way(((a, b), (d, c)))
    elif op in "*/" and c == d:
        yield Way(((a, b),), (Relation(below, _ZERO, c),))
        yield Way(((b, a),), (Relation(below, c, _ZERO),))
    elif op == "*":
        yield Way(((a, b), (c, d)), (Relation("<=", _ZERO, a), Relation(below, _ZERO, d)))
    elif op == "/":
        yield Way(((a, b), (d, c)), (Relation(below, _ZERO, b), Relation("<", _ZERO, d)))
    elif c == d:
        yield Way(((a, b),), (Relation("<=", _ZERO, a), Relation(below, _ZERO, c)))
        yield Way(((b, a),), (Relation("<", _ZERO, b), Relation(below, c, _ZERO)))
    elif a == b:
        yield Way(((c, d),), (Relation(below, _ONE, a),))
        yield Way(((d, c),), (Relation("<", _ZERO, a), Relation(below, a, _ONE)))
