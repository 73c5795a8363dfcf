"""Expectations of independent terms multiply, and conditional ones average out."""

from collections.abc import Iterator
from contextlib import suppress

from bounds.elaborate.connectives import equal, flipped, left_of, right_of, then
from bounds.elaborate.steps import ONE, function_of, supply, through, times, use
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Binder, Call, Expr, Number, Sum, Variable, children, subterms
from bounds.prover.atoms import is_square
from bounds.prover.theories.averages import exponent_of
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import combination, factors_of
from bounds.prover.theories.matching import at_values, matched
from bounds.prover.theories.outcomes import (
    PLAIN,
    Average,
    as_function,
    averages_in,
    calls,
    chance_in,
    is_fixed,
    said_of,
)
from bounds.prover.theories.ranges import is_sum, term_at


def _families(context: Context, term: Expr, last: Expr) -> Iterator[tuple[Theorem, Binder]]:
    """The independent families that the term may belong to. An endless one goes up to `last`."""
    for fact in context.averaged.facts:
        match as_universal(fact.conclusion):
            case indices, _, Call("independent", (Binder(kind="family") as stated,)):
                letters, own = (*indices, stated.index), chance_in(stated.term)[:1]
                fits = (matched(x, y, letters, {}) for x in own for y in chance_in(term))
                values = {**dict.fromkeys(indices, last), **next(filter(None, fits), {})}
                with suppress(Rejected):
                    found = at_values(fact, values)
                    if isinstance(family := children(found.conclusion)[0], Binder):
                        yield found, family


def of_family(term: Expr, over: Binder, context: Context) -> Theorem | None:
    """That the values of a term are independent, as the binder's index runs."""
    for fact, family in _families(context, term, over.upper):
        if function := as_function(term, term_at(family, over.index)):
            law = use(
                "independence of functions",
                H=function_of(family.index, family.term),
                F=function_of(over.index, function),
                i=family.lower,
                j=family.upper,
                m=over.lower,
                n=over.upper,
            )
            if found := context.met(supply(law, fact)):
                return found
    return None


def _of_pair(x: Expr, y: Expr, context: Context) -> Iterator[Theorem]:
    """The ways to show that two terms are independent."""
    for first, second in ((x, y), (y, x)):
        wanted = Call("independent", (first, second))
        for fact in said_of(wanted, context, lambda body: (body,)):
            yield fact if first is x else supply(use("independence is mutual", M=y, N=x), fact)
    for _, family in _families(context, x, ONE):
        places = [matched(family.term, each, [family.index], {}) for each in (x, y)]
        if places[0] and places[1]:
            i, j = places[0][family.index], places[1][family.index]
            for fact, whole in _families(context, x, Call("max", (i, j))):
                if whole.term == family.term:
                    each, ends = function_of(whole.index, whole.term), (whole.lower, whole.upper)
                    law = use("independence of two terms", H=each, i=i, j=j, m=ends[0], n=ends[1])
                    yield supply(law, fact)


def _speaks_of(context: Context, *functions: str) -> bool:
    bodies = (as_universal(fact.conclusion).body for fact in context.facts)
    return any(getattr(t, "function", "") in functions for b in bodies for t in subterms(b))


def _parted(operand: Expr) -> list[Expr]:
    """The factors, with the exponential of a sum as several."""
    found: list[Expr] = []
    for factor in factors_of(operand):
        parts = combination(x, is_fixed) if (x := exponent_of(factor)) else {}
        found += [Call("exp", (times(c, core),)) for core, c in parts.items()] or [factor]
    return found


def _factored(term: Expr, context: Context) -> Theorem | None:
    mean = Average.at(term, ("E",))
    if not mean or mean.kind != PLAIN or not _speaks_of(context, "independent"):
        return None
    match mean.operand:
        case Call("inner", (left, right)):
            name, letter = "independence in an inner product", "F"
        case Binary("*", left, right) if is_number(left) and not is_number(right):
            name, letter = "independence", "f"
        case _:
            name, letter, factors = "independence", "f", _parted(mean.operand)
            own = [f for f in factors if chance_in(f) == chance_in(factors[0])]
            left, right = times(*own), times(*(f for f in factors if f not in own))
    for x, y in ((x, y) for x in _sources(left) for y in _sources(right) if x != y):
        f, g = as_function(left, x), as_function(right, y)
        for apart in _of_pair(x, y, context) if f and g else ():
            if f and g and (met := context.met(apart)):
                law = use(name, M=x, N=y, G=g, **{letter: f})
                return PLAIN.by(mean.operand, supply(law, met))
    return None


def _sources(term: Expr) -> list[Expr]:
    """What the term may be said to be a function of."""
    return list(dict.fromkeys((*chance_in(term)[:1], term))) if chance_in(term) else []


def _of_many(term: Expr, context: Context) -> Theorem | None:
    mean = Average.at(term, ("E",))
    if not mean or mean.kind != PLAIN or not is_number(term):
        return None
    operand, exponent = mean.operand, exponent_of(mean.operand)
    match children(operand)[0] if is_square(operand) else None:
        case Sum() as over if is_sum(over) and _speaks_of(context, "independent", "Cov"):
            each = function_of(over.index, over.term)
            return use("the variance of a sum", Z=each, m=over.lower, n=over.upper)
        case Call("norm", (Sum() as over, Number(2))) if _speaks_of(context, "independent"):
            each = function_of(over.index, over.term)
            return use("the variance of a sum of vectors", w=each, m=over.lower, n=over.upper)
    if isinstance(operand, Binder) and operand.kind == "prod" and not operand.where:
        return _with_family("independence in a product", operand, operand.term, context)
    match list(combination(exponent, is_fixed).items()) if exponent else ():
        case [(Sum() as over, weight)] if is_sum(over):
            ours, _ = context.opened(Sum(Binary("*", weight, over.term), *_range(over)))
            if law := _with_family("independence in an exponent", ours, ours.term, context):
                return _from_other_form(term, law, context)
    return None


def _range(over: Binder) -> tuple[Variable, Expr, Expr]:
    return over.index, over.lower, over.upper


def _from_other_form(term: Expr, law: Theorem, context: Context) -> Theorem:
    """The law's equation for the term, whose operand has the same normal form as the law's."""
    ours, theirs = children(term)[0], children(left_of(law))[0]
    tidy = then(equal(theirs, theirs), context.averaged.normal(theirs))
    return then(PLAIN.same(then(through(ours, right_of(tidy)), flipped(tidy))), law)


def _with_family(name: str, over: Binder, term: Expr, context: Context) -> Theorem | None:
    apart = of_family(term, over, context)
    each = function_of(over.index, term)
    return apart and supply(use(name, Z=each, m=over.lower, n=over.upper), apart)


def _one_law(term: Expr, context: Context) -> Theorem | None:
    """An average of one of several terms that have the same law is that of the first."""
    mean = Average.at(term)
    if not mean or mean.kind != PLAIN or len(drawn := chance_in(mean.operand)) != 1:
        return None
    for fact in said_of(drawn[0], context, calls("eqdist")):
        x, y = children(fact.conclusion)
        if context.form(x) != context.form(y) and (function := as_function(mean.integrand, x)):
            law = supply(use("one law", M=x, N=y, F=function), fact)
            if mean.integrand == mean.operand:
                return law
            return then(flipped(use("expectations of indicators", A=mean.operand)), law)
    return None


def conditional(term: Expr) -> tuple[Expr, Expr] | None:
    """M and N, if the term is `E(M | N)` and N is no event."""
    match Average.at(term, ("E",)):
        case Average(_, operand, ((given,), ())):
            is_value = is_number(given) or sort_of(given) in (Sort.VECTOR, Sort.MATRIX)
            return (operand, given) if is_value else None
    return None


def _towered(term: Expr, _: Context) -> Theorem | None:
    if not (mean := Average.at(term, ("E",))):
        return None
    operand = mean.operand
    if parts := conditional(term):
        known = [f for f in _scalar_factors(operand) if is_number(f) and as_function(f, parts[1])]
        rest = times(*(factor for factor in _scalar_factors(operand) if factor not in known))
        if not (known and (function := as_function(times(*known), parts[1]))):
            return None
        law = use("taking out what is known", f=function, M=rest, N=parts[1])
        return mean.kind.by(operand, law)
    is_inner = isinstance(operand, Call) and operand.function == "inner"
    factors = list(children(operand)) if is_inner else _scalar_factors(operand)
    for factor in factors if mean.kind == PLAIN else ():
        weight = times(*(other for other in factors if other is not factor))
        if (parts := conditional(factor)) and (function := as_function(weight, parts[1])):
            name = "the tower rule" + " in an inner product" * is_inner
            law = use(name, F=function, M=parts[0], N=parts[1])
            if is_inner and factor is factors[0]:
                return then(PLAIN.same(use("inner products commute", U=factor, V=weight)), law)
            return PLAIN.by(operand, law)
    return None


def _scalar_factors(term: Expr) -> list[Expr]:
    is_scaled = isinstance(term, Binary) and term.op == "*" and is_number(term.left)
    return [f for part in children(term) for f in _scalar_factors(part)] if is_scaled else [term]


def _on_events(problem: Problem, _: Context) -> Iterator[Theorem]:
    """An average given an event, times the probability of that event."""
    for each in averages_in([problem.goal, *(fact.conclusion for fact in problem.facts)]):
        match each.kind:
            case (event,), () if sort_of(event) is Sort.EVENT:
                yield use("conditioning on an event", X=each.integrand, A=event)


THEORY = Theory(rewrites=[_factored, _of_many, _one_law, _towered], facts=[(1, _on_events)])
