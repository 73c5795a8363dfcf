"""TeX's own view of a text: single characters and commands, with the author's macros expanded."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bounds.language.limits import MAX_NESTING, TOO_DEEP
from bounds.language.source import ReadError

MAX_EXPANSION = 200_000
DEFINERS = (
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
    r"\DeclareRobustCommand",
    r"\DeclareMathOperator",
    r"\DeclarePairedDelimiter",
    r"\def",
    r"\gdef",
    r"\let",
)

_PIECE = r"%.*\n?|(\\[A-Za-z]+|\\[\s\S]|#[1-9]|[\s\S])"


class Piece(NamedTuple):
    """A character, a command or a blank, and the offset at which it is used."""

    text: str
    start: int


def pieces(text: str, start: int, end: int, quotes: int = 0) -> Iterator[Piece]:
    """The pieces of a stretch of text, without comments or that many Markdown `>` a line."""
    pattern = rf"(?m)^(?:[ \t]*>){{1,{quotes}}}|{_PIECE}" if quotes else _PIECE
    for match in re.compile(pattern).finditer(text, start, end):
        if match[1]:
            yield Piece(" " if match[1].isspace() else match[1], match.start())


class Stream:
    """Pieces to take one at a time, in front of which others can be put back."""

    def __init__(self, source: Iterable[Piece]) -> None:
        self._source = iter(source)
        self._front: list[Piece] = []
        self.offset = 0
        self.expanded = 0

    def peek(self) -> str:
        """The next piece's text, which is empty at the end."""
        if not self._front and (piece := next(self._source, None)):
            self._front.append(piece)
        return self._front[-1].text if self._front else ""

    def take(self) -> Piece:
        """The next piece, which must exist."""
        if not self.peek():
            raise ReadError("an argument or a closing bracket is missing", self.offset)
        piece = self._front.pop()
        self.offset = piece.start
        return piece

    def put_back(self, *parts: str | Iterable[Piece]) -> None:
        """Make these the next pieces. A string is one piece, at the current offset."""
        for part in reversed(parts):
            self._front += [Piece(part, self.offset)] if isinstance(part, str) else [*part][::-1]

    def accept(self, text: str) -> bool:
        """Take the next piece past any blanks, if it is this one."""
        while self.peek() == " ":
            self.take()
        return self.peek() == text and bool(self.take())

    def argument(self) -> list[Piece]:
        """What is in the next braces, or else the next piece."""
        return self.until("}") if self.accept("{") else [self.take()]

    def option(self) -> list[Piece] | None:
        """What is in square brackets, if they come next."""
        return self.until("]") if self.accept("[") else None

    def until(self, closer: str) -> list[Piece]:
        """The pieces up to a closer that is not inside braces. The closer is dropped."""
        found: list[Piece] = []
        depth, offset = 0, self.offset
        while self.peek() and depth <= MAX_NESTING:
            piece = self.take()
            if piece.text == closer and not depth:
                return found
            depth += (piece.text == "{") - (piece.text == "}")
            found.append(piece)
        self.put_back(found)
        if depth > MAX_NESTING:
            raise ReadError(TOO_DEEP, offset)
        raise ReadError(f"a '{closer}' is missing", offset)


def spelled(found: Iterable[Piece]) -> str:
    """The pieces as one string, without blanks."""
    return "".join(piece.text for piece in found if piece.text != " ")


@dataclass(frozen=True, slots=True)
class Macro:
    """A command that the author defined. `default` makes its first argument optional."""

    body: tuple[str, ...]
    parameters: int = 0
    default: tuple[str, ...] | None = None
    paired: bool = False

    def expand(self, stream: Stream) -> None:
        """Replace the arguments at the front of the stream by the body."""
        offset = stream.offset
        arguments = []
        if self.paired:
            stream.accept("*")
            stream.option()
        if self.default is not None:
            given = stream.option()
            arguments.append([Piece(t, offset) for t in self.default] if given is None else given)
        while len(arguments) < self.parameters:
            arguments.append(stream.argument())
        values = {f"#{i}": argument for i, argument in enumerate(arguments, 1)}
        parts = [values.get(text, [Piece(text, offset)]) for text in self.body]
        stream.expanded += 1 + sum(map(len, parts))
        if stream.expanded > MAX_EXPANSION:
            raise ReadError(
                f"this display is too long: the limit is {MAX_EXPANSION:,} symbols, "
                "with its macros written out",
                offset,
            )
        stream.put_back(*parts)


def define(definer: str, stream: Stream, macros: dict[str, Macro]) -> None:
    """Read the definition that follows one of `DEFINERS`."""
    stream.accept("*")
    name = spelled(stream.argument())
    if definer == r"\let":
        stream.accept("=")
        other = spelled(stream.argument())
        # The \relax keeps a later redefinition of `other` from reaching this name.
        macro = macros.get(other, Macro((r"\relax", other)))
    elif definer == r"\DeclareMathOperator":
        macro = Macro((r"\operatorname", "{", *_texts(stream.argument()), "}"))
    elif definer == r"\DeclarePairedDelimiter":
        left, right = _texts(stream.argument()), _texts(stream.argument())
        macro = Macro((r"\left", *left, "#1", r"\right", *right), 1, paired=True)
    elif definer in (r"\def", r"\gdef"):
        pattern = []
        while not stream.accept("{"):
            pattern.append(stream.take().text)
        body = _texts(stream.until("}"))
        is_plain = all(text.startswith("#") for text in pattern)
        macro = Macro(body, len(pattern)) if is_plain else Macro((r"\relax", name))
    else:
        count, default = spelled(stream.option() or ()), stream.option()
        parameters = int(count) if re.fullmatch("[0-9]", count) else 0
        body = _texts(stream.argument())
        macro = Macro(body, parameters, None if default is None else _texts(default))
    if definer != r"\providecommand" or name not in macros:
        macros[name] = macro


def _texts(found: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(piece.text for piece in found)
