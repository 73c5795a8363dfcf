"""A file's text as a stream of pieces, which a scanner may also read directly."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from bounds.language.latex.macros import PIECE, Piece, Stream

PAR = r"\par"

_VERBATIM = (
    r"\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?)(?P<mark>[^\w\s{}\\\[*]).*?(?P=mark)"
    r"|\\(?:url|href|lstinline)\{[^{}\n%$]*[%$][^{}\n]*\}"
)
_NEXT = re.compile(rf"(%.*\n?)|(\s+)|({_VERBATIM})|{PIECE}")
_COMMENT_THEN_BLANK = re.compile(r"%.*(?=\n[ \t]*\n)")
_DIRECTIVE = re.compile(r"[%\s]*pac[ \t]*:[ \t]*", re.IGNORECASE)
_LINE = re.compile(".+")
_QUOTED = re.compile(r"[ \t]*>")
# A macro may repeat its arguments this often before they count as its own expansion.
_REPEATS = 8


class Text(Stream):
    """The text from `position` to `end`. A run of blanks is one piece, and an empty line `PAR`.

    `comments` collects the spans of the `pac:` comments that were passed. `quotes` is the number
    of Markdown's `>` to drop from the start of each line.
    """

    is_math = False

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        super().__init__(())
        self.text = text
        self.position = self.offset = start
        self.end = len(text) if end is None else end
        self.quotes = 0
        self.comments: deque[tuple[int, int]] = deque()
        self._noted = -1
        self._lexed = -1, ("", 0, 0)

    @property
    def is_direct(self) -> bool:
        """Whether the next piece is the one at `position`, and none that was put back."""
        return not self._front

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match at `position`, and move past the match."""
        if found := pattern.match(self.text, self.position, self.end):
            self.position = found.end()
        return found

    def skip_past(self, closer: str) -> None:
        """Move past the closer, or to the end, whatever stands before it."""
        self.drop_front()
        found = self.text.find(closer, self.position, self.end)
        self.position = self.end if found < 0 else found + len(closer)

    def drop_front(self) -> None:
        """Forget what was put back."""
        self._front.clear()

    def ahead(self, length: int) -> str:
        """About that many of the next characters."""
        front = "".join(piece.text for piece in self._front[: -length - 1 : -1])
        return front + self.text[self.position : min(self.end, self.position + length - len(front))]

    def peek(self) -> str:
        """The next piece's text, which is empty at the end."""
        return self._front[-1].text if self._front else self._lex()[0]

    def take(self) -> Piece:
        """The next piece, which must exist."""
        if not self._front:
            word, start, end = self._lex()
            if word:
                self.offset, self.position = start, end
                self.expanded -= _REPEATS
                return Piece(word, start)
        return super().take()

    def mark(self) -> tuple[int, int]:
        """The present place, for `rewind`."""
        return len(self._front), self.position

    def rewind(self, mark: tuple[int, int], taken: Sequence[Piece]) -> None:
        """Go back to a mark, given all that was taken since."""
        super().rewind(mark, taken)
        self.position = mark[1]

    def accept(self, text: str) -> bool:
        """Take the next piece past any blanks, if it is this one. If not, the blanks stay."""
        mark, blanks = self.mark(), []
        while (word := self.peek()) == " ":
            blanks.append(self.take())
        if word == text:
            return bool(self.take())
        self.rewind(mark, blanks)
        return False

    def note_comment(self, start: int, end: int) -> None:
        """Note the `pac:` lines of a comment. In an HTML comment one `pac:` may head several."""
        if start > self._noted:
            self._noted = start
            self.comments += self._directives(start, end)

    def _directives(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        is_headed = False
        for line in _LINE.finditer(self.text, start, end):
            marker = _DIRECTIVE.match(self.text, *line.span())
            if is_headed := is_headed or bool(marker):
                yield marker.end() if marker else line.start(), line.end()

    def _lex(self) -> tuple[str, int, int]:
        """The next piece's text, and its span."""
        if self._lexed[0] != self.position:
            self._lexed = self.position, self._lex_at(self.position)
        return self._lexed[1]

    def _lex_at(self, position: int) -> tuple[str, int, int]:
        text = self.text
        while found := _NEXT.match(text, position, self.end):
            start, position = found.span()
            if found.lastindex == 1:
                self.note_comment(start, position)
                position -= bool(_COMMENT_THEN_BLANK.match(text, start, self.end))
            if self.quotes and "\n" in found[0]:
                position = self._past_quotes(position)
            if found.lastindex == 2:
                return PAR if found[0].count("\n") > 1 else " ", start, position
            if found.lastindex != 1:
                return r"\relax" if found.lastindex else found[0], start, position
        return "", position, position

    def _past_quotes(self, position: int) -> int:
        for _ in range(self.quotes):
            if quoted := _QUOTED.match(self.text, position, self.end):
                position = quoted.end()
        return position
