"""Formulas in plain notation."""

from collections.abc import Sequence

from bounds.language.printing.layout import Binding, Printable, Printer
from bounds.language.tree import Constant, Expr, Sum, Variable


def to_text(node: Printable) -> str:
    """The formula as a `.pac` file would have it."""
    return _Text().print(node)


class _Text(Printer):
    def sign(self, sign: str) -> str:
        return {"neg": "-", ",": ", "}.get(sign, f" {sign} ")

    def number(self, digits: str) -> str:
        return digits

    def name(self, node: Variable | Constant) -> str:
        return node.name

    def bracket(self, printed: str, node: Expr) -> str:
        return f"({printed})"

    def product(self, left: Expr, right: Expr) -> str:
        return f"{self.expression(left, Binding.PRODUCT)}*{self.expression(right, Binding.POWER)}"

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return f"{self.expression(top, Binding.PRODUCT)}/{self.expression(bottom, Binding.POWER)}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{self.expression(base, Binding.ATOM)}^{self.expression(exponent, Binding.ATOM)}"

    def call(self, function: str, args: Sequence[Expr]) -> str:
        return f"{function}({', '.join(map(self.expression, args))})"

    def sum(self, node: Sum) -> str:
        return self.call("sum", (node.term, node.index, node.lower, node.upper))
