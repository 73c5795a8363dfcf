"""Derivatives, limits, integrals and products of explicit terms. Their modules load SymPy."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product
from typing import TypeGuard

from bounds.elaborate.calculus import limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import ZERO, parts, supply, with_values
from bounds.kernel.calculus import derivative
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import is_scalar, scalar_part
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    map_children,
    substitute,
)
from bounds.prover.atoms import is_arithmetic
from bounds.prover.goal import Proof
from bounds.prover.prove import afresh
from bounds.prover.sums import context as scalar
from bounds.prover.sums.places import swapped
from bounds.prover.theories.context import Context, Problem, Theory

_MOST_INTEGRALS = 4
_SHARE = 0.6
_BY_ORDERS = "by the orders of growth"
_ENDS = (INFINITY, MINUS_INFINITY)


def _explicitly(
    nodes: list[Binder], context: Context, argument: str, work: Callable[..., Theorem]
) -> Theorem | None:
    """What the work proves of some binders, with letters for constants that are not scalar."""
    inner = (part for node in nodes for part in children(node) if part not in _ENDS)
    others = list(dict.fromkeys(term for part in inner for term in _outermost(part)))
    if not all(map(is_number, others)) or {n.index for n in nodes} & free_variables(*others):
        return None
    terms = {Variable(f"#constant{i}"): term for i, term in enumerate(others)}
    letters: dict[Expr, Expr] = {term: x for x, term in terms.items()}
    plain = [map_children(node, lambda part: swapped(part, letters)) for node in nodes]
    known = context.known
    facts = scalar_part(swapped(fact.conclusion, letters) for fact in known)
    search = afresh(context.shared.effort.share(_SHARE).deadline)
    if (found := scalar.tried(work, *plain, scalar.Context(facts, search))) is None:
        return None
    theorem = supply(with_values(found, terms), *known)
    context.shared.proofs[theorem] = Proof(argument, theorem, scalar.cited(found))
    return theorem


def _outermost(node: Expr) -> Iterator[Expr]:
    if is_scalar(node):
        return
    if is_arithmetic(node) or isinstance(node, Relation):  # as the side that a limit is taken from
        yield from (term for child in children(node) for term in _outermost(child))
    else:
        yield node


def _value(term: Expr, context: Context) -> Theorem | None:
    match term:
        case Binder(kind="diff", where=()) if is_number(term.term):
            return _explicitly([term], context, "the term is differentiated", _slope)
        case _ if _is_integral(term):
            return _explicitly([term], context, "the integral is worked out", _area)
        case Binder(kind="lim"):
            from bounds.prover.calculus.limits import value_of_limit

            return _explicitly([term], context, _BY_ORDERS, value_of_limit)
        case Binder(kind="prod", where=()) if term.index.integer and _is_finite(term):
            from bounds.prover.calculus.products import value_of_product

            return _explicitly([term], context, "the product telescopes", value_of_product)
    return None


def _is_finite(node: Binder) -> bool:
    return node.lower not in _ENDS and node.upper not in _ENDS


def _slope(node: Binder, context: scalar.Context) -> Theorem:
    return context.close(parts(derivative(node.term, node.index, node.upper))[1])


def _is_integral(term: Expr) -> TypeGuard[Binder]:
    if not (isinstance(term, Binder) and term.kind == "integral"):
        return False
    return not term.where and term.index == Variable(term.index.name)


def _area(node: Binder, context: scalar.Context) -> Theorem:
    from bounds.prover.calculus.integrals import value_of_integral

    return value_of_integral(node, context)[1]


def _comparisons(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """Each integral that is left, against the others and those that have been worked out."""
    equations = (t.conclusion for t in context.shared.proofs if isinstance(t.conclusion, Relation))
    left = [*filter(_is_integral, problem.terms)][:_MOST_INTEGRALS]
    known = [*filter(_is_integral, (equation.left for equation in equations))][:_MOST_INTEGRALS]
    for first, second in product(left, dict.fromkeys((*known, *left))):
        if first != second and (first.lower, first.upper) == (second.lower, second.upper):
            from bounds.prover.calculus.integrals import compared

            yield _explicitly([first, second], context, "the integrands are compared", compared)


def _by_own_bound(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    sides = children(problem.goal) if isinstance(problem.goal, Relation) else ()
    for node, bound in permutations(sides, 2):
        if _is_integral(node) and is_scalar(bound):
            from bounds.prover.calculus.integrals import within_bound

            work = partial(within_bound, bound)
            yield _explicitly([node], context, "the bound is the integral of a larger term", work)


def _in_the_limit(goal: Expr, context: Context) -> Theorem | None:
    """That a term approaches a value, or stays bounded."""
    match goal:
        case Binder(kind="approaches"):
            return _explicitly([goal], context, _BY_ORDERS, _approach)
        case Binder(
            Binder(Call("max", (Call("abs", (term,)), _)), t, kind="approaches"), kind="exists"
        ):
            found = _explicitly(
                [bind("approaches", term, t, upper=ZERO)], context, _BY_ORDERS, _bounded
            )
            return found and rewrite(goal, found)
    return None


def _approach(node: Binder, context: scalar.Context) -> Theorem:
    from bounds.prover.calculus.limits import approaching

    found = approaching(substitute(node.term, {node.index: T}), context)
    return rewrite(node, found, context.show(Relation("=", limit_in(found), node.upper)))


def _bounded(node: Binder, context: scalar.Context) -> Theorem:
    from bounds.prover.calculus.limits import bounded

    return bounded(substitute(node.term, {node.index: T}), context)


THEORY = Theory([_value], [(1, _comparisons), (2, _by_own_bound)], openers=[_in_the_limit])
