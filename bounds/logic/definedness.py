"""What must be true for a formula to have a value, read off its tree before any algebra."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bounds.logic.binders import EXTREMA, limits_of, range_of
from bounds.logic.formulas import conjuncts
from bounds.logic.fragments import is_scalar, not_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES, SYMBOLS, is_function
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Comparison,
    Constant,
    Expr,
    Formulas,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    fresh_variable,
    number,
    substitute,
)

_ZERO = number(0)
_NONZERO: tuple[Comparison, ...] = (">", "<", "!=")


@dataclass(frozen=True, slots=True)
class Obligation:
    """For `subterm` to have a value, `condition` must hold wherever `scope` and `case` do.

    `scope` gives the ranges of the indices of the sums around it. Each of `shortcuts` is enough
    by itself, and is easier to prove. With no condition, the subterm is a series to converge.
    """

    subterm: Expr
    scope: Statement
    condition: Relation | None
    case: Statement = ()
    shortcuts: tuple[Statement, ...] = ()


Scoped = tuple[Formulas, Obligation]


def obligations(statement: Statement, facts: Sequence[Relation]) -> list[Obligation]:
    """Those of a statement, each of which has a value where the ones before it are met."""
    taken = (*facts, *statement)
    sides = (side for relation in statement for side in children(relation))
    return list(dict.fromkeys(o for side in sides for o in _of(side, (), taken)))


def obligations_around(formula: Expr, taken: Formulas, scope: Formulas = ()) -> Iterator[Scoped]:
    """Those of the arithmetic in any formula, each with the conditions that it stands under.

    A term that is not arithmetic is presupposed to have a value, with all that is inside it.
    """
    match formula:
        case _ if is_scalar(formula):
            yield from ((scope, o) for o in _of(formula, (), (*taken, *scope)))
        case Binder(term, index, lower, upper, "forall", where):
            fresh = fresh_variable(index, formula, *taken, *scope)
            term, *narrowed = (substitute(part, {index: fresh}) for part in (term, *where))
            guards = conjuncts(*range_of(Binder(term, fresh, lower, upper)), *narrowed)
            yield from obligations_around(term, taken, (*scope, *guards))
        case Call("implies", (condition, then)):
            yield from obligations_around(then, taken, (*scope, *conjuncts(condition)))
        case Call(name) if not (name in CONNECTIVES or is_function(name)):
            pass
        case Relation() | Negation() | Binary() | Call():
            for child in children(formula):
                yield from obligations_around(child, taken, scope)
            is_division = isinstance(formula, Binary) and formula.op == "/"
            operands = children(formula)[is_division:]
            if sort_of(formula) is not Sort.EVENT and all(sort_of(x).is_number for x in operands):
                yield from ((scope, o) for o in _own(formula, ()))


def extremal(node: Expr) -> Iterator[Expr]:
    """What it means for each maximum, minimum, supremum or infimum in the node to have a value.

    It is a bound on its terms, and no other bound is closer.
    """
    if isinstance(node, Call) and node.function in ("implies", "or", "cases"):
        if node.function == "implies":  # a part may have a value only in its own case
            yield from (Call("implies", (node.args[0], each)) for each in extremal(node.args[1]))
        return
    if not isinstance(node, Binder):
        for child in () if is_scalar(node) else children(node):
            yield from extremal(child)
        return
    if op := EXTREMA.get(node.kind):
        index = fresh_variable(node.index, node)
        term, *where = (substitute(x, {node.index: index}) for x in (node.term, *node.where))
        each = partial(bind, "forall", index=index, lower=node.lower, upper=node.upper)
        bound = fresh_variable(Variable("#bound"), node)
        is_bound = each(Relation(op, term, bound), where=tuple(where))
        is_filled = [Relation("<=", *limits)] if _are_numbers(limits := limits_of(node)) else []
        if sort_of(node).is_number:
            yield each(Relation(op, term, node), where=tuple(where))
            yield bind("forall", Relation(op, node, bound), bound, where=(*is_filled, is_bound))
    if node.kind in ("sum", "prod", "forall", *EXTREMA):
        for inner in extremal(node.term):
            is_open = node.index in free_variables(inner)
            yield (
                bind("forall", inner, node.index, node.lower, node.upper, node.where)
                if is_open
                else inner
            )


def _are_numbers(limits: Formulas) -> bool:
    return bool(limits) and all(sort_of(limit).is_number for limit in limits)


def _of(node: Expr, scope: Statement, taken: Formulas) -> Iterator[Obligation]:
    if isinstance(node, Sum):
        yield from _of_sum(node, scope, taken)
        return
    for child in children(node):
        yield from _of(child, scope, taken)
    yield from _own(node, scope)


def _own(node: Expr, scope: Statement) -> Iterator[Obligation]:
    match node:
        case Binary("/", _, divisor):
            for factor in _factors(divisor):
                ways = tuple((Relation(op, factor, _ZERO),) for op in _NONZERO)
                yield Obligation(node, scope, Relation("!=", factor, _ZERO), shortcuts=ways)
        case Binary("^", base, exponent):
            yield from _of_power(node, base, exponent, scope)
        case Call(function, args) if is_function(function):
            for position, test, bound in SYMBOLS[function].domain:
                if test == "whole":
                    yield from _whole(node, args[position], scope)
                else:
                    yield Obligation(node, scope, Relation(test, args[position], number(bound)))
        case Number() | Variable() | Constant() | Negation() | Binary():
            pass
        case _:
            not_scalar(node)


def _factors(expr: Expr) -> list[Expr]:
    """Parts of an expression that has a value, one of which is zero exactly where it is."""
    match expr:
        case Binary("*", left, right):
            return _factors(left) + _factors(right)
        case Binary("^", base, Number(exponent)) if exponent > 0:
            return _factors(base)
        case Binary("/", inner) | Negation(inner) | Call("sqrt" | "abs", (inner,)):
            return _factors(inner)
        case Number(value) if value != 0:
            return []
    return [expr]


def _of_power(node: Expr, base: Expr, exponent: Expr, scope: Statement) -> Iterator[Obligation]:
    rising = Relation(">=", exponent, _ZERO)
    positive, nonzero = Relation(">", base, _ZERO), Relation("!=", base, _ZERO)
    if not (isinstance(exponent, Number) and exponent.value >= 0):
        first, second = (positive, rising) if free_variables(exponent) else (rising, positive)
        shortcuts: tuple[Statement, ...] = ((first,), (second,), (nonzero,))
        yield Obligation(node, scope, rising, (nonzero.negated(),), shortcuts)
    if (enough := _whole_if(exponent)) != ():
        unsigned = Relation(">=", base, _ZERO)
        shortcuts = ((positive,), (unsigned,), *([enough] if enough else []))
        yield Obligation(node, scope, _is_whole(exponent), (unsigned.negated(),), shortcuts)


def _of_sum(node: Sum, scope: Statement, taken: Formulas) -> Iterator[Obligation]:
    index = fresh_variable(node.index, node, *taken, *scope)
    inner = (*scope, Relation(">=", index, node.lower))
    for limit in (node.lower,) if node.upper == INFINITY else (node.lower, node.upper):
        yield from _of(limit, scope, taken)
        yield from _whole(node, limit, scope)
    if node.upper != INFINITY:
        inner = (*inner, Relation("<=", index, node.upper))
    yield from _of(substitute(node.term, {node.index: index}), inner, taken)
    if node.upper == INFINITY:
        yield Obligation(node, scope, None)


def _whole(node: Expr, part: Expr, scope: Statement) -> Iterator[Obligation]:
    if (enough := _whole_if(part)) != ():
        yield Obligation(node, scope, _is_whole(part), shortcuts=(enough,) if enough else ())


def _is_whole(expr: Expr) -> Relation:
    return Relation("=", Call("floor", (expr,)), expr)


def _whole_if(expr: Expr) -> Statement | None:
    """Relations that make the expression an integer by its form, or None if its form is no help."""
    own: Statement = ()
    match expr:
        case Number(value):
            return () if value.denominator == 1 else None
        case Variable(integer=True):
            return ()
        case Call(function) if SYMBOLS[function].gives is Sort.INTEGER:
            return ()
        case Sum(term, _, _, upper) if upper != INFINITY:
            return () if _whole_if(term) == () else None
        case Binary("^", _, exponent):
            own = (Relation(">=", exponent, _ZERO),)
        case Negation() | Binary("+" | "-" | "*") | Call("abs" | "min" | "max"):
            pass
        case _:
            return None
    for child in children(expr):
        if (inner := _whole_if(child)) is None:
            return None
        own = (*inner, *own)
    return own
