"""Interval arithmetic on a term as it is written, given some comparisons of its subterms."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce

from flint import arb, fmpq

from bounds.kernel.syntax import is_number
from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    children,
    number,
)
from bounds.numeric.intervals import NULL, REALS, SIGNS, Interval, Signs, ball, of_signs, point

_ZERO = point(fmpq(0))


class Ranges:
    """Its answers are right wherever the facts hold, and so do the `needs` of the term."""

    def __init__(self, facts: Iterable[Relation]) -> None:
        self._given: dict[Expr, Interval] = {}
        self._nonzero: set[Expr] = set()
        self._found: dict[Expr, Interval] = {}
        for fact in facts:
            gap = Binary("-", fact.left, fact.right)
            if fact.op == "!=":
                self._nonzero |= {gap, fact.left} if fact.right == number(0) else {gap}
                continue
            span = of_signs(SIGNS[fact.op])
            self._learn(gap, span)
            if isinstance(fact.right, Number):
                self._learn(fact.left, span.plus(_exactly(fact.right)))
            if isinstance(fact.left, Number):
                self._learn(fact.right, span.negated().plus(_exactly(fact.left)))

    def signs(self, node: Expr) -> Signs:
        """The signs that the term may have. It has none if the facts cannot hold."""
        span = self.of(node)
        if span.empty:
            return 0
        return span.signs & ~NULL if self._is_nonzero(node) else span.signs

    def of(self, node: Expr) -> Interval:
        """An interval around the term. Of a vector it only says whether that is zero."""
        if node not in self._found:
            args = [self.of(part) for part in _operands(node)]
            span = next((a for a in args if a.empty), None) or _operation(node, args)
            span = span.meet(self._given.get(node, REALS))
            self._found[node] = span = span if is_number(node) or span == _ZERO else REALS
            if self._nonzero and is_number(node) and 0 in span[:2] and self._is_nonzero(node):
                low, high, low_open, high_open = span
                self._found[node] = Interval(low, high, low_open or not low, high_open or not high)
        return self._found[node]

    def _learn(self, node: Expr, span: Interval) -> None:
        self._given[node] = span.meet(self._given.get(node, REALS))

    def _is_nonzero(self, node: Expr) -> bool:
        if node in self._nonzero or not self.of(node).signs & NULL:
            return True
        match node if is_number(node) and _operands(node) else None:
            case Binary("^", _, Number(k)) if k < 0:
                return True
            case Binary("+" | "-", left, right) if _ZERO in (self.of(left), self.of(right)):
                return self._is_nonzero(left) or self._is_nonzero(right)
            case Binary("*", left, right):
                return self._is_nonzero(left) and self._is_nonzero(right)
            case Binary("/", inner) | Binary("^", inner, Number()) | Negation(inner):
                return self._is_nonzero(inner)
            case Call("abs" | "sqrt", (inner,)):
                return self._is_nonzero(inner)
        return False


def _operands(node: Expr) -> tuple[Expr, ...]:
    """The parts from whose ranges the node's follows. Vectors are only added and multiplied."""
    if isinstance(node, Negation) or (isinstance(node, Binary) and node.op in "+-*"):
        return children(node)
    is_known = isinstance(node, Binary) or (isinstance(node, Call) and node.function in _FUNCTIONS)
    return children(node) if is_known and all(map(is_number, children(node))) else ()


@lru_cache(maxsize=1 << 12)
def _exactly(node: Number) -> Interval:
    return point(fmpq(node.value.numerator, node.value.denominator))


def _operation(node: Expr, args: list[Interval]) -> Interval:
    match node, args:
        case Number() as exact, _:
            return _exactly(exact)
        case Constant("e" | "pi" as name), _:
            return ball(arb.pi if name == "pi" else arb.const_e)
        case Negation(), [a]:
            return a.negated()
        case Binary("+" | "-" as op), [a, b]:
            return a.plus(b if op == "+" else b.negated())
        case Binary("*" | "/" as op), [a, b]:
            return a.times(b if op == "*" else b.reciprocal())
        case Binary("^", _, Number()), [a, b]:
            return a.power(b.low) if b.low else point(fmpq(1))
        case Binary("^"), [a, b]:
            return a.raised(b)
        case Call(function), [_, *_]:
            return _FUNCTIONS[function](*args)
    return REALS


def _greatest(*args: Interval) -> Interval:
    return reduce(Interval.maximum, args)


_FUNCTIONS: dict[str, Callable[..., Interval]] = {
    "ln": Interval.ln,
    "exp": Interval.exp,
    "abs": Interval.absolute,
    "floor": Interval.floor,
    "ceil": lambda a: a.negated().floor().negated(),
    "sqrt": lambda a: a.power(fmpq(1, 2)),
    "max": _greatest,
    "min": lambda *args: _greatest(*(a.negated() for a in args)).negated(),
}
