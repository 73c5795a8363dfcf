"""Formulas for the values of one variable at which the two sides of a relation may meet.

They are only proposals: one may have no value, or be no root, at a given point.
"""

from functools import lru_cache
from itertools import zip_longest

from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Negation,
    Number,
    Operator,
    Relation,
    Variable,
    free_variables,
    number,
)

_ZERO, _ONE, _TWO = number(0), number(1), number(2)
_MOST_ROOTS = 6


@lru_cache(maxsize=4096)
def roots(relation: Relation, variable: Variable) -> tuple[Expr, ...]:
    """The roots that undoing operations, or the quadratic formula, can give."""
    return tuple(_solve(relation.left, relation.right, variable)[:_MOST_ROOTS])


def _solve(side: Expr, target: Expr, x: Variable) -> list[Expr]:
    if x in free_variables(target):
        if x in free_variables(side):
            return _polynomial_roots(Binary("-", side, target), x)
        side, target = target, side
    if side == x:
        return [target]
    undone = _undo(side, target, x)
    if not undone:
        return _polynomial_roots(Binary("-", side, target), x)
    found: list[Expr] = []
    for inner, goal in undone:
        if len(found) < _MOST_ROOTS:
            found += _solve(inner, goal, x)
    return found


def _undo(side: Expr, target: Expr, x: Variable) -> list[tuple[Expr, Expr]]:
    """Simpler equations, one of which holds if `side = target` does."""
    match side:
        case Negation(operand):
            return [(operand, Negation(target))]
        case Binary(op, left, right) if x not in free_variables(right):
            return [(left, goal) for goal in _left_operands(op, right, target)]
        case Binary(op, left, right) if x not in free_variables(left):
            return [(right, _right_operand(op, left, target))]
        case Binary("*", left, right) if target == _ZERO:
            return [(left, _ZERO), (right, _ZERO)]
        case Binary("/", left, right):
            return [(left, _times(target, right))]
        case Call(function, args):
            goals = _arguments(function, target)
            return [(arg, goal) for arg in args if x in free_variables(arg) for goal in goals]
    return []


def _left_operands(op: Operator, right: Expr, target: Expr) -> list[Expr]:
    if op == "*" and target == _ZERO:
        return [_ZERO]
    if op != "^":
        inverse: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}
        return [Binary(inverse[op], target, right)]
    root = Binary("^", Call("abs", (target,)), Binary("/", _ONE, right))
    whole = isinstance(right, Number) and right.value.denominator == 1
    return [root, Negation(root)] if whole else [root]


def _right_operand(op: Operator, left: Expr, target: Expr) -> Expr:
    match op:
        case "+":
            return Binary("-", target, left)
        case "*":
            return _ZERO if target == _ZERO else Binary("/", target, left)
        case "^":
            return Binary("/", Call("log2", (target,)), Call("log2", (left,)))
    return Binary(op, left, target)


def _arguments(function: str, target: Expr) -> list[Expr]:
    below, above = Call("floor", (target,)), Call("ceil", (target,))
    inverses: dict[str, list[Expr]] = {
        "ln": [Call("exp", (target,))],
        "log2": [Binary("^", _TWO, target)],
        "exp": [Call("ln", (target,))],
        "sqrt": [Binary("^", target, _TWO)],
        "abs": [target, Negation(target)],
        "floor": [above, Binary("+", below, _ONE)],
        "ceil": [below, Binary("-", above, _ONE)],
        "min": [target],
        "max": [target],
    }
    return inverses.get(function, [])


def _polynomial_roots(expr: Expr, x: Variable) -> list[Expr]:
    match _coefficients(expr, x):
        case [c, b]:
            return [Negation(Binary("/", c, b))]
        case [c, b, a]:
            discriminant = Binary("-", _times(b, b), _times(number(4), _times(a, c)))
            spread = Call("sqrt", (discriminant,))
            tops = (Binary("-", spread, b), Negation(Binary("+", spread, b)))
            return [Binary("/", top, _times(_TWO, a)) for top in tops]
    return []


def _coefficients(expr: Expr, x: Variable) -> list[Expr] | None:
    """Those of 1, x and x^2, as far as the degree goes, or None if it is no such polynomial."""
    if x not in free_variables(expr):
        return [expr]
    match expr:
        case Variable():
            return [_ZERO, _ONE]
        case Negation(operand):
            return _coefficients(Binary("-", _ZERO, operand), x)
        case Binary("^", base, exponent) if exponent == _TWO:
            p = _coefficients(base, x)
            return p and _product(p, p)
        case Binary(op, left, right) if op != "^":
            p = _coefficients(left, x)
            q = p and _coefficients(right, x)
            if not p or not q:
                return None
            if op == "*":
                return _product(p, q)
            if op == "/":
                return [Binary("/", c, right) for c in p] if len(q) == 1 else None
            pairs = zip_longest(p, q, fillvalue=_ZERO)
            return [a if b == _ZERO else Binary(op, a, b) for a, b in pairs]
    return None


def _product(p: list[Expr], q: list[Expr]) -> list[Expr] | None:
    if len(p) + len(q) > 4:
        return None
    result: list[Expr] = [_ZERO] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            term = _times(a, b)
            result[i + j] = term if result[i + j] == _ZERO else Binary("+", result[i + j], term)
    return result


def _times(a: Expr, b: Expr) -> Expr:
    if _ZERO in (a, b):
        return _ZERO
    return b if a == _ONE else a if b == _ONE else Binary("*", a, b)
