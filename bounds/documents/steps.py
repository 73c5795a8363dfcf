"""Turns the rows of a document's displays into pieces: comparisons, links and definitions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from bounds.documents.definitions import Definitions
from bounds.documents.parts import Display, Placed
from bounds.language.chains import LinkKind
from bounds.language.derivation import Entry, Role
from bounds.language.latex.clauses import Clause, Row
from bounds.language.latex.formulas import Context
from bounds.language.latex.rows import Tokens, has_relation
from bounds.language.latex.shapes import sides
from bounds.language.latex.statements import read_conditions, read_side, relation
from bounds.language.source import ReadError, Source, Token
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import Expr, Formulas, Relation, free_variables

Reading = Expr | ReadError

_DEFINING = (":=", "=:", r"\gets")


@dataclass
class Chain:
    """`readings` are its comparisons since the last arrow. The next row goes on from `last`."""

    last: Reading
    readings: list[Reading] = field(default_factory=list)
    opening: list["Piece"] = field(default_factory=list)
    premise: Formulas = ()
    conditions: list[Formulas] = field(default_factory=list)
    caveat: str = ""
    has_columns: bool = False


@dataclass(eq=False)
class Piece:
    """What may become a step. Later rows may still qualify it, or make it the start of a link.

    It `continues` if it is not the first comparison of its chain.
    """

    place: Placed
    chain: Chain
    claim: list[Reading]
    link: LinkKind | None = None
    first: list[Reading] = field(default_factory=list)
    premise: Formulas = ()
    condition: Formulas = ()
    reasons: Formulas = ()
    caveat: str = ""
    beside_condition: bool = False
    is_step: bool = True
    role: Role = "claim"
    continues: bool = False
    row: int = 0

    @property
    def error(self) -> ReadError | None:
        """Why it is not read, if it is not."""
        return next((r for r in (*self.claim, *self.first) if isinstance(r, ReadError)), None)

    @property
    def formulas(self) -> Formulas:
        """What it states, if all of it is read."""
        return () if self.error else _read(self.claim)

    @property
    def antecedent(self) -> Formulas:
        """What stands before its arrow."""
        return _read(self.first)

    @property
    def conditions(self) -> Formulas:
        """What it is stated for. The one condition of a chain is for all of its rows."""
        is_shared = len(self.chain.conditions) == 1
        return (*(self.chain.conditions[0] if is_shared else self.condition), *self.premise)

    @property
    def doubt(self) -> str:
        """Why it may be meant under a condition that was not read."""
        is_shared = len(self.chain.conditions) == 1
        if not is_shared and (self.beside_condition or self.chain.conditions):
            unclear = "the condition on another row may be meant for this one too"
            return self.chain.caveat or self.caveat or unclear
        return self.chain.caveat or self.caveat


@dataclass
class Shown:
    """A display, with its pieces and the assumptions that its definitions amount to, in order.

    It `is_declared` if comments declare all its symbols, and `is_claimed` if one calls it a claim.
    """

    display: Display
    items: list[Piece | Entry] = field(default_factory=list)
    is_declared: bool = False
    is_claimed: bool = False
    role: Role = "other"  # if it has no piece

    @property
    def pieces(self) -> list[Piece]:
        """The items that may become steps."""
        return [item for item in self.items if isinstance(item, Piece)]


class Steps:
    """Reads displays in turn. A chain may run on from one into the next."""

    def __init__(self, context: Context) -> None:
        self.definitions = Definitions(context)
        self._context = context
        self._shown: Shown
        self._is_grouped = False
        self.break_chain()

    def break_chain(self) -> None:
        """Leave the next display nothing to go on from."""
        nothing = ReadError("it goes on from a formula, but none was read before it")
        self._chain = Chain(nothing, [nothing])

    def undeclared(self, rows: Sequence[Row]) -> set[str]:
        """The names in the rows that no comment declares, and that the rows do not define."""
        before, self._context.undeclared = self._context.undeclared, set()
        defined: set[str] = set()
        for row in rows:
            for clause in row.clauses:
                parts, signs = sides(clause.tokens)
                if (
                    signs
                    and not parts[0]
                    and not isinstance(self._chain.last, ReadError)
                    and row is rows[0]
                ):
                    self._context.undeclared |= free_variables(self._chain.last)
                for i, part in enumerate(parts):
                    read_side(
                        part, self._context, signs[max(0, i - 1)] if signs else _nowhere(clause)
                    )
                    around = [sign.text for sign in signs[max(0, i - 1) : i + 1]]
                    if (around[-1:] == [":="] and i < len(signs)) or (i and around[0] == "=:"):
                        head = read_side(part, self._context, _nowhere(clause))
                        defined |= (
                            set()
                            if isinstance(head, ReadError)
                            else {v.name for v in free_variables(head)}
                        )
            with suppress(ReadError):
                read_conditions(row.conditions, self._context)
        found, self._context.undeclared = self._context.undeclared, before
        return {v.name for v in found if not self._context.scope.find(v.name)} - defined

    def read(self, shown: Shown, rows: Sequence[Row], link: LinkKind | None = None) -> None:
        """Add a display's items. `link` joins its statements where the author wrote no arrow."""
        self._shown, caveat, has_condition = shown, "", False
        letters = (
            t for t in shown.display.tokens if t.kind == "name" and t.text not in ("e", "pi")
        )
        self._is_grouped = shown.is_declared or not any(letters)
        for number, row in enumerate(rows):
            first = len(shown.items)
            self._row(row, link)
            pieces = [item for item in shown.items[first:] if isinstance(item, Piece)]
            for piece in pieces:
                piece.row = number
            if pieces and not shown.is_declared:
                with suppress(ReadError):
                    pieces[0].reasons = read_conditions(row.reasons, self._context)
            caveat = caveat or row.caveat
            try:
                condition = read_conditions(row.conditions, self._context)
            except ReadError as error:
                caveat = caveat or f"a condition beside it is not read ({error})"
                continue
            for piece in pieces if condition else ():
                piece.condition, has_condition = condition, True
                if condition not in piece.chain.conditions[-1:]:
                    piece.chain.conditions.append(condition)
        for piece in shown.pieces:
            piece.chain.caveat = piece.chain.caveat or caveat
            piece.beside_condition = has_condition
            if shown.is_declared:
                piece.caveat = self.definitions.doubt(
                    [*piece.antecedent, *piece.formulas, *piece.condition]
                )

    @property
    def _source(self) -> Source:
        return self._shown.display.source

    def _add(self, offset: int, chain: Chain, claim: Sequence[Reading]) -> Piece:
        piece = Piece(Placed(self._source, offset), chain, list(claim))
        self._shown.items.append(piece)
        return piece

    def _row(self, row: Row, link: LinkKind | None) -> None:
        first_column = linked = None
        for clause in row.clauses:
            if clause.joint == "column":
                first_column = first_column or self._chain
            if clause.joint == "start" and link and sides(clause.tokens)[0][0]:
                clause = replace(clause, joint=link)
            linked = self._clause(clause, linked if clause.joint in ("and", "comma") else None)
        if first_column:
            self._chain = first_column
            self._chain.has_columns = True

    def _clause(self, clause: Clause, linked: Piece | None) -> Piece | None:
        """Add a clause, as more of the link `linked` if there is one. Returns the open link."""
        parts, signs = sides(clause.tokens)
        continues = clause.joint == "start" and not parts[0]
        if not signs or (continues and len(signs) > 1 and self._chain.has_columns):
            self._unstated(clause)
            return None
        if clause.joint in ("start", "column") and not continues:
            self._chain = Chain(self._chain.last)
        readings = list(self._readings(parts, signs, continues=continues))
        statement = [reading for _, reading in readings]
        if clause.joint in ("iff", "implies", "if"):
            return self._link(clause.joint, clause.offset, statement)
        if linked:
            linked.claim += statement
            self._chain.readings += statement
        else:
            pieces = self._shows(readings, continues=continues)
            self._chain.opening = [] if continues else self._chain.opening + pieces
        return linked

    def _unstated(self, clause: Clause) -> None:
        """A term by itself states nothing, but the next row may go on from it."""
        side = read_side(clause.tokens, self._context, _nowhere(clause))
        if has_relation(clause.tokens):
            cause = "chains that run side by side are not read"
        elif not self._shown.is_declared and not _may_state(clause.tokens, side):
            self._chain = Chain(side)
            return
        else:
            cause = str(side) if isinstance(side, ReadError) else "it has no comparison to check"
        error = ReadError(cause, clause.offset)
        self._chain = Chain(error, [error])
        self._add(clause.offset, Chain(error), [error])

    def _readings(
        self, parts: list[Tokens], signs: list[Token], *, continues: bool
    ) -> Iterator[tuple[Token, Reading]]:
        """Each comparison is read by itself, so that one bad side spoils only its neighbours."""
        if [sign.text for sign in signs] == ["in"] and not continues:
            yield from self._membership([*parts[0], signs[0], *parts[1]], signs[0])
            return
        left = self._chain.last if continues else read_side(parts[0], self._context, signs[0])
        if continues and isinstance(left, ReadError) and left.offset:
            left = ReadError(
                f"its left side, on line {self._source.line(left.offset)}, is not read"
            )
        for sign, before, part in zip(signs, parts, parts[1:], strict=False):
            right = read_side(part, self._context, sign)
            if not sign.is_sign(*_DEFINING):
                yield sign, relation(sign, left, right)
            elif self._shown.is_declared and sign.is_sign(":=", "=:"):
                name, body = (before, part) if sign.text == ":=" else (part, left)
                try:
                    self._shown.items += self.definitions.define(name, body, sign, self._source)
                    self._shown.role = "definition"
                except ReadError as error:
                    yield sign, error
            else:
                pair = (right, left) if sign.text == "=:" else (left, right)
                yield sign, relation(replace(sign, text="="), *pair)
            left = left if sign.text == "=:" else right
        self._chain.last = left

    def _membership(self, tokens: Tokens, sign: Token) -> list[tuple[Token, Reading]]:
        self._chain.last = error = ReadError("a set is not a number", sign.start)
        try:
            return [(sign, r) for r in read_conditions([tokens], self._context) or [error]]
        except ReadError as unread:
            return [(sign, unread)]

    def _shows(self, readings: list[tuple[Token, Reading]], *, continues: bool) -> list[Piece]:
        """Under comments, the comparisons on one line are one step, as in a `.pac` file."""
        chain = self._chain
        pieces: list[Piece] = []

        def group(reading: tuple[Token, Reading]) -> tuple[int, bool]:
            sign, formula = reading
            is_alone = not self._is_grouped or sign.is_sign(*_DEFINING)
            return -id(sign) if is_alone else self._source.line(sign.start), isinstance(
                formula, ReadError
            )

        for _, run in groupby(readings, group):
            signs, claim = zip(*run, strict=True)
            piece = self._add(signs[0].start, chain, claim)
            piece.premise, piece.continues = chain.premise, continues or bool(pieces)
            if signs[0].is_sign(*_DEFINING) and not piece.error:
                piece.role = "definition"
                assert isinstance(claim[0], Relation)
                self.definitions.note_unchecked(claim[0].left, piece.place.line)
            pieces.append(piece)
            chain.readings += claim
        return pieces

    def _link(self, kind: LinkKind, offset: int, second: list[Reading]) -> Piece:
        chain = self._chain
        if not (chain.readings and second):
            second = [ReadError("no statement that is read stands before its arrow")]
        for opening in chain.opening:
            opening.is_step = False
        piece = self._add(offset, chain, second)
        piece.link, piece.first = kind, chain.readings
        if kind == "implies" and any(isinstance(r, ReadError) for r in chain.readings):
            chain.caveat = chain.caveat or "the statement that it follows from is not read"
        chain.premise = _read(chain.readings) if kind == "implies" else ()
        chain.readings, chain.opening = list(second), []
        return piece


def _read(readings: Sequence[Reading]) -> Formulas:
    return tuple(conjuncts(*(r for r in readings if not isinstance(r, ReadError))))


def _nowhere(clause: Clause) -> Token:
    return Token("end", "", clause.offset, clause.offset)


def _may_state(tokens: Tokens, side: Reading) -> bool:
    """Whether a comparison may be hidden in what is not read, by a brace or an unknown macro."""
    return isinstance(side, ReadError) and any(
        token.kind == "fault"
        or token.is_sign("=", "<", ">", "<=", ">=")
        or (token.text[:1] == "\\" and token.text in str(side))
        for token in tokens
    )
