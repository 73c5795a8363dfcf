"""Formulas in MathML, which browsers typeset with no script and no network."""

from collections.abc import Sequence
from html import escape

from bounds.language.names import GREEK
from bounds.language.printing.layout import Binding, Printable
from bounds.language.printing.typeset import Name, Typesetter, is_tall
from bounds.logic.symbols import Notation
from bounds.logic.terms import INFINITY, Constant, Expr, Variable

_SIGNS = {"-": "−", "*": "⋅", "<=": "≤", ">=": "≥", "!=": "≠"}
_SPECIAL = {
    "comma": "<mo>,</mo>",
    "neg": '<mo form="prefix">−</mo>',
    "adjacent": '<mspace width="0.15em"></mspace>',
    ",": '<mo>,</mo><mspace width="0.8em"></mspace>',
}
_ACCENTS = {"hat": "^", "bar": "¯", "tilde": "~"}


def to_mathml(node: Printable) -> str:
    """The formula as a `<math>` element. Names are escaped, so it is safe in a page."""
    return f'<math displaystyle="true"><mrow>{_MathML().print(node)}</mrow></math>'


class _MathML(Typesetter):
    def sign(self, sign: str) -> str:
        return _SPECIAL.get(sign) or f"<mo>{escape(_SIGNS.get(sign, sign))}</mo>"

    def number(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def name(self, node: Variable | Constant) -> str:
        if node == INFINITY:
            return "<mi>∞</mi>"
        symbol = Name.of(node.name)
        printed = _word(symbol.base)
        if symbol.accent:
            mark = f'<mo stretchy="false">{_ACCENTS[symbol.accent]}</mo>'
            printed = f'<mover accent="true">{printed}{mark}</mover>'
        if symbol.subscript:
            printed = _element("msub", printed, "<mo>,</mo>".join(map(_word, symbol.subscript)))
        if symbol.primes:
            printed = _element("msup", printed, f"<mo>{'′' * symbol.primes}</mo>")
        return printed

    def bracket(self, printed: str, node: Expr) -> str:
        return _fenced(printed, "()", grows=is_tall(node))

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return _element("mfrac", self.expression(top), self.expression(bottom))

    def power(self, base: Expr, exponent: Expr) -> str:
        return _element("msup", self.expression(base, Binding.ATOM), self.expression(exponent))

    def mark(self, notation: Notation) -> str:
        is_word = notation.form in ("prefix", "raised") and notation.glyph not in "∑∏∫⋃⋂"
        return f"<mi>{notation.glyph}</mi>" if is_word else f"<mo>{notation.glyph}</mo>"

    def fenced(self, printed: str, notation: Notation, grows: bool) -> str:
        return _fenced(printed, notation.glyph[::2], grows=grows)

    def own(self, function: str, printed: Sequence[str], args: Sequence[Expr]) -> str:
        if function == "binomial":
            stack = _element("mfrac", *printed).replace("<mfrac>", '<mfrac linethickness="0">', 1)
            return _fenced(stack, "()", grows=True)
        if function == "log2":
            return _element("msub", _word("log"), self.number("2")) + self.arguments(args)
        return _element({"sqrt": "msqrt"}[function], *printed)

    def scripts(self, base: str, below: str, above: str) -> str:
        return _element("msub", base, below) if below else _element("msup", base, above)

    def limits(self, operator: str, below: str, above: str) -> str:
        tag = "msubsup" if "∫" in operator else "munderover"
        gap = self.sign("adjacent") * operator.startswith("<mi>")
        return _element(tag, operator, below, above) + gap

    def words(self, text: str) -> str:
        return f"<mtext>{escape(text)}</mtext>"


def _word(word: str) -> str:
    tag = "mn" if word.isdigit() else "mi"
    return f"<{tag}>{escape(GREEK.get(word, word))}</{tag}>"


def _element(tag: str, *parts: str) -> str:
    return f"<{tag}>{''.join(f'<mrow>{part}</mrow>' for part in parts)}</{tag}>"


def _fenced(printed: str, fences: str, *, grows: bool) -> str:
    left, right = (f'<mo stretchy="{str(grows).lower()}">{fence}</mo>' for fence in fences)
    return f"<mrow>{left}{printed}{right}</mrow>"
