"""Finds the displayed formulas, the `pac:` comments and the macros of a document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bounds.language.latex.macros import DEFINERS, Macro, Stream, define, pieces, spelled
from bounds.language.latex.vocabulary import DISPLAYS
from bounds.language.source import ReadError

_LONGEST_DEFINITION = 5_000
_VERBATIM = ("verbatim", "Verbatim", "lstlisting", "minted", "comment", "filecontents")

_COMMANDS = r"\\(?:begin|end)\s*\{[^{}\n]*\}|\\[A-Za-z]+|\\.|\$\$"
_LATEX = re.compile(rf"%.*|\\verb\*?([^A-Za-z\s]).*?\1|\\url\{{[^{{}}]*|{_COMMANDS}|\$|\n[ \t]*\n")
_MARKDOWN = re.compile(
    rf"^[ \t>]*(?P<fence>`{{3,}}(?!.*`)|~{{3,}}).*|(?<!`)(?P<code>`+)[^`\n].*?(?P=code)|<!--"
    rf"|(?:%[ \t]*(?i:pac)[ \t]*:|^%).*|{_COMMANDS}",
    re.MULTILINE,
)
_IN_DISPLAY = re.compile(rf"%.*|{_COMMANDS}")
_QUOTES = re.compile(r"[ \t>]+")
_DIRECTIVE = re.compile(r"[%\s]*pac[ \t]*:[ \t]*", re.IGNORECASE)
_CONDITIONAL = re.compile(r"%.*|\\[A-Za-z]+|\\.")
_OPENER = re.compile(r"\\begin\{([A-Za-z]+)\*?\}|(?<!\\)\\\[|\$\$")


@dataclass(frozen=True, slots=True)
class Directive:
    """The span of a comment's text, after its `pac:`."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Display:
    """The span of a displayed formula, and how deep it stands in Markdown's block quotes."""

    start: int
    end: int
    quotes: int


class Scanner:
    """Yields what a document holds, in order. `macros` has those defined so far.

    A ReadError is yielded for a place that may hold formulas which cannot be reached.
    """

    def __init__(self, text: str, *, markdown: bool) -> None:
        self.macros: dict[str, Macro] = {}
        self._text = text
        self._markdown = markdown
        self._position = 0
        self._displays = set(DISPLAYS)
        self._unclosed: set[str] = set()
        self._inline = False
        self._in_body = False

    def __iter__(self) -> Iterator[Directive | Display | ReadError]:
        pattern = _MARKDOWN if self._markdown else _LATEX
        while match := pattern.search(self._text, self._position):
            self._position = match.end()
            word = match[0]
            if word.startswith("%"):
                yield from self._directives(*match.span())
            elif word == "<!--":
                yield from self._directives(match.end(), self._skip_to("-->"))
            elif self._markdown and match["fence"]:
                yield from self._fenced(match)
            elif word == "$" or word.isspace():
                self._inline = word == "$" and not self._inline
            elif not (word == "$$" and self._inline and self._text[match.start() - 1].strip()):
                try:
                    yield from self._command(self._meaning(word), match.start())
                except ReadError as error:
                    yield error

    def _meaning(self, word: str) -> str:
        """The word, or the start or end of a display that it is the author's shorthand for."""
        macro = self.macros.get(word)
        if macro and not macro.parameters:
            word = "".join(macro.body)
        return "".join(word.split())

    def _command(self, word: str, start: int) -> Iterator[Directive | Display]:
        opener = _OPENER.fullmatch(word)
        environment = opener[1] if opener else None
        if opener and (not environment or environment in self._displays):
            closer = {"$$": "$$", r"\[": r"\]"}.get(word, word.replace("begin", "end", 1))
            yield from self._display(word, closer, start)
        elif environment in _VERBATIM:
            self._skip_to(word.replace("begin", "end", 1))
        elif word in DEFINERS or word in (r"\newenvironment", r"\renewenvironment"):
            self._definition(word)
        elif word == r"\iffalse":
            self._skip_conditional()
        elif environment == "document":
            self._in_body = True
        elif word == r"\end{document}" and not self._markdown:
            self._position = len(self._text)
        elif word in (r"\input", r"\include", r"\subfile") and self._in_body:
            raise ReadError(f"{word} is not followed: name that file on the command line", start)
        elif word in self.macros and self._opens_display("".join(self.macros[word].body)):
            stream = self._stream()
            for _ in range(self.macros[word].parameters):
                stream.argument()
            self._position = max(self._position, stream.offset + 1)
            yield self._spanning(start, self._position)

    def _spanning(self, start: int, end: int) -> Display:
        marks = self._markdown and _QUOTES.match(self._text, self._text.rfind("\n", 0, start) + 1)
        return Display(start, end, marks[0].count(">") if marks else 0)

    def _opens_display(self, body: str) -> bool:
        names = (match[1] for match in _OPENER.finditer(body))
        return any(name is None or name in self._displays - {"aligned"} for name in names)

    def _display(self, opener: str, closer: str, start: int) -> Iterator[Directive | Display]:
        self._inline = False
        comments = []
        rest = () if closer in self._unclosed else _IN_DISPLAY.finditer(self._text, self._position)
        for match in rest:
            if match[0].startswith("%"):
                comments.append(match.span())
            elif self._meaning(match[0]) == closer:
                for comment in comments:
                    yield from self._directives(*comment)
                is_known = any(opener.startswith(rf"\begin{{{name}") for name in DISPLAYS)
                first, self._position = start if is_known else self._position, match.end()
                yield self._spanning(first, match.start())
                return
        self._unclosed.add(closer)
        raise ReadError(f"{opener} is never closed by {closer}", start)

    def _directives(self, start: int, end: int) -> Iterator[Directive]:
        """The `pac:` lines of a comment. In an HTML comment one `pac:` may head several lines."""
        head = None
        for line in re.compile(".+").finditer(self._text, start, end):
            if marker := _DIRECTIVE.match(self._text, *line.span()):
                head = marker
            if head:
                yield Directive(marker.end() if marker else line.start(), line.end())

    def _fenced(self, opening: re.Match[str]) -> Iterator[Directive | Display]:
        fence = opening["fence"]
        closing = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE)
        match = closing.search(self._text, opening.end())
        end, self._position = match.span() if match else (len(self._text),) * 2
        if opening[0].strip(" \t>`~{}").lower() == "math":
            for comment in _IN_DISPLAY.finditer(self._text, opening.end(), end):
                yield from self._directives(*comment.span())
            yield self._spanning(opening.end(), end)

    def _skip_to(self, closer: str) -> int:
        """Move past the closer, and return where it starts."""
        found = self._text.find(closer, self._position)
        end = len(self._text) if found < 0 else found
        self._position = end + len(closer)
        return end

    def _skip_conditional(self) -> None:
        depth = 1
        for match in _CONDITIONAL.finditer(self._text, self._position):
            word = match[0]
            depth += word.startswith(r"\if") and word not in (r"\iff", r"\ifthenelse")
            depth -= word == r"\fi" or (word == r"\else" and depth == 1)
            if not depth:
                self._position = match.end()
                return
        raise ReadError(r"\iffalse is never closed by \fi", self._position)

    def _stream(self) -> Stream:
        stream = Stream(pieces(self._text, self._position, self._position + _LONGEST_DEFINITION))
        stream.offset = self._position - 1
        return stream

    def _definition(self, definer: str) -> None:
        """A definition that cannot be read is passed over: a formula that uses it is reported."""
        stream = self._stream()
        try:
            if definer in DEFINERS:
                define(definer, stream, self.macros)
            else:
                name = spelled(stream.argument())
                stream.option()
                stream.option()
                if self._opens_display(spelled(stream.argument())):
                    self._displays.add(name.rstrip("*"))
                stream.argument()
        except ReadError:
            return
        last = next(pieces(self._text, stream.offset, len(self._text)))
        self._position = last.start + len(last.text)
