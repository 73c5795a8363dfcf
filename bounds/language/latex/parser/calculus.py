"""The part of the LaTeX grammar that reads integrals and derivatives."""

from dataclasses import replace
from typing import NamedTuple

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.ranges import RangeParser, unstated
from bounds.language.latex.sets import membership
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_declared
from bounds.language.limits import MAX_NESTING
from bounds.language.source import ReadError, Token
from bounds.logic.definedness import obligations_around
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Call,
    Comparison,
    Expr,
    Formulas,
    Relation,
    Variable,
    bind,
    free_variables,
    number,
    substitute,
    subterms,
)

ENDS = frozenset({*tex.LOOSE, *tex.RELATIONS, ",", ";", r"\mid", r"\over"})
"""The signs past which no operator's term runs."""


_RUNNING = ("r", "s", "t", "u", "v", "w", "x", "y", "z", "theta")


class _Differential(NamedTuple):
    """`dx` has a `name`, `d\\mu(x)` a `measure` too, and `d(\\mu + \\nu)` only a measure."""

    span: Span
    name: Name | None
    measure: Span | None = None


class CalculusParser(RangeParser):
    """An integral runs to its differential."""

    def varying(self, term: Expr, index: Variable) -> Expr:
        """A limit of what does not show its index is no limit of a constant."""
        variables = free_variables(term)
        if index in variables or all(is_declared(v.name, self.scope) for v in variables):
            return term
        return Call("varying", (term, index))

    def integral(self, word: Token) -> Expr:
        """What follows an integral sign."""
        start, spans = self.position - 1, self.spans
        below, above = self.scripts()
        count = tex.INTEGRALS[word.text]
        found = self._differentials(self.position, count)
        if len(found) == count and (below or not above):
            body, self.position = Span(self.position, found[0].span.start), found[-1].span.end
            if not body.size and self.at_factor():
                body = self.rest_of_term()
            elif spans.signs[body.end - 1] == "*" and spans.signs[body.end - 2] not in ("_", "^"):
                body = Span(body.start, body.end - 1)
            return self._integrated([body], found, below, above)
        if self.sign == r"\frac" and count == 1 and (below or not above):
            top, middle = spans.argument(self.position + 1)
            bottom, end = spans.argument(middle)
            last = self._differential(top.end - 2) if top.size > 1 else None
            if last and last.span.end == top.end and spans.kind(end) not in ("name", "number"):
                self.position = end
                return self._integrated(
                    [Span(top.start, top.end - 2), bottom], [last], below, above
                )
        self.position = self.stop
        cause = ReadError("the integral has no differential", word.start)
        return self.unsure(Span(start, self.stop), cause)

    def difference(self, term: Expr, *, may_be_an_entry: bool = False) -> Expr | None:
        """What `[F(x)]_a^b` is, if both scripts come next and it is clear which letter they set."""
        start, spans = self.position, self.spans
        below, above = self.scripts()
        end, self.position = self.position, start
        if not (below and above) or spans.texts(below) in (["+"], ["-"]):
            return None
        ends = [spans.split(spans.bare(script), ("=",)) for script in (below, above)]
        named = spans.lone_name(ends[0][0]) if len(ends[0]) == 2 else None
        is_squared = spans.texts(above) == ["2"] and spans.texts(below) != ["0"]
        if may_be_an_entry and not named and (is_squared or spans.is_only(above, r"\top", "T")):
            return None
        if any(spans.outer_signs(parts[-1]) & ENDS for parts in ends):
            return None
        low, high = (self.read(parts[-1]) for parts in ends)
        heads = (part.head for part in subterms(term) if isinstance(part, Apply))
        letters = free_variables(term) - free_variables(low, high, *heads)
        wanted = [self.spelling(named)] if named else _RUNNING
        is_list = may_be_an_entry and isinstance(term, Variable) and low == number(1)
        match [x for x in letters if x.name in wanted and x.sort is Sort.REAL]:
            case [x] if not (is_list or _is_an_index(x, term)):
                self.position = end
                return Binary("-", _taken_at(term, x, high, "<"), _taken_at(term, x, low, ">"))
        return None

    def rest_of_term(self) -> Span:
        """Pass all that comes before the next `+` or `-`."""
        start, signs = self.position, self.spans.signs
        places = self.spans.outer(Span(start, self.stop))
        ends = (i for i in places if signs[i] in ENDS or signs[i] in tex.ADDING)
        self.position = next(ends, self.stop)
        return Span(start, self.position)

    def integrated_names(self, i: int) -> list[str | None]:
        """The variable of the integral whose sign is at i."""
        return [self.spelling(each.name) for each in self._differentials(i + 1, 1) if each.name]

    def _differentials(self, start: int, count: int) -> list[_Differential]:
        """The differentials that close an integral, past those of the integrals inside it."""
        spans, inner, passed = self.spans, 0, 0
        found: list[_Differential] = []
        for i in spans.outer(Span(start, self.stop)):
            inner += tex.INTEGRALS.get(spans.signs[i], 0)
            if spans.signs[i] in tex.RELATIONS or len(found) == count or inner > MAX_NESTING:
                break
            if i >= passed and (each := self._differential(i)):
                passed = each.span.end
                if inner:
                    inner -= 1
                elif not found or found[-1].span.end == i:
                    found.append(each)
        return found

    def _differential(self, i: int) -> _Differential | None:
        spans, mark = self.spans, self.tokens[i].text
        if mark == r"\partial" and spans.is_group(i + 1, "("):
            end = spans.after(i + 1)
            end = spans.after(end) if spans.is_group(end, "(") else end
            return _Differential(Span(i, end), None, Span(i + 1, end))
        if mark in ("d", r"\partial") and (name := spans.name_at(i + 1)):
            if name.raised or self.scope.is_bound("d"):
                return None
            if not spans.is_group(name.end, "("):
                return _Differential(Span(i, name.end), name)
            at, end = spans.lone_name(spans.inside(name.end)), spans.after(name.end)
            if at:
                return _Differential(Span(i, end), at, Span(name.start, name.end))
            is_measure = spans.is_list(spans.inside(name.end))
            measure = _Differential(Span(i, end), None, Span(name.start, end))
            return measure if is_measure else _Differential(Span(i, name.end), name)
        name = spans.name_at(i)
        if name and spans.is_group(name.end, "(") and self.tokens[name.end + 1].text == "d":
            inner = spans.inside(name.end)
            if at := spans.lone_name(Span(inner.start + 1, inner.end)):
                return _Differential(Span(i, inner.end + 1), at, Span(name.start, name.end))
        return None

    def _integrated(
        self, body: list[Span], found: list[_Differential], below: Span | None, above: Span | None
    ) -> Expr:
        """The integral of the body, which is one span or the two of a fraction."""
        texts = {text for span in body for text in self.spans.texts(span)}
        if not above:
            found = [self._as_measure(each, texts) if len(found) == 1 else each for each in found]
        if below and not above and (not found[0].name or found[0].measure):
            # The script may name the variable, as in `\int_{x \in S} f(x) \, d\mu`.
            variable, *domain = self.spans.split(below, ("in",))
            name = self.spans.lone_name(variable)
            if name and name.base.islower() and (domain or name.base in texts):
                found[0], below = found[0]._replace(name=name), next(iter(domain), None)
        if below and above and len(start := self.spans.split(self.spans.bare(below), ("=",))) == 2:
            name = self.spans.lone_name(start[0])  # as in `\int_{t=0}^1`
            if name and found[0].name and name.key == found[0].name.key:
                below = start[1]
        indices = [self.index(d.name, Sort.REAL) if d.name else Variable("point") for d in found]
        with self.scope.binding(*indices):
            term = self.read(body[0]) if body[0].size else number(1)
            term = Binary("/", term, self.read(body[1])) if len(body) > 1 else term
        for each, index in zip(found, indices, strict=True):
            where: Formulas = (
                (Call("sim", (index, self.read(each.measure))),) if each.measure else ()
            )
            term = self.varying(term, index) if each.measure or not above else term
            if below and above and len(found) == 1:
                return bind("integral", term, index, self.read(below), self.read(above), where)
            if below:
                where += self._domain(indices, Span(below.start, (above or below).end))
            term = bind("integral", term, index, where=where or unstated(index))
        return term

    def _as_measure(self, found: _Differential, texts: set[str]) -> _Differential:
        """In `\\int f \\, d\\mu`, the letter after the d is no variable of the integrand."""
        name = found.name
        if not name or found.measure or not any(map(str.isalpha, texts)):
            return found
        if name.base in texts and not {"d", r"\frac"} <= texts and name.accents != ["bb"]:
            return found
        is_variable = name.base in texts and name.base in "stuvwxyz"
        return found if is_variable else _Differential(found.span, None, Span(name.start, name.end))

    def _domain(self, indices: list[Variable], script: Span) -> Formulas:
        if len(indices) == 1 and not self.states(script):
            return membership(indices[0], self.set_in(script))
        with self.scope.binding(*indices):
            if len(indices) == 1:
                return (self.event(script),)
            cause = ReadError("the range of the integral is not read", self.peek().start)
            return (self.unsure(script, cause, Sort.EVENT),)

    def derivative(self, top: Span, bottom: Span) -> Expr | None:
        """`\\frac{d}{dx} f(x)` or `\\frac{\\partial f}{\\partial x}`, if the fraction is one."""
        spans, marks = self.spans, ("d", r"\partial")
        if not top.size or bottom.size < 2 or self.tokens[top.start].text not in marks:
            return None
        if self.tokens[bottom.start].text != self.tokens[top.start].text:
            return None
        if spans.signs[bottom.start + 1] in ("_", "^", "'", *tex.INFIX, *tex.FUNCTIONS):
            return None
        start, order = top.start + 1, None
        if spans.signs[start] == "^":
            order, start = spans.argument(start + 1)
        if spans.signs[start] in ("_", "'", *tex.INFIX) and start < top.end:
            return None
        if is_declared("d", self.scope) and self.tokens[top.start].text == "d":
            advice = r"d is declared; for a product write \cdot"
            raise ambiguous("d/dx", advice, self.tokens[top.start])
        cuts = [
            i for i in spans.outer(bottom) if self.tokens[i].text == self.tokens[top.start].text
        ]
        by = [Span(a + 1, b) for a, b in zip(cuts, [*cuts[1:], bottom.end], strict=True)]
        name = spans.name_at(by[0].start)
        is_plain = bool(name and len(by) == 1 and name.end == bottom.end and not name.subscripts)
        times = spans.texts(order) if order else ["1"]
        is_plain = is_plain and times in (["1"], ["2"], ["3"])
        if name and is_plain and times == (spans.texts(name.raised) if name.raised else ["1"]):
            return self._differentiated(Span(start, top.end), name, int(times[0]))
        term = self.read(Span(start, top.end)) if start < top.end else self.product()
        return Call(
            "derivative", (term, *map(self.read, by), *([self.read(order)] if order else []))
        )

    def _differentiated(self, span: Span, name: Name, times: int) -> Expr:
        point = self.value(replace(name, raised=None))
        index = point if isinstance(point, Variable) else self.index(name, Sort.REAL)
        with self.scope.binding(index):
            term = self.read(span) if span.size else self.product()
        is_shown = index in free_variables(term) or not free_variables(term)
        for _ in range(times):
            term = (
                bind("diff", term, index, upper=point)
                if is_shown
                else Call("derivative", (term, point))
            )
        return term


def _is_an_index(x: Variable, term: Expr) -> bool:
    entries = (part for part in subterms(term) if isinstance(part, Apply) and part.indexed)
    return x in free_variables(*entries)


def _taken_at(term: Expr, x: Variable, end: Expr, side: Comparison) -> Expr:
    """The term at one end. Where it may well have no value, that is its limit from inside."""
    if end in (INFINITY, MINUS_INFINITY):
        return bind("lim", term, x, upper=end)
    risks = [need.subterm for _, need in obligations_around(term, ())]
    vanishing = (x,) if end == number(0) else (Binary("-", x, end), Binary("-", end, x))
    if any(part in vanishing for risk in risks for part in subterms(risk)):
        return bind("lim", term, x, upper=end, where=(Relation(side, x, end),))
    return substitute(term, {x: end})
