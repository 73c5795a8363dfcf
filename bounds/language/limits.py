"""How large a derivation may be, so that whatever is read can also be walked and evaluated."""

import decimal
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from bounds.language.source import ReadError, Token
from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Operator,
    children,
    number,
)

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 60
MAX_DEPTH = 120
MAX_FORMULA_NODES = 20_000
MAX_FILE_NODES = 2_000_000
MAX_DIGITS = 2_000
MAX_MAGNITUDE = 1_000_000

TOO_DEEP = f"this formula is nested too deeply: the limit is {MAX_NESTING} levels"

_LONG_RUN = 48
_GROUP = 16

_ROUGH = decimal.Context(
    prec=30,
    Emax=MAX_MAGNITUDE,
    Emin=-MAX_MAGNITUDE,
    traps=[decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero],
)
_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "+": _ROUGH.add,
    "-": _ROUGH.subtract,
    "*": _ROUGH.multiply,
    "/": _ROUGH.divide,
    "^": _ROUGH.power,
    "exp": _ROUGH.exp,
    "ln": _ROUGH.ln,
    "log2": lambda x: _ROUGH.divide(_ROUGH.ln(x), _ROUGH.ln(2)),
    "sqrt": _ROUGH.sqrt,
    "abs": _ROUGH.abs,
    "ceil": lambda x: x.to_integral_value(decimal.ROUND_CEILING, _ROUGH),
    "floor": lambda x: x.to_integral_value(decimal.ROUND_FLOOR, _ROUGH),
    "min": min,
    "max": max,
}
_CONSTANTS = {"e": Decimal("2.718281828459045"), "pi": Decimal("3.141592653589793")}


def literal(token: Token) -> Number:
    """The exact value of a number as it is written."""
    digits, _, exponent = token.text.lower().partition("e")
    if len(token.text) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        raise ReadError(f"this number is too long: the limit is {MAX_DIGITS:,} digits", token.start)
    return Number(Fraction(token.text))


def fold(run: Sequence[tuple[Operator, Expr]]) -> Expr:
    """Join terms, or factors, from the left. The first one's operator is `+` or `*`.

    A long run is joined in groups, so that its tree stays shallow.
    """
    if len(run) <= _LONG_RUN:
        return _fold_left(run)
    while len(run) > _GROUP:
        run = [(run[0][0], _fold_left(run[i : i + _GROUP])) for i in range(0, len(run), _GROUP)]
    return _fold_left(run)


def _fold_left(run: Sequence[tuple[Operator, Expr]]) -> Expr:
    op, result = run[0]
    if op == "-":
        result = Negation(result)
    elif op == "/":
        result = Binary("/", number(1), result)
    for op, operand in run[1:]:
        result = Binary(op, result, operand)
    return result


class _Size(NamedTuple):
    nodes: int
    depth: int
    value: Decimal | None


class Budget:
    """Measures the formulas of one file, with `let` names written out."""

    def __init__(self) -> None:
        self._nodes = 0

    def admit(self, formula: Expr, offset: int) -> Expr:
        """The formula, if it is within the limits."""
        try:
            self._nodes += _measure(formula, {}, 0).nodes
        except ReadError as error:
            raise ReadError(str(error), offset) from None
        if self._nodes > MAX_FILE_NODES:
            raise ReadError(
                f"the formulas are too long: the limit is {MAX_FILE_NODES:,} symbols in a file, "
                "with 'let' names written out",
                offset,
            )
        return formula


def _measure(node: Expr, known: dict[int, _Size], above: int) -> _Size:
    """A subterm that is shared is measured once, so a blow-up is found before it happens."""
    size = known.get(id(node))
    if above + (size.depth if size else 1) > MAX_DEPTH:
        raise ReadError(f"this formula is nested too deeply: the limit is {MAX_DEPTH} operations")
    if size is None:
        parts = [_measure(child, known, above + 1) for child in children(node)]
        size = known[id(node)] = _Size(
            1 + sum(part.nodes for part in parts),
            1 + max((part.depth for part in parts), default=0),
            _rough_value(node, [part.value for part in parts]),
        )
    if size.nodes > MAX_FORMULA_NODES:
        raise ReadError(
            f"this formula is too long: the limit is {MAX_FORMULA_NODES:,} symbols, "
            "with 'let' names written out"
        )
    return size


def _rough_value(node: Expr, parts: list[Decimal | None]) -> Decimal | None:
    """About what a formula with no variable comes to, or None where that is not known."""
    if any(part is None for part in parts):
        return None
    try:
        match node:
            case Number(value):
                return _ROUGH.divide(value.numerator, value.denominator)
            case Constant(name):
                return _CONSTANTS.get(name)
            case Negation():
                return _OPERATIONS["-"](0, *parts)
            case Binary(operation) | Call(operation) if operation in _OPERATIONS:
                result = _OPERATIONS[operation](*parts)
                return result if result.is_finite() else None
    except (decimal.Overflow, decimal.Underflow):
        raise ReadError(
            "a number in this formula is too large or too small: "
            f"the limits are 10^{MAX_MAGNITUDE} and 10^-{MAX_MAGNITUDE}"
        ) from None
    except decimal.DecimalException:
        return None
    return None
