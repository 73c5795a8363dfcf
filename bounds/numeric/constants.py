"""The kernel's own evaluator, for terms with no variable. It knows no algebra and no series."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from flint import arb, ctx

from bounds.logic import terms as t
from bounds.logic import values
from bounds.logic.symbols import SYMBOLS
from bounds.logic.values import Value

_TERM_BITS = 64 * 50_000  # the terms of all sums, times the precision


def shows(relation: t.Relation) -> bool:
    """Whether both sides certainly have values, and compare so."""
    for precision in (64, 256, 2048, 16384):
        with ctx.workprec(precision), suppress(ArithmeticError, StopIteration):
            fuel = iter(range(_TERM_BITS // precision))
            gap = _value(t.Binary("-", relation.left, relation.right), {}, fuel)
            if _is(gap, relation.op) or _is(gap, relation.negated().op):
                return _is(gap, relation.op)
    return False


def _is(x: Value, op: str) -> bool:
    """A comparison of a ball with 0 is true only if it is true of every point in the ball."""
    if op == "whole":
        return isinstance(x, Fraction) and x.denominator == 1
    return bool({"<": x < 0, "<=": x <= 0, "=": x == 0, "!=": x != 0, ">=": x >= 0, ">": x > 0}[op])


def _value(node: t.Expr, indices: Mapping[t.Variable, Fraction], fuel: Iterator[int]) -> Value:
    parts = (node.lower, node.upper) if isinstance(node, t.Sum) else t.children(node)
    x: Value | None = None
    match node, [_value(part, indices, fuel) for part in parts]:
        case t.Number(value), _:
            x = value
        case t.Variable() as index, _:
            x = indices.get(index)
        case t.Constant("e" | "pi" as name), _:
            x = arb.pi() if name == "pi" else arb.const_e()
        case t.Negation(), [a]:
            x = -a
        case t.Binary("^"), [a, b] if _is(b, "whole") and (b >= 0 or _is(a, "!=")):
            x = values.integer_power(a, int(b))
        case t.Binary("^"), [a, b] if a > 0 or (a == 0 and b > 0):
            x = values.power(a, b) if a > 0 else Fraction(0)
        case t.Binary(op), [a, b] if op in "+-*" or (op == "/" and _is(b, "!=")):
            x = values.combine(op, a, b)
        case t.Call(name), args if compute := SYMBOLS[name].value:
            needs = SYMBOLS[name].domain
            if all(_is(values.combine("-", args[i], Fraction(c)), op) for i, op, c in needs):
                x = compute(*args)
        case t.Sum(term, index, kind="sum", where=()), [a, b] if index.integer:
            if not (_is(a, "whole") and _is(b, "whole")):
                raise ArithmeticError("a limit is not known to be whole")
            x = Fraction(0)
            for k in range(int(a), int(b) + 1):
                next(fuel)
                x = values.combine("+", x, _value(term, {**indices, index: Fraction(k)}, fuel))
    if x is None or not (isinstance(x, Fraction) or x.is_finite()):
        raise ArithmeticError("it is not known to have a value")
    return x
