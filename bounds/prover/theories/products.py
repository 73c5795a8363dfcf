"""Finite products of unknown factors: regrouped, compared factor by factor, or taken as sums."""

from collections.abc import Iterator
from itertools import permutations
from typing import TypeGuard

from bounds.elaborate.connectives import apart, rewritten, right_of, then
from bounds.elaborate.steps import ONE, use, with_values
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
)
from bounds.prover.theories.context import Context, Problem, Theory, termwise
from bounds.prover.theories.ranges import distance, law, range_key, term_at

_MOST_PRODUCTS = 4


def _is_product(term: Expr) -> TypeGuard[Binder]:
    is_counted = isinstance(term, Binder) and term.kind == "prod" and term.index.integer
    return is_counted and not getattr(term, "where", ()) and all(map(is_number, children(term)))


def _regrouped(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Call("ln", (inner,)) if _is_product(inner):
            as_sum = law("a product by logarithms", inner, f=inner.term)
            step = rewritten(term, then(rewritten(inner), as_sum))
            x = Variable("x")
            undone = use("ln undoes exp", a=Call("exp", (x,)), b=x)
            return then(step, with_values(undone, {x: children(right_of(as_sum))[0]}))
    if not _is_product(term):
        return None
    if (distance(term.upper, term.lower) or 0) < 0:
        return law("a product with no factor", term, f=term.term)
    if distance(term.upper, term.lower) == 0:
        return law("a product's last factor", term, f=term.term)
    if term.index not in free_variables(term.term):
        return law("factors that are equal", term, c=term.term)
    match term.term:
        case Binary("*", first, second):
            return law("factors regroup", term, f=first, g=second)
        case Binary("/", top, divisor) if top != ONE:
            return termwise(term, use("a quotient is a product", U=top, b=divisor))
    return None


def _present(problem: Problem) -> list[Binder]:
    return [term for term in problem.terms if _is_product(term)][:_MOST_PRODUCTS]


def _signs(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    for each in _present(problem):
        as_sum = context.met(law("a product by logarithms", each, f=each.term))
        yield as_sum or law("a product grows with its factors", each, f=each.term, g=each.term)


def _compared(problem: Problem, _: Context) -> Iterator[Theorem]:
    for first, second in permutations(_present(problem), 2):
        if range_key(first) == range_key(second):
            over = apart(first, second)
            yield law(
                "a product grows with its factors", over, f=over.term, g=term_at(second, over.index)
            )
        elif distance(first.upper, second.upper) == 1:
            yield law("a product's last factor", first, f=first.term)
    for each in _present(problem):
        yield law("a product grows with its factors", each, f=each.term, g=ONE)


def _last_factors(problem: Problem, _: Context) -> Iterator[Theorem]:
    """A product up to n + 1 is that up to n and one factor more, as in a step of induction."""
    for each in _present(problem):
        if isinstance(each.upper, Binary) and (each.upper.op, each.upper.right) == ("+", ONE):
            yield law("a product's last factor", each, f=each.term)


def _by_hypothesis(problem: Problem, context: Context) -> Iterator[Theorem]:
    """Each factor is at most what a hypothesis on every index says."""
    for each in _present(problem):
        over, inside = context.opened(each)
        for fact in inside.facts_for(Relation("<=", over.term, ONE), inside.known, 0):
            match fact.conclusion:
                case Relation("<=" | "<", left, bound) if left == over.term and bound != ONE:
                    yield law("a product grows with its factors", over, f=left, g=bound)


def _by_exponentials(problem: Problem, _: Context) -> Iterator[Theorem]:
    """Each factor x is at most exp(x - 1), whose product is the exponential of a sum."""
    for each in _present(problem):
        larger = Call("exp", (Binary("-", each.term, ONE),))
        yield law("a product grows with its factors", each, f=each.term, g=larger)


def _logarithms(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Call("ln", (Call("exp", (x,)) as power,)):
            return use("ln undoes exp", a=power, b=x)
    return None


THEORY = Theory(
    [_regrouped, _logarithms],
    [(0, _signs), (1, _last_factors), (1, _compared), (1, _by_hypothesis), (2, _by_exponentials)],
)
