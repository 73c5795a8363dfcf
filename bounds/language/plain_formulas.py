"""Formulas in plain notation: `2*N*exp(-m*gap^2/2) <= delta`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import cast

from bounds.language.grammar import UNICODE_SIGNS, Grammar, call
from bounds.language.limits import fold, literal
from bounds.language.source import Kind, ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.symbols import FUNCTIONS
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Expr,
    Negation,
    Operator,
    Statement,
    Sum,
    Variable,
)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    rf"""(?P<newline>\n)
    | (?P<skip>(?:[^\S\n]|[\u200b\ufeff])+|\#.*)
    | (?P<number>(?:[0-9]+(?:\.[0-9]+|\.(?![.\w]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<name>[^\W\d{_RAISED}¼½¾](?:[^\W{_RAISED}]|[\u0300-\u036f])*['′]*)
    | (?P<sign><==?>|==?>|<==|[<>=!:]=|=<|<>|\*\*|.)""",
    re.VERBOSE,
)
_SIGNS = UNICODE_SIGNS | {
    "**": "^",
    "==": "=",
    ":=": "=",
    "=<": "<=",
    "<>": "!=",
    "<=>": "iff",
    "<==>": "iff",
    "=>": "implies",
    "==>": "implies",
    "<==": "if",
}
_BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|", "⌈": "⌉", "⌊": "⌋"}
_BRACKET_FUNCTIONS = {"|": "abs", "⌈": "ceil", "⌊": "floor"}
_INFINITIES = ("oo", "inf", "infinity", "infty")


def tokenize(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """The tokens of a stretch of text, without its blanks and comments."""
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        kind, word, span = match.lastgroup, match[0], match.span()
        if kind == "raised":
            yield Token("sign", "^", *span)
            if word.startswith("⁻"):
                yield Token("sign", "-", *span)
            yield Token("number", unicodedata.normalize("NFKD", word.lstrip("⁻")), *span)
        elif kind != "skip":
            yield Token(cast(Kind, kind), _SIGNS.get(word, word.replace("′", "'")), *span)


class PlainParser(Grammar):
    """Reads one line's formulas. Every product is written out, so nothing is ambiguous."""

    def statement(self, left: Expr | None = None) -> Statement:
        """Comparisons with `,` or `and` between them."""
        relations = list(self.comparisons(left))
        while self.accept(",") or self.accept_word("and"):
            self.accept_word("and")
            relations += self.comparisons()
        return tuple(relations)

    def accept_word(self, *words: str) -> Token | None:
        """Take the next token if it is one of the words, in any letter case."""
        return self.take() if self.peek().text.lower() in words else None

    def name(self) -> Token:
        """The name that must come next."""
        if self.peek().kind != "name":
            raise self.unexpected("a name")
        return self.take()

    def names(self) -> list[Token]:
        """Names with commas between them."""
        found = [self.name()]
        while self.accept(","):
            found.append(self.name())
        return found

    def finish(self) -> None:
        """Insist that nothing is left but a closing stop."""
        self.accept(".", ";")
        if not self.finished:
            raise self.unexpected("the end of the line")

    def product(self) -> Expr:
        factors: list[tuple[Operator, Expr]] = [("*", self._power())]
        while sign := self.accept("*", "/"):
            factors.append((cast(Operator, sign.text), self._power()))
        after = self.peek()
        is_word = after.text.lower() in ("and", "iff", "implies", "if")
        if after.is_sign("(") or (after.kind in ("name", "number") and not is_word):
            raise ReadError(f"an operator is missing before {after}: write '*'", after.start)
        return fold(factors)

    def _power(self) -> Expr:
        if sign := self.accept("-", "+"):
            with self.nested():
                return Negation(self._power()) if sign.text == "-" else self._power()
        base = self._atom()
        if not self.accept("^"):
            return base
        with self.nested():
            return Binary("^", base, self._power())

    def _atom(self) -> Expr:
        token = self.peek()
        if token.kind == "number":
            return literal(self.take())
        if token.is_sign("√") and self.peek(1).is_sign("("):
            return call("sqrt", self._arguments(self.take()), token.start)
        if self.accept(*_BRACKETS):
            inner = self.expression()
            self.expect(_BRACKETS[token.text])
            function = _BRACKET_FUNCTIONS.get(token.text)
            return call(function, [inner], token.start) if function else inner
        if self._at_infinity():
            raise ReadError("infinity stands only as the upper limit of a sum", token.start)
        if token.kind != "name":
            raise self.unexpected("a number, a name or '('")
        return self._named(self.take())

    def _named(self, name: Token) -> Expr:
        word, known = name.text.lower(), self.scope.find(name.text) is not None
        if self.scope.is_function(name.text):
            return self.scope.resolve(name, self._arguments(name))
        if known and not self.peek().is_sign("("):
            return self.scope.resolve(name)
        if word == "sum":
            return self._sum(name)
        if word in FUNCTIONS:
            return call(word, self._arguments(name), name.start)
        if known:
            return self.scope.resolve(name)
        if word in ("log", "lg", "log10"):
            raise ReadError(
                f"{name} is ambiguous: write ln(x), log2(x), or ln(x)/ln(b) for the base b"
                if word == "log"
                else f"{name} is not built in: write log2(x), or ln(x)/ln(b) for the base b",
                name.start,
            )
        if self.peek().is_sign("("):
            raise self.scope.unknown(name, (*FUNCTIONS, "sum"))
        return self.scope.resolve(name)

    def _arguments(self, function: Token) -> list[Expr]:
        if not self.accept("("):
            raise self.unexpected(f"'(' after {function}")
        arguments = self.expressions()
        self.expect(")")
        return arguments

    def _sum(self, word: Token) -> Sum:
        self.expect("(")
        index = Variable(self._index_ahead(word).text, Sort.INTEGER)
        with self.scope.binding(index):
            term = self.expression()
        self.expect(",")
        self.name()
        self.expect(",")
        lower = self.expression()
        self.expect(",")
        upper: Expr = INFINITY
        if self._at_infinity():
            self.take()
        else:
            upper = self.expression()
        self.expect(")")
        return Sum(term, index, lower, upper)

    def _index_ahead(self, word: Token) -> Token:
        """A sum names its index after the term that uses it."""
        depth = 0
        for ahead in range(len(self.tokens) - self.position):
            token = self.peek(ahead)
            depth += token.is_sign("(") - token.is_sign(")")
            if depth < 0:
                break
            if depth == 0 and token.is_sign(",") and self.peek(ahead + 1).kind == "name":
                return self.peek(ahead + 1)
        raise ReadError("a sum is written sum(term, k, from, to)", word.start)

    def _at_infinity(self) -> bool:
        word = self.peek().text
        return word.lower() in _INFINITIES and self.scope.find(word) is None
