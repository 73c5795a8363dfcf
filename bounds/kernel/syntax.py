"""Substitution that keeps meaning, and when two terms are the same.

A name can be bound in three ways. A binder binds its index. An average such as `E` binds the
outcome, on which random terms depend. And `grad` and its kin may bind any name in their argument.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from bounds.kernel.theorem import Rejected, require
from bounds.logic.binders import BINDERS
from bounds.logic.fragments import shape_of, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import MOMENTS
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    fresh_variable,
    map_children,
    number,
    substitute,
)

FALSE = Relation("<", number(0), number(0))
AVERAGES = (*MOMENTS, "surely", "sim", "perp", "eqdist", "independent")
DERIVATIVES = ("grad", "hessian", "derivative", "varying")
FUNCTION = "function"
"""The kind of binder that writes down a value for a function: `bind(FUNCTION, x^2, x)`."""


@lru_cache(maxsize=1 << 15)
def is_number(term: Expr) -> bool:
    """Whether the term stands for a real number."""
    return sort_of(term).is_number


def opposite(formula: Expr) -> Expr:
    """The formula that holds exactly where this one does not."""
    if isinstance(formula, Relation) and all(map(is_number, children(formula))):
        return formula.negated()
    is_denial = isinstance(formula, Call) and formula.function == "not"
    return children(formula)[0] if is_denial else Call("not", (formula,))


def whole(term: Expr) -> Relation:
    """That a number is an integer."""
    return Relation("=", Call("floor", (term,)), term)


@lru_cache(maxsize=1 << 14)
def is_random(node: Expr) -> bool:
    """Whether the value may depend on the outcome, as that of a conditional average does."""
    if isinstance(node, Variable):
        return node.random
    if isinstance(node, Call) and node.function in AVERAGES:
        is_bare = len(node.args) <= 1 + (node.function in ("Cov", "eqdist", "independent"))
        if is_bare and not any(map(is_given, node.args)):
            return False
    return any(map(is_random, children(node)))


def is_given(node: Expr) -> bool:
    """The bar in `E(X | Z)` belongs to the average, so no value or equation may bring one in."""
    return isinstance(node, Call) and node.function == "given"


@lru_cache(maxsize=1 << 14)
def _inside(node: Expr, functions: tuple[str, ...]) -> frozenset[Variable]:
    """The variables that stand in an argument of one of the functions."""
    if isinstance(node, Call) and node.function in functions:
        return free_variables(node)
    return frozenset().union(*(_inside(child, functions) for child in children(node)))


def put(node: Expr, values: Mapping[Variable, Expr], needs: set[Expr], loose: bool = False) -> Expr:
    """Substitute for free variables. `needs` gains what has to hold for the values to fit.

    A number is among the matrices. If `loose`, so is every term that is made of vectors as well.
    """
    for variable in free_variables(node).intersection(values):
        value = values[variable]
        if variable in _inside(node, AVERAGES):
            require(variable.random or not is_random(value), "a random value enters an average")
        if variable in _inside(node, DERIVATIVES):
            is_named = variable.sort is Sort.FUNCTION and isinstance(value, Variable)
            is_count = all(x.integer for x in free_variables(variable, value))  # which none binds
            require(value == variable or is_named or is_count, "a value enters a derivative")
        if not (variable.sort is Sort.FUNCTION and _is_written_function(value)):
            _fit(variable.sort, value, needs, loose)
    result = substitute(node, values)
    return _applied(result, loose) if any(map(_is_written_function, values.values())) else result


def _fit(sort: Sort, value: Expr, needs: set[Expr], loose: bool) -> None:
    require(not (_is_written_function(value) or is_given(value)), "expected a value")
    is_array = loose and sort is Sort.MATRIX and sort_of(value) in (Sort.VECTOR, Sort.MATRIX)
    is_scalar = is_number(value) and (sort.is_number or sort is Sort.MATRIX)
    require(is_array or is_scalar or shape_of(value) is sort, f"expected a {sort}")
    if sort is Sort.INTEGER and sort_of(value) is not sort:
        needs.add(Call("surely", (whole(value),)) if is_random(value) else whole(value))


def _is_written_function(node: Expr) -> bool:
    return isinstance(node, Binder) and node.kind == FUNCTION


def _applied(node: Expr, loose: bool) -> Expr:
    """The node with each written function applied to its arguments."""
    require(not _is_written_function(node), "a function lacks an argument")
    if not (isinstance(node, Apply) and _is_written_function(node.head)):
        return map_children(node, lambda child: _applied(child, loose))
    body, values, unmet = node.head, {}, set[Expr]()
    for argument in node.args:
        if not (isinstance(body, Binder) and body.kind == FUNCTION) or body.index.random:
            raise Rejected("expected a function of this many values, none of them random")
        values[body.index], body = _applied(argument, loose), body.term
    _fit(node.sort, result := put(body, values, unmet, loose), unmet, loose)
    # A need could mention an index that is bound around this place, so the sorts have to show it.
    require(not unmet, "an argument or the value of a function is not of integer sort")
    return result


def opened(binder: Binder, index: Variable) -> tuple[Expr, ...]:
    """The term and the conditions of a binder, with another name for its index."""
    return tuple(substitute(part, {binder.index: index}) for part in (binder.term, *binder.where))


@lru_cache(maxsize=1 << 14)
def canonical(node: Expr) -> Expr:
    """The node with standard names for its indices."""
    if not isinstance(node, Binder):
        return map_children(node, canonical)
    index = fresh_variable(replace(node.index, name="#"), node)
    term, *where = map(canonical, opened(node, index))
    return bind(node.kind, term, index, canonical(node.lower), canonical(node.upper), (*where,))


def pointwise(binder: Binder, term: Expr) -> Binder:
    """That a binder's term equals another, at each value of the index that the binder may use."""
    same, row = Relation("=", binder.term, term), BINDERS.get(binder.kind)
    may_run_backwards = binder.kind in ("integral", "integrable")
    if row is None or row.at_point or may_run_backwards:
        return bind("forall", same, binder.index)
    return bind("forall", same, binder.index, binder.lower, binder.upper, binder.where)


def alike(a: Expr, b: Expr, equations: Collection[Expr]) -> bool:
    """Whether the terms differ only in the names of indices, and by some of these equations."""
    same: list[Expr] = [Relation("=", a, b), Relation("=", b, a)]
    if isinstance(a, Binder) and isinstance(b, Binder) and replace(a, term=b.term) == b:
        same.append(pointwise(a, b.term))
    if a == b or any(each in equations or Call("surely", (each,)) in equations for each in same):
        return is_given(a) == is_given(b)
    if isinstance(a, Binder) and isinstance(b, Binder):
        index = fresh_variable(a.index, a, b, *equations)
        shapes = [(n.kind, n.index.sort, n.index.random, len(n.where)) for n in (a, b)]
        ours, theirs = ((n.lower, n.upper, *opened(n, index)) for n in (a, b))
    else:
        shapes = [map_children(n, lambda _: FALSE) for n in (a, b)]  # type: ignore[misc]
        ours, theirs = children(a), children(b)
    if isinstance(a, Call) and a.function in DERIVATIVES:
        equations = ()
    if isinstance(a, Call) and a.function in AVERAGES:
        equations = {equation for equation in equations if not is_random(equation)}
    pairs = zip(ours, theirs, strict=False)
    return shapes[0] == shapes[1] and all(alike(x, y, equations) for x, y in pairs)
