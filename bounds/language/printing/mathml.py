"""Formulas in MathML, which browsers typeset with no script and no network."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from html import escape

from bounds.language.names import GREEK
from bounds.language.printing.layout import Binding, Printable
from bounds.language.printing.typeset import Name, Typesetter, is_tall
from bounds.logic.symbols import Notation
from bounds.logic.terms import INFINITY, Binary, Constant, Expr, Variable

_SIGNS = {"-": "−", "*": "⋅", "<=": "≤", ">=": "≥", "!=": "≠"}
_SPECIAL = {
    "comma": "<mo>,</mo>",
    "neg": '<mo form="prefix">−</mo>',
    "adjacent": '<mspace width="0.15em"></mspace>',
    ",": '<mo>,</mo><mspace width="0.8em"></mspace>',
}
_ACCENTS = {"hat": "^", "bar": "¯", "tilde": "~", "check": "ˇ", "breve": "˘"} | {
    "dot": "˙",
    "ddot": "¨",
}
_MARKS = {"comma": ",", "plus": "+", "minus": "−", "star": "∗", "dagger": "†"} | {
    "perp": "⊥",
    "circ": "∘",
}
_FONTS = {"bf": "BOLD", "bb": "DOUBLE-STRUCK", "cal": "SCRIPT", "scr": "SCRIPT", "frak": "FRAKTUR"}


def to_mathml(node: Printable) -> str:
    """The formula as a `<math>` element. Names are escaped, so it is safe in a page."""
    return f'<math displaystyle="true"><mrow>{_MathML().print(node)}</mrow></math>'


class _MathML(Typesetter):
    _is_raised = False  # in an exponent a fraction is written with a slash, and stays legible

    def binding(self, node: Expr) -> Binding:
        is_slashed = self._is_raised and isinstance(node, Binary) and node.op == "/"
        return Binding.PRODUCT if is_slashed else super().binding(node)

    def product(self, left: Expr, right: Expr) -> str:
        if self._is_raised and isinstance(left, Binary) and left.op == "/":
            return self.expression(left, Binding.ATOM) + self.expression(right, Binding.POWER)
        return super().product(left, right)

    def sign(self, sign: str) -> str:
        return _SPECIAL.get(sign) or f"<mo>{escape(_SIGNS.get(sign, sign))}</mo>"

    def number(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def name(self, node: Variable | Constant) -> str:
        if node == INFINITY:
            return "<mi>∞</mi>"
        symbol = Name.of(node.name)
        printed = _word(_in_font(symbol.base, symbol.font))
        if symbol.accent:
            mark = f'<mo stretchy="false">{_ACCENTS[symbol.accent]}</mo>'
            printed = f'<mover accent="true">{printed}{mark}</mover>'
        if symbol.subscript:
            printed = _element("msub", printed, "".join(map(_word, symbol.subscript)))
        if marks := _MARKS.get(symbol.raised or "", "") + "′" * symbol.primes:
            printed = self.scripts(printed, "", f"<mo>{marks}</mo>")
        return printed

    def bracket(self, printed: str, node: Expr) -> str:
        return _fenced(printed, "()", grows=is_tall(node) and not self._is_raised)

    def quotient(self, top: Expr, bottom: Expr) -> str:
        if self._is_raised:
            slash = '<mo lspace="0" rspace="0" stretchy="false">/</mo>'
            return (
                self.expression(top, Binding.PRODUCT)
                + slash
                + self.expression(bottom, Binding.POWER)
            )
        return _element("mfrac", self.expression(top), self.expression(bottom))

    def power(self, base: Expr, exponent: Expr) -> str:
        outside, self._is_raised = self._is_raised, True
        raised = self.expression(exponent)
        self._is_raised = outside
        return self.scripts(self.expression(base, Binding.ATOM), "", raised)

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
        """A script goes over or under one that the base has on its other side."""
        tag, other = ("msub", "msup") if below else ("msup", "msub")
        if inner := re.fullmatch(rf"<{other}>(<mrow>.*</mrow>)</{other}>", base):
            letter, script = _first_row(inner[1])
            own = f"<mrow>{below or above}</mrow>"
            if not _first_row(script)[1]:
                return f"<msubsup>{letter}{own + script if below else script + own}</msubsup>"
        return _element(tag, base, below or above)

    def limits(self, operator: str, below: str, above: str) -> str:
        tag = "msubsup" if "∫" in operator else "munderover"
        gap = self.sign("adjacent") * operator.startswith("<mi>")
        return _element(tag, operator, below, above) + gap

    def words(self, text: str) -> str:
        return f"<mtext>{escape(text)}</mtext>"


def _first_row(rows: str) -> tuple[str, str]:
    """The first `mrow` element, and what follows it."""
    depth = 0
    for tag in re.finditer("<(/?)mrow>", rows):
        depth += -1 if tag[1] else 1
        if not depth:
            return rows[: tag.end()], rows[tag.end() :]
    return rows, ""


def _in_font(word: str, font: str | None) -> str:
    """Browsers have no fonts for mathematics but Unicode's own alphabets."""
    letter = GREEK.get(word, word)
    if font is None or len(letter) > 1:
        return word
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    family = _FONTS[font]
    for prefix in (f"MATHEMATICAL {family}", family, "BLACK-LETTER"):
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix} {name}")
    return word


def _word(word: str) -> str:
    if word in _MARKS:
        return f"<mo>{_MARKS[word]}</mo>"
    tag = "mn" if word.isdigit() else "mi"
    return f"<{tag}>{escape(GREEK.get(word, word))}</{tag}>"


def _element(tag: str, *parts: str) -> str:
    return f"<{tag}>{''.join(f'<mrow>{part}</mrow>' for part in parts)}</{tag}>"


def _fenced(printed: str, fences: str, *, grows: bool) -> str:
    left, right = (
        f'<mo form="{form}" stretchy="{str(grows).lower()}">{fence}</mo>'
        for form, fence in zip(("prefix", "postfix"), fences, strict=True)
    )
    return f"<mrow>{left}{printed}{right}</mrow>"
