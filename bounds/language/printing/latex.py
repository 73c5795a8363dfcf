"""Formulas in LaTeX."""

from collections.abc import Sequence

from bounds.language.names import GREEK
from bounds.language.printing.layout import Binding, Printable
from bounds.language.printing.typeset import Symbol, Typesetter, is_tall
from bounds.language.tree import INFINITY, Constant, Expr, Variable

_SIGNS = {
    "neg": "-",
    "adjacent": " ",
    "*": r" \cdot ",
    ",": r", \quad ",
    "<=": r" \le ",
    ">=": r" \ge ",
    "!=": r" \ne ",
}
_FENCES = {
    "abs": (r"\left|", r"\right|"),
    "ceil": (r"\left\lceil ", r" \right\rceil"),
    "floor": (r"\left\lfloor ", r" \right\rfloor"),
    "sqrt": (r"\sqrt{", "}"),
}


def to_latex(node: Printable) -> str:
    """The formula for LaTeX's math mode."""
    return _Latex().print(node)


class _Latex(Typesetter):
    def sign(self, sign: str) -> str:
        return _SIGNS.get(sign, f" {sign} ")

    def number(self, digits: str) -> str:
        return digits

    def name(self, node: Variable | Constant) -> str:
        if node == INFINITY:
            return r"\infty"
        symbol = Symbol.of(node.name)
        printed = _word(symbol.base)
        if symbol.accent:
            printed = rf"\{symbol.accent}{{{printed}}}"
        if symbol.subscript:
            printed += f"_{{{','.join(map(_word, symbol.subscript))}}}"
        return printed + "'" * symbol.primes

    def bracket(self, printed: str, node: Expr) -> str:
        return rf"\left({printed}\right)" if is_tall(node) else f"({printed})"

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return rf"\frac{{{self.expression(top)}}}{{{self.expression(bottom)}}}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{self.expression(base, Binding.ATOM)}^{{{self.expression(exponent)}}}"

    def call(self, function: str, args: Sequence[Expr]) -> str:
        printed = [self.expression(argument) for argument in args]
        if function == "binomial":
            return rf"\binom{{{printed[0]}}}{{{printed[1]}}}"
        if function in _FENCES:
            return printed[0].join(_FENCES[function])
        command = r"\log_2" if function == "log2" else f"\\{function}"
        return command + self.bracket(", ".join(printed), max(args, key=is_tall))

    def big_sum(self, lower: str, upper: str) -> str:
        return rf"\sum_{{{lower}}}^{{{upper}}} "


def _word(word: str) -> str:
    if word in GREEK:
        return r"\varepsilon" if word == "eps" else f"\\{word}"
    escaped = word.replace("_", r"\_")
    return escaped if len(word) == 1 or word.isdigit() else rf"\mathrm{{{escaped}}}"
