"""What the printers share: where brackets are needed, and how comparisons chain."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import TypeAlias, assert_never

from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Formulas,
    Negation,
    Number,
    Relation,
    Variable,
    number,
)

Printable: TypeAlias = Expr | Formulas


class Binding(IntEnum):
    """How tightly a printed formula holds together."""

    QUANTIFIED = -4
    IMPLIES = -3
    OR = -2
    AND = -1
    RELATION = 0
    SUM = 1
    SIGNED = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


_BINDINGS = {
    "+": Binding.SUM,
    "-": Binding.SUM,
    "*": Binding.PRODUCT,
    "/": Binding.PRODUCT,
    "^": Binding.POWER,
}


_CONNECTIVES = {"implies": Binding.IMPLIES, "or": Binding.OR, "and": Binding.AND}


class Printer(ABC):
    """Walks a tree and places the brackets. A notation says how each piece looks."""

    def print(self, node: Printable) -> str:
        """A whole expression, relation or statement."""
        if not isinstance(node, tuple):
            return self.expression(node)
        pieces = []
        for before, formula in zip((None, *node), node, strict=False):
            match before, formula:
                case Relation(), Relation(op, _, right) if is_chain(before, formula):
                    pieces += [self.sign(op), self.expression(right, Binding.SUM)]
                case _:
                    least = Binding.OR if len(node) > 1 else Binding.QUANTIFIED
                    pieces += [self.sign(",")] * bool(before) + [self.expression(formula, least)]
        return "".join(pieces)

    def expression(self, node: Expr, least: Binding = Binding.QUANTIFIED) -> str:
        """The node, in brackets if it binds less tightly than its place needs."""
        node = as_written(node)
        printed = self._bare(node)
        return self.bracket(printed, node) if self.binding(node) < least else printed

    def binding(self, node: Expr) -> Binding:
        """How tightly the node holds together in this notation."""
        match node:
            case Binary(op):
                return _BINDINGS[op]
            case Negation():
                return Binding.SIGNED
            case Relation():
                return Binding.RELATION
            case Call(function) if function in _CONNECTIVES:
                return _CONNECTIVES[function]
            case Binder(kind="forall" | "exists"):
                return Binding.QUANTIFIED
        return Binding.ATOM

    def _bare(self, node: Expr) -> str:
        match node:
            case Number(value):
                return self.number(_decimal(value))
            case Variable() | Constant():
                return self.name(node)
            case Negation(operand):
                return self.sign("neg") + self.expression(operand, Binding.PRODUCT)
            case Binary("+" | "-" as op, left, right):
                second = self.expression(right, Binding.PRODUCT)
                return self.expression(left, Binding.SUM) + self.sign(op) + second
            case Binary("*", left, right):
                return self.product(left, right)
            case Binary("/", left, right):
                return self.quotient(left, right)
            case Binary(_, left, right):
                return self.power(left, right)
            case Relation(op, left, right):
                return self.sign(op).join(self.expression(x, Binding.SUM) for x in (left, right))
            case Call(function, args):
                return self.call(function, args)
            case Apply():
                return self.apply(node)
            case Binder():
                return self.binder(node)
            case _:
                assert_never(node)

    def joined(self, sign: str, args: Sequence[Expr], function: str) -> str:
        """The arguments of a connective or an infix symbol, with its sign between them."""
        least = Binding(_CONNECTIVES.get(function, Binding.RELATION) + 1)
        least = Binding.AND if function == "given" else least
        return sign.join(self.expression(argument, least) for argument in args)

    @abstractmethod
    def sign(self, sign: str) -> str:
        """A comparison, `+`, `-`, `,` or `neg`, with the space around it."""

    @abstractmethod
    def number(self, digits: str) -> str: ...

    @abstractmethod
    def name(self, node: Variable | Constant) -> str: ...

    @abstractmethod
    def bracket(self, printed: str, node: Expr) -> str: ...

    @abstractmethod
    def product(self, left: Expr, right: Expr) -> str: ...

    @abstractmethod
    def quotient(self, top: Expr, bottom: Expr) -> str: ...

    @abstractmethod
    def power(self, base: Expr, exponent: Expr) -> str: ...

    @abstractmethod
    def call(self, function: str, args: Sequence[Expr]) -> str: ...

    @abstractmethod
    def apply(self, node: Apply) -> str: ...

    @abstractmethod
    def binder(self, node: Binder) -> str: ...


def is_chain(first: Expr | None, second: Expr) -> bool:
    """Whether the second comparison goes on from the first, and does not turn round."""
    if not (isinstance(first, Relation) and isinstance(second, Relation)):
        return False
    return first.right == second.left and {first.op[0], second.op[0]} != {"<", ">"}


def as_written(node: Expr) -> Expr:
    """A number that no decimal spells, such as -1 or 1/3, as the formula that does."""
    if not isinstance(node, Number):
        return node
    if node.value < 0:
        return Negation(Number(-node.value))
    if _places(node.value) is None:
        return Binary("/", number(node.value.numerator), number(node.value.denominator))
    return node


def _places(value: Fraction) -> int | None:
    """How many decimal places the value has, if it has finitely many."""
    rest, places = value.denominator, 0
    while rest % 2 == 0 or rest % 5 == 0:
        rest //= 10 if rest % 10 == 0 else 2 if rest % 2 == 0 else 5
        places += 1
    return places if rest == 1 else None


def _decimal(value: Fraction) -> str:
    places = _places(value) or 0
    digits = f"{Decimal(int(value * 10**places)):f}".rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits
