"""The grammar that plain text and LaTeX share: statements, comparisons and sums of terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast, get_args

from bounds.language.limits import MAX_NESTING, TOO_DEEP, fold
from bounds.language.names import Scope
from bounds.language.source import Cursor, ReadError, Token
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Call,
    Comparison,
    Expr,
    Negation,
    Operator,
)

COMPARISONS: tuple[str, ...] = get_args(Comparison)

_COUNTS = ("no", "one", "two", "three", "more")

UNICODE_SIGNS = {
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys("·⋅×∗∙", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("⇔⟺", "iff"),
    **dict.fromkeys("⇒⟹", "implies"),
    **dict.fromkeys("⇐⟸", "if"),
    "≠": "!=",
    "∞": "oo",
    "∈": "in",
}


class Grammar(Cursor, ABC):
    """A recursive-descent parser. Each notation adds its own way to write a product."""

    def __init__(self, tokens: Sequence[Token], scope: Scope, end: int = 0) -> None:
        super().__init__(tokens, end)
        self.scope = scope
        self._nesting = 0

    @abstractmethod
    def product(self) -> Expr:
        """Factors that are multiplied and divided."""

    def formula(self) -> Expr:
        """A whole side of a comparison, held to the limits on size."""
        start = self.peek().start
        return self.scope.budget.admit(self.expression(), start)

    def expression(self) -> Expr:
        """Terms that are added and subtracted."""
        with self.nested():
            terms: list[tuple[Operator, Expr]] = [("+", self._term())]
            while sign := self.accept("+", "-"):
                terms.append((cast(Operator, sign.text), self._term()))
            return fold(terms)

    def expressions(self) -> list[Expr]:
        """Expressions with commas between them."""
        found = [self.expression()]
        while self.accept(","):
            found.append(self.expression())
        return found

    def _term(self) -> Expr:
        if sign := self.accept("+", "-"):
            with self.nested():
                return Negation(self._term()) if sign.text == "-" else self._term()
        return self.product()

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Go one level deeper, within the limit."""
        if self._nesting > MAX_NESTING:
            raise ReadError(TOO_DEEP, self.peek().start)
        self._nesting += 1
        try:
            yield
        finally:
            self._nesting -= 1


def call(function: str, arguments: Sequence[Expr], offset: int) -> Call:
    """A built-in function with the right number of arguments."""
    least, most = SYMBOLS[function].arity
    if not least <= len(arguments) <= (most or len(arguments)):
        wanted = _COUNTS[least] + ("" if most == least else f" or {_COUNTS[most or 4]}")
        noun = "argument" if most == 1 else "arguments"
        raise ReadError(f"{function} takes {wanted} {noun}, not {len(arguments)}", offset)
    return Call(function, tuple(arguments))
