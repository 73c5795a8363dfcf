"""Expectations are linear. Variances are written with them, and sets of outcomes as formulas."""

from collections.abc import Iterator

from bounds.elaborate.connectives import flipped, left_of, right_of, then
from bounds.elaborate.steps import ONE, function_of, gap, supply, through, times, total, use
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import is_given, is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.prover.atoms import is_square
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import Linear, combination, expand, factors_of
from bounds.prover.theories.matching import at_values, bearing_values
from bounds.prover.theories.outcomes import (
    PLAIN,
    Average,
    Kind,
    as_function,
    calls,
    chance_in,
    is_fixed,
    outermost,
    said_of,
)
from bounds.prover.theories.ranges import is_sum, range_values

_OF_SETS = {
    "complement": "events have complements",
    "union": "events unite",
    "intersection": "events intersect",
    "without": "events subtract",
}


def _events(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Call(name, parts) if name in _OF_SETS and {*map(sort_of, parts)} == {Sort.EVENT}:
            return use(_OF_SETS[name], **dict(zip("AB", parts, strict=False)))
        case Call("indicator", (Call("not", (event,)),)):
            return use("events and their denials", A=event)
    match Average.at(term, ("Pr",)):
        case Average(_, Call("not", (event,)), kind):
            return kind.law("expectations of a complement", A=event)
    return None


def _moments(term: Expr, _: Context) -> Theorem | None:
    if (spread := Average.at(term, ("Var",))) and is_number(spread.operand):
        return spread.kind.law("expectations give a variance", X=spread.operand)
    match term:
        case Call("Cov", (first, *rest)) if rest and not is_given(first):
            second = Average.at(Call("E", tuple(rest)))
            if second and is_number(first) and is_number(second.operand):
                return second.kind.law("expectations give a covariance", X=first, Y=second.operand)
    return None


def _linear(term: Expr, _: Context) -> Theorem | None:
    if not (mean := Average.at(term, ("E",))):
        return None
    operand, kind = mean.operand, mean.kind
    if is_fixed(operand):
        return kind.law("expectations keep a constant", U=operand)
    operator = Linear(
        kind.same,
        lambda a, b: kind.law("expectations add", M=a, N=b),
        lambda c, a: kind.law("expectations scale", c=c, M=a),
        is_fixed,
    )
    return expand(operator, operand) or _entering(operand, kind) or _exponential(operand, kind)


def _entering(operand: Expr, kind: Kind) -> Theorem | None:
    """The expectation passes through whatever else is linear."""
    match operand:
        case Call("indicator", (event,)):
            return kind.law("expectations of indicators", A=event)
        case Sum(term, index, lower, upper) if is_sum(operand):
            each = function_of(index, term)
            return kind.law("expectations enter a sum", H=each, m=lower, n=upper)
        case Binder(term, index) if (
            is_sum(operand) and is_number(term) and is_fixed(*operand.where)
        ):
            ending, values = range_values(operand)
            values["Z"] = function_of(index, term)
            return kind.law(f"expectations enter a sum{ending}", **values)
        case Call("inner", (u, v)) if is_fixed(u):
            return kind.law("expectations enter an inner product", U=u, M=v)
        case Call("inner", (u, v)) if is_fixed(v):
            turned = kind.same(use("inner products commute", U=u, V=v))
            return then(turned, kind.law("expectations enter an inner product", U=v, M=u))
        case Call("transpose", (inner,)):
            return kind.law("expectations pass a transpose", M=inner)
        case Binary("*", left, right) if is_fixed(left):
            return kind.law("expectations pass a factor on the left", U=left, M=right)
        case Binary("*", left, right) if is_fixed(right):
            return kind.law("expectations pass a factor on the right", U=right, M=left)
    return None


def exponent_of(term: Expr) -> Expr | None:
    """The x of `exp(x)`."""
    return term.args[0] if isinstance(term, Call) and term.function == "exp" else None


def _powers_of_e(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Binary("^", Constant("e"), exponent) if is_number(exponent):
            return use("a power of e", a=exponent)
    return None


def _exponential(operand: Expr, kind: Kind) -> Theorem | None:
    """The exponentials in a product become one, and what is constant in it leaves."""
    factors = factors_of(operand)
    exponents = [x for factor in factors if (x := exponent_of(factor))]
    parts = combination(total(exponents), is_fixed) if exponents else {}
    if not (ONE in parts or len(exponents) > 1):
        return None
    constant = [Call("exp", (parts.pop(ONE),))] if ONE in parts else []
    varying = [Call("exp", (total([times(c, x) for x, c in parts.items()]),))] * bool(parts)
    others = (factor for factor in factors if not exponent_of(factor))
    return kind.same(through(operand, times(*constant, *varying, *others)))


def _respelled(term: Expr, context: Context) -> Theorem | None:
    """Averages of one term are written in one way."""
    if not (mean := Average.at(term, ("E",))):
        return None
    key = (mean.kind, sort_of(mean.operand), normal(mean.operand).polynomial)
    first = context.shared.spellings.setdefault(key, mean.operand)
    return mean.kind.same(through(mean.operand, first)) if first != mean.operand else None


def _sides_with_value(body: Expr) -> list[Expr]:
    if not (isinstance(body, Relation) and body.op == "="):
        return []
    return [
        a for a, b in (children(body), children(body)[::-1]) if _has_average(a) > _has_average(b)
    ]


def _has_average(term: Expr) -> bool:
    return any(Average.at(part, ("E", "Pr", "Var")) for part in subterms(term))


def _value(term: Expr, context: Context) -> Theorem | None:
    """What a fact gives it as its value, where arithmetic would not put that in by itself."""
    if any(rule.body == term for rule in context.definitions.rules):
        return None
    is_hidden = not is_number(term) or bool(context.indices & free_variables(term))
    for fact in said_of(term, context, _sides_with_value):
        if (is_hidden or fact not in context.facts) and (met := context.met(fact)):
            return met if left_of(met) == term else flipped(met)
    return _value_as_respelled(term, context)


def _value_as_respelled(term: Expr, context: Context) -> Theorem | None:
    """A law for `E(exp(t*X))` gives `E(exp(X*s))` its value too."""
    mean = Average.at(term, ("E",))
    for fact in context.averaged.facts if mean and exponent_of(mean.operand) else ():
        law = as_universal(fact.conclusion)
        is_a_value = law.indices and Average.at(next(iter(_sides_with_value(law.body)), ONE))
        for values in bearing_values(law, [term]) if is_a_value else ():
            if mean and (met := context.met(at_values(fact, values))):
                return mean.kind.by(
                    mean.operand, met if _has_average(left_of(met)) else flipped(met)
                )
    return None


def _stated(term: Expr, context: Context) -> Theorem | None:
    if not (mean := Average.at(term)) or mean.kind != PLAIN:
        return None
    if (found := _value(term, context)) or not is_square(mean.operand):
        return found
    base = children(mean.operand)[0]
    if not (spread := _value(Call("Var", (base,)), context)):
        return None
    meaning = use("expectations give a variance", X=base)
    goal = Relation(
        "=", term, Binary("+", right_of(spread), Binary("^", PLAIN.of(base), number(2)))
    )
    return arithmetic(goal, Binary("-", gap(spread), gap(meaning)), spread, meaning)


def _two_values(term: Expr, context: Context) -> Theorem | None:
    """On two points every function is a line."""
    if not (mean := Average.at(term)) or len(drawn := chance_in(mean.operand)) != 1:
        return None
    (x,), kind = drawn, mean.kind
    for fact in said_of(x, context, calls("member")) if x != mean.operand else ():
        match children(fact.conclusion)[1], as_function(mean.integrand, x):
            case Call("set", (a, b)), function if function and term.function == "E":  # type: ignore[union-attr]
                return kind.law("a law with two values", X=x, a=a, b=b, f=function)
    return None


def _members(problem: Problem, context: Context) -> Iterator[Theorem]:
    for x in (
        t for t in dict.fromkeys(outermost([problem.goal])) if isinstance(t, Variable | Apply)
    ):
        for fact in said_of(x, context, calls("member")):
            match children(fact.conclusion)[1]:
                case Call("set", (a, b)) if all(map(is_number, (x, a, b))):
                    yield supply(use("one of two values", a=x, b=a, c=b), fact)


THEORY = Theory(
    rewrites=[_events, _powers_of_e, _stated, _moments, _linear, _two_values, _respelled],
    facts=[(0, _members)],
)
