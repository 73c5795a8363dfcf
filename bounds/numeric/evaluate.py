"""The rigorous value of a formula at a point: an exact rational, or a ball that encloses it.

A point may give a variable a ball, and so stand for a box. A value then says that the formula is
defined and enclosed on the whole box, and `NoValue` that it is defined nowhere on it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias, TypeVar

from flint import arb, ctx

from bounds.logic import values
from bounds.logic.fragments import not_scalar
from bounds.logic.symbols import SYMBOLS, Need
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Comparison,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    free_variables,
    map_children,
    substitute,
    subterms,
)
from bounds.logic.values import Value, ball, combine, sign
from bounds.numeric.expert import expert

Point: TypeAlias = Mapping[Variable, Value | Expr]
"""Values of variables. A tree stands for a closed form such as `2*ln(2)`."""

PRECISIONS = (64, 256, 2048, 16384)

_SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
_TERM_BITS = 64 * 100_000  # the terms that one evaluation may add up, times their precision
_FIRST_TERMS = 64
_MANY_TERMS = 256
_BLOCKS = 8000
_ALGEBRA_FROM = 256  # the precision at which a tie is worth a try at algebra

T = TypeVar("T")


class NoValue(Exception):
    """The subterm certainly has no value at `point`, which includes the indices of sums."""

    def __init__(self, subterm: Expr, cause: str, point: Point) -> None:
        super().__init__(cause)
        self.subterm, self.cause, self.point = subterm, cause, point


class Unknown(Exception):
    """This precision does not show whether there is a value."""


def value(expr: Expr, point: Point, *, terms: int | None = None) -> Value:
    """The value at the current precision. Raises `NoValue` or `Unknown`.

    Sums may take `terms` terms in all, and are enclosed more coarsely if they have more.
    """
    return _Evaluator(algebra=False, terms=terms).value(expr, point)


def enclosure(expr: Expr, point: Point, *, terms: int | None = None) -> Value | None:
    """The value at the current precision, or None if none is known."""
    try:
        return value(expr, point, terms=terms)
    except (NoValue, Unknown):
        return None


def compare(op: Comparison, gap: Value) -> bool | None:
    """Whether `gap op 0`, or None if a ball leaves that open."""
    ruled_out = {-1: gap >= 0, 0: gap != 0, 1: gap <= 0}
    possible = {side for side in ruled_out if not ruled_out[side]}
    if possible <= _SIGNS[op]:
        return True
    return None if possible & _SIGNS[op] else False


def accurate_value(expr: Expr, point: Point, bits: int = 53) -> Value | None:
    """The value, exact or with `bits` correct bits, or None if unknown. Raises `NoValue`."""

    def attempt(evaluator: _Evaluator) -> Value | None:
        x = evaluator.value(expr, point)
        if isinstance(x, Fraction) or x.rel_accuracy_bits() >= bits:
            return x
        x = evaluator.settled(expr, point)
        return x if isinstance(x, Fraction) else None

    return _with_rising_precision(attempt, True, PRECISIONS[-1])


def holds(
    relation: Relation, point: Point, *, algebra: bool = True, most_bits: int = PRECISIONS[-1]
) -> bool | None:
    """Whether the relation is true, or None if that stays unknown. Raises `NoValue`.

    No ball shows that `exp(ln(2))` is 2. Such ties go to the expert, unless `algebra` is off.
    """
    gap = Binary("-", relation.left, relation.right)
    return _with_rising_precision(
        lambda evaluator: compare(relation.op, evaluator.settled(gap, point)), algebra, most_bits
    )


def _with_rising_precision(
    attempt: Callable[["_Evaluator"], T | None], algebra: bool, most_bits: int
) -> T | None:
    for precision in PRECISIONS:
        with ctx.workprec(precision), suppress(Unknown):
            evaluator = _Evaluator(algebra=algebra and precision >= _ALGEBRA_FROM)
            if (answer := attempt(evaluator)) is not None:
                return answer
        if evaluator.exhausted or precision >= most_bits:
            break
    return None


class _Evaluator:
    """One evaluation at the current precision."""

    def __init__(self, *, algebra: bool, terms: int | None = None) -> None:
        self.algebra = algebra
        self.terms_left = terms or _TERM_BITS // int(ctx.prec)
        self.exhausted = False  # whether a sum was out of reach, which no more precision mends

    def value(self, node: Expr, point: Point) -> Value:
        result = self._unchecked(node, point)
        if not isinstance(result, Fraction) and not result.is_finite():
            raise Unknown
        return result

    def settled(self, node: Expr, point: Point) -> Value:
        """The value, made exact if it is an integer and that can be shown."""
        x = self.value(node, point)
        if isinstance(x, Fraction) or (whole := values.only_integer(x)) is None:
            return x
        if x.is_exact():
            return whole
        return whole if self.algebra and expert().equals(self._closed(node, point), whole) else x

    def _unchecked(self, node: Expr, point: Point) -> Value:
        match node:
            case Number(x):
                return x
            case Variable():
                given: Value | Expr = point[node]
                return given if isinstance(given, Fraction | arb) else self.value(given, {})
            case Constant(name):
                return {"e": arb.const_e, "pi": arb.pi, "oo": arb.pos_inf}[name]()
            case Negation(operand):
                return -self.value(operand, point)
            case Binary("^"):
                return self._power(node, point)
            case Binary("/", left, right):
                top = self.value(left, point)
                bottom, side = self._signed(right, point)
                if side == 0:
                    raise NoValue(node, "it divides by zero", point)
                return combine("/", top, bottom)
            case Binary(op, left, right):
                return combine(op, self.value(left, point), self.value(right, point))
            case Call():
                return self._call(node, point)
            case Sum():
                return self._sum(node, point)
            case _:
                not_scalar(node)
        return None

    def _signed(self, node: Expr, point: Point) -> tuple[Value, int]:
        x = self.value(node, point)
        if sign(x) is None and self.algebra:
            x = self.settled(node, point)
        if (side := sign(x)) is None:
            raise Unknown
        return x, side

    def _integer(self, node: Expr, point: Point, whole: Expr, cause: str) -> int:
        """The value of a part that has to be an integer if `whole` is to have a value."""
        x = self.settled(node, point)
        if isinstance(x, Fraction) and x.denominator == 1:
            return x.numerator
        if isinstance(x, Fraction) or not x.contains_integer():
            raise NoValue(whole, cause, point)
        raise Unknown

    def _power(self, node: Binary, point: Point) -> Value:
        y = self.value(node.right, point)
        if isinstance(y, Fraction) and y.denominator == 1 and y >= 0:
            return values.integer_power(self.value(node.left, point), y.numerator)
        x, side = self._signed(node.left, point)
        if side > 0:
            return values.power(x, y)
        if side < 0:
            cause = "the base is negative and the exponent is not an integer"
            return values.integer_power(x, self._integer(node.right, point, node, cause))
        _, side = self._signed(node.right, point)
        if side < 0:
            raise NoValue(node, "the base is zero and the exponent is negative", point)
        return Fraction(side == 0)

    def _call(self, node: Call, point: Point) -> Value:
        row = SYMBOLS.get(node.function)
        if row is None or row.value is None:
            not_scalar(node)
        args = [(self.settled if row.jumps else self.value)(arg, point) for arg in node.args]
        for need in row.domain:
            args[need.position] = self._meeting(need, args[need.position], node, point)
        return row.value(*args)

    def _meeting(self, need: Need, x: Value, node: Call, point: Point) -> Value:
        """The argument, once it is known to be what the function needs."""
        argument = node.args[need.position]
        if need.test == "whole":
            if isinstance(x, Fraction) and x.denominator == 1:
                return x
            return Fraction(self._integer(argument, point, node, "it takes integers"))
        bound = Fraction(need.bound)
        if self.algebra and sign(combine("-", x, bound)) is None:
            x = self.settled(argument, point)
        gap = combine("-", x, bound) if bound else x
        if (is_met := compare(need.test, gap)) is None:
            raise Unknown
        if is_met:
            return x
        if (side := sign(gap)) is None:
            raise Unknown
        which = "its argument" if len(node.args) == 1 else "its first argument"
        where = f"{'above' if side > 0 else 'below'} {bound}" if bound else "negative"
        raise NoValue(node, f"{which} is {where if side else 'zero'}", point)

    def _sum(self, node: Sum, point: Point) -> Value:
        cause = "a limit is not an integer"
        lower = self._integer(node.lower, point, node, cause)
        if node.upper == INFINITY:
            nested = sum(isinstance(part, Sum) for part in subterms(node))
            self._terms(node, point, range(lower, lower + max(2, _FIRST_TERMS // nested**2)))
            return self._series(node, point)
        upper = self._integer(node.upper, point, node, cause)
        if upper - lower < self.terms_left // 2:
            return self._terms(node, point, range(lower, upper + 1))
        return self._blocks(node, point, lower, upper)

    def _term(self, node: Sum, point: Point, index: Value) -> Value:
        self.terms_left -= 1
        if self.terms_left < 0:
            self.exhausted = True
            raise Unknown
        return self.value(node.term, {**point, node.index: index})

    def _terms(self, node: Sum, point: Point, indices: range) -> Value:
        total: Value = Fraction(0)
        # Balls are several times faster, and a tie comes back at a higher precision.
        kind = arb if len(indices) > _MANY_TERMS and ctx.prec < _ALGEBRA_FROM else Fraction
        for index in indices:
            total = combine("+", total, self._term(node, point, kind(index)))
        return total

    def _blocks(self, node: Sum, point: Point, lower: int, upper: int) -> Value:
        """Enclose a long sum: the term on a ball of indices, times their count, block by block."""
        total: Value = Fraction(0)
        self.exhausted = True
        fineness = max(2, min(self.terms_left, _BLOCKS) // (2 * (upper - lower + 2).bit_length()))
        start = lower
        while start <= upper:
            count = 1 + min(start - lower, upper - start) // fineness
            block = arb(start).union(arb(start + count - 1)) if count > 1 else Fraction(start)
            part = combine("*", Fraction(count), self._term(node, point, block))
            total, start = combine("+", total, part), start + count
        return total

    def _series(self, node: Sum, point: Point) -> Value:
        closed = substitute(node, {v: self._closed(v, point) for v in free_variables(node)})
        assert isinstance(closed, Sum)
        total = expert().series(closed, lambda expr: enclosure(expr, {}))
        if total is None:
            self.exhausted = True
            raise Unknown
        if isinstance(total, str):
            raise NoValue(node, "it diverges", point)
        return total

    def _closed(self, node: Expr, point: Point) -> Expr:
        """The node with the point put in, its rational parts worked out and its branches chosen."""
        if isinstance(node, Variable):
            given = point[node]
            if isinstance(given, arb):
                raise Unknown
            return Number(given) if isinstance(given, Fraction) else self._closed(given, {})
        if isinstance(x := self.value(node, point), Fraction):
            return Number(x)
        if isinstance(node, Sum):
            return substitute(node, {v: self._closed(v, point) for v in free_variables(node)})
        if isinstance(node, Call) and node.function in ("min", "max"):
            near = {a for a in node.args if ball(self.value(a, point)).overlaps(x)}
            if len(near) == 1:
                return self._closed(near.pop(), point)
        return map_children(node, lambda child: self._closed(child, point))
