"""The part of the LaTeX grammar that reads statements and lists inside brackets."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import DOTS, is_dots, progression, spelled_out, successor
from bounds.language.latex.parser.symbols import SymbolParser
from bounds.language.latex.sets import conjunction, integers, interval, membership, related
from bounds.language.latex.spans import Span
from bounds.language.source import ReadError
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    bind,
    is_opaque,
    number,
    substitute,
)

_CONNECTIVES = {
    "iff": ("iff",),
    "implies": ("implies",),
    "or": ("or", r"\vee"),
    "and": ("and", r"\wedge"),
}
_JOINING = frozenset(word for words in _CONNECTIVES.values() for word in words)
_QUANTIFIERS = ("forall", "exists")
_PHRASES = {
    "and": ("and",),
    "or": ("or",),
    "forall": ("for all", "for every", "for each", "for any"),
    "exists": ("for some", "there exists", "there is", "exists"),
    ":": ("such that", "s.t.", "with"),
}
_SIGNED_SETS = {"plus": ">=", "pos": ">"}
_OTHERWISE = re.compile(r"(?i)\W*(otherwise|else|elsewhere|o\W*w|if not)\W*")
_CASE = re.compile(r"(?i)\W*(if|for|when|where)?\W*")


class ListParser(SymbolParser):
    """`set_span` is the span, if any, that stands where only a set can."""

    set_span: Span | None = None

    def formula_in(self, span: Span) -> Expr:
        span = self.spans.bare(span)
        if span.size == 1 and self.spans.signs[span.start] in ("*", ".", r"\bullet"):
            return self.stranger("blank")
        words = {i: self.word(i) for i in self.spans.outer(span)}
        present = set(words.values())
        if not present.isdisjoint(_QUANTIFIERS):
            return self.quantified(span, next(i for i in words if words[i] in _QUANTIFIERS))
        if len(ends := self.spans.split(span, (r"\mapsto",)) if r"\mapsto" in present else []) == 2:
            return self.mapping(*ends)
        states = not tex.RELATIONS.isdisjoint(present)
        for function in _CONNECTIVES if not _JOINING.isdisjoint(present) else ():
            # Between terms, a wedge is an operator.
            cuts = [i for i, word in words.items() if word in _CONNECTIVES[function]]
            parts = [Span(a + 1, b) for a, b in pairwise([span.start - 1, *cuts, span.end])]
            if cuts and (words[cuts[0]] not in tex.TIGHT or sum(map(self.states, parts)) > 1):
                if (
                    not all(self.states(p) or self._has_dots([p]) for p in parts)
                    and words[cuts[0]] in tex.TIGHT
                ):
                    raise ReadError("the reach of a wedge is not clear", self.peek().start)
                with self.nested():
                    return self._connected(function, [self.event(part) for part in parts])
        return conjunction(self.chain(span)) if states else self.within(span, self.term)

    def _connected(self, function: str, parts: list[Expr]) -> Expr:
        if function in ("and", "or"):
            run = spelled_out(parts, "forall" if function == "and" else "exists")
            return run or Call(function, tuple(parts))
        if len(parts) > 2:
            raise ReadError("a chain of arrows is not read here", self.peek().start)
        forth, back = Call("implies", tuple(parts)), Call("implies", tuple(reversed(parts)))
        return forth if function == "implies" else Call("and", (forth, back))

    def word(self, i: int) -> str:
        """The sign at i, or the connective or quantifier that the words there spell."""
        token = self.tokens[i]
        if token.kind != "text":
            return self.spans.signs[i]
        words = " ".join(token.text.replace(",", " ").split())
        return next((kind for kind, phrases in _PHRASES.items() if words in phrases), "")

    @abstractmethod
    def quantified(self, span: Span, place: int) -> Expr:
        """A statement that has a quantifier at that place."""

    @abstractmethod
    def mapping(self, left: Span, right: Span) -> Expr:
        """The function that takes the names on the left to the term on the right."""

    def states(self, span: Span) -> bool:
        """Whether the span has a relation outside its brackets."""
        return not tex.RELATIONS.isdisjoint(self.spans.outer_signs(span))

    def set_in(self, span: Span) -> Expr:
        """The term in a span where a set has to stand."""
        outer, self.set_span = self.set_span, span
        try:
            return self.within(span, self.term)
        finally:
            self.set_span = outer

    def chain(self, span: Span, subjects: Sequence[Expr] = ()) -> list[Expr]:
        """A formula for each sign of `a < b <= c`. `subjects` stand in turn for its first side."""
        parts = self.spans.split(span, tex.RELATIONS)
        signs = [self.spans.signs[part.end] for part in parts[:-1]]
        values = [
            self.set_in(part) if before in tex.BEFORE_SET else self.within(part, self.term)
            for before, part in zip(signs, parts[1:], strict=True)
        ]
        found = [
            each
            for subject in subjects or [self.within(parts[0], self.term)]
            for each in self.related(signs[0], subject, values[0])
        ]
        for sign, (left, right) in zip(signs[1:], pairwise(values), strict=True):
            found += self.related(sign, left, right)
        if not subjects and DOTS in values and len(set(signs[: values.index(DOTS) + 2])) == 1:
            return self._ordered(found, signs[0], values.index(DOTS))
        return found

    def _ordered(self, found: list[Expr], sign: str, place: int) -> list[Expr]:
        """`a_1 <= ... <= a_n` says so of each two neighbours."""
        pairs = [each for each in found[: place + 2] if isinstance(each, Relation)]
        run = progression([*(pair.left for pair in pairs), *(pair.right for pair in pairs[-1:])])
        if len(pairs) < place + 1 or not run:
            return found
        step = related(sign, run.term, substitute(run.term, {run.counter: successor(run.counter)}))
        last = run.upper if run.upper == INFINITY else Binary("-", run.upper, number(1))
        ordered = bind("forall", step, run.counter, run.lower, last)
        return [*found[: run.first], ordered, *found[place + 2 :]]

    def related(self, sign: str, left: Expr, right: Expr) -> list[Expr]:
        """What a relation says. A half-line of numbers gives its bound too."""
        if sign != "in":
            return [related(sign, left, right)]
        if isinstance(right, Variable) and (half := re.fullmatch(r"(._bb)_(\w+)", right.name)):
            bound = _SIGNED_SETS.get(half[2], ">" if right.name == "N_bb_star" else None)
            if bound:
                return [*membership(left, Variable(half[1])), related(bound, left, number(0))]
        return list(membership(left, right))

    def conditions(self, parts: Sequence[Span]) -> list[Expr]:
        """What the items of a list state together: `x, y > 0` and `i = 1, \\dots, n`."""
        found: list[Expr] = []
        listed: list[Span] = []
        parts = [part for part in parts if part.size]
        i = 0
        while i < len(parts):
            part, end = parts[i], i + 1
            if not self.states(part):
                listed.append(part)
                i += 1
                continue
            while end < len(parts) and not self.states(parts[end]):
                end += 1
            sides = self.spans.split(part, tex.RELATIONS)
            signs = [self.spans.signs[side.end] for side in sides[:-1]]
            rest = parts[i + 1 : end]
            if signs == ["="] and rest and (end == len(parts) or self._has_dots(rest[:3])):
                rest = self._enumerated(rest, is_last=end == len(parts))
                values = self.as_set([self.read(each) for each in (sides[1], *rest)])
                for subject in (*listed, sides[0]):
                    found += membership(self.within(subject, self.term), values)
                i += len(rest)
            elif rest and end < len(parts) and self._is_shared(sides, parts[end]):
                raise ReadError("a list of names inside a chain is not read", self.peek().start)
            elif listed:
                found += self._of_each([*listed, sides[0]], part)
            else:
                found += self.chain(part)
            listed = []
            i += 1
        if listed:
            raise ReadError("expected a comparison", self.tokens[listed[0].start].start)
        return found

    def _has_dots(self, parts: Sequence[Span]) -> bool:
        return any(self.spans.is_only(part, r"\dots") for part in parts)

    def _enumerated(self, rest: list[Span], *, is_last: bool) -> list[Span]:
        if is_last:
            return rest
        return rest[: next(i for i, part in enumerate(rest) if self._has_dots([part])) + 2]

    def _is_shared(self, sides: list[Span], following: Span) -> bool:
        after = self.spans.split(following, tex.RELATIONS)
        return not self.spans.lone_name(sides[0]) and self.spans.signs[after[0].end] in ("<", "<=")

    def _of_each(self, names: list[Span], part: Span) -> list[Expr]:
        subjects = [self.within(name, self.term) for name in names]
        if len(self.spans.split(part, tex.RELATIONS)) > 2 and not self.strangers:
            start = self.tokens[part.start].start
            raise ReadError("a list of names before a chain is ambiguous", start)
        if not any(map(is_dots, subjects)):
            return self.chain(part, subjects)
        run = progression(subjects)
        if not run:
            return self.chain(part, [each for each in subjects if not is_dots(each)])
        others = [*subjects[: run.first], *subjects[run.end :]]
        stated = self.chain(part, [run.term])
        each = [bind("forall", one, run.counter, run.lower, run.upper) for one in stated]
        return [*each, *(self.chain(part, others) if others else ())]

    def as_set(self, items: Sequence[Expr]) -> Expr:
        """The set of the items."""
        run = spelled_out(items, "setof")
        if run and run.term == run.index:
            return integers(run.lower, run.upper)
        return run or Call("set", tuple(items))

    def items(self, span: Span) -> list[Expr]:
        """The items of a list."""
        parts = self.spans.split(self.spans.bare(span), (",", ";", r"\|"))
        return [self.read(part) for part in parts if part.size or len(parts) > 1]

    def arguments(self, span: Span) -> list[Expr]:
        """A function's arguments. Those of `p(x, y | z)` are the one `given((x, y), z)`."""
        first, *rest = self.spans.split(self.spans.bare(span), (r"\mid",))
        found = self.items(first)
        if not rest:
            return found
        main = found[0] if len(found) == 1 else Call("tuple", tuple(found))
        known = [item for part in rest for item in self.items(part)]
        if not found or not known:
            return [self.unsure(span, ReadError("a bar has no partner", self.peek().start))]
        return [Call("given", (main, *known))]

    def event(self, span: Span) -> Expr:
        """A statement or a set of outcomes. Commas and semicolons stand for `and`."""
        span = self.spans.bare(span)
        parts = self.spans.split(span, (",", ";"))
        try:
            if len(parts) == 1 or any(self.word(i) in _QUANTIFIERS for i in self.spans.outer(span)):
                return self.as_event(self.formula_in(span))
            if self._has_dots(parts) and not self.states(parts[0]) and self.states(parts[-1]):
                return conjunction(self.conditions(parts))
            found = [self.as_event(self.formula_in(part)) for part in parts]
            if any(map(self.states, parts[1:])) and not self.states(parts[0]):
                raise ReadError("a list before a comparison is ambiguous", self.peek().start)
            return spelled_out(found, "forall") or conjunction(found)
        except ReadError as error:
            return self.unsure(span, error, Sort.EVENT)

    def as_event(self, node: Expr) -> Expr:
        match node:
            case Variable(name) if name.endswith("_bar") and name[0].isupper():
                plain = name.removesuffix("_bar")
                is_new = self.scope.find(name) is None
                return Call("complement", (self.stranger(plain),)) if is_new else node
            case Call("meet" | "join" as function, args):
                return Call("and" if function == "meet" else "or", tuple(map(self.as_event, args)))
            case Call("union" | "intersection" | "without" | "not" as function, args):
                return Call(function, tuple(map(self.as_event, args)))
            case Call("set", (only,)):
                return only if sort_of(only) is Sort.EVENT or is_opaque(only) else node
        return node

    def table(self, kind: str, span: Span) -> Expr:
        """A matrix, or cases."""
        rows = [row for row in self.spans.split(span, (r"\row",)) if row.size]
        cells = [[self._trimmed(c) for c in self.spans.split(row, (r"\cell",))] for row in rows]
        if not rows:
            raise ReadError("the table is empty", self.peek().start)
        if kind == r"\matrix":
            read = [[self.read(cell) if cell.size else number(0) for cell in row] for row in cells]
            return Call("rows", tuple(Call("rows", tuple(row)) for row in read))
        found: list[Expr] = []
        for row, (value, *rest) in zip(rows, cells, strict=True):
            rest = [cell for cell in rest if cell.size]
            if not rest:
                words = (i for i in self.spans.outer(row) if self.spans.kind(i) == "text")
                cut = next(words, row.end)
                value, rest = (
                    self._trimmed(Span(row.start, cut)),
                    [self._trimmed(Span(cut, row.end))],
                )
            if not rest[0].size:
                raise ReadError("a case has no condition", self.tokens[row.start].start)
            found.append(self.read(value))
            condition = Span(rest[0].start, rest[-1].end)
            if row != rows[-1] or not _OTHERWISE.fullmatch("".join(self.spans.texts(condition))):
                found.append(self._case(condition))
        return Call("cases", tuple(found)) if len(found) > 1 else found[0]

    def _trimmed(self, span: Span) -> Span:
        start, end = span
        while end > start and self.spans.signs[end - 1] in (",", ".", ";"):
            end -= 1
        while end > start and self.spans.signs[start] in (",", ":", r"\cell"):
            start += 1
        return Span(start, end)

    def _case(self, span: Span) -> Expr:
        if span.size > 1 and _CASE.fullmatch(self.tokens[span.start].text):
            is_word = self.spans.kind(span.start) in ("text", "name")
            span = self._trimmed(Span(span.start + is_word, span.end))
        if self.states(span):
            return self.event(span)
        cause = ReadError("the condition of a case is not read", self.peek(-1).start)
        return self.unsure(span, cause, Sort.EVENT)

    def pair(self, items: list[Expr], brackets: str, *, is_set: bool) -> Expr:
        """Several items in round or square brackets: an interval, or a tuple."""
        if len(items) == 2 and (is_set or brackets != "()") and not any(map(is_dots, items)):
            return interval(items[0], items[1], brackets)
        if brackets not in ("()", "[]"):
            raise ReadError(f"expected '{tex.BRACKETS[brackets[0]]}'", self.peek(-1).start)
        family: Binder | None = spelled_out(items, "family")
        return family or Call("tuple", tuple(items))
