"""Proofs of the limits that `algebra.limits` finds, as a positive variable falls to 0."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from bounds.algebra.calculus import collect, conditions
from bounds.algebra.limits import split_monomial
from bounds.algebra.region import region_of
from bounds.algebra.signs import NONZERO, POSITIVE, Constraint
from bounds.algebra.terms import Monomial, Term, unknown
from bounds.elaborate.calculus import everywhere, limit_in
from bounds.elaborate.reasoner import reasoner_of
from bounds.elaborate.steps import (
    ONE,
    Stuck,
    assumed,
    function_of,
    gap,
    parts,
    restated,
    split,
    stated,
    supply,
    through,
    use,
)
from bounds.elaborate.writing import conclude, exact, formula, power, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.calculus import continuity
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Binder, Call, Expr, Relation, Variable, substitute

T = Variable("#t")
"""The variable that falls to 0."""
_Y = Variable("#y")
_JOINED = {"+": "a sum", "*": "a product", "min": "a min"}


class _Limit(NamedTuple):
    """A tree in T, and the theorem that it approaches something."""

    tree: Expr
    proof: Theorem

    @property
    def function(self) -> Expr:
        return function_of(T, self.tree)


def approach(tree: Expr, facts: Sequence[Constraint]) -> Theorem:
    """That a tree in T approaches some value. What that value needs of its parts stays assumed."""
    t = unknown(T)
    given = [*facts, Constraint(t.term, POSITIVE)]
    rewriter = reasoner_of(region_of(frozenset(given))).rewriter
    term = rewriter.term(tree)
    limit = _of(term)
    equation = through(limit.tree, tree, *map(_turned, rewriter.equations(tree)))
    near = [c for c in conditions(term) if t in c.term.variables and len(c.term.parts) > 1]
    equation = reasoner_of(region_of(frozenset([*given, *near]))).close(equation)

    # The equation holds once the conditions do, which is where the least of them is positive.
    near = [c for c in near if formula(c) in equation.hypotheses]
    guards = [_constant(ONE)]
    for condition in near:
        inner = _of(condition.term)
        guards.append(_joined("*", inner, inner) if condition.signs == NONZERO else inner)
    least = [guards[0]]
    for guard in guards[1:]:
        least.append(_joined("min", least[-1], guard))
    holds = assumed(signed(least[-1].tree, POSITIVE))
    for condition, guard, earlier in zip(near[::-1], guards[:0:-1], least[-2::-1], strict=True):
        holds, positive = _both_positive(holds, earlier.tree, guard.tree)
        equation = supply(equation, _condition(condition, guard.tree, positive))
    law = use(
        "a limit of equal terms",
        f=limit.function,
        g=function_of(T, tree),
        h=least[-1].function,
        a=limit_in(least[-1].proof),
        c=limit_in(limit.proof),
    )
    law = supply(law, limit.proof, least[-1].proof, everywhere(law, T, equation))
    return supply(law, _positive(limit_in(least[-1].proof)))


def _turned(equation: Theorem) -> Theorem:
    return restated(Relation("=", stated(equation).right, stated(equation).left), equation)


def _positive(least: Expr) -> Theorem:
    """That the least of some limits is positive, assuming that each is, or is not zero."""
    premises, rest = [], least
    while isinstance(rest, Call):
        rest, last = rest.args
        is_square = isinstance(last, Binary) and last.op == "*" and last.left == last.right
        if isinstance(last, Binary) and is_square:
            nonzero = assumed(signed(last.left, NONZERO))
            premises.append(arithmetic(signed(last, POSITIVE), power(last.left, 2), nonzero))
        else:
            premises.append(assumed(signed(last, POSITIVE)))
    return arithmetic(signed(least, POSITIVE), least, *premises)


def _both_positive(holds: Theorem, first: Expr, second: Expr) -> list[Theorem]:
    laws = zip((first, second), parts(use("min", a=first, b=second)), strict=True)
    return [
        arithmetic(signed(tree, POSITIVE), Binary("-", gap(holds), gap(law)), holds, law)
        for tree, law in laws
    ]


def _condition(condition: Constraint, guard: Expr, positive: Theorem) -> Theorem:
    if not (condition.signs == NONZERO and isinstance(guard, Binary)):
        return conclude(condition, guard, positive)
    case = signed(guard.left, NONZERO)
    vanishes = arithmetic(signed(guard, POSITIVE).negated(), guard, assumed(case.negated()))
    otherwise = connect(formula(condition), positive, vanishes)
    return split(case, conclude(condition, guard.left, assumed(case)), otherwise)


def _of(term: Term) -> _Limit:
    groups = collect(term, lambda atom, _: unknown(T) in atom.variables)
    products = [
        reduce(lambda a, b: _joined("*", a, b), _factors(kernel), _constant(written(factor)))
        for kernel, factor in groups.items()
    ]
    return reduce(lambda a, b: _joined("+", a, b), products or [_constant(written(term))])


def _factors(monomial: Monomial) -> list[_Limit]:
    order, log_order, others, steady, growing = split_monomial(monomial, unknown(T))
    found = []
    for atom, k in others.items():
        if atom.kind not in ("ln", "group"):
            raise Stuck("the term may be discontinuous")
        found.append(_composed(power(Call("ln", (_Y,)) if atom.kind == "ln" else _Y, k), atom.arg))
    if steady:
        found.append(_composed(Call("exp", (_Y,)), steady))
    poles = {kernel[0][1]: c for kernel, c in growing.items() if kernel[0][0] == unknown(T)}
    rate = sum((c for kernel, c in growing.items() if kernel[0][0] != unknown(T)), Term({})) + order
    letters = {"p": written(rate), "q": exact(log_order)}
    if len(poles) == 1:
        ((k, c),) = poles.items()
        law = use("an exponential beats powers", c=written(c), r=exact(k), **letters)
    elif rate and not poles:
        law = use("a power beats logarithms", **letters)
    elif log_order and not poles:
        law = use("a logarithm is unbounded", q=letters["q"])
    elif poles:
        raise Stuck("the exponent has several poles")
    else:
        return found
    return [*found, _limit(law)]


def _limit(proof: Theorem) -> _Limit:
    assert isinstance(proof.conclusion, Binder)
    return _Limit(substitute(proof.conclusion.term, {proof.conclusion.index: T}), proof)


def _constant(tree: Expr) -> _Limit:
    return _Limit(tree, use("a constant's limit", c=tree))


def _joined(op: str, first: _Limit, second: _Limit) -> _Limit:
    limits = {"a": limit_in(first.proof), "b": limit_in(second.proof)}
    law = use(f"the limit of {_JOINED[op]}", f=first.function, g=second.function, **limits)
    return _limit(supply(law, first.proof, second.proof))


def _composed(outer: Expr, argument: Term) -> _Limit:
    inner = _of(argument)
    value = limit_in(inner.proof)
    law = use(
        "a limit inside a continuous term", f=function_of(_Y, outer), g=inner.function, a=value
    )
    return _limit(supply(law, inner.proof, continuity(outer, _Y, value)))
