"""Reads a document: its displays under its comments, and then its prose around them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from bounds.documents.comments import Comments, Forget, Marker, read_base
from bounds.documents.entries import Item, entries_of, role_of
from bounds.documents.parts import Comment, Display, Inline, Notice, Part, Unreached
from bounds.documents.prose.narrator import Narrator
from bounds.documents.prose.sentences import Running, sentences
from bounds.documents.scanning import Scanned, scan_text
from bounds.documents.steps import Chain, Piece, Shown, Steps
from bounds.errors import FormulaError
from bounds.language.chains import LINKS
from bounds.language.derivation import Assume, Derivation, DisplayRole, Entry, Given
from bounds.language.latex.clauses import Row, split_row
from bounds.language.latex.formulas import Context
from bounds.language.latex.rows import logical_rows
from bounds.language.names import Scope
from bounds.language.plain import split_options
from bounds.language.source import ReadError, Source


def read_document(
    text: str,
    file: str = "<text>",
    assume: Sequence[str] = (),
    log_base: str | None = None,
    *,
    markdown: bool = False,
) -> Derivation:
    """Read a LaTeX or Markdown text that stands by itself, and has to have a step."""
    derivation = read_scanned(scan_text(text, file, markdown=markdown), file, assume, log_base)
    if not has_step(derivation):
        raise no_step(derivation)
    return derivation


def read_scanned(
    scanned: Scanned, file: str, assume: Sequence[str], log_base: str | None
) -> Derivation:
    """Read a scanned document. `assume` and `log_base` hold for the whole of it."""
    return Reader(scanned, log_base).read(file, split_options(assume))


def has_step(derivation: Derivation) -> bool:
    """Whether there is anything to judge."""
    return not all(isinstance(entry, Assume | Given) for entry in derivation.entries)


def no_step(derivation: Derivation) -> FormulaError:
    """The error for a document with nothing to judge."""
    why = (
        "none of its displayed formulas is a claim"
        if derivation.displays
        else "it has no displayed formula"
    )
    return FormulaError(f"{derivation.file}: there is no step to check: {why}")


class Reader:
    """Reads one document. `shown` then has its displays."""

    def __init__(self, scanned: Scanned, log_base: str | None) -> None:
        self._scanned = scanned
        self._context = Context(Scope(), None if log_base is None else read_base(log_base))
        self._steps = Steps(self._context)
        self._comments = Comments(self._context, self._steps.definitions)
        self._items: list[Item] = []
        self.shown: list[Shown] = []
        self._marker: Marker | None = None
        self._is_annotated = False

    def read(self, file: str, options: Sequence[str]) -> Derivation:
        """`options` are obeyed as comments at the top are."""
        parts = self._scanned.parts
        self._declare(parts, options)
        self._context.survey(part.tokens for part in parts if isinstance(part, Inline | Display))
        running = [each for part in parts for each in self._part(part)]
        if marker := self._marker:
            raise marker.source.explain(ReadError("no display follows this comment", marker.offset))
        self._comments.refuse_slips()
        narrator = Narrator(self._context)
        if not all(shown.is_declared for shown in self.shown):
            narrator.read(sentences(running))
        notices = (part for part in parts if isinstance(part, Notice))
        return Derivation(
            file,
            self._context.scope.variables,
            tuple(entries_of(self._items, narrator, self._context.scope)),
            tuple(self._steps.definitions.lines),
            tuple(
                DisplayRole(s.display.source.file, s.display.line, role_of(s)) for s in self.shown
            ),
            tuple(f"{each.source.file}, line {each.line}: {each.message}" for each in notices),
            tuple(row for shown in self.shown for row in _skipped_rows(shown)),
        )

    def _declare(self, parts: Sequence[Part], options: Sequence[str]) -> None:
        """Declarations hold for the whole document, so that an option can use them."""
        inner = (
            c for part in parts for c in (part.comments if isinstance(part, Display) else (part,))
        )
        comments = [part for part in inner if isinstance(part, Comment)]
        given = [Comment(Source(o, "--assume"), 0, len(o), self._scanned.macros) for o in options]
        self._is_annotated = bool(comments or given)
        for comment in (*comments, *given):
            self._items += cast(list[Entry], list(self._comments.obey(comment, declarations=True)))
        for comment in given:
            found = self._comments.obey(comment, declarations=False)
            self._items += (
                replace(e, line=0, file="") for e in found if not isinstance(e, Marker | Forget)
            )

    def _part(self, part: Part) -> Iterator[Running]:
        """Take in a part, and pass on what belongs to the running text."""
        match part:
            case Comment():
                for found in self._comments.obey(part, declarations=False):
                    if isinstance(found, Marker):
                        self._marker = found
                    elif isinstance(found, Forget):
                        yield found
                    else:
                        self._items.append(found)
            case Display():
                yield self._display(part)
            case Unreached():
                error = ReadError(part.reason, part.offset)
                display = Display(part.source, part.offset, ())
                self._keep(Shown(display, [Piece(part, Chain(error), [error])], is_declared=True))
            case Notice():
                pass
            case _:
                yield part

    def _display(self, display: Display) -> Shown:
        inside: list[Entry] = []
        markers = [self._marker] if self._marker else []
        for comment in display.comments:
            for found in self._comments.obey(comment, declarations=False):
                if isinstance(found, Marker):
                    markers.append(found)
                elif not isinstance(found, Forget):
                    inside.append(found)
        self._marker, shown = None, Shown(display)
        rows = [split_row(row) for row in logical_rows(display.tokens)]
        is_stated = any(marker.word in ("assume", "given", "let") for marker in markers)
        shown.is_declared = is_stated or (self._is_annotated and self._is_declared(display, rows))
        of_rows = [m for m in markers if _skips_row(m, shown, len(rows))]
        marker = next((m for m in reversed(markers) if m not in of_rows), None)
        word = marker.word if marker else ""
        if marker and word in ("assume", "given", "let"):
            shown.items += self._comments.stated(marker, display.tokens, display)
            shown.role = "definition" if word == "let" else "hypothesis"
            self._steps.break_chain()
        elif word.startswith("skip"):
            shown.role = "skipped"
            self._steps.break_chain()
        else:
            shown.is_claimed = word == "claim"
            self._steps.read(shown, rows, word if word in LINKS else None)
        for marker in of_rows:
            _skip_row(marker, shown.pieces)
        self._keep(shown, inside)
        return shown

    def _is_declared(self, display: Display, rows: Sequence[Row]) -> bool:
        has_base = self._context.log_base is not None or not any(
            token.is_sign(r"\log") and not after.is_sign("_")
            for token, after in zip(display.tokens, display.tokens[1:], strict=False)
        )
        return has_base and not self._steps.undeclared(rows)

    def _keep(self, shown: Shown, comments: Sequence[Entry] = ()) -> None:
        """A comment inside a display holds from its own line."""
        self.shown.append(shown)
        items = [*comments, *((shown, i) if isinstance(i, Piece) else i for i in shown.items)]
        self._items += sorted(
            items, key=lambda i: i[1].place.line if isinstance(i, tuple) else i.line
        )


def _skipped_rows(shown: Shown) -> list[DisplayRole]:
    lines = {p.row: p.place.line for p in reversed(shown.pieces) if p.role == "skipped"}
    rows = [DisplayRole(shown.display.source.file, line, "skipped") for line in lines.values()]
    return [] if role_of(shown) == "skipped" else rows


def _skips_row(marker: Marker, shown: Shown, rows: int) -> bool:
    """A bare `skip` after the first line of a display that is read with its prose is for a row."""
    is_inside = marker.source is shown.display.source and marker.offset > shown.display.offset
    is_late = marker.line > shown.display.line and rows > 1 and not shown.is_declared
    return is_inside and (marker.word == "skip row" or (marker.word == "skip" and is_late))


def _skip_row(marker: Marker, pieces: Sequence[Piece]) -> None:
    """Skip the row that the comment ends, or else the next one."""
    ends_row = not marker.source.excerpt(marker.line).lstrip("%<!- ").lower().startswith("pac")
    before = [piece for piece in pieces if piece.place.offset < marker.offset]
    after = [piece for piece in pieces if piece not in before]
    chosen = (before[-1:] or after[:1]) if ends_row else (after[:1] or before[-1:])
    for piece in pieces:
        if chosen and piece.row == chosen[0].row:
            piece.role = "skipped"
