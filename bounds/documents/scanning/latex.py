"""Walks LaTeX's running text, and writes what it meets into the outline."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar, Protocol

from bounds.documents.parts import Comment, Display, Inline, Unreached
from bounds.documents.scanning import commands as tex
from bounds.documents.scanning.delimiters import as_pieces, environment, formula
from bounds.documents.scanning.kinds import QED, head_of, kind_of
from bounds.documents.scanning.outline import ASIDE, Outline
from bounds.documents.scanning.strays import LOOK_AHEAD, is_formula
from bounds.documents.scanning.text import Text
from bounds.language.latex.definers import DEFINERS
from bounds.language.latex.expansion import Macros, Runaway
from bounds.language.latex.macros import Macro, Piece, Stream, spelled, texts
from bounds.language.latex.tokens import tokenize
from bounds.language.names import GREEK, canonical
from bounds.language.source import ReadError, Source

_WORDS = re.compile(r"[^\\{}$%~&\n∎□■]+(?:\n(?![ \t]*\n))?|\n(?![ \t]*\n)")
_FILE_NAME = re.compile(r"\s*([^\s{}\\%]+)")
_POINTER = re.compile(r"\\(?:[a-z]*[Cc]ite[a-z]*|[A-Za-z]*ref)")
_REFERENCE = re.compile(r"\\[A-Za-z]*ref\*?[{\[]([^{}\]]*)")
_OWN_POINTER = re.compile(r"\\\w*(?:ref|label)", re.IGNORECASE)
_LABEL = re.compile(r"\\(?:label|tag\*?)\{([^{}]*)")
_MARKUP = re.compile(r"\\label\s*\{[^{}]*\}|\\[A-Za-z]+|[{}$\\]")
_DRAWING = re.compile(r"\\begin\{(tikz|tabular)|\\(xymatrix|includegraphics)")
_SPACING = re.compile(r"\\(q?quad|hfill|tag|[,;! ])|[{}*.~ ]")
_DISPLAYING = re.compile(rf"(?<!\\)\\\[|\$\$|[{{\\](?:{'|'.join(sorted(tex.DISPLAYS))}|comment)\b")
_TITLE = re.compile(r"\{(?:[^{}$\\]|\\[A-Za-z]*(?:ref|cite)\{[^{}]*\}){0,80}\}")
_OPTION = re.compile(r"\[[^\[\]$]*\]\{")
_PREAMBLE = "preamble"
# With a block's name, a piece that ends the block.
_END_OF = "end of "


class Project(Protocol):
    """What the scanners of a project's files share."""

    macros: Macros
    outline: Outline
    theorems: dict[str, str]

    def follow(self, name: str, offset: int, folder: str = "") -> None:
        """Scan a file that the present one inputs."""

    def load(self, name: str, offset: int) -> None:
        """Take the macros of a package, class or root file, if it is a local one."""


class LatexScanner:
    """Scans one file, or a stretch of it."""

    def __init__(self, project: Project, source: Source, stream: Text) -> None:
        self._project = project
        self._source = source
        self._stream = stream
        self._macros = project.macros
        self._outline = project.outline
        self._is_astray = False

    def run(self) -> None:
        """Scan to the end."""
        try:
            while self._step():
                pass
        except Runaway as error:
            raise self._source.explain(ReadError(str(error), error.offset)) from None
        self._comments(self._stream.end + 1)

    def _step(self) -> bool:
        """Scan past the next command. One whose arguments cannot be read is passed over."""
        stream = self._stream
        if stream.is_direct:
            stream.expanded, stream.guessed = 0, False
            self._running_text()
        if not stream.peek():
            return False
        word, offset = stream.take()
        self._comments(offset)
        try:
            self._piece(word, offset)
        except Runaway:
            # A loop whose test could not be decided may well end when TeX runs it.
            if not stream.guessed or self._macros.is_spent:
                raise
            stream.drop_front()
            stream.branches.clear()
        except ReadError as error:
            if word in self._macros:
                self._stray(f"{word} is not read: {error}", offset)
        return True

    def _running_text(self) -> None:
        """Take plain words a line at a time, which is quicker than by pieces."""
        while found := self._stream.match(_WORDS):
            self._comments(found.start())
            self._outline.words(found[0], found.start())

    def _comments(self, before: int) -> None:
        for comment in self._comments_before(before):
            self._outline.add(comment)

    def _comments_before(self, offset: int) -> list[Comment]:
        spans, found = self._stream.comments, []
        while spans and spans[0][0] < offset:
            found.append(Comment(self._source, *spans.popleft(), self._macros.snapshot()))
        return found

    def _piece(self, word: str, offset: int) -> None:
        if word[0] == "\\":
            word = environment(self._macros.expand(word, self._stream))
        if word in self._ACTIONS:
            self._ACTIONS[word](self, word, offset)
        elif word in tex.PRINTED:
            self._outline.words(tex.PRINTED[word], offset)
        elif word in tex.DROPPED:
            for parameter in tex.DROPPED[word]:
                parameter.read(self._stream)
        elif word.startswith((r"\begin{", r"\end{")):
            self._stream.put_back(as_pieces(word, offset))
        elif _POINTER.fullmatch(word):
            self._reference(word, offset)
        elif word.startswith("\\"):
            self._unknown(word, offset)
        elif word.startswith(_END_OF):
            self._outline.close(word.removeprefix(_END_OF), offset)
        elif word != "&":
            self._outline.words(word, offset)

    def _unknown(self, word: str, offset: int) -> None:
        if word[1:].isalpha() and canonical(word[1:]) not in GREEK:
            self._stray(
                f"{word} seems to display a formula, but no definition of it was found", offset
            )
        if self._stream.peek() == "[" and _OPTION.match(self._stream.ahead(200)):
            self._stream.option()

    def _stray(self, reason: str, offset: int) -> None:
        """Report a formula that comes next, though nothing has opened one."""
        if self._outline.is_quiet:
            return
        was_astray, self._is_astray = self._is_astray, is_formula(self._stream.ahead(LOOK_AHEAD))
        if self._is_astray and not was_astray:
            self._outline.add(Unreached(self._source, offset, reason))

    def _dollar(self, _: str, offset: int) -> None:
        if self._stream.peek() == "$":
            self._stream.take()
            self._formula("$$", "$$", offset)
        else:
            self._formula("$", "$", offset)

    def _bracket(self, word: str, offset: int) -> None:
        self._formula(word, {r"\[": r"\]", r"\(": r"\)"}[word], offset)

    def _formula(self, opener: str, closer: str, offset: int) -> None:
        is_inline = opener in ("$", r"\(", r"\begin{math}")
        try:
            found = formula(self._stream, self._macros, opener, closer)
        except ReadError as error:
            if not is_inline:
                self._unclosed(str(error), offset)
            return
        if is_inline:
            self._inline(found, offset)
        elif opener.startswith(r"\begin"):
            last = self._stream.offset
            self._display([*as_pieces(opener, offset), *found, *as_pieces(closer, last)], offset)
        else:
            self._display(found, offset)

    def _unclosed(self, reason: str, offset: int) -> None:
        self._outline.add(Unreached(self._source, offset, reason))
        self._is_astray = True

    def _ensured(self, _: str, offset: int) -> None:
        self._inline(self._stream.argument(), offset)

    def _inline(self, found: Sequence[Piece], offset: int) -> None:
        self._is_astray = False
        if len(found) < 12 and _SPACING.sub("", spelled(found)) in QED:
            self._outline.end_run_in(offset)
        elif self._is_wanted(found, self._outline.is_quiet) and (
            tokens := tokenize(found, self._macros)
        ):
            self._outline.add(Inline(self._source, offset, tuple(tokens)))

    def _display(self, found: Sequence[Piece], offset: int) -> None:
        self._is_astray = False
        self._comments(offset)
        is_wanted = self._is_wanted(found, self._outline.is_muted)
        if is_wanted and not _DRAWING.match(spelled(found[:30])):
            tokens = tokenize(found, self._macros)
            if any(token.kind != "newline" for token in tokens):
                is_last = self._stream.is_direct
                end = self._stream.position if is_last else max(piece.start for piece in found)
                comments = self._comments_before(end)
                written = self._with_pointers(found)
                labels, cites = tuple(_LABEL.findall(written)), _cited(written)
                self._outline.add(
                    Display(self._source, offset, (*tokens,), (*comments,), labels, cites)
                )
        if not QED.isdisjoint(texts(found[-20:])):
            self._outline.end_run_in(self._stream.offset)

    def _is_wanted(self, found: Sequence[Piece], is_dropped: bool) -> bool:
        """A formula that will be dropped is still read for its definitions."""
        return not is_dropped or any(piece.text in DEFINERS for piece in found)

    def _begin(self, _: str, offset: int) -> None:
        stream, name = self._stream, spelled(self._stream.argument())
        base, opener, closer = name.rstrip("*"), rf"\begin{{{name}}}", rf"\end{{{name}}}"
        kind = self._project.theorems.get(name) or kind_of(name)
        if base in tex.VERBATIM | tex.PICTURES or self._project.theorems.get(name) == "comment":
            self._skip(closer)
        elif self._is_written_out(name):
            self._macros.expand(opener, stream)
            if stream.ahead(15) == r"\begin{comment}":
                stream.skip_past(closer)
            elif not _DISPLAYING.search("".join(self._macros[opener].body)):
                self._outline.open(name, "", offset)
        elif base in tex.DISPLAYS | tex.INNER_DISPLAYS or name == "math":
            self._formula(opener, closer, offset)
        else:
            self._macros.open_group()
            self._block(name, kind, offset)

    def _is_written_out(self, name: str) -> bool:
        """Whether it is the author's environment, and its name does not tell all that matters."""
        opener = rf"\begin{{{name}}}"
        if not self._macros.is_expanded(opener):
            return False
        is_telling = name in tex.LISTS or name in self._project.theorems or kind_of(name)
        return not is_telling or bool(_DISPLAYING.search("".join(self._macros[opener].body)))

    def _skip(self, closer: str) -> None:
        if self._stream.is_direct:
            self._stream.skip_past(closer)
        else:
            while (
                self._stream.take().text != r"\end"
                or self._stream.ahead(len(closer) - 4) != closer[4:]
            ):
                pass
            self._stream.argument()

    def _block(self, name: str, kind: str, offset: int) -> None:
        stream, outline, base = self._stream, self._outline, name.rstrip("*")
        if name == "document":
            outline.close(_PREAMBLE, offset)
        if base in tex.QUIET:
            outline.open(name, kind or "figure", offset, is_quiet=True)
        elif base in tex.LISTS:
            outline.open(name, "list", offset)
            stream.option()
        elif kind or name == "restatable":
            own = self._macros.get(rf"\begin{{{name}}}", Macro()).parameters
            title = [piece for parameter in own for piece in parameter.read(stream)]
            title += stream.option() or []
            if base == "restatable":
                inner = spelled(stream.argument())
                kind = self._project.theorems.get(inner) or kind_of(inner) or inner
            while not own and _TITLE.match(stream.ahead(200)):
                title += stream.argument()
            outline.open(name, kind, offset)
            outline.refer(self._referred(title))
        else:
            outline.open(name, "", offset)
            for parameter in tex.LAYOUTS.get(base, ()):
                parameter.read(stream)
            if base not in tex.LAYOUTS:
                self._stray(f"the environment {name} is not defined, and holds a formula", offset)
                stream.option()

    def _referred(self, title: Sequence[Piece]) -> tuple[str, ...]:
        return _cited(self._with_pointers(title))

    def _with_pointers(self, found: Sequence[Piece]) -> str:
        """The pieces, with the author's own commands for labels and references written out."""
        stream, written = Stream(found), []
        with suppress(ReadError):
            while stream.peek():
                piece = stream.take()
                if not _OWN_POINTER.search(piece.text) or self._macros.expand(piece.text, stream):
                    written.append(piece)
        return spelled(written)

    def _end(self, _: str, offset: int) -> None:
        stream, name = self._stream, spelled(self._stream.argument())
        closer, self._is_astray = rf"\end{{{name}}}", False
        if name == "document":
            self._end_input("", offset)
        elif self._is_written_out(name):
            stream.put_back(_END_OF + name)
            self._macros.expand(closer, stream)
        else:
            self._macros.close_group()
            self._outline.close(name, offset)

    def _end_input(self, _: str, __: int) -> None:
        self._stream.drop_front()
        self._stream.position = self._stream.end

    def _open_group(self, _: str, offset: int) -> None:
        if self._outline.may_head and self._stream.peek() in tex.SWITCHES:
            self._stream.put_back("{")
            self._emphasis("", offset)
        else:
            self._macros.open_group()

    def _close_group(self, _: str, __: int) -> None:
        # In a preamble, braces nearly always hold the argument of a command that is not known.
        self._macros.close_group(restores=not self._outline.is_quiet)

    def _emphasis(self, _: str, offset: int) -> None:
        """Emphasised words that start a paragraph may be the head of a theorem or a proof."""
        stream = self._stream
        if not self._outline.may_head or stream.peek() != "{":
            return
        inner = [piece for piece in stream.argument() if piece.text not in tex.SWITCHES]
        if head := head_of("".join(texts(inner)).replace("~", " ")):
            length, count = 0, 0
            while length < head[1]:
                length, count = length + len(inner[count].text), count + 1
            self._outline.run_in(head[0], offset, self._referred(inner[:count]))
            inner = inner[count:]
            if not (inner or stream.accept(".")):
                stream.accept(":")
        stream.put_back("{", inner, "}")

    def _heading(self, word: str, offset: int) -> None:
        self._stream.accept("*")
        self._stream.option()
        title = self._stream.argument()
        text = _MARKUP.sub("", _REFERENCE.sub("REF", "".join(texts(title)))).replace("~", " ")
        self._outline.heading(offset, tex.LEVELS[word], " ".join(text.split()))
        self._outline.refer(self._referred(title))

    def _item(self, _: str, offset: int) -> None:
        self._is_astray = False
        self._outline.item(offset)
        self._stream.put_back(self._stream.option() or [], " ")

    def _break(self, _: str, offset: int) -> None:
        self._is_astray = False
        self._outline.paragraph(offset)

    def _line_break(self, _: str, offset: int) -> None:
        self._stream.accept("*")
        if re.match(r"\[-?[\d.]", self._stream.ahead(3)):
            self._stream.option()
        self._outline.words(" ", offset)

    def _qed(self, _: str, offset: int) -> None:
        self._outline.end_run_in(offset)

    def _reference(self, word: str, offset: int) -> None:
        self._stream.accept("*")
        while self._stream.option() is not None:
            pass
        label = spelled(self._stream.argument())
        if word.endswith("ref"):
            self._outline.reference(label, offset)
        else:
            self._outline.words("CITE", offset)

    def _link(self, _: str, __: int) -> None:
        self._stream.option()

    def _label(self, _: str, __: int) -> None:
        self._stream.option()
        self._outline.label(spelled(self._stream.argument()))

    def _proves(self, _: str, __: int) -> None:
        self._outline.refer(tuple(spelled(self._stream.argument()).split(",")))

    def _aside(self, _: str, offset: int) -> None:
        self._stream.accept("*")
        self._stream.option()
        self._stream.put_back(self._stream.argument(), _END_OF + ASIDE)
        self._outline.open(ASIDE, ASIDE, offset, is_quiet=True)

    def _programming(self, _: str, __: int) -> None:
        if self._stream.is_direct and self._outline.is_quiet:
            self._stream.skip_past(r"\ExplSyntaxOff")

    def _theorem(self, word: str, _: int) -> None:
        stream = self._stream
        stream.accept("*")
        options = spelled(stream.option() or ())
        names = spelled(stream.argument())
        options += "," + spelled(stream.option() or ())
        if word == r"\declaretheorem":
            given = re.search(r"\b(?:name|title|heading)=([^,]*)", options)
            title = given[1] if given else ""
        else:
            title = "".join(texts(stream.argument()))
            stream.option()
        for name in names.split(","):
            plain = " ".join(_MARKUP.sub("", title).lower().split())
            self._project.theorems[name] = kind_of(title) or plain or kind_of(name) or name

    def _hidden(self, _: str, __: int) -> None:
        self._project.theorems[spelled(self._stream.argument())] = "comment"

    def _name(self) -> str:
        """A file's name, with macros written out."""
        if self._stream.is_direct and (bare := self._stream.match(_FILE_NAME)):
            return bare[1]
        inner, name = Stream(self._stream.argument()), ""
        while piece := self._macros.take(inner):
            name += piece.text
        return re.sub('[{}"]', "", name).strip()

    def _input(self, word: str, offset: int) -> None:
        folder = self._name() if word in tex.IMPORTS else ""
        self._project.follow(self._name(), offset, folder)

    def _package(self, word: str, offset: int) -> None:
        options, is_class = "".join(texts(self._stream.option() or ())), word in tex.CLASSES
        for name in self._name().split(","):
            file = name.strip() + (".cls" if is_class else ".sty")
            self._project.load(options if file == "subfiles.cls" else file, offset)
        if word == r"\documentclass" and r"\begin{document}" in self._source.text:
            self._outline.open(_PREAMBLE, "", offset, is_quiet=True)

    _ACTIONS: ClassVar[dict[str, Callable[["LatexScanner", str, int], None]]] = {
        "$": _dollar,
        r"\[": _bracket,
        r"\(": _bracket,
        r"\ensuremath": _ensured,
        r"\begin": _begin,
        r"\end": _end,
        r"\endinput": _end_input,
        r"\ExplSyntaxOn": _programming,
        r"\item": _item,
        r"\label": _label,
        r"\proves": _proves,
        r"\hyperref": _link,
        r"\excludecomment": _hidden,
        **dict.fromkeys(("{", r"\begingroup"), _open_group),
        **dict.fromkeys(("}", r"\endgroup"), _close_group),
        **dict.fromkeys((r"\\", r"\newline"), _line_break),
        **dict.fromkeys(QED, _qed),
        **dict.fromkeys(tex.BREAKS, _break),
        **dict.fromkeys(tex.EMPHASES, _emphasis),
        **dict.fromkeys(tex.LEVELS, _heading),
        **dict.fromkeys(tex.ASIDES, _aside),
        **dict.fromkeys(tex.THEOREMS, _theorem),
        **dict.fromkeys(tex.INPUTS | tex.IMPORTS, _input),
        **dict.fromkeys(tex.PACKAGES | tex.CLASSES, _package),
    }


def _cited(text: str) -> tuple[str, ...]:
    found = _REFERENCE.findall(text)
    return tuple(dict.fromkeys(label for labels in found for label in labels.split(",")))
