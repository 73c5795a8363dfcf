"""The formulas that relation signs and sets stand for."""

from collections.abc import Sequence
from typing import cast

from bounds.language.grammar import COMPARISONS
from bounds.language.latex import vocabulary as tex
from bounds.logic.binders import range_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binder,
    Call,
    Comparison,
    Expr,
    Formulas,
    Relation,
    Variable,
    bind,
    fresh_variable,
    substitute,
)

INTEGERS = Variable("Z_bb")


def conjunction(parts: Sequence[Expr]) -> Expr:
    """One formula that says them all."""
    flat = tuple(each for part in parts for each in conjuncts(part))
    return flat[0] if len(flat) == 1 else Call("and", flat)


def conjuncts(formula: Expr) -> Formulas:
    """The parts of an `and`, or else the formula itself."""
    return formula.args if isinstance(formula, Call) and formula.function == "and" else (formula,)


def related(sign: str, left: Expr, right: Expr) -> Expr:
    """The formula that a relation sign makes of two terms."""
    if sign in COMPARISONS or sign in (":=", "=:"):
        return Relation(cast(Comparison, sign.strip(":")), left, right)
    if sign in tex.NEGATED:
        return Call("not", (related(tex.NEGATED[sign], left, right),))
    if sign in tex.MIRRORED:
        return related(tex.MIRRORED[sign], right, left)
    if sign == "in":
        return conjunction(membership(left, right))
    return Call(tex.RELATED[sign], (left, right))


def membership(member: Expr, whole: Expr) -> Formulas:
    """That a term is in a set: comparisons, if the set is an interval or a run of integers."""
    match whole:
        case Call("tuple", (low, high)):
            return membership(member, interval(low, high, "()"))
        case Binder(term, index, kind="setof") if term == index and range_of(whole):
            bounds = tuple(substitute(each, {index: member}) for each in range_of(whole))
            is_whole = not index.integer or (isinstance(member, Variable) and member.integer)
            return bounds if is_whole else (*bounds, Call("member", (member, INTEGERS)))
        case Binder(term, index, kind="setof") if term == index:
            return (Call("member", (member, Variable("R_bb"))),)
    return (Call("member", (member, whole)),)


def interval(low: Expr, high: Expr, brackets: str) -> Binder:
    """The set of the numbers between two ends."""
    x = fresh_variable(Variable("x"), low, high)
    above = [Relation("<=" if brackets[0] == "[" else "<", low, x)] * (low != MINUS_INFINITY)
    below = [Relation("<=" if brackets[1] == "]" else "<", x, high)] * (high != INFINITY)
    if brackets[1] == "]" and high == INFINITY:
        below = [Relation("<=", x, high)]
    return bind("setof", x, x, where=(*above, *below))


def integers(low: Expr, high: Expr) -> Binder:
    """The set of the integers from one to another."""
    i = fresh_variable(Variable("i", Sort.INTEGER), low, high)
    return bind("setof", i, i, low, high)
