"""Formulas in LaTeX."""

import re
from collections.abc import Sequence

from bounds.language.names import GREEK
from bounds.language.printing.layout import Binding, Printable
from bounds.language.printing.typeset import Name, Typesetter, is_tall
from bounds.logic.symbols import Notation
from bounds.logic.terms import INFINITY, Constant, Expr, Variable

_SIGNS = {
    "neg": "-",
    "adjacent": " ",
    "*": r" \cdot ",
    ",": r", \quad ",
    "comma": ", ",
    ":": r" \colon ",
    "<=": r" \le ",
    ">=": r" \ge ",
    "!=": r" \ne ",
}
_MARKS = {"comma": ",", "plus": "+", "minus": "-", "star": "*"} | {
    mark: f"\\{mark} " for mark in ("dagger", "perp", "circ")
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
        symbol = Name.of(node.name)
        printed = _word(symbol.base)
        if symbol.font:
            printed = rf"\math{symbol.font}{{{printed}}}"
        if symbol.accent:
            printed = rf"\{symbol.accent}{{{printed}}}"
        if symbol.subscript:
            printed += f"_{{{''.join(_MARKS.get(w) or _word(w) for w in symbol.subscript)}}}"
        if symbol.raised:
            primes = r"\prime" * symbol.primes
            return f"{printed}^{{{_MARKS[symbol.raised]}{primes}}}"
        return printed + "'" * symbol.primes

    def bracket(self, printed: str, node: Expr) -> str:
        return rf"\left({printed}\right)" if is_tall(node) else f"({printed})"

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return rf"\frac{{{self.expression(top)}}}{{{self.expression(bottom)}}}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{self.expression(base, Binding.ATOM)}^{{{self.expression(exponent)}}}"

    def mark(self, notation: Notation) -> str:
        spaced = notation.form == "infix" or notation.glyph in "∀∃"
        return f" {notation.latex} " if spaced else notation.latex

    def fenced(self, printed: str, notation: Notation, grows: bool) -> str:
        left, right = notation.latex.split()
        gap = " " * left[-1].isalpha()
        return f"{left}{gap}{printed}{gap}{right}"

    def own(self, function: str, printed: Sequence[str], args: Sequence[Expr]) -> str:
        if function == "log2":
            return r"\log_2" + self.arguments(args)
        command = {"binomial": r"\binom", "sqrt": r"\sqrt"}[function]
        return command + "".join(f"{{{part}}}" for part in printed)

    def scripts(self, base: str, below: str, above: str) -> str:
        return self.limits(f"{{{base}}}" if "_" in base else base, below, above).rstrip()

    def limits(self, operator: str, below: str, above: str) -> str:
        return operator + f"_{{{below}}}" * bool(below) + f"^{{{above}}}" * bool(above) + " "

    def words(self, text: str) -> str:
        return rf"\text{{{re.sub(r'[^A-Za-z0-9 ]', ' ', text)}}}"


def _word(word: str) -> str:
    if word in GREEK:
        return r"\varepsilon" if word == "eps" else f"\\{word}"
    escaped = word.replace("_", r"\_")
    return escaped if len(word) == 1 or word.isdigit() else rf"\mathrm{{{escaped}}}"
