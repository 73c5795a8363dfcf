"""Turns the rows of a document's displays into steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from bounds.documents.definitions import Definitions
from bounds.language.chains import LinkKind
from bounds.language.derivation import Entry, Link, Show, Unreadable
from bounds.language.latex.clauses import Clause, Row
from bounds.language.latex.formulas import Context
from bounds.language.latex.rows import Tokens, has_relation
from bounds.language.latex.shapes import sides
from bounds.language.latex.statements import read_conditions, read_side, relation
from bounds.language.printing import to_text
from bounds.language.source import ReadError, Source, Token
from bounds.logic.terms import Expr, Relation, Statement

_Reading = Relation | ReadError


@dataclass
class _Chain:
    """`readings` are its comparisons since the last arrow. The next row goes on from `last`."""

    last: Expr | ReadError
    readings: list[_Reading] = field(default_factory=list)
    opening: list["_Step"] = field(default_factory=list)
    premise: Statement = ()
    conditions: list[Statement] = field(default_factory=list)
    caveat: str = ""
    has_columns: bool = False


@dataclass
class _Step:
    """A step that later rows may still qualify, or turn into the first half of a link."""

    offset: int
    chain: _Chain
    claim: list[_Reading]
    link: LinkKind | None = None
    first: list[_Reading] = field(default_factory=list)
    premise: Statement = ()
    condition: Statement = ()
    caveat: str = ""
    beside_condition: bool = False
    is_step: bool = True


class Steps:
    """Collects a document's entries. A chain may run on from one display into the next."""

    def __init__(self, source: Source, context: Context) -> None:
        self.definitions = Definitions(source, context)
        self._source = source
        self._context = context
        self._items: list[Entry | _Step] = []
        self.break_chain()

    def add(self, entries: Sequence[Entry]) -> None:
        """Add entries that need no more work."""
        self._items += entries

    def break_chain(self) -> None:
        """Leave the next display nothing to go on from."""
        nothing = ReadError("it goes on from a formula, but none was read before it")
        self._chain = _Chain(nothing, [nothing])

    def report(self, error: ReadError) -> None:
        """Add a step for something that cannot be read."""
        self._items.append(_Step(error.offset, _Chain(error), [error]))

    def display(self, rows: Sequence[Row], link: LinkKind | None = None) -> None:
        """Add a display's steps. `link` joins its statements where the author wrote no arrow."""
        start, caveat, has_condition = len(self._items), "", False
        for row in rows:
            first = len(self._items)
            self._row(row, link)
            caveat = caveat or row.caveat
            try:
                condition = read_conditions(row.conditions, self._context)
            except ReadError as error:
                caveat = caveat or f"a condition beside it is not read ({error})"
                continue
            for step in self._steps_from(first) if condition else ():
                step.condition, has_condition = condition, True
                if condition not in step.chain.conditions[-1:]:
                    step.chain.conditions.append(condition)
        for step in self._steps_from(start):
            step.chain.caveat = step.chain.caveat or caveat
            step.beside_condition = has_condition
            readings = (*step.first, *step.claim, *step.condition)
            step.caveat = self.definitions.doubt([r for r in readings if isinstance(r, Relation)])

    def entries(self) -> Iterator[Entry]:
        """Everything that was added, in order."""
        for item in self._items:
            if not isinstance(item, _Step):
                yield item
            elif item.is_step:
                yield self._entry(item)

    def _steps_from(self, start: int) -> list[_Step]:
        return [item for item in self._items[start:] if isinstance(item, _Step)]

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

    def _clause(self, clause: Clause, linked: _Step | None) -> _Step | None:
        """Add a clause, as more of the link `linked` if there is one. Returns the open link."""
        parts, signs = sides(clause.tokens)
        continues = clause.joint == "start" and not parts[0]
        if not signs or (continues and len(signs) > 1 and self._chain.has_columns):
            error = self._why_not_stated(clause)
            self._chain = _Chain(error, [error])
            self.report(error)
            return None
        if clause.joint in ("start", "column") and not continues:
            self._chain = _Chain(self._chain.last)
        readings = self._readings(parts, signs, continues=continues)
        statement = [reading for _, reading in readings]
        if clause.joint in ("iff", "implies", "if"):
            return self._link(clause.joint, clause.offset, statement)
        if linked:
            linked.claim += statement
            self._chain.readings += statement
        else:
            steps = self._shows(readings)
            self._chain.opening = [] if continues else self._chain.opening + steps
        return linked

    def _why_not_stated(self, clause: Clause) -> ReadError:
        if has_relation(clause.tokens):
            return ReadError("chains that run side by side are not read", clause.offset)
        beside = Token("end", "", clause.offset, clause.offset)
        side = read_side(clause.tokens, self._context, beside)
        cause = str(side) if isinstance(side, ReadError) else "it has no comparison to check"
        return ReadError(cause, clause.offset)

    def _readings(
        self, parts: list[Tokens], signs: list[Token], *, continues: bool
    ) -> list[tuple[Token, _Reading]]:
        """Each comparison is read by itself, so that one bad side spoils only its neighbours."""
        found: list[tuple[Token, _Reading]] = []
        if [sign.text for sign in signs] == ["in"] and not continues:
            return self._membership([*parts[0], signs[0], *parts[1]], signs[0])
        left = self._chain.last if continues else read_side(parts[0], self._context, signs[0])
        if continues and isinstance(left, ReadError) and left.offset:
            left = ReadError(
                f"its left side, on line {self._source.line(left.offset)}, is not read"
            )
        for sign, before, part in zip(signs, parts, parts[1:], strict=False):
            right = read_side(part, self._context, sign)
            if sign.is_sign(":=", "=:"):
                name, body = (before, part) if sign.text == ":=" else (part, left)
                try:
                    self.add(self.definitions.define(name, body, sign))
                except ReadError as error:
                    found.append((sign, error))
                left = right if sign.text == ":=" else left
                continue
            found.append((sign, relation(sign, left, right)))
            left = right
        self._chain.last = left
        return found

    def _membership(self, tokens: Tokens, sign: Token) -> list[tuple[Token, _Reading]]:
        self._chain.last = error = ReadError("an interval is not a number", sign.start)
        try:
            return [(sign, r) for r in read_conditions([tokens], self._context) or [error]]
        except ReadError as unread:
            return [(sign, unread)]

    def _shows(self, readings: list[tuple[Token, _Reading]]) -> list[_Step]:
        """The comparisons on one line of the file are one step, as in a `.pac` file."""
        chain, steps = self._chain, []
        for _, run in groupby(
            readings, lambda it: (self._source.line(it[0].start), isinstance(it[1], Relation))
        ):
            signs, claim = zip(*run, strict=True)
            steps.append(_Step(signs[0].start, chain, list(claim), premise=chain.premise))
            chain.readings += claim
        self._items += steps
        return steps

    def _link(self, kind: LinkKind, offset: int, second: list[_Reading]) -> _Step:
        chain = self._chain
        if not (chain.readings and second):
            second = [ReadError("a definition cannot stand beside an arrow")]
        for opening in chain.opening:
            opening.is_step = False
        step = _Step(offset, chain, second, kind, chain.readings)
        self._items.append(step)
        known = [r for r in chain.readings if isinstance(r, Relation)]
        if kind == "implies" and len(known) < len(chain.readings):
            chain.caveat = chain.caveat or "the statement that it follows from is not read"
        chain.premise = tuple(known) if kind == "implies" else ()
        chain.readings, chain.opening = list(second), []
        return step

    def _entry(self, step: _Step) -> Entry:
        line, chain = self._source.line(step.offset), step.chain
        for reading in (*step.claim, *step.first):
            if isinstance(reading, ReadError):
                return Unreadable(line, self._source.excerpt(line), f"not read: {reading}")
        claim, first = (
            tuple(r for r in readings if isinstance(r, Relation))
            for readings in (step.claim, step.first)
        )
        is_shared = len(chain.conditions) == 1
        condition = chain.conditions[0] if is_shared else step.condition
        caveat = chain.caveat or step.caveat
        if not is_shared and (step.beside_condition or chain.conditions):
            caveat = caveat or "the condition on another row may be meant for this one too"
        where = (*condition, *step.premise)
        ending = f" for {to_text(where)}" if where else ""
        if step.link is None:
            return Show(line, to_text(claim) + ending, claim, where=where, caveat=caveat)
        text = f"{to_text(first)} {step.link} {to_text(claim)}{ending}"
        return Link(line, text, step.link, first, claim, where=where, caveat=caveat)
