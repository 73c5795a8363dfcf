"""The part of the LaTeX grammar that tells a power from an index, a transpose or a mark."""

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.brackets import BracketParser
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_declared
from bounds.language.names import GREEK
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Variable,
    number,
)

_MARKS = {"*": "star", "'": "prime", r"\dagger": "dagger", r"\perp": "perp", r"\circ": "circ"} | {
    "+": "plus",
    "-": "minus",
}
SCRIPT_FONTS = frozenset({"cal", "bb", "frak", "scr"})


class SuperscriptParser(BracketParser):
    """A superscript is a power unless its form, or the rest of the document, shows otherwise."""

    def is_index(self, name: Name, raised: Span, spelling: str | None) -> bool:
        """Whether a superscript is an index or a label, and so no power."""
        spans = self.spans
        if name.stem == "e" and not name.subscripts:
            return False
        is_bracket = spans.is_group(raised.start, "(") and spans.after(raised.start) == raised.end
        if spelling and not self.scope.is_bound(spelling):
            if is_bracket and raised.size == 3:
                token = self.tokens[raised.start]
                raise ambiguous("a superscript in brackets", "it may be an index", token)
            return False
        if is_bracket:
            return spans.outer_signs(spans.inside(raised.start)).isdisjoint(("/", r"\frac"))
        if spans.is_label(raised):
            return not is_declared(self.tokens[raised.start].text, self.scope)
        if spans.is_only(raised, r"\top", "T", "c", "2", r"\complement") or "bb" in name.accents:
            return False
        above = spans.lone_name(raised)
        if above and (above.base == "pi" or not SCRIPT_FONTS.isdisjoint(above.accents)):
            return True
        if (
            above
            and name.base[0].isupper()
            and above.base.isupper()
            and above.key not in self.usage.factors
        ):
            return not self.declared(above)
        signs = spans.outer_signs(raised)
        if "," in signs or spans.signs[raised.start] in tex.TIGHT:
            return True
        is_vector = name.base.islower() and "bf" in name.accents
        is_count = spans.signs[raised.start] == "" and signs <= {"", "+", "-", "_", "'"}
        is_twice = bool(above and name.subscripts and above.key in self.usage.above)
        is_counter = isinstance(meaning := self.scope.find(name.stem), Variable) and meaning.integer
        return (
            is_count
            and not is_counter
            and (is_vector or is_twice or name.base in self.usage.iterates)
        )

    def raised(self, base: Expr, raised: Span, whole: Span, name: Name | None = None) -> Expr:
        """The base, which is `name` if it is one, under its superscript. `whole` spans both."""
        spans = self.spans
        text = self.tokens[raised.start].text if raised.size == 1 else ""
        if text == r"\top":
            return Call("transpose", (base,))
        if spans.texts(Span(raised.start, min(raised.end, raised.start + 3))) == ["-", r"\top"]:
            return Binary("^", Call("transpose", (base,)), Negation(number(1)))
        if text == "T" and not is_declared("T", self.scope):
            return self._transposed(base, whole, name) or Binary("^", base, self.read(raised))
        if text == r"\complement" or (
            text in ("c", "C")
            and not is_declared(text, self.scope)
            and may_be_set(base, name, text)
        ):
            return Call("complement", (base,))
        if text in _MARKS:
            return self.applied(self.stranger(_MARKS[text]), [base])
        if raised.size > 1 and spans.signs[raised.start] in tex.TIGHT:
            head = self.stranger(f"{tex.TIGHT[spans.signs[raised.start]]}_power")
            return self.applied(head, [base, self.read(Span(raised.start + 1, raised.end))])
        is_bracket = spans.is_group(raised.start, "(") and raised.size == 3
        if is_bracket and not isinstance(base, Number | Constant):
            cause = ambiguous("a superscript in brackets", "it may be an index", self.peek(-1))
            return self.unsure(whole, cause)
        return Binary("^", base, self.read(raised))

    def _transposed(self, base: Expr, whole: Span, name: Name | None) -> Expr | None:
        """`x^T` as a transpose, as an opaque term, or None if it is a power."""
        usage, spans = self.usage, self.spans
        if _is_number(base) or (name and name.key in usage.scalars - usage.vectors):
            return None
        if name and (self.declared(name) and sort_of(base).is_number and not self.has_bound(whole)):
            return None
        if name and "bb" in name.accents:
            return None
        names = [name] if name else filter(None, map(spans.name_at, range(*whole)))
        is_vector = any("bf" in each.accents or each.key in usage.vectors for each in names)
        is_vector = is_vector or r"\nabla" in spans.signs[whole.start : whole.end]
        is_greek = bool(name and name.base.islower() and name.base in GREEK)
        is_usual = "x^T" in usage.habits and not is_greek
        is_usual = is_usual or bool(name and (other := self.name_ahead()) and other.key == name.key)
        if (
            is_vector
            or is_usual
            or ("T" not in usage.factors and (self.at_factor() or not is_greek))
        ):
            return Call("transpose", (base,))
        cause = ambiguous("'^T'", r"write \top for a transpose", self.tokens[whole.start])
        return self.unsure(whole, cause)


def _is_number(node: Expr) -> bool:
    """Whether the form of a term shows it to be a number: `2`, `e`, `1 - x`."""
    match node:
        case Binary("+" | "-", left, right):
            return _is_number(left) or _is_number(right)
        case Binary("*" | "/", left, right):
            return _is_number(left) and (node.op == "/" or _is_number(right))
        case Negation(operand):
            return _is_number(operand)
    return isinstance(node, Number | Constant)


def may_be_set(node: Expr, name: Name | None, mark: str) -> bool:
    """Whether the mark on a term is likely to be that of a complement."""
    if name:
        return name.base[0].isupper() and (mark == "c" or name.base in "ABEFS")
    return sort_of(node) in (Sort.ELEMENT, Sort.EVENT)
