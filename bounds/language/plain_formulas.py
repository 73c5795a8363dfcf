"""Formulas in plain notation: `2*N*exp(-m*gap^2/2) <= delta`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from bounds.language.grammar import COMPARISONS, UNICODE_SIGNS, Grammar, call
from bounds.language.limits import MAX_NESTING, fold, literal
from bounds.language.source import Kind, ReadError, Token
from bounds.logic.binders import BINDERS
from bounds.logic.formulas import conjuncts, joined, quantified
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import FUNCTIONS, SYMBOLS
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Formulas,
    Negation,
    Number,
    Operator,
    Relation,
    Variable,
    bind,
)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    rf"""(?P<newline>\n)
    | (?P<skip>(?:[^\S\n]|[\u200b\ufeff])+|\#.*)
    | (?P<number>(?:[0-9]+(?:\.[0-9]+|\.(?![.\w]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<name>"[^"\n]+"|[^\W\d{_RAISED}¼½¾](?:[^\W{_RAISED}]|[\u0300-\u036f])*['′]*)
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
# These are functions even with no bracket after them. Any other word of the table may be a name.
_RELEASED = ("ln", "log2", "exp", "sqrt", "ceil", "floor", "abs", "min", "max", "binomial")
_STATING = ("in", "not", "or")
_WORDS = ("and", "or", "iff", "implies", "if", "in", "with")
_QUANTIFIERS = {"all": "forall", "every": "forall", "some": "exists"}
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

    def statement(self, left: Expr | None = None, *, links: bool = False) -> Formulas:
        """Formulas with commas between them. With `links`, it ends before an `implies`."""
        found = list(conjuncts(self._stated(self._disjunction(left) if links else self._any(left))))
        while self.accept(","):
            self.accept_word("and")
            found += conjuncts(self._stated(self._disjunction() if links else self._any()))
        return tuple(found)

    def _stated(self, node: Expr) -> Expr:
        if sort_of(node) is not Sort.EVENT:
            raise self.unexpected("a comparison such as '<=' or '='")
        return node

    def _any(self, left: Expr | None = None) -> Expr:
        """A term or a formula. `implies` binds least, and then `or`, `and` and `not`."""
        first = self._disjunction(left)
        if not self.accept_word("implies"):
            return first
        with self.nested():
            return Call("implies", (self._stated(first), self._stated(self._any())))

    def _disjunction(self, left: Expr | None = None) -> Expr:
        options = [[self._simple(left)]]
        while word := self.accept_word("and", "or"):
            self._stated(options[-1][-1])
            options += [[]] * (word.text.lower() == "or")
            options[-1].append(self._stated(self._simple()))
        return joined("or", [joined("and", option) for option in options])

    def _simple(self, left: Expr | None = None) -> Expr:
        word = self.peek().text.lower()
        if left is None and not self.scope.find(self.peek().text):
            if word == "for" and self.peek(1).text.lower() in _QUANTIFIERS:
                return self._quantified()
            if self.accept_word("not"):
                with self.nested():
                    return Call("not", (self._stated(self._simple()),))
        left = left or self.formula()
        if self.accept_word("in"):
            return Call("member", (left, self.formula()))
        relations = []
        while sign := self.accept(*COMPARISONS):
            right = self._limit() if sign.text in "<=" else self.formula()
            relations.append(Relation(cast(Comparison, sign.text), left, right))
            left = right
        return joined("and", relations) if relations else left

    def _quantified(self) -> Expr:
        """`for all int j, k with j < k: ...`"""
        self.take()
        kind = _QUANTIFIERS[self.take().text.lower()]
        is_sorted = self.peek().text in tuple(Sort) and self.peek(1).kind == "name"
        sort = Sort(self.take().text) if is_sorted and self.peek(1).text != "with" else None
        indices = [self._index(name, sort, Sort.REAL) for name in self.names()]
        with self.scope.binding(*indices), self.nested():
            where = self.statement() if self.accept_word("with") else ()
            self.expect(":")
            return quantified(kind, indices, where, self._stated(self._any()))

    def _index(self, name: Token, sort: Sort | None, otherwise: Sort) -> Variable:
        """A bound name has the sort that is stated, or else that of a declared namesake."""
        known = self.scope.find(name.text)
        return Variable(
            name.text, sort or (known.sort if isinstance(known, Variable) else otherwise)
        )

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
        before = self.peek(-1)
        factors: list[tuple[Operator, Expr]] = [("*", self._power())]
        while sign := self.accept("*", "/"):
            factors.append((cast(Operator, sign.text), self._power()))
        after = self.peek()
        is_word = after.text.lower() in _WORDS
        if after.is_sign("(") or (after.kind in ("name", "number") and not is_word):
            raise ReadError(f"an operator is missing before {after}: write '*'", after.start)
        if len(factors) > 1 or after.is_sign("+", "-") or before.is_sign("+", "-"):
            for _, factor in factors:
                self._refuse_in_arithmetic(factor, after)
        return fold(factors)

    @staticmethod
    def _refuse_in_arithmetic(operand: Expr, place: Token) -> None:
        if isinstance(operand, Binary | Negation):
            return
        if (sort := sort_of(operand)) is Sort.EVENT:
            raise ReadError("a statement is not a number: use indicator(...)", place.start)
        if sort is Sort.FUNCTION:
            raise ReadError("a function needs arguments, and a sequence an index", place.start)

    def _power(self) -> Expr:
        if sign := self.accept("-", "+"):
            with self.nested():
                return Negation(self._power()) if sign.text == "-" else self._power()
        base = self._postfixed(self._atom())
        if not (caret := self.accept("^")):
            return base
        with self.nested():
            exponent = self._power()
        for operand in (base, exponent):
            self._refuse_in_arithmetic(operand, caret)
        return Binary("^", base, exponent)

    def _postfixed(self, node: Expr) -> Expr:
        """`x[t]`, `f(x)`, `f[t](x)` and `n!`."""
        for _ in range(MAX_NESTING):
            if self.accept("!"):
                node = Call("factorial", (node,))
                continue
            is_gradient = isinstance(node, Call) and node.function in ("grad", "hessian")
            if not self.peek().is_sign("(", "[") or isinstance(node, Binary | Negation | Number):
                break
            is_callable = is_gradient or isinstance(node, Apply) or sort_of(node) is Sort.FUNCTION
            indexed = self.peek().is_sign("[")
            if not (is_callable or (indexed and sort_of(node) in (Sort.VECTOR, Sort.MATRIX))):
                break
            args = self._listed(_BRACKETS[self.take().text])
            node = Apply(node, tuple(args), indexed, self.scope.result_sort(node))
        return node

    def _atom(self) -> Expr:
        token = self.peek()
        if token.kind == "number":
            return literal(self.take())
        if token.is_sign("√") and self.peek(1).is_sign("("):
            return call("sqrt", self._arguments(self.take()), token.start)
        if self.accept(*_BRACKETS):
            function = _BRACKET_FUNCTIONS.get(token.text)
            inner = self.expression() if function else self._any()
            self.expect(_BRACKETS[token.text])
            return call(function, [inner], token.start) if function else inner
        if self._at_infinity():
            raise ReadError("infinity stands only as a limit, or in '... < oo'", token.start)
        if token.kind != "name":
            raise self.unexpected("a number, a name or '('")
        return self._named(self.take())

    def _named(self, name: Token) -> Expr:
        word, known = name.text.lower(), self.scope.find(name.text) is not None
        if self.scope.is_function(name.text):
            return self.scope.resolve(name, self._arguments(name))
        if known and not self.peek().is_sign("("):
            return self.scope.resolve(name)
        if name.text.startswith('"'):
            return Variable(name.text, Sort.FUNCTION)
        meaning = self.scope.find(name.text)
        if isinstance(meaning, Variable) and meaning.sort is Sort.FUNCTION:
            return meaning
        is_called = self.peek().is_sign("(")
        if word == "sum" or (is_called and word in BINDERS):
            return self._binder(name)
        if word in _RELEASED or (is_called and word in FUNCTIONS):
            return call(word, self._arguments(name), name.start)
        if is_called and name.text in SYMBOLS and word != "log":
            return call(name.text, self._arguments(name), name.start)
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
            raise self.scope.unknown(name, (*SYMBOLS, *BINDERS))
        return self.scope.resolve(name)

    def _arguments(self, function: Token) -> list[Expr]:
        if not self.accept("("):
            raise self.unexpected(f"'(' after {function}")
        return self._listed(")")

    def _listed(self, closer: str) -> list[Expr]:
        """Arguments up to their closing bracket. Those after a bar are what is given."""
        if self.accept(closer):
            return []
        found = [self._argument()]
        while self.accept(","):
            found.append(self._argument())
        if self.accept("|"):
            with self.nested():
                return [*found[:-1], Call("given", (found[-1], *self._listed(closer)))]
        self.expect(closer)
        return found

    def _argument(self) -> Expr:
        is_infinite = self._at_infinity(self.peek().is_sign("-"))
        return self._limit() if is_infinite else self._any()

    def _limit(self) -> Expr:
        """An expression, or an infinity."""
        is_negative = self.peek().is_sign("-")
        if not self._at_infinity(is_negative):
            return self.formula()
        self.position += 1 + is_negative
        return MINUS_INFINITY if is_negative else INFINITY

    def _binder(self, word: Token) -> Binder:
        """`sum(term, k, from, to)`, `sup(term, x, conditions)` or `lim(term, n, at)`."""
        row = BINDERS[word.text.lower()]
        self.expect("(")
        name = self._index_ahead(word)
        counts = row.index is Sort.INTEGER
        index = self._index(name, row.index if counts else None, row.index)
        with self.scope.binding(index):
            term = self._any()
        self.expect(",")
        self.name()
        limits: list[Expr] = []
        where: list[Expr] = []
        while self.accept(","):
            if self._condition_ahead():
                with self.scope.binding(index):
                    where += conjuncts(self._stated(self._any()))
            else:
                limits.append(self._limit())
        if len(limits) not in ((1,) if row.at_point else (2,) if counts and not where else (0, 2)):
            usage = "at" if row.at_point else "from, to"
            raise ReadError(f"it is written {row.name}(term, {name.text}, {usage})", word.start)
        self.expect(")")
        if row.at_point:
            return bind(row.name, term, index, MINUS_INFINITY, limits[0], tuple(where))
        lower, upper = limits or (MINUS_INFINITY, INFINITY)
        return bind(row.name, term, index, lower, upper, tuple(where))

    def _outer_tokens(self) -> Iterator[tuple[int, Token]]:
        """The tokens ahead that stand directly in the open bracket, and how far ahead they are."""
        depth = 0
        for ahead in range(len(self.tokens) - self.position):
            token = self.peek(ahead)
            depth += token.is_sign("(", "[") - token.is_sign(")", "]")
            if depth < 0:
                return
            if depth == 0:
                yield ahead, token

    def _condition_ahead(self) -> bool:
        known = self.scope.find(self.peek().text)
        if isinstance(known, Variable) and self.scope.result_sort(known) is Sort.EVENT:
            return True
        argument = takewhile(lambda it: not it[1].is_sign(","), self._outer_tokens())
        return any(
            token.is_sign(*COMPARISONS)
            or (token.text in _STATING and not self.scope.find(token.text))
            for _, token in argument
        ) or (
            self.peek().text in SYMBOLS
            and SYMBOLS[self.peek().text].gives is Sort.EVENT
            and self.peek(1).is_sign("(")
        )

    def _index_ahead(self, word: Token) -> Token:
        """A binder names its index after the term that uses it."""
        for ahead, token in self._outer_tokens():
            if token.is_sign(",") and self.peek(ahead + 1).kind == "name":
                return self.peek(ahead + 1)
        raise ReadError(f"it is written {word.text}(term, k, from, to)", word.start)

    def _at_infinity(self, ahead: int = 0) -> bool:
        word, is_called = self.peek(ahead).text, self.peek(ahead + 1).is_sign("(")
        return word.lower() in _INFINITIES and self.scope.find(word) is None and not is_called
