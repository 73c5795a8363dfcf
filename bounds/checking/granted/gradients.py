"""The gradient of a function that a formula gives, by the rules for sums, products and chains."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.checking.granted import Meaning
from bounds.checking.granted.rows import shows_all_of
from bounds.elaborate.steps import ONE, ZERO, times, total
from bounds.language.derivation import Premise
from bounds.language.printing import to_text
from bounds.logic.formulas import as_universal, is_call
from bounds.logic.fragments import shape_of, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.prover.theories.matching import matched

_TWO = number(2)


class _NoRuleError(Exception):
    """The term is not made of sums, products, inner products and smooth functions of numbers."""


def gradients(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """Each gradient in the step that stands under no binder."""
    free = free_variables(*formulas)
    parts = dict.fromkeys(part for formula in formulas for part in subterms(formula))
    for term in (part for part in parts if free_variables(part) <= free):
        with suppress(_NoRuleError):
            match term:
                case Call("grad", (body, Variable() as x)) if shows_all_of(x, body, premises):
                    value = gradient(body, x)
                case Apply(Call("grad", (f,)), (point,), False):
                    value = _by_a_formula(Apply(f, (point,)), premises)
                case _:
                    continue
            if term not in subterms(value):
                law = Relation("=", term, value)
                yield f"{to_text(law)}, by the rules of differentiation", law


def _by_a_formula(call: Apply, premises: Sequence[Premise]) -> Expr:
    """From the latest formula for the function's value at a letter."""
    for indices, guards, body in (as_universal(f) for p in premises for f in p.statement):
        match body:
            case Relation("=", Apply(_, (Variable() as x,), False) as own, value) if not guards:
                values = matched(own, call, {*indices, x}, {})
                if values is not None and shows_all_of(x, value, premises):
                    return substitute(gradient(value, x), values)
    raise _NoRuleError


def gradient(term: Expr, x: Variable) -> Expr:
    """That of a number, in the vector x. A bare norm is taken for the 2-norm."""
    if x.sort is not Sort.VECTOR or _is_an_array(term):
        raise _NoRuleError
    return total([*_of_a_number(term, ONE, x)] or [ZERO])


def _of_a_number(term: Expr, c: Expr, x: Variable) -> Iterator[Expr]:
    """The summands of c times the gradient."""
    if x not in free_variables(term):
        return
    if pair := _as_inner(term):
        for u, v in (pair, pair[::-1]):
            yield from _of_a_vector(u, times(c, v), x)
        return
    match term:
        case Apply(f, (u,), False) if shape_of(u) is Sort.VECTOR and x not in free_variables(f):
            outer = Apply(Call("grad", (f,)), (u,), sort=Sort.VECTOR)
            yield from _of_a_vector(u, times(c, outer), x)
        case Sum() if term.upper != INFINITY and term.index not in free_variables(c):
            yield times(c, replace(term, term=gradient(term.term, x)))
        case _:
            for part, slope in _slopes(term):
                yield from _of_a_number(part, times(c, slope), x)


def _slopes(term: Expr) -> list[tuple[Expr, Expr]]:
    """The numbers that a number is made of, each with the partial derivative in it."""
    if any(map(_is_an_array, children(term))):
        raise _NoRuleError
    match term:
        case Negation(a):
            return [(a, number(-1))]
        case Binary("+" | "-" as op, a, b):
            return [(a, ONE), (b, ONE if op == "+" else number(-1))]
        case Binary("*", a, b):
            return [(a, b), (b, a)]
        case Binary("/", a, b):
            return [(a, Binary("/", ONE, b)), (b, Negation(Binary("/", term, b)))]
        case Binary("^", a, Number(2)):
            return [(a, times(_TWO, a))]
        case Call("exp", (a,)):
            return [(a, term)]
        case Call("ln", (a,)):
            return [(a, Binary("/", ONE, a))]
        case Call("sqrt", (a,)):
            return [(a, Binary("/", ONE, times(_TWO, term)))]
    raise _NoRuleError


def _is_an_array(term: Expr) -> bool:
    return shape_of(term) in (Sort.VECTOR, Sort.MATRIX)


def _as_inner(term: Expr) -> tuple[Expr, Expr] | None:
    match term:
        case Call("inner", (u, v)):
            return u, v
        case Binary("^", Call("norm", (u, *order)), Number(2)) if order in ([], [_TWO]):
            return u, u
        case Binary("*", row, v) if shape_of(v) is Sort.VECTOR and (column := _as_column(row)):
            return column, v
    return None


def _as_column(row: Expr) -> Expr | None:
    """The vector whose transpose is `c*u'*A`, or the like."""
    match row:
        case Call("transpose", (u,)) if shape_of(u) is Sort.VECTOR:
            return u
        case Negation(inner) if v := _as_column(inner):
            return Negation(v)
        case Binary("*", c, inner) if sort_of(c).is_number and (v := _as_column(inner)):
            return times(c, v)
        case Binary("*", inner, a) if shape_of(a) is Sort.MATRIX and (v := _as_column(inner)):
            return Binary("*", _turned(a), v)
    return None


def _turned(matrix: Expr) -> Expr:
    return children(matrix)[0] if is_call(matrix, "transpose") else Call("transpose", (matrix,))


def _of_a_vector(u: Expr, w: Expr, x: Variable) -> Iterator[Expr]:
    """The summands of the gradient of `inner(u, w)`, with w held fixed. u is affine in x."""
    match u:
        case _ if x not in free_variables(u):
            return
        case Variable():
            yield w
        case Negation(v):
            yield from _of_a_vector(v, Negation(w), x)
        case Binary("+" | "-" as op, a, b):
            yield from _of_a_vector(a, w, x)
            yield from _of_a_vector(b, w if op == "+" else Negation(w), x)
        case Binary("*", a, v) if x not in free_variables(a) and sort_of(a).is_number:
            yield from _of_a_vector(v, times(a, w), x)
        case Binary("*", a, v) if x not in free_variables(a) and shape_of(a) is Sort.MATRIX:
            yield from _of_a_vector(v, Binary("*", _turned(a), w), x)
        case _:
            raise _NoRuleError
