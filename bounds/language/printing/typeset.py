"""What LaTeX and MathML share: fractions are stacked, and products need no sign."""

import re
from abc import abstractmethod
from typing import NamedTuple

from bounds.language.names import ACCENTS, canonical
from bounds.language.printing.layout import Binding, Printer, as_written
from bounds.language.tree import Binary, Call, Expr, Number, Sum, subterms


class Symbol(NamedTuple):
    """The parts of a name: `eta_hat_b'` is a letter with a hat, a subscript and a prime."""

    base: str
    accent: str | None
    subscript: tuple[str, ...]
    primes: int

    @classmethod
    def of(cls, name: str) -> "Symbol":
        stem = canonical(name).rstrip("'")
        base, *rest = [part for part in stem.split("_") if part] or [stem]
        if not rest and (numbered := re.fullmatch(r"(\D+)(\d+)", base)):
            base, rest = numbered[1], [numbered[2]]
        accent = rest.pop(0) if rest and rest[0] in ACCENTS else None
        return cls(base, accent, tuple(rest), name.count("'"))


class Typesetter(Printer):
    """A printer for two-dimensional notation."""

    def binding(self, node: Expr) -> Binding:
        match node:
            case Binary("/") | Call("ln" | "log2" | "exp" | "min" | "max" | "sqrt"):
                return Binding.POWER
            case Sum():
                return Binding.PRODUCT
        return super().binding(node)

    def product(self, left: Expr, right: Expr) -> str:
        # A sum's term would swallow the factors after it.
        first = self.expression(left, Binding.ATOM if isinstance(left, Sum) else Binding.PRODUCT)
        sign = self.sign("*" if _needs_dot(left, as_written(right)) else "adjacent")
        return first + sign + self.expression(right, Binding.POWER)

    def sum(self, node: Sum) -> str:
        lower = self.name(node.index) + self.sign("=") + self.expression(node.lower)
        term = self.expression(node.term, Binding.PRODUCT)
        return self.big_sum(lower, self.expression(node.upper)) + term

    @abstractmethod
    def big_sum(self, lower: str, upper: str) -> str:
        """The summation sign with its limits."""


def is_tall(node: Expr) -> bool:
    """Whether brackets round the node have to grow."""
    return any(
        isinstance(part, Sum)
        or (isinstance(part, Binary) and part.op == "/")
        or (isinstance(part, Call) and part.function == "binomial")
        for part in map(as_written, subterms(node))
    )


def _needs_dot(left: Expr, right: Expr) -> bool:
    """Whether the factors, side by side, could be taken for one number."""
    while isinstance(right, Binary) and right.op == "^":
        right = right.left
    while isinstance(left, Binary) and left.op == "*":
        left = left.right
    is_fraction = isinstance(right, Binary) and right.op == "/"
    return isinstance(right, Number) or (is_fraction and isinstance(left, Number))
