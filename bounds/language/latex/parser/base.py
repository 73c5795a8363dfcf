"""The base of the LaTeX grammar: reading a span, and what to do where that fails."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from bounds.language.grammar import Grammar
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.context import Context, Usage
from bounds.language.latex.spans import Span, Spans
from bounds.language.latex.words import with_words
from bounds.language.limits import MAX_NESTING, TOO_DEEP
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import Call, Expr, Variable, is_opaque, opaque

_T = TypeVar("_T")

_VAGUE = frozenset({r"\dots", r"\pm", r"\mp", "O", "o", "Omega", "Theta"})
_SPELLED = {"(|": "|", "|)": "|", "(‖": "‖", "‖)": "‖", "(:": "[", ":)": "]", r"\row": ";"}


def ambiguous(what: str, advice: str, token: Token) -> ReadError:
    """The error for what could be read in two ways."""
    return ReadError(f"{what} is ambiguous: {advice}", token.start)


class SpanParser(Grammar):
    """A parser that can be pointed at any span of its tokens.

    What it cannot be sure of becomes an opaque term, and leaves a `doubt`. An author who has
    declared every name is told of the doubt instead, as is one whose whole side would be opaque.
    """

    def __init__(self, tokens: Sequence[Token], context: Context, end: int = 0) -> None:
        self.context = context
        self._written = tokens
        self.usage = context.usage or self.own_usage
        super().__init__(with_words(tokens, context.scope, self.usage.lone), context.scope, end)
        self.spans = Spans(self.tokens, self.usage.symbols)
        self.stop = len(self.tokens)
        self.doubt: ReadError | None = None
        self.strangers = 0
        # Why the product that is being read cannot be taken as it stands.
        self.unclear: ReadError | None = None
        # Subscripts that were read ahead of a power: where each starts, and where it ends.
        self.passed: dict[int, int] = {}

    @cached_property
    def own_usage(self) -> Usage:
        """What this formula alone shows of its names."""
        usage = Usage()
        usage.note([self._written], self.context.scope)
        return usage

    @abstractmethod
    def term(self) -> Expr:
        """Sums, and the operators between them."""

    @abstractmethod
    def formula_in(self, span: Span) -> Expr:
        """The term or the statement that fills the span."""

    @abstractmethod
    def names_in(self, span: Span) -> list[Expr]:
        """What each name in the span stands for."""

    @abstractmethod
    def factor(self) -> Expr:
        """One factor, with its scripts and arguments."""

    @abstractmethod
    def at_factor(self) -> bool:
        """Whether a factor comes next."""

    def peek(self, ahead: int = 0) -> Token:
        index = self.position + ahead
        return self.tokens[index] if 0 <= index < self.stop else self._end

    def accept(self, *signs: str) -> Token | None:
        return self.take() if self.sign in signs else None

    @property
    def sign(self) -> str:
        """The next token's text, if it is a sign."""
        return self.spans.signs[self.position] if self.position < self.stop else ""

    @property
    def finished(self) -> bool:
        return self.position >= self.stop

    def at_group(self, *openers: str) -> bool:
        """Whether one of the brackets opens next."""
        return self.sign in openers and self.position in self.spans.partner

    def group(self) -> Span:
        """Pass the bracket that opens next, and give what it encloses."""
        if self.position not in self.spans.partner:
            closer = tex.BRACKETS.get(self.sign, ")")
            raise ReadError(f"expected '{_SPELLED.get(closer, closer)}'", self.peek().start)
        span = self.spans.inside(self.position)
        self.position = span.end + 1
        return span

    def argument(self) -> Span:
        """Pass what is in braces, or the one thing that stands in for them."""
        if self.finished or self.peek().kind == "fault":
            raise self.unexpected("an argument")
        span, self.position = self.spans.argument(self.position)
        return span

    def scripts(self) -> tuple[Span | None, Span | None]:
        """Pass a subscript and a superscript, in either order."""
        found: dict[str, Span] = {}
        while self.sign in ("_", "^") and self.sign not in found:
            sign = self.take().text
            found[sign] = self.argument()
            self.position = self.passed.get(self.position, self.position)
        return found.get("_"), found.get("^")

    def within(self, span: Span, rule: Callable[[], _T]) -> _T:
        """What the rule makes of the span, all of which it has to take."""
        outer = self.position, self.stop
        self.position, self.stop = span
        try:
            result = rule()
            if not self.finished:
                raise self.unread("an operator")
            return result
        finally:
            self.position, self.stop = outer

    def read(self, span: Span) -> Expr:
        """The span's formula, or an opaque term if it cannot be read."""
        try:
            return self.formula_in(span)
        except ReadError as error:
            return self.unsure(span, error)

    def unsure(self, span: Span, cause: ReadError, sort: Sort = Sort.REAL) -> Expr:
        """The span as an opaque term."""
        if str(cause) == TOO_DEEP:
            raise cause
        self.doubt = self.doubt or cause
        texts = self.spans.texts(span)
        names = list(dict.fromkeys(self.names_in(span)))
        if not _VAGUE.isdisjoint(texts) or "fault" in map(self.spans.kind, range(*span)):
            names.append(Call("dots", ()))
        text = " ".join(_SPELLED.get(text, text).strip() for text in texts)
        return opaque(text.replace('"', "'"), tuple(names), sort)

    def checked(self, rule: Callable[[], Expr]) -> Expr:
        """What the rule makes of all the tokens, unless it is too large or too doubtful."""
        start = self.peek().start
        if self.spans.depth > MAX_NESTING + 1:
            raise ReadError(TOO_DEEP, start)
        try:
            result = self.scope.budget.admit(rule(), start)
        except RecursionError:
            raise ReadError(TOO_DEEP, start) from None
        if self.doubt and (is_opaque(result) or not self.strangers):
            raise self.doubt
        return result

    def stranger(self, name: str) -> Variable:
        """The variable for a name that is not declared."""
        variable = Variable(name)
        self.strangers += 1
        self.context.used.add(name)
        self.context.undeclared.add(variable)
        return variable

    def unread(self, wanted: str) -> ReadError:
        """The error for the next token."""
        token = self.peek()
        if token.kind == "sign" and token.text[1:].isalpha() and token.text[0] == "\\":
            return ReadError(f"{token.text} is not read here", token.start)
        return self.unexpected(wanted)
