"""A file's text, its tokens, and errors that point into it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bounds.errors import FormulaError

_EXCERPT = 72

Kind: TypeAlias = Literal["number", "name", "sign", "text", "fault", "newline", "end"]


@dataclass(frozen=True, slots=True)
class Token:
    """A word of a formula in its standard spelling, and the span of text that it came from.

    Documents add two kinds: `text` is prose inside a formula, and a `fault` stands for something
    that cannot be read, with the cause as its text.
    """

    kind: Kind
    text: str
    start: int
    end: int

    def is_sign(self, *signs: str) -> bool:
        """Whether this is one of the signs."""
        return self.kind == "sign" and self.text in signs

    def __str__(self) -> str:
        if self.kind in ("newline", "end"):
            return "the end of the line"
        return f"'{self.text[:40]}'" if self.text.isprintable() else ascii(self.text[:40])


class ReadError(FormulaError):
    """The cause of a failure to read, and the offset in the text at which it lies."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class Source:
    """A text under the name by which messages refer to it."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.file = file
        self._starts = [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        """The line of an offset, counted from 1."""
        return bisect_right(self._starts, offset)

    def excerpt(self, line: int) -> str:
        """The start of a line, with its blanks closed up."""
        start = self._starts[line - 1]
        return " ".join(self.text[start : start + 4 * _EXCERPT].partition("\n")[0].split())

    def explain(self, error: ReadError) -> FormulaError:
        """The error with its place, its line and a caret."""
        line = self.line(error.offset)
        before = self.text[self._starts[line - 1] : error.offset].lstrip()
        after = self.text[error.offset : error.offset + _EXCERPT].partition("\n")[0]
        if len(before) > _EXCERPT - 12:
            before = "..." + before[-_EXCERPT // 2 :]
        excerpt = "".join(c if c.isprintable() else " " for c in before + after)[:_EXCERPT]
        return FormulaError(
            f"{self.file}, line {line}: {error}\n  {excerpt.rstrip()}\n  {' ' * len(before)}^"
        )


class Cursor:
    """A position in a run of tokens, which is followed by an `end` token for ever."""

    def __init__(self, tokens: Sequence[Token], end: int = 0) -> None:
        self.tokens = tokens
        self.position = 0
        end = tokens[-1].end if tokens else end
        self._end = Token("end", "", end, end)

    def peek(self, ahead: int = 0) -> Token:
        """The token that many places on."""
        index = self.position + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._end

    def take(self) -> Token:
        """The next token, which is then behind the cursor."""
        token = self.peek()
        self.position += 1
        return token

    def accept(self, *signs: str) -> Token | None:
        """Take the next token if it is one of the signs."""
        return self.take() if self.peek().is_sign(*signs) else None

    def expect(self, sign: str) -> Token:
        """Take the sign, which must come next."""
        if not self.peek().is_sign(sign):
            raise self.unexpected(f"'{sign}'")
        return self.take()

    def unexpected(self, wanted: str) -> ReadError:
        """The error for finding the next token in place of what was wanted."""
        if self.peek().kind == "fault":
            return ReadError(self.peek().text, self.peek().start)
        return ReadError(f"expected {wanted}, found {self.peek()}", self.peek().start)

    @property
    def finished(self) -> bool:
        """Whether no token is left."""
        return self.position >= len(self.tokens)
