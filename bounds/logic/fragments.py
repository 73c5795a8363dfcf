"""The sort of a term, and the scalar fragment: the terms that the prover and the evaluator take."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NoReturn, assert_never

from bounds.logic.binders import BINDERS
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS, is_function
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    children,
)

_APPLIED = Sort.MATRIX, Sort.VECTOR


@lru_cache(maxsize=1 << 15)
def sort_of(node: Expr) -> Sort:
    """The term's sort, as far as its form shows. A product of vectors may yet be a number."""
    match node:
        case Number(value):
            return Sort.INTEGER if value.denominator == 1 else Sort.REAL
        case Variable(_, sort) | Apply(_, _, _, sort):
            return sort
        case Constant(name):
            return Sort.ELEMENT if name == "oo" else Sort.REAL
        case Negation(operand):
            return sort_of(operand)
        case Binary("*", left, right) if (sort_of(left), sort_of(right)) == _APPLIED:
            return Sort.VECTOR
        case Binary(op, left, right):
            return _joined((left, right), whole=op in "+-*")
        case Call(function, args):
            row = SYMBOLS[function]
            if function in ("abs", "min", "max") and _joined(args, whole=True) is Sort.INTEGER:
                return Sort.INTEGER
            if row.gives and not (row.value and function != "abs"):
                return row.gives
            inner = _joined(args[:1] if function in ("E", "given") else args)
            return row.gives if row.gives and inner.is_number else inner
        case Binder(term, kind=kind):
            return BINDERS[kind].gives or _joined((term,), whole=kind in ("sum", "prod"))
        case Relation():
            return Sort.EVENT
        case _:
            assert_never(node)


def _joined(parts: Iterable[Expr], *, whole: bool = False) -> Sort:
    sorts = {sort_of(part) for part in parts}
    for sort in (Sort.ELEMENT, Sort.FUNCTION, Sort.MATRIX, Sort.VECTOR):
        if sort in sorts:
            return sort
    return Sort.INTEGER if whole and sorts == {Sort.INTEGER} else Sort.REAL


@lru_cache(maxsize=1 << 12)
def shape_of(node: Expr) -> Sort | None:
    """The sort, or None for a vector or a matrix that may be a row or a number instead.

    So a vector has to be linear in vectors: `v + 1` is 1 where v is 0, as `exp(v)` is.
    """
    sort, vector = sort_of(node), Sort.VECTOR
    match node:
        case _ if sort not in _APPLIED:
            return sort
        case Variable() | Apply() | Call("grad" | "hessian" | "tuple" | "rows"):
            return sort
        case Binary("*", a, Call("transpose", (b,))) if shape_of(a) is shape_of(b) is vector:
            return sort
        case Negation(inner) | Binder(inner, kind="sum" | "integral" | "lim" | "diff"):
            return shape_of(inner)
        case Call("E" | "given" | "derivative" | "varying", (inner, *_)):
            return shape_of(inner) if sort_of(inner) is sort else None
    match node, shapes := [shape_of(child) for child in children(node)]:
        case Binary("+" | "-"), [Sort.VECTOR, Sort.VECTOR]:
            return sort
        case Binary("*" | "/"), [Sort.VECTOR, Sort.INTEGER | Sort.REAL]:
            return sort
        case Binary("*"), [Sort.INTEGER | Sort.REAL | Sort.MATRIX, Sort.VECTOR]:
            return sort
    return None if vector in shapes or None in shapes else sort


def inverted(node: Expr) -> Expr | None:
    """The matrix of which the node is the inverse."""
    match node:
        case Binary("^", matrix, Negation(Number(1))) if shape_of(matrix) is Sort.MATRIX:
            return matrix
    return None


@lru_cache(maxsize=1 << 15)
def is_scalar(node: Expr) -> bool:
    """Whether the term is made of numbers, their functions and sums alone."""
    match node:
        case Number():
            return True
        case Variable(_, sort, random):
            return sort.is_number and not random
        case Constant(name):
            return name != "oo"
        case Negation() | Binary():
            return all(map(is_scalar, children(node)))
        case Call(function, args):
            return is_function(function) and all(map(is_scalar, args))
        case Sum(term, _, lower, upper):
            return is_scalar(term) and is_scalar(lower) and (upper == INFINITY or is_scalar(upper))
        case Apply() | Binder() | Relation():
            return False
        case _:
            assert_never(node)


def comparisons(formulas: Iterable[Expr]) -> Statement | None:
    """The formulas, if each compares two scalar terms, as the prover needs."""
    found = []
    for formula in formulas:
        if not (isinstance(formula, Relation) and all(map(is_scalar, children(formula)))):
            return None
        found.append(formula)
    return tuple(found)


def scalar_part(formulas: Iterable[Expr]) -> Statement:
    """Those of the formulas that the prover takes as they are."""
    return tuple(relation for formula in formulas for relation in comparisons((formula,)) or ())


def not_scalar(node: Expr) -> NoReturn:
    """End a dispatch over the scalar fragment."""
    raise TypeError(f"{type(node).__name__} is outside the scalar fragment: {node!r:.80}")
