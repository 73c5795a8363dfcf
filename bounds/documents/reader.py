"""Reads a document, under its `% pac:` comments and the `--assume` options."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from bounds.documents.parts import Comment, Display, Notice, Unreached
from bounds.documents.scanning import scan_text
from bounds.documents.steps import Steps
from bounds.errors import FormulaError
from bounds.language.chains import LINKS, LinkKind
from bounds.language.derivation import Assume, Derivation, Entry, Given
from bounds.language.latex.clauses import split_row
from bounds.language.latex.formulas import Context, LatexParser
from bounds.language.latex.remarks import role
from bounds.language.latex.rows import GAPS, STOPS, is_prose, logical_rows
from bounds.language.latex.shapes import sides
from bounds.language.latex.statements import at_commas, read_conditions
from bounds.language.names import Scope, canonical, nearest
from bounds.language.plain import KEYWORDS, Script, checked_source, read_expression, split_options
from bounds.language.plain_formulas import tokenize as plain_tokens
from bounds.language.printing import to_text
from bounds.language.source import ReadError, Source, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import Constant, Expr, Number

_MARKER = re.compile(r"(assume|let|skip|iff|implies|if)\s*|(given)\b([^:<>=]*):?\s*", re.IGNORECASE)
_LOG_BASE = re.compile(r"log(?:[ _-]?base)?[\s:=]+(\S+)\s*", re.IGNORECASE)
_HEAD = re.compile(r"\s*(?:(given)\s+([^:]*):(?!=)|([A-Za-z]+)\b\s*:?)?", re.IGNORECASE)
_IS_LATEX = re.compile(r"[\\$]|_\{")


def read_document(
    text: str,
    file: str = "<text>",
    assume: Sequence[str] = (),
    log_base: str | None = None,
    *,
    markdown: bool = False,
) -> Derivation:
    """Read the displayed formulas of a LaTeX or Markdown document as steps."""
    return _Reader(checked_source(text, file), markdown).read(split_options(assume), log_base)


def _base(text: str) -> Expr:
    try:
        base = read_expression(text, ())
    except FormulaError:
        base = None
    if base == Constant("e") or (isinstance(base, Number) and base.value > 1):
        return cast(Expr, base)
    raise ReadError(f"the base of \\log is '{text[:40]}'; expected e or a number above 1")


class _Reader:
    def __init__(self, source: Source, markdown: bool) -> None:
        self._scanned = scan_text(source.text, source.file, markdown=markdown)
        self._parts = [
            item for part in self._scanned.parts for item in (*getattr(part, "comments", ()), part)
        ]
        self._source = source = self._parts[0].source if self._parts else source
        self._scope = Scope()
        self._context = Context(self._scope)
        self._steps = Steps(source, self._context)
        self._marker: re.Match[str] | None = None
        self._adopted: list[tuple[Source, Token]] = []

    def read(self, options: Sequence[str], log_base: str | None) -> Derivation:
        if log_base is not None:
            self._context.log_base = _base(log_base)
        sources = [Source(option, "--assume") for option in options]
        # Declarations hold for the whole document, so that an option can use them.
        for item in self._parts:
            if isinstance(item, Comment):
                self._comment(self._source, item, declarations=True)
        for declarations in (True, False):
            for source in sources:
                self._comment(
                    source,
                    Comment(source, 0, len(source.text), self._scanned.macros),
                    declarations=declarations,
                )
        for item in self._parts:
            if isinstance(item, Comment):
                self._comment(self._source, item, declarations=False)
            elif isinstance(item, Display):
                self._display(item)
            elif isinstance(item, Unreached | Notice):
                cause = item.reason if isinstance(item, Unreached) else item.message
                self._steps.report(ReadError(cause, item.offset))
        return self._finished()

    def _finished(self) -> Derivation:
        file = self._source.file
        if self._marker:
            error = ReadError("no display follows this comment", self._marker.start())
            raise self._source.explain(error)
        self._refuse_slips()
        entries = sorted(self._steps.entries(), key=lambda entry: entry.line)
        if all(isinstance(entry, Assume | Given) for entry in entries):
            raise FormulaError(f"{file}: there is no step to check: it has no displayed formula")
        undeclared = sorted(self._context.undeclared, key=lambda variable: variable.name)
        variables = tuple(dict.fromkeys((*self._scope.variables, *undeclared)))
        return Derivation(file, variables, tuple(entries), tuple(self._steps.definitions.lines))

    def _refuse_slips(self) -> None:
        """A misspelt name in an assumption would leave the name that was meant unrestricted."""
        used = {canonical(name) for name in self._context.used}
        assumed = {canonical(name.text) for _, name in self._adopted}
        for source, name in self._adopted:
            near = canonical(name.text) not in used and nearest(name.text, sorted(used - assumed))
            if near:
                cause = f"no formula uses {name}: did you mean '{near}'? If not, declare it"
                raise source.explain(ReadError(cause, name.start))

    def _comment(self, source: Source, comment: Comment, *, declarations: bool) -> None:
        """Obey either the declarations of a comment or option, or all else in it."""
        for part in re.compile(r"(?:\\.|[^;%#])+|[%#].*").finditer(
            source.text, comment.offset, comment.end
        ):
            if not part[0].strip() or part[0][0] in "%#":
                continue
            start = part.end() - len(part[0].lstrip())
            head = cast(re.Match[str], _HEAD.match(source.text, start, part.end()))
            keyword = KEYWORDS.get((head[1] or head[3] or "").lower())
            if (keyword in ("real", "int")) == declarations:
                with self._adopting(source):
                    entries = self._directive(comment, start, part.end(), keyword, head)
                is_option = source is not self._source
                self._steps.add([replace(e, line=0) if is_option else e for e in entries])

    @contextmanager
    def _adopting(self, source: Source) -> Iterator[None]:
        """Assumptions may bring in real variables. One that cannot be read is bad input."""
        self._scope.adopted = []
        try:
            yield
        except ReadError as error:
            raise source.explain(error) from None
        self._adopted += ((source, name) for name in self._scope.adopted)
        self._scope.adopted = None

    def _directive(
        self, comment: Comment, start: int, end: int, keyword: str | None, head: re.Match[str]
    ) -> list[Entry]:
        source = comment.source
        if source is self._source and (marker := _MARKER.fullmatch(source.text, start, end)):
            self._marker = marker
        elif base := _LOG_BASE.fullmatch(source.text, start, end):
            try:
                self._context.log_base = _base(base[1])
            except ReadError as error:
                raise ReadError(str(error), base.start(1)) from None
        elif _IS_LATEX.search(source.text, start, end) and keyword not in ("show", "solve"):
            tokens = comment.tokens(head.end() if keyword else start, end)
            return self._stated(source, keyword or "assume", head[2] or "", tokens, start)
        else:
            script = Script(source, self._scope, default="assume")
            script.read(plain_tokens(source.text, start, end))
            self._steps.definitions.lines += script.definitions
            return script.entries
        return []

    def _stated(
        self, source: Source, keyword: str, name: str, tokens: list[Token], offset: int
    ) -> list[Entry]:
        """A declaration, definition or assumption in LaTeX."""
        rows = [_listed(row) for row in logical_rows(tokens)]
        entries: list[Entry] = []
        if keyword in ("real", "int"):
            for part in (part for row in rows for part in at_commas(row)):
                self._scope.declare(self._name(source, part), Sort(keyword))
        elif keyword == "let":
            for parts, signs in (sides(part) for row in rows for part in at_commas(row)):
                if [sign.text for sign in signs] not in (["="], [":="]):
                    raise ReadError("expected a definition, as in 'x = ...'", offset)
                entries += self._steps.definitions.define(parts[0], parts[1], signs[0])
        else:
            statement = read_conditions(_chained(rows), self._context)
            if not statement:
                raise ReadError("expected a comparison", offset)
            line, text = source.line(tokens[0].start), to_text(statement)
            is_given = keyword == "given"
            given = Given(line, text, name.strip() or text, statement)
            entries.append(given if is_given else Assume(line, text, statement))
        return entries

    def _name(self, source: Source, tokens: Sequence[Token]) -> Token:
        """A name that is being declared, in either notation."""
        typed = source.text[tokens[0].start : tokens[-1].end]
        if typed.isidentifier():
            return replace(tokens[0], text=typed)
        parser = LatexParser(tokens, self._context)
        name = parser.symbol()
        if not parser.finished:
            raise parser.unexpected("a comma")
        return name

    def _display(self, display: Display) -> None:
        tokens = list(display.tokens)
        marker, self._marker = self._marker, None
        word = (marker[1] or marker[2]).lower() if marker else None
        if marker and word in ("assume", "given", "let"):
            with self._adopting(self._source):
                self._steps.add(
                    self._stated(self._source, word, marker[3] or "", tokens, display.offset)
                )
            self._steps.break_chain()
        elif word == "skip":
            self._steps.break_chain()
        else:
            rows = [split_row(row) for row in logical_rows(tokens)]
            self._steps.display(rows, cast(LinkKind, word) if word in LINKS else None)


def _listed(row: Sequence[Token]) -> list[Token]:
    """A row of assumptions, with a comma for each gap, stop or `and`."""
    return [
        replace(token, kind="sign", text=",")
        if token.is_sign(*GAPS, *STOPS) or (is_prose(token) and role(token.text) == "and")
        else token
        for token in row
    ]


def _chained(rows: list[list[Token]]) -> list[list[Token]]:
    """Rows that start with a comparison, joined to the row above."""
    joined: list[list[Token]] = []
    for row in rows:
        if joined and not sides(row)[0][0]:
            joined[-1] += row
        else:
            joined.append(row)
    return joined
