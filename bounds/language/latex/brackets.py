"""The part of the LaTeX grammar that reads what is in brackets, bars and braces."""

from bounds.language.grammar import call
from bounds.language.latex.symbols import SymbolParser
from bounds.language.latex.vocabulary import BRACKETS
from bounds.language.source import ReadError, Token
from bounds.logic.terms import Binary, Call, Expr

HYPERBOLIC = (r"\sinh", r"\cosh", r"\tanh")
FUNCTIONS = (r"\ln", r"\log", r"\lg", r"\exp", *HYPERBOLIC)
OPERATORS = (*FUNCTIONS, r"\min", r"\max", r"\sum")
_BRACKET_FUNCTIONS = {"|": "abs", "(|": "abs", "⌈": "ceil", "⌊": "floor"}
ROUND = ("(", "[", r"\{")


def ambiguous(what: str, advice: str, token: Token) -> ReadError:
    """The error for what could be read in two ways."""
    return ReadError(f"{what} is ambiguous: {advice}", token.start)


class BracketParser(SymbolParser):
    """A plain `|` after a factor closes the open one, and otherwise opens another."""

    _in_bars = False

    def _at_factor(self) -> bool:
        token = self.peek()
        if token.is_sign("|"):
            return not self._in_bars
        starts = (*BRACKETS, *OPERATORS, r"\frac", r"\binom", r"\sqrt")
        return token.kind == "number" or self.at_symbol() or token.is_sign(*starts)

    def _unread(self, wanted: str) -> ReadError:
        token = self.peek()
        if token.is_sign("!"):
            return ReadError("factorials are not read", token.start)
        if token.is_sign("oo"):
            return ReadError("infinity stands only as the upper limit of a sum", token.start)
        if token.kind == "sign" and token.text.startswith("\\") and token.text != r"\}":
            return ReadError(f"{token.text} is not read", token.start)
        return self.unexpected(wanted)

    def _enclosed(self) -> Expr:
        opener = self.take()
        outer, self._in_bars = self._in_bars, opener.text == "|"
        inner = self.expression()
        if opener.text == "{" and (sign := self.accept(r"\over", r"\choose")):
            pair = (inner, self.expression())
            inner = Binary("/", *pair) if sign.text == r"\over" else Call("binomial", pair)
        if not self.accept(closer := BRACKETS.get(opener.text, "|")):
            raise self._unread(f"'{closer.replace('|)', '|')}'")
        self._in_bars = outer
        function = _BRACKET_FUNCTIONS.get(opener.text)
        return call(function, [inner], opener.start) if function else inner

    def _invisible_group(self) -> Expr:
        """Braces do not show, so `2{a+b}` is printed as 2a+b, whatever its author meant."""
        start, before = self.position, self.peek(-1)
        inner = self._enclosed()
        signs = self._signs_between(start + 1, self.position - 1)
        if signs & {r"\over", r"\choose"}:
            return inner
        is_raised = self.peek().is_sign("^")
        is_whole_term = not (self._at_factor() or self.peek().is_sign("*", "/")) and (
            start == 0 or before.is_sign("+", *BRACKETS)
        )
        is_product = isinstance(inner, Binary) and inner.op == "*" and "adjacent" in signs
        if (signs & {"+", "-"} and (is_raised or not is_whole_term)) or (
            (is_product or "/" in signs) and (is_raised or before.is_sign("/"))
        ):
            raise ambiguous("a group in braces", "they do not show, so use brackets", before)
        return inner

    def _signs_between(self, start: int, end: int) -> set[str]:
        """The signs that no bracket encloses, and `adjacent` unless one bracket encloses all."""
        found, depth = set(), 0
        for token in self.tokens[start:end]:
            if not depth and token is not self.tokens[start]:
                found |= {token.text, "adjacent"}
            depth += token.is_sign(*BRACKETS) - token.is_sign(*BRACKETS.values())
        return found | ({self.tokens[start].text} & {"+", "-"})

    def _arguments(self) -> list[Expr]:
        braced = self.accept("{")
        opener = self.accept(*ROUND)
        if not opener:
            raise self.unexpected("a list of arguments in brackets")
        outer, self._in_bars = self._in_bars, False
        arguments = self.expressions()
        self._in_bars = outer
        self.expect(BRACKETS[opener.text])
        if braced:
            self.expect("}")
        return arguments
