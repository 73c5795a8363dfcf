"""What the printers share: where brackets are needed, and how comparisons chain."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import TypeAlias

from bounds.language.tree import (
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    number,
)

Printable: TypeAlias = Expr | Relation | Statement


class Binding(IntEnum):
    """How tightly a printed formula holds together."""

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


class Printer(ABC):
    """Walks a tree and places the brackets. A notation says how each piece looks."""

    def print(self, node: Printable) -> str:
        """A whole expression, relation or statement."""
        if isinstance(node, Relation):
            node = (node,)
        if not isinstance(node, tuple):
            return self.expression(node)
        pieces = []
        for before, relation in zip((None, *node), node, strict=False):
            if before is None or before.right != relation.left:
                pieces += [self.sign(",")] * bool(before) + [self.expression(relation.left)]
            pieces += [self.sign(relation.op), self.expression(relation.right)]
        return "".join(pieces)

    def expression(self, node: Expr, least: Binding = Binding.SUM) -> str:
        """The node, in brackets if it binds less tightly than its place needs."""
        node = as_written(node)
        printed = self._bare(node)
        return self.bracket(printed, node) if self.binding(node) < least else printed

    def binding(self, node: Expr) -> Binding:
        """How tightly the node holds together in this notation."""
        if isinstance(node, Binary):
            return _BINDINGS[node.op]
        return Binding.SIGNED if isinstance(node, Negation) else Binding.ATOM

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
                return self.expression(left) + self.sign(op) + second
            case Binary("*", left, right):
                return self.product(left, right)
            case Binary("/", left, right):
                return self.quotient(left, right)
            case Binary(_, left, right):
                return self.power(left, right)
            case Call(function, args):
                return self.call(function, args)
            case Sum():
                return self.sum(node)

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
    def sum(self, node: Sum) -> str: ...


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
