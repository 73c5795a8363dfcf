"""The part of the LaTeX grammar that reads what stands under a sum, a maximum or a limit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import predecessor, successor
from bounds.language.latex.parser.lists import ListParser
from bounds.language.latex.sets import conjuncts
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_word
from bounds.language.source import ReadError
from bounds.logic.binders import BINDERS
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Call,
    Expr,
    Formulas,
    Relation,
    Variable,
    bind,
    free_variables,
    opaque,
)

_COUNTERS = ("i", "j", "k", "l", "m", "n", "ell")

_LOOK_AHEAD = 60
_SUCH_THAT = (":", r"\mid")
_APPROACHES = {r"\to": "", r"\downarrow": ">", r"\searrow": ">", r"\uparrow": "<", r"\nearrow": "<"}


@dataclass
class Range:
    """The indices of nested binders, outermost first, and all that is said of them.

    `limits` has those that are written below and above the sign, which lie outside the binder.
    """

    indices: list[Variable]
    conditions: list[Expr] = field(default_factory=list)
    point: Expr | None = None
    limits: dict[Variable, tuple[Expr, Expr]] = field(default_factory=dict)

    def bound(self, kind: str, term: Expr) -> Expr:
        """The term under one binder for each index."""
        if self.point is not None:
            where = tuple(self.conditions)
            return bind(kind, term, self.indices[0], upper=self.point, where=where)
        left = self.conditions
        for index in reversed(self.indices):
            is_first = index == self.indices[0]
            own = [each for each in left if is_first or index in free_variables(each)]
            left = [each for each in left if each not in own]
            if index in self.limits:
                (lower, upper), where = self.limits[index], tuple(own)
            else:
                lower, upper, where = _limits(index, own)
                left += self._inherited(index, own, upper) if upper != INFINITY else []
                if _is_up_to(kind, index, lower, upper, where):
                    lower = opaque(f"the first {index.name}", (), Sort.INTEGER)
                elif kind != "setof" and _is_open(kind, index, lower, upper, where):
                    where += unstated(index)
            term = bind(kind, term, index, lower, upper, where)
            kind = "bigunion" if kind == "setof" else kind
        return term

    def _inherited(self, index: Variable, own: Sequence[Expr], upper: Expr) -> list[Expr]:
        """In `1 <= i < j <= n`, n bounds i too."""
        return [
            Relation(each.op, each.left, upper)
            for each in own
            if isinstance(each, Relation)
            and each.op in ("<", "<=")
            and each.right == index
            and each.left in self.indices
            and each.left not in free_variables(upper)
        ]


def unstated(index: Variable) -> tuple[Expr]:
    """The range that the text leaves to its reader."""
    return (opaque(f"range of {index.name}", (index,), Sort.EVENT),)


def _is_up_to(kind: str, index: Variable, lower: Expr, upper: Expr, where: Formulas) -> bool:
    """Whether it counts from an unstated start, as `\\sum_{j \\le i}` does. A p may be a prime."""
    is_counted = kind in ("sum", "prod") and index.integer and index.name in "ijkst"
    return is_counted and lower == MINUS_INFINITY and upper != INFINITY and not where


def _is_open(kind: str, index: Variable, lower: Expr, upper: Expr, where: Formulas) -> bool:
    """Whether the text leaves some of the range to its reader, as `\\sum_{j > i}` does."""
    if unstated(index)[0] in where or any(
        isinstance(each, Call) and each.function in ("member", "subset", "sim") for each in where
    ):
        return False
    if index.integer or kind in ("sum", "prod"):
        is_after = any(v.integer and v.name in "ijk" for v in free_variables(lower))
        is_after = is_after or not {Variable("i"), Variable("j")}.isdisjoint(free_variables(lower))
        return lower == MINUS_INFINITY or (upper == INFINITY and is_after)
    return (lower, upper, where) == (MINUS_INFINITY, INFINITY, ())


def _limits(index: Variable, own: Sequence[Expr]) -> tuple[Expr, Expr, tuple[Expr, ...]]:
    lower: Expr = MINUS_INFINITY
    upper: Expr = INFINITY
    where = []
    for each in own:
        if isinstance(each, Relation) and each.op in tex.ORDERS:
            low, high = (each.left, each.right) if "<" in each.op else (each.right, each.left)
            is_weak = "=" in each.op
            if is_weak or index.integer:
                if high == index and lower == MINUS_INFINITY and index not in free_variables(low):
                    lower = low if is_weak or low == MINUS_INFINITY else successor(low)
                    continue
                if low == index and upper == INFINITY and index not in free_variables(high):
                    upper = high if is_weak or high == INFINITY else predecessor(high)
                    continue
        where.append(each)
    return lower, upper, tuple(where)


class RangeParser(ListParser):
    """Finds the indices in a script first, and then reads it with them bound."""

    def range_in(self, kind: str, below: Span, above: Span | None = None) -> Range:
        """The range of a binder with these scripts."""
        spans = self.spans
        if BINDERS[kind].at_point:
            return self._approach(below)
        if spans.is_group(below.start, r"\{") and spans.after(below.start) == below.end:
            below = spans.inside(below.start)
        cuts = [i for i in spans.outer(below) if self.word(i) in _SUCH_THAT]
        head, *tail = (Span(a + 1, b) for a, b in pairwise([below.start - 1, *cuts, below.end]))
        if (
            not above
            and len(tail) == 1
            and "=" in spans.outer_signs(head)
            and not self.states(tail[0])
        ):
            above, tail = tail[0], []
        parts = [part for part in spans.split(head, (",", ";")) if part.size]
        names = self.index_names(parts, counts=kind in ("sum", "prod")) or self._shared_name(head)
        if not names:
            raise ReadError("the index is not clear", self.tokens[below.start - 1].start)
        indices = [self.index(name, self._sort(kind, name, below, above)) for name in names]
        found = Range(list(dict.fromkeys(indices)))
        first = next((i for i, part in enumerate(parts) if self.states(part)), len(parts))
        if above:
            parts = self._counted(found, parts, first, above)
        elif first == len(parts) and self._only_names(parts):
            parts = []
        while parts and (last := spans.lone_name(parts[-1])) and last in names:
            parts.pop()
        with self.scope.binding(*found.indices):
            try:
                self._refuse_unlike(parts[: first + 1] if not above else [])
                stated = self.conditions(parts) + [
                    each for span in tail for each in self._such(span)
                ]
            except ReadError as error:
                stated = [self.unsure(below, error, Sort.EVENT)]
        found.conditions += [each for formula in stated for each in conjuncts(formula)]
        match found.conditions:
            case [*_, Relation(_, left, right)] if left == right:
                raise ReadError("an index stands in its own limit", self.tokens[below.start].start)
            case [Relation("=", left, right)] if [left] == found.indices and not above:
                # The upper limit of `_{i=1}` is not stated.
                found.conditions = [Relation(">=", left, right), *unstated(found.indices[0])]
        return found

    def mapping(self, left: Span, right: Span) -> Expr:
        is_tuple = self.spans.is_group(left.start, "(")
        parts = self.spans.split(self.spans.inside(left.start) if is_tuple else left, (",",))
        names = [name for name in map(self.spans.lone_name, parts) if name]
        if len(names) < len(parts):
            raise ReadError("what the function takes is not clear", self.peek().start)
        indices = [self.index(name, Sort.REAL) for name in names]
        with self.scope.binding(*indices):
            term = self.read(right)
        for index in reversed(indices):
            term = bind("family", term, index)
        return term

    def _only_names(self, parts: Sequence[Span]) -> bool:
        """Whether the parts do nothing but name indices: `i, j`, `ij` or `(i, j)`."""
        return all(
            self.spans.lone_name(part)
            or all(
                (self.spans.kind(i) == "name" and not is_word(self.tokens[i].text))
                or self.spans.signs[i] in ("(", ")", ",")
                for i in range(*part)
            )
            for part in parts
        )

    def _such(self, span: Span) -> list[Expr]:
        """What follows the colon."""
        if any(self.spans.kind(i) == "text" for i in self.spans.outer(span)):
            return [self.event(span)]
        return self.conditions(self.spans.split(span, (",", ";")))

    def _refuse_unlike(self, parts: Sequence[Span]) -> None:
        """In `a_0, a_1, t < n` the bound is hardly meant for all."""
        names = [self.spans.name_at(part.start) for part in parts]
        if len({bool(name and name.subscripts) for name in names}) > 1:
            raise ReadError("it is not clear which index is bounded", self.peek().start)

    def quantified(self, span: Span, place: int) -> Expr:
        kind, outer = self.word(place), list(self.spans.outer(span))
        if place == span.start and self.spans.signs[place + 1] == "_":
            script, start = self.spans.argument(place + 2)
            body = Span(start + (self.spans.signs[start] in (":", ",")), span.end)
        elif place == span.start:
            cuts = [i for i in outer if self.word(i) in (*_SUCH_THAT, ".")][:1]
            cuts = cuts or [i for i in outer if self.word(i) in (",", ";")][-1:]
            if not cuts:
                raise ReadError("where the range ends is not clear", self.tokens[place].start)
            script, body = Span(place + 1, cuts[0]), Span(cuts[0] + 1, span.end)
        else:
            script = Span(place + 1, span.end)
            body = Span(span.start, place - (self.spans.signs[place - 1] == ","))
        if any(self.spans.kind(i) == "text" for i in self.spans.outer(script)):
            raise ReadError("the words in the range are not read", self.tokens[place].start)
        found = self.range_in(kind, script)
        with self.scope.binding(*found.indices), self.nested():
            return found.bound(kind, self.event(body))

    def _counted(self, found: Range, parts: list[Span], first: int, above: Span) -> list[Span]:
        """Take in `_{i, j = 1}^n`, and return the parts that are still to be read."""
        upper, rest = self.read(above), parts[first:]
        if not self._only_names(parts[:first]):
            raise ReadError("the range is not read", self.tokens[above.start].start)
        sides = self.spans.split(rest[0], ("=",)) if rest else []
        if len(sides) == 2:
            found.limits = dict.fromkeys(found.indices[: first + 1], (self.read(sides[1]), upper))
            return rest[1:]
        found.conditions += [Relation("<=", index, upper) for index in found.indices]
        return rest

    def index(self, name: Name, sort: Sort) -> Variable:
        """The variable that a binder makes of a name."""
        spelling = self.spelling(name)
        if not spelling:
            raise ReadError("the index is not clear", self.tokens[name.start].start)
        return Variable(spelling, sort)

    def _sort(self, kind: str, name: Name, below: Span, above: Span | None) -> Sort:
        texts = self.spans.texts(below)
        if above or r"\dots" in texts or ("[" in texts and "," not in texts[texts.index("[") :]):
            return Sort.INTEGER
        if {"N", "Z"} & set(texts) and r"\mathbb" in texts and "^" not in texts:
            return Sort.INTEGER
        signs = self.spans.outer_signs(below)
        if not tex.BEFORE_SET.isdisjoint(signs) or name.accents or "(‖" in signs:
            return Sort.REAL
        is_ordered = not signs.isdisjoint(tex.ORDERS)
        if BINDERS[kind].index is Sort.INTEGER and (is_ordered or "=" in signs):
            return Sort.INTEGER
        is_counted = name.base in _COUNTERS or (name.base in "rst" and texts[:2] == ["1", "<="])
        return Sort.INTEGER if is_counted and kind != "setof" else Sort.REAL

    def index_names(self, parts: Sequence[Span], *, counts: bool = False) -> list[Name]:
        """The names that a script brings in, under a sign that `counts` or under another."""
        spans = self.spans
        found: list[Name] = []
        is_counting = False
        for part in parts:
            sides = spans.split(part, tex.RELATIONS)
            lone = [spans.lone_name(side) for side in sides]
            if len(sides) > 2:
                new = list(filter(None, lone[1:-1]))
            elif lone[0]:
                new = [] if is_counting and len(sides) == 1 else [lone[0]]
                if spans.texts(part) in (["i", "<", "j"], ["i", "!=", "j"]) and not found:
                    new += filter(None, lone[1:] * (not self.scope.is_bound("j")))
            elif spans.is_group(part.start, "(", r"\{") and spans.after(part.start) == sides[0].end:
                members = map(spans.lone_name, spans.split(spans.inside(part.start), (",",)))
                new = list(filter(None, members))
            elif found:
                new = []
            elif lone[-1] and spans.kind(part.start) == "number":
                new = [lone[-1]]
            else:
                new = self._measured(sides[0])
            new = [name for name in new if not self._is_term_of(name, found, part, counts)]
            is_counting = is_counting or "=" in spans.outer_signs(part)
            found += [n for n in new if not (found and self.scope.is_bound(self.spelling(n) or ""))]
        return found

    def _is_term_of(self, name: Name, indices: Sequence[Name], part: Span, counts: bool) -> bool:
        """Whether the part only narrows another index, as `\\Delta_k > 0` does k."""
        below = [inner for span in name.subscripts for inner in self.spans.names(span)]
        if any(inner.key == index.key for inner in below for index in indices):
            return True
        is_compared = counts and not self.spans.outer_signs(part).isdisjoint((*tex.ORDERS, "!="))
        return bool(below) and is_compared and name.base not in (*_COUNTERS, "r", "s", "t")

    def _shared_name(self, script: Span) -> list[Name]:
        """The one new name that the script has in common with the term: x in `_{Ax = b} f(x)`."""
        spans = self.spans
        term = Span(self.position, min(self.stop, self.position + _LOOK_AHEAD))
        used = {name.stem for name in spans.names(term)}
        shared = {
            name.stem: name
            for name in spans.names(script)
            if name.stem in used
            and not name.subscripts
            and not name.raised
            and spans.signs[name.end] != "("
            and not self.declared(name)
        }
        return list(shared.values()) if len(shared) == 1 else []

    def _measured(self, span: Span) -> list[Name]:
        """The name in `\\|x\\| \\le 1`, or the two in `ij`."""
        spans = self.spans
        if spans.is_group(span.start, "(‖", "(|"):
            return list(filter(None, [spans.lone_name(spans.inside(span.start))]))
        names = [spans.lone_name(Span(i, i + 1)) for i in range(*span)] if span.size < 4 else [None]
        return list(filter(None, names)) if all(names) else []

    def _approach(self, below: Span) -> Range:
        sides = self.spans.split(below, _APPROACHES)
        name = self.spans.lone_name(sides[0])
        if not name or len(sides) > 2:
            raise ReadError("what the limit runs over is not clear", self.peek().start)
        is_counter = name.base in _COUNTERS and (
            len(sides) == 1 or "oo" in self.spans.texts(sides[1])
        )
        index = self.index(name, Sort.INTEGER if is_counter else Sort.REAL)
        if len(sides) == 1:
            return Range([index], list(unstated(index)), INFINITY)
        side, target = _APPROACHES[self.spans.signs[sides[0].end]], sides[1]
        ending = "".join(self.spans.texts(target)[1:][-4:])
        for mark in ("^{+}", "^{-}", "^+", "^-", "+", "-"):
            if ending.endswith(mark):
                side, target = (
                    ">" if "+" in mark else "<",
                    Span(target.start, target.end - len(mark)),
                )
                break
        point = self.read(target)
        is_sided = side and point not in (INFINITY, MINUS_INFINITY)
        return Range([index], self.related(side, index, point) if is_sided else [], point)
