"""Definite integrals of explicit terms: by an antiderivative, piece by piece, or by comparison."""

from dataclasses import replace

import sympy

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.calculus import by_continuity, limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import Stuck, function_of, parts, stated, supply, use
from bounds.kernel.logic import connect, rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.binders import range_of
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Variable,
    free_variables,
    map_children,
    substitute,
)
from bounds.prover.calculus.antiderivatives import antiderivative
from bounds.prover.calculus.limits import LEFT_END, approaching
from bounds.prover.calculus.scales import LEVELS
from bounds.prover.sums.context import Context, tree_of, tried

_SOLVING_SECONDS = 1.0
_MOST_CUTS = 3


def value_of_integral(
    node: Binder, context: Context, cuts: int = _MOST_CUTS, guess: Expr | None = None
) -> list[Theorem]:
    """That the term is integrable, and the equation of the integral with its value.

    A `guess` is an antiderivative.
    """
    x = context.fresh(node.index, node)
    ours = replace(node, term=substitute(node.term, {node.index: x}), index=x)
    inside = context.assuming(*(replace(r, op="<") for r in scalar_part(range_of(ours))))
    kinks: list[Expr] = []
    smooth = _branch(ours.term, x, inside, kinks)
    if kinks and cuts:
        law = _in_two(ours, kinks[0], context, cuts - 1)
    else:
        known = guess and to_sympy(substitute(guess, {node.index: x}))
        g = antiderivative(to_sympy(smooth), to_sympy(x), inside) if known is None else known
        law = (
            _gaussian(ours, context) if g is None else _by_antiderivative(ours, tree_of(g), context)
        )
    has, value = parts(law)
    return [
        rewrite(replace(node, kind="integrable"), has),
        rewrite(Relation("=", node, stated(value).right), value),
    ]


def compared(node: Binder, other: Binder, context: Context, guess: Expr | None = None) -> Theorem:
    """That an integral equals another over its range, or else lies between 0 and that one."""
    f, g = (function_of(each.index, each.term) for each in (node, other))
    if len(_ends(node)) == 2:
        law = use("integrals of equal terms", f=f, g=g, **_ends(node))
        if equal := tried(context.close, law):
            return equal
    law = use(f"a larger term bounds an integral {_range(node)}", f=f, g=g, **_ends(node))
    (each,) = (h for h in law.hypotheses if isinstance(h, Binder) and h.kind == "forall")
    termwise, (has, value) = context.show(each), value_of_integral(other, context, guess=guess)
    _, low, high = parts(context.close(law, termwise, has))
    high = rewrite(Relation("<=", node, other), high)
    high = rewrite(Relation("<=", node, stated(value).right), high, value)
    return connect(Call("and", (low.conclusion, high.conclusion)), low, high)


def within_bound(bound: Expr, node: Binder, context: Context) -> Theorem:
    """The comparison with the term of which a bound is the integral, as a function of a limit."""
    x = context.fresh(node.index, node, bound)
    for end, sign in ((node.lower, -1), (node.upper, 1)):
        if isinstance(end, Variable) and end in free_variables(bound):
            g = sign * to_sympy(substitute(bound, {end: x}))
            other = replace(node, term=tree_of(g.diff(to_sympy(x))), index=x)
            return compared(node, other, context, tree_of(g))
    raise Stuck("the bound does not depend on a limit")


def _ends(node: Binder) -> dict[str, Expr]:
    ends = {"a": node.lower, "b": node.upper}
    return {name: end for name, end in ends.items() if end not in (INFINITY, MINUS_INFINITY)}


def _range(node: Binder) -> str:
    ends = _ends(node)
    return f"from {'a' if 'a' in ends else '-oo'} to {'b' if 'b' in ends else 'oo'}"


def _branch(term: Expr, x: Variable, inside: Context, kinks: list[Expr]) -> Expr:
    """The term with the branch that each corner seems to take. `kinks` gains the other corners."""
    term = map_children(term, lambda part: _branch(part, x, inside, kinks))
    match term:
        case Call("abs", (a,)) if x in free_variables(term):
            function, b = "max", Negation(a)
        case Call("min" | "max" as function, (a, b)) if x in free_variables(term):
            pass
        case _:
            return term
    for first, second in ((a, b), (b, a)):
        if not inside.refutes(Relation("<=" if function == "min" else ">=", first, second)):
            return first
    kinks.append(Binary("-", a, b))
    return term


def _in_two(node: Binder, kink: Expr, context: Context, cuts: int) -> Theorem:
    roots = within(_SOLVING_SECONDS, lambda: sympy.solve(to_sympy(kink), to_sympy(node.index)))
    for cut in filter(None, (tried(tree_of, root) for root in roots or ())):
        halves = (replace(node, upper=cut), replace(node, lower=cut))
        ordered = [Relation("<=", h.lower, h.upper) for h in halves if len(_ends(h)) == 2]
        if all(map(context.prove, ordered)):
            found = [value_of_integral(half, context, cuts) for half in halves]
            f = function_of(node.index, node.term)
            law = use(f"an integral splits {_range(node)}", f=f, c=cut, **_ends(node))
            law = context.close(law, *(has for has, _ in found))
            value = Binary("+", *(stated(equation).right for _, equation in found))
            goal = Call("and", (replace(node, kind="integrable"), Relation("=", node, value)))
            both = Call("and", (goal.args[0], Relation("=", node, Binary("+", *halves))))
            return rewrite(goal, rewrite(both, law), *(equation for _, equation in found))
    raise Stuck("no corner is found")


def _by_antiderivative(node: Binder, g: Expr, context: Context) -> Theorem:
    x = node.index
    limits = [
        _at_end(g, x, end, side, context) for end, side in ((node.lower, 1), (node.upper, -1))
    ]
    law = use(
        f"the fundamental theorem {_range(node)}",
        f=function_of(x, node.term),
        g=function_of(x, g),
        **dict(zip("pq", map(limit_in, limits), strict=True)),
        **_ends(node),
    )
    return context.close(supply(law, *limits))


def _at_end(g: Expr, x: Variable, end: Expr, side: int, context: Context) -> Theorem:
    if end in (INFINITY, MINUS_INFINITY):
        return approaching(substitute(g, {x: LEFT_END if side > 0 else LEVELS[0]}), context)
    near = substitute(g, {x: Binary("+" if side > 0 else "-", end, T)})
    found = tried(lambda: context.close(by_continuity(g, x, end, side)))
    return found or approaching(near, context)


def _gaussian(node: Binder, context: Context) -> Theorem:
    x = to_sympy(node.index)
    factor, rest = sympy.powsimp(to_sympy(node.term)).as_independent(x, as_Add=False)
    exponent = sympy.expand(rest.exp) if isinstance(rest, sympy.exp) else sympy.S.Zero
    if _ends(node) or not exponent.is_polynomial(x) or sympy.degree(exponent, x) != 2:
        raise Stuck("the integral has no closed form")
    a, b, c = sympy.Poly(exponent, x).all_coeffs()
    letters = {"a": tree_of(-a), "b": tree_of(b), "c": tree_of(factor * sympy.exp(c))}
    f = function_of(node.index, node.term)
    return context.close(use("the Gaussian integral", f=f, **letters))
