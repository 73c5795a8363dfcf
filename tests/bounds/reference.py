"""An evaluator in mpmath that shares nothing with the prover but the syntax tree."""

import math
import operator
from fractions import Fraction

import mpmath

from bounds.logic.terms import INFINITY, Binary, Call, Constant, Negation, Number, Sum, Variable

DIGITS = 120
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class NoValue(Exception):
    """The formula is undefined at the point."""


class Unsure(Exception):
    """The point is too near a tie, or a number too large, for this evaluator to say."""


def holds(relation, point):
    """Whether the relation is true at a point of Fractions or closed expressions."""
    with mpmath.workdps(DIGITS):
        left, right = value(relation.left, point), value(relation.right, point)
        return COMPARE[relation.op](_compare(left, right), 0)


def value(node, point):
    """A Fraction for as long as the arithmetic is exact, and an mpf after that."""
    match node:
        case Number(exact):
            return exact
        case Variable():
            given = point[node]
            return given if isinstance(given, Fraction) else value(given, {})
        case Constant(name):
            return +getattr(mpmath, name)
        case Negation(operand):
            return -value(operand, point)
        case Binary(op, left, right):
            return _arithmetic(op, value(left, point), value(right, point))
        case Call(function, args):
            return _call(function, *(value(argument, point) for argument in args))
        case Sum():
            return _sum(node, point)


def _float(x):
    return mpmath.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def _alike(x, y):
    exact = isinstance(x, Fraction) and isinstance(y, Fraction)
    return (x, y) if exact else (_float(x), _float(y))


def _compare(x, y):
    x, y = _alike(x, y)
    if not isinstance(x, Fraction) and abs(x - y) <= (1 + abs(x) + abs(y)) / 10 ** (DIGITS // 2):
        raise Unsure
    return (x > y) - (x < y)


def _floor(x):
    if isinstance(x, Fraction):
        return Fraction(x.numerator // x.denominator)
    _compare(x, mpmath.nint(x))
    return Fraction(int(mpmath.floor(x)))


def _integer(x):
    if _compare(x, _floor(x)):
        raise NoValue
    return int(x)


def _arithmetic(op, x, y):
    if op == "^":
        return _power(x, y)
    if op == "/" and not _compare(y, Fraction(0)):
        raise NoValue
    x, y = _alike(x, y)
    return {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}[op](
        x, y
    )


def _power(x, y):
    sign = _compare(x, Fraction(0))
    if sign == 0:
        if _compare(y, Fraction(0)) < 0:
            raise NoValue
        return Fraction(y == 0)
    if sign < 0:
        _integer(y)
    if isinstance(y, Fraction) and y.denominator == 1 and abs(y) <= 200:
        return x ** int(y)
    if abs(_float(y) * mpmath.log(abs(_float(x)))) > 10**6 or abs(y) > 10**30:
        raise Unsure
    return _float(x) ** _float(y)


def _call(function, x, *rest):
    match function:
        case "abs":
            return abs(x)
        case "floor":
            return _floor(x)
        case "ceil":
            return -_floor(-x)
        case "min" | "max":
            return {"min": min, "max": max}[function]((x, *rest), key=_float)
        case "binomial":
            n, k = _integer(x), _integer(rest[0])
            if n < 0:
                raise NoValue
            if n > 10**4:
                raise Unsure
            return Fraction(math.comb(n, k) if k >= 0 else 0)
        case "exp":
            return Fraction(1) if x == 0 and isinstance(x, Fraction) else _power(+mpmath.e, x)
    sign = _compare(x, Fraction(0))
    if sign < 0 or (sign == 0 and function != "sqrt"):
        raise NoValue
    if function == "sqrt":
        return x if isinstance(x, Fraction) and x in (0, 1) else mpmath.sqrt(_float(x))
    if isinstance(x, Fraction) and x == 1:
        return Fraction(0)
    return mpmath.log(_float(x), 2 if function == "log2" else None)


def _sum(node, point):
    lower = _integer(value(node.lower, point))
    if node.upper == INFINITY:
        raise Unsure
    upper = _integer(value(node.upper, point))
    if upper - lower > 2000:
        raise Unsure
    total = Fraction(0)
    for k in range(lower, upper + 1):
        total = _arithmetic("+", total, value(node.term, {**point, node.index: Fraction(k)}))
    return total
