"""The part of the LaTeX grammar that reads numbers, fractions, roots and undefined commands."""

from dataclasses import replace

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import DOTS
from bounds.language.latex.kinds import ends_operand, is_command
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.superscripts import SuperscriptParser, may_be_set
from bounds.language.latex.spans import Span
from bounds.language.limits import literal
from bounds.language.source import ReadError
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Variable,
    number,
)

_STARTS = frozenset({*tex.BRACKETS, *tex.OPERATORS, *tex.ATOMS, *tex.ACCENTS, r"\#"})
_LEAVES: dict[str, Expr] = {"oo": INFINITY, r"\dots": DOTS, r"\emptyset": Call("set", ())}
_CUSTOMARY = {r"\abs": "abs", r"\norm": "norm", r"\floor": "floor", r"\ceil": "ceil"}


class AtomParser(SuperscriptParser):
    """Reads each factor that starts with neither a name nor an operator."""

    def at_factor(self) -> bool:
        sign = self.sign
        return self.peek().kind in ("name", "number") or sign in _STARTS or is_command(sign)

    def atom(self) -> Expr:
        """The next factor, without its scripts."""
        token, sign = self.peek(), self.sign
        if token.kind == "number":
            return self._number()
        if sign in tex.BRACKETS:
            return self.enclosed()
        if is_command(sign):
            return self._command()
        if sign not in _STARTS:
            raise self.unread("a number, a name or a bracket")
        self.take()
        if sign in (r"\frac", r"\binom"):
            top, bottom = self.argument(), self.argument()
            if sign == r"\binom":
                return self.binomial(top, bottom)
            return self.derivative(top, bottom) or Binary("/", self.read(top), self.read(bottom))
        if sign == r"\sqrt":
            return self._root()
        if sign in (r"\cases", r"\matrix"):
            start, span = self.position - 1, self.group()
            try:
                return self.table(sign, span)
            except ReadError as error:
                return self.unsure(Span(start, self.position), error)
        if sign in tex.ACCENTS:
            return self._accented(sign)
        if sign in (r"\neg", r"\#"):
            with self.nested():
                operand = self.factor()
            if sign == r"\#":
                return self.applied(self.stranger("count"), [operand])
            return Call("not", (operand,))
        return _LEAVES[sign]

    def binomial(self, top: Span, bottom: Span) -> Expr:
        """A binomial coefficient, or a multinomial one."""
        first, rest = self.read(top), self.items(self.spans.bare(bottom))
        if len(rest) == 1:
            return Call("binomial", (first, *rest))
        return self.applied(self.stranger("multinomial"), [first, *rest])

    def _number(self) -> Expr:
        token = self.take()
        if token.text == "1":
            start = self.position
            below = self.argument() if self.accept("_") else None
            if found := self.indicator(below, is_sure=below is not None):
                return found
            self.position = start
        if self.accept(r"\%"):
            return Binary("/", literal(token), number(100))
        if self.sign == "_":
            return self.stranger({"0": "zero", "1": "one"}.get(token.text, f"number{token.text}"))
        letter, after = self.peek(), self.peek(1)
        if letter.text in ("e", "E") and letter.kind == "name" and after.start == letter.start + 1:
            if after.kind == "number" and after.text.isdigit() and len(after.text) < 4:
                self.position += 2
                return literal(replace(token, text=f"{token.text}e{after.text}"))
            digits = self.peek(2)
            if after.text in "+-" and digits.kind == "number" and digits.start == after.start + 1:
                self.unclear = ambiguous(f"'{token.text}e-'", r"write 10^{-n}, or \cdot e", letter)
        return literal(token)

    def _root(self) -> Expr:
        degree = self.read(self.group()) if self.at_group("[") else None
        radicand = self.read(self.group() if self.at_group("(") else self.argument())
        if degree is None:
            return Call("sqrt", (radicand,))
        power = Binary("/", number(1), degree)
        is_odd = isinstance(degree, Number) and degree.value % 2 == 1
        if not is_odd or self._is_unsigned(radicand):
            return Binary("^", radicand, power)
        if isinstance(radicand, Negation) and self._is_unsigned(radicand.operand):
            return Negation(Binary("^", radicand.operand, power))
        # An odd root has the sign of its radicand, while a power of a negative number has no value.
        above, below = (Call("max", (x, number(0))) for x in (radicand, Negation(radicand)))
        return Binary("-", Binary("^", above, power), Binary("^", below, power))

    def _is_unsigned(self, node: Expr) -> bool:
        match node:
            case Variable(name):
                return name in self.context.unsigned
            case Binary("^", base, exponent):
                is_even = isinstance(exponent, Number) and exponent.value % 2 == 0
                return is_even or self._is_unsigned(base)
            case Binary(op, left, right):
                return op != "-" and self._is_unsigned(left) and self._is_unsigned(right)
            case Call(function):
                return function in ("abs", "exp", "sqrt", "norm", "factorial", "Pr")
        return isinstance(node, Number | Constant)

    def _accented(self, sign: str) -> Expr:
        """An accent or a font on more than a name."""
        span = self.argument()
        if sign in tex.FONTS and self.spans.is_only(span, "0"):
            return number(0)
        if sign in tex.FONTS:
            cause = ReadError(f"{sign} is read only on a name", self.peek(-1).start)
            self.unclear = cause if not self.spans.outer_signs(span).isdisjoint("+-") else None
            return self.unsure(Span(span.start - 2, self.position), cause)
        inner = self.read(span)
        if sign == r"\bar" and may_be_set(inner, None, "c"):
            return Call("complement", (inner,))
        return self.applied(self.stranger(tex.ACCENTS[sign]), [inner])

    def _command(self) -> Expr:
        """An undefined command before arguments is a function. Any other may be an operator."""
        start, token = self.position, self.peek()
        is_first = start == 0 or not ends_operand(self.tokens[start - 1])
        unread = self.unread("a number, a name or a bracket")
        self.take()
        if not self.at_group("{", *(tex.ROUND if is_first else ())):
            if not is_first or not (self.name_ahead() or is_command(self.sign)):
                raise unread
            with self.nested():
                operand = self.factor()
            if self.at_factor() or not self.strangers:
                raise unread
            return self.applied(self.stranger(token.text[1:]), [operand])
        arguments = self.arguments(self.group())
        while self.at_group("{"):
            arguments += self.arguments(self.group())
        if token.text in _CUSTOMARY and len(arguments) == 1:
            if token.text == r"\norm" and (below := self.subscript()):
                arguments.append(self.note(below))
            return Call(_CUSTOMARY[token.text], tuple(arguments))
        self.doubt = self.doubt or ReadError(f"{token.text} is not defined", token.start)
        if not is_first:
            self.unclear = ReadError(f"{token.text} is not defined", token.start)
        return self.applied(self.stranger(token.text[1:]), arguments)
