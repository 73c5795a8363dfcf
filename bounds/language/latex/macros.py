"""TeX's own view of a text: single characters and commands, and macros that rewrite them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from bounds.language.limits import MAX_NESTING, TOO_DEEP
from bounds.language.source import ReadError

PIECE = r"\\[A-Za-z@]+|\\[\s\S]|#+[1-9]|[\s\S]"
ABSENT, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"

_PIECES = re.compile(rf"%.*\n?|({PIECE})")
_LONGEST_OPTION = 2_000


class Piece(NamedTuple):
    """A character, a command or a blank, and the offset at which it is used."""

    text: str
    start: int


def pieces(text: str, start: int = 0, end: int | None = None) -> Iterator[Piece]:
    """The pieces of a stretch of text, without comments."""
    for match in _PIECES.finditer(text, start, len(text) if end is None else end):
        if match[1]:
            yield Piece(" " if match[1].isspace() else match[1], match.start())


def spelled(found: Iterable[Piece]) -> str:
    """The pieces as one string, without blanks."""
    return "".join(piece.text for piece in found if piece.text != " ")


def texts(found: Iterable[Piece]) -> tuple[str, ...]:
    """The pieces without their places."""
    return tuple(piece.text for piece in found)


class Stream:
    """Pieces to take one at a time, in front of which others can be put back.

    `expanded` counts the pieces that macros have put here. `branches` has, for each open
    conditional, whether its test was decided, and `guessed` says that one was not.
    """

    is_math = True

    def __init__(self, source: Iterable[Piece]) -> None:
        self._front = [*source][::-1]
        self.offset = 0
        self.expanded = 0
        self.branches: list[bool] = []
        self.guessed = False
        self._missing: set[str] = set()

    def peek(self) -> str:
        """The next piece's text, which is empty at the end."""
        return self._front[-1].text if self._front else ""

    def take(self) -> Piece:
        """The next piece, which must exist."""
        if not self._front:
            raise ReadError("an argument or a closing bracket is missing", self.offset)
        piece = self._front.pop()
        self.offset = piece.start
        return piece

    def put_back(self, *parts: str | Iterable[Piece]) -> None:
        """Make these the next pieces. A string is one piece, at the current offset."""
        for part in reversed(parts):
            self._front += [Piece(part, self.offset)] if isinstance(part, str) else [*part][::-1]

    def mark(self) -> tuple[int, int]:
        """The present place, for `rewind`."""
        return len(self._front), 0

    def rewind(self, mark: tuple[int, int], taken: Sequence[Piece]) -> None:
        """Go back to a mark, given all that was taken since."""
        self.put_back(taken[: mark[0]])

    def skip_blanks(self) -> None:
        """Take any blanks that come next."""
        while self.peek() == " ":
            self.take()

    def accept(self, text: str) -> bool:
        """Take the next piece past any blanks, if it is this one."""
        self.skip_blanks()
        return self.peek() == text and bool(self.take())

    def argument(self) -> list[Piece]:
        """What is in the next braces, or else the next piece."""
        if self.accept("{"):
            return self.until("}")
        self.skip_blanks()
        return [self.take()]

    def option(self) -> list[Piece] | None:
        """What is in square brackets, if they come next."""
        return self.until("]") if self.accept("[") else None

    def until(self, *closer: str, opener: str = "") -> list[Piece]:
        """The pieces up to a closer that is not inside braces. The closer is dropped.

        Each `opener` on the way needs a closer of its own.
        """
        found: list[Piece] = []
        depth, nested, offset, mark = 0, 0, self.offset, self.mark()
        is_short = closer[-1] != "}" and not self.is_math
        while self.peek() and depth <= MAX_NESTING and closer[-1] not in self._missing:
            found.append(piece := self.take())
            if not depth and piece.text == closer[-1] and texts(found[-len(closer) :]) == closer:
                if not nested:
                    return found[: -len(closer)]
                nested -= 1
            nested += not depth and piece.text == opener
            depth += (piece.text == "{") - (piece.text == "}")
            if is_short and len(found) > _LONGEST_OPTION and len(closer[-1]) == 1:
                break
        if (
            len(found) > _LONGEST_OPTION
            and not self.peek()
            and closer[-1] not in ("}", *texts(found))
        ):
            self._missing.add(closer[-1])
        self.rewind(mark, found)
        if depth > MAX_NESTING:
            raise ReadError(TOO_DEEP, offset)
        raise ReadError(f"a '{''.join(closer)}' is missing", offset)


class Parameter(NamedTuple):
    """How a macro takes one argument. One that is not `numbered` is taken and dropped.

    A `flag` is the `opener` alone, and a `script` is the opener with an argument after it.
    """

    kind: Literal["plain", "optional", "flag", "script", "delimited"] = "plain"
    opener: str = ""
    closer: tuple[str, ...] = ()
    default: tuple[str, ...] = (ABSENT,)
    numbered: bool = True

    def read(self, stream: Stream) -> list[Piece]:
        """Take the argument from the stream."""
        if self.kind == "plain":
            return stream.argument()
        if self.kind == "delimited":
            return _ungrouped(stream.until(*self.closer))
        is_given = stream.accept(self.opener)
        if self.kind == "flag":
            return [Piece(TRUE if is_given else FALSE, stream.offset)]
        if not is_given:
            return [Piece(text, stream.offset) for text in self.default]
        if self.kind == "script":
            return stream.argument()
        return stream.until(*self.closer, opener=self.opener.strip("{"))


def _ungrouped(found: list[Piece]) -> list[Piece]:
    """TeX drops the braces round a whole argument."""
    depths = accumulate((piece.text == "{") - (piece.text == "}") for piece in found[:-1])
    return found[1:-1] if len(found) > 1 and all(depths) else found


@dataclass(frozen=True)
class Macro:
    """A command that the author defined.

    An `alias` is another name for a command that is no macro, whatever that name means later.
    """

    body: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    alias: str = ""

    @cached_property
    def internals(self) -> frozenset[str]:
        """The commands with an `@` that it uses, as the insides of packages do."""
        return frozenset(text for text in self.body if "@" in text and len(text) > 2)

    def expand(self, stream: Stream) -> int:
        """Replace the arguments at the front of the stream by the body, and return its length."""
        offset = stream.offset
        values: dict[str, list[Piece]] = {}
        for parameter in self.parameters:
            argument = parameter.read(stream)
            if parameter.numbered:
                values[f"#{len(values) + 1}"] = argument
        result: list[Piece] = []
        for text in self.body:
            if text in values:
                result += values[text]
            else:
                result.append(Piece(text[1:] if text.startswith("##") else text, offset))
        stream.put_back(result)
        return len(result)
