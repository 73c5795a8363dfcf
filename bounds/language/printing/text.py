"""Formulas in plain notation."""

from collections.abc import Sequence

from bounds.language.printing.layout import Binding, Printable, Printer
from bounds.logic.binders import BINDERS, limits_of, range_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Binder, Constant, Expr, Variable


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
        if function in ("and", "or", "implies"):
            return self.joined(f" {function} ", args, function)
        return f"{function}({', '.join(map(self.expression, args))})"

    def apply(self, node: Apply) -> str:
        left, right = "[]" if node.indexed else "()"
        args = ", ".join(map(self.expression, node.args))
        return f"{self.expression(node.head, Binding.ATOM)}{left}{args}{right}"

    def binder(self, node: Binder) -> str:
        if node.kind in ("forall", "exists"):
            return self._quantified(node)
        limits = (node.upper,) if BINDERS[node.kind].at_point else limits_of(node)
        return self.call(node.kind, (node.term, node.index, *limits, *node.where))

    def _quantified(self, node: Binder) -> str:
        words = "for all" if node.kind == "forall" else "for some"
        sort = "" if node.index.sort is Sort.REAL else f"{node.index.sort} "
        narrowed = f" with {self.print(conditions)}" if (conditions := range_of(node)) else ""
        return f"{words} {sort}{node.index.name}{narrowed}: {self.expression(node.term)}"
