"""Obeys `% pac:` comments and `--assume` options."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import cast

from bounds.documents.definitions import Definitions
from bounds.documents.parts import Comment, Placed
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Entry, Given
from bounds.language.latex.formulas import Context, LatexParser
from bounds.language.latex.remarks import role
from bounds.language.latex.rows import GAPS, STOPS, is_prose, logical_rows
from bounds.language.latex.shapes import sides
from bounds.language.latex.statements import at_commas, read_conditions
from bounds.language.names import canonical, nearest
from bounds.language.plain import KEYWORDS, Script, is_declaration, read_expression
from bounds.language.plain_formulas import tokenize
from bounds.language.printing import to_text
from bounds.language.source import ReadError, Source, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import Constant, Expr, Number, Relation, Variable

_MARKER = re.compile(
    r"(assume|let|claim|skip(?: row)?|iff|implies|if)\s*|(given)\b([^:<>=]*):?\s*", re.IGNORECASE
)
_FORGET = re.compile(r"forget\s+(?=[^\W\d]|\\|\$)", re.IGNORECASE)
_LOG_BASE = re.compile(r"log(?:[ _-]?base)?[\s:=]+(\S+)\s*", re.IGNORECASE)
_HEAD = re.compile(r"\s*(?:(given)\s+([^:]*):(?!=)|([A-Za-z]+)\b\s*:?)?", re.IGNORECASE)
_PART = re.compile(r"(?:\\.|[^;%#])+|[%#].*")
_IS_LATEX = re.compile(r"[\\$]|_\{")


@dataclass(frozen=True, slots=True)
class Marker(Placed):
    """A comment that says what a display is, such as `skip`. `name` is that of a given."""

    word: str
    name: str


@dataclass(frozen=True, slots=True)
class Forget(Placed):
    """A comment that drops what the prose has said of some names."""

    names: tuple[str, ...]


def read_base(text: str) -> Expr:
    """The base of `\\log`."""
    try:
        base = read_expression(text, ())
    except FormulaError:
        base = None
    if base == Constant("e") or (isinstance(base, Number) and base.value > 1):
        return cast(Expr, base)
    raise ReadError(f"the base of \\log is '{text[:40]}'; expected e or a number above 1")


class Comments:
    """A comment that cannot be read is bad input, so that no assumption is ever lost."""

    def __init__(self, context: Context, definitions: Definitions) -> None:
        self._context, self._scope, self._definitions = context, context.scope, definitions
        self._adopted: list[tuple[Source, Token]] = []

    def obey(self, comment: Comment, *, declarations: bool) -> Iterator[Entry | Marker | Forget]:
        """Obey either the declarations of a comment or option, or all else in it."""
        source = comment.source
        for part in _PART.finditer(source.text, comment.offset, comment.end):
            if not part[0].strip() or part[0][0] in "%#":
                continue
            start = part.end() - len(part[0].lstrip())
            head = cast(re.Match[str], _HEAD.match(source.text, start, part.end()))
            if is_declaration(part[0]) == declarations:
                with self._adopting(source):
                    found = self._directive(comment, start, part.end(), head)
                yield from found

    def stated(self, marker: Marker, tokens: Sequence[Token], place: Placed) -> list[Entry]:
        """The display that a comment calls an assumption, a given or a definition."""
        with self._adopting(place.source):
            return self._in_latex(place, marker.word, marker.name, tokens)

    def refuse_slips(self) -> None:
        """A misspelt name in an assumption would leave the name that was meant unrestricted."""
        used = {canonical(name) for name in self._context.used}
        assumed = {canonical(name.text) for _, name in self._adopted}
        for source, name in self._adopted:
            near = canonical(name.text) not in used and nearest(name.text, sorted(used - assumed))
            if near:
                cause = f"no formula uses {name}: did you mean '{near}'? If not, declare it"
                raise source.explain(ReadError(cause, name.start))

    @contextmanager
    def _adopting(self, source: Source) -> Iterator[None]:
        """Assumptions may bring in real variables."""
        self._scope.adopted = []
        try:
            yield
        except ReadError as error:
            raise source.explain(error) from None
        self._adopted += ((source, name) for name in self._scope.adopted)
        self._scope.adopted = None

    def _directive(
        self, comment: Comment, start: int, end: int, head: re.Match[str]
    ) -> Sequence[Entry | Marker | Forget]:
        source, text = comment.source, comment.source.text
        keyword = KEYWORDS.get((head[1] or head[3] or "").lower())
        if marker := _MARKER.fullmatch(text, start, end):
            if source.file != "--assume":
                return [Marker(source, start, (marker[1] or marker[2]).lower(), marker[3] or "")]
        elif forget := _FORGET.match(text, start, end):
            parts = at_commas(comment.tokens(forget.end(), end))
            return [
                Forget(source, start, tuple(canonical(self._name(source, p).text) for p in parts))
            ]
        elif base := _LOG_BASE.fullmatch(text, start, end):
            try:
                self._context.log_base = read_base(base[1])
            except ReadError as error:
                raise ReadError(str(error), base.start(1)) from None
            return []
        elif _IS_LATEX.search(text, start, end) and keyword not in ("show", "solve"):
            tokens = comment.tokens(head.end() if keyword else start, end)
            return self._in_latex(Placed(source, start), keyword or "assume", head[2] or "", tokens)
        script = Script(source, self._scope, default="assume")
        script.read(tokenize(text, start, end))
        self._definitions.lines += (replace(line, file=source.file) for line in script.definitions)
        return [self._noted(replace(entry, file=source.file)) for entry in script.entries]

    def _in_latex(
        self, place: Placed, keyword: str, name: str, tokens: Sequence[Token]
    ) -> list[Entry]:
        """A declaration, definition or assumption."""
        source, rows = place.source, [_listed(row) for row in logical_rows(tokens)]
        entries: list[Entry] = []
        if keyword in ("real", "int"):
            for part in (part for row in rows for part in at_commas(row)):
                self._scope.declare(self._name(source, part), Sort(keyword))
        elif keyword == "let":
            for parts, signs in (sides(part) for row in rows for part in at_commas(row)):
                if [sign.text for sign in signs] not in (["="], [":="]):
                    raise ReadError("expected a definition, as in 'x = ...'", place.offset)
                entries += self._definitions.define(parts[0], parts[1], signs[0], source)
        elif not (statement := read_conditions(_chained(rows), self._context)):
            raise ReadError("expected a comparison", place.offset)
        else:
            line, text = source.line(tokens[0].start), to_text(statement)
            given = Given(line, text, name.strip() or text, statement, file=source.file)
            entries.append(
                given if keyword == "given" else Assume(line, text, statement, file=source.file)
            )
        return list(map(self._noted, entries))

    def _noted(self, entry: Entry) -> Entry:
        """The formula reader has to know which names are not negative, for their odd roots."""
        for formula in entry.statement if isinstance(entry, Assume | Given) else ():
            match formula:
                case Relation(">" | ">=" | "=", Variable(name), Number()) | Relation(
                    "<" | "<=", Number(), Variable(name)
                ):
                    self._context.unsigned.add(name)
        return entry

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
