"""The part of the LaTeX grammar that reads sums, extrema, limits, integrals and derivatives."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from bounds.language.grammar import call
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parsing import ambiguous
from bounds.language.latex.ranges import Range, RangeParser, unstated
from bounds.language.latex.sets import is_dots, membership, spelled_out
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_declared
from bounds.language.limits import fold
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Negation,
    Operator,
    Variable,
    bind,
    free_variables,
    number,
)

_EXTREMA = {"maximum": "max", "minimum": "min", "sup": "max", "inf": "min"}
_ENDS = frozenset({*tex.LOOSE, *tex.RELATIONS, ",", ";", r"\mid", r"\over"})


class Factor(NamedTuple):
    """A factor, the sign before it, and the place at which it starts."""

    op: Operator
    value: Expr
    start: int


class _Differential(NamedTuple):
    """`d x` or `d\\mu(x)`: its span, the name after the d, and what that name is applied to."""

    span: Span
    name: Name
    at: Name | None


class BinderParser(RangeParser):
    """A binder's term is the product that follows it, and any later terms that use its index."""

    @abstractmethod
    def factors(self) -> list[Factor]:
        """The factors of a product."""

    def binder(self, word: Token) -> Expr:
        """What follows the sign of a binder."""
        start, kind = self.position - 1, tex.BINDERS[word.text]
        below, above = self.scripts()
        try:
            if below is None:
                return self._without_index(word, kind, above)
            found = self.range_in(kind, below, above)
        except ReadError as error:
            # Without its index, the binder may reach to the end.
            self.position = self.stop
            return self.unsure(Span(start, self.stop), error)
        with self.scope.binding(*found.indices):
            is_negative = self.accept("-")
            factors = self.factors()
            outside = self._outside(kind, factors, found)
            term = fold([(factor.op, factor.value) for factor in factors])
            terms: list[tuple[Operator, Expr]] = [("-" if is_negative else "+", term)]
            end = self.position if outside else self._last_use(found.letters)
            if is_longer := end > self.position:
                self.doubt = self.doubt or ambiguous(
                    "the end of this sum", "put its terms in brackets", word
                )
                is_repeated = self.spans.texts(Span(factors[0].start, self.position))[:2] == [
                    self.peek(1).text,
                    self.peek(2).text,
                ]
                is_longer = kind in _EXTREMA and self.sign == "-" and is_repeated
                terms.append(("+", self.within(Span(self.position, end), self.expression)))
                self.position = end
        if is_longer or outside is None:
            cause = ambiguous(f"the end of this {word.text}", "put its term in brackets", word)
            return self.unsure(Span(start, self.position), cause)
        term = _added(terms)
        if kind not in ("sum", "prod") and len(found.indices) == 1:
            term = self._varying(term, found.indices[0])
        return fold([("*", found.bound(kind, term)), *((f.op, f.value) for f in outside)])

    def _varying(self, term: Expr, index: Variable) -> Expr:
        """A limit of what does not show its index is no limit of a constant."""
        variables = free_variables(term)
        if index in variables or all(is_declared(v.name, self.scope) for v in variables):
            return term
        return Call("varying", (term, index))

    def _outside(self, kind: str, factors: list[Factor], found: Range) -> list[Factor] | None:
        """Take off the last factors if they are not under the binder. None if that is not clear."""
        if kind == "sum":
            return []
        uses = [i for i, f in enumerate(factors) if free_variables(f.value) & set(found.indices)]
        if not uses or uses[-1] + 1 == len(factors):
            return []
        rest = factors[uses[-1] + 1 :]
        signs = self.spans.signs
        if signs[rest[0].start] in tex.BINDERS or (
            kind != "prod" and signs[rest[0].start - 1] == "*"
        ):
            del factors[uses[-1] + 1 :]
            return rest
        return None if kind == "prod" else []

    def _last_use(self, letters: set[str]) -> int:
        """Where the last term ends that uses one of the letters before they are bound anew."""
        end, uses = self.position, False
        if self.sign not in ("+", "-"):
            return end
        signs, tokens = self.spans.signs, self.tokens
        for i in self.spans.outer(Span(self.position, self.stop)):
            if signs[i] in _ENDS:
                return i if uses else end
            if signs[i] in ("+", "-") and uses:
                end, uses = i, False
            for j in range(i, self.spans.after(i + (signs[i] in ("^", "_")))):
                if j < self.stop and self._binds(j, letters):
                    return end
                if j < self.stop and tokens[j].kind == "name" and tokens[j].text in letters:
                    uses = uses or signs[j + 1] != "_" or self._is_index_name(j)
        return self.stop if uses else end

    def _is_index_name(self, i: int) -> bool:
        name = self.spans.name_at(i)
        return bool(name and (self.declared(name) or self.has_bound(name.subscripts[0])))

    def _binds(self, i: int, letters: set[str]) -> bool:
        signs = self.spans.signs
        if signs[i] in tex.INTEGRALS:
            return any(d.name.base in letters for d in self._differentials(i + 1, 1))
        if signs[i] not in tex.BINDERS:
            return False
        i = self.spans.argument(i + 2)[1] if signs[i + 1] == "^" else i + 1
        if signs[i] != "_":
            return False
        below = self.spans.argument(i + 1)[0]
        head = self.spans.split(below, (":", r"\mid", r"\to"))[0]
        return any(
            name.base in letters for name in self.index_names(self.spans.split(head, (",", ";")))
        )

    def _without_index(self, word: Token, kind: str, above: Span | None) -> Expr:
        """`\\max(a, b)`, `\\sup\\{f(x) : x > 0\\}`, `\\max S` and `\\sum x_i`."""
        spans = self.spans
        if kind in ("sum", "prod", "bigunion", "bigintersection") and not above:
            return self._over_subscript(kind, word)
        if self.at_group("{") and spans.is_group(self.position + 1, *tex.ROUND):
            span = self.group()
            return self.within(span, lambda: self._without_index(word, kind, above))
        if above or not self.at_group(*tex.ROUND, "{"):
            raise ReadError(f"what {word.text} runs over is not clear", word.start)
        span = self.group()
        if len(parts := spans.split(span, (":", r"\mid"))) > 1:
            found, term = self.builder(parts[0], Span(parts[1].start, span.end))
            return found.bound(kind, term)
        items = self.items(span)
        if kind not in _EXTREMA:
            raise ReadError(f"what {word.text} runs over is not clear", word.start)
        if any(map(is_dots, items)) and (run := spelled_out(items, kind)):
            return run
        if len(items) == 1 and self.strangers:
            return self.applied(self.stranger(word.text[1:]), items)
        return call(_EXTREMA[kind], items, word.start)

    def _over_subscript(self, kind: str, word: Token) -> Expr:
        """`\\sum x_i` runs over the one letter that its term has as a subscript."""
        letters: dict[str, Name] = {}
        signs = self.spans.signs
        for i in self.spans.outer(Span(self.position, self.stop)):
            if i > self.position and (signs[i] in _ENDS or signs[i] in (*tex.ADDING, *tex.BINDERS)):
                break
            for j in range(i, min(self.spans.after(i), self.stop)):
                if signs[j] == "_" and (
                    name := self.spans.lone_name(self.spans.argument(j + 1)[0])
                ):
                    letters.update({name.stem: name} if not self.declared(name) else {})
        if len(letters) != 1:
            raise ReadError(f"what {word.text} runs over is not clear", word.start)
        index = self.index(letters.popitem()[1], Sort.INTEGER)
        with self.scope.binding(index):
            return bind(kind, self.product(), index, where=unstated(index))

    def builder(self, left: Span, right: Span) -> tuple[Range, Expr]:
        """The range and the term of `{x \\in S : x > 0}` or `{f(x) : x \\in S}`."""
        subject = self.spans.split(left, tex.RELATIONS)[0]
        if self.spans.lone_name(subject) and not (
            self.spans.signs[subject.start + 1] == "_" and subject == left
        ):
            found = self.range_in("setof", Span(left.start, right.end))
        else:
            found = self.range_in("setof", right)
        with self.scope.binding(*found.indices):
            return found, self.read(subject if self.spans.lone_name(subject) else left)

    def integral(self, word: Token) -> Expr:
        """What follows an integral sign."""
        start = self.position - 1
        below, above = self.scripts()
        count = tex.INTEGRALS[word.text]
        found = self._differentials(self.position, count)
        if not found and count == 1 and (term := self._over_fraction(below, above)):
            return term
        if len(found) < count or (above and not below):
            self.position = self.stop
            cause = ReadError("the integral has no differential", word.start)
            return self.unsure(Span(start, self.stop), cause)
        body, self.position = Span(self.position, found[0].span.start), found[-1].span.end
        if not body.size and self.at_factor():
            body = Span(self.position, self.stop)
            signs = self.spans.signs
            ends = (i for i in self.spans.outer(body) if signs[i] in (*_ENDS, "+", "-"))
            self.position = next(ends, self.stop)
            body = Span(body.start, self.position)
        if body.size and self.spans.signs[body.end - 1] == "*":
            body = Span(body.start, body.end - 1)
        return self._integrated(body, found, below, above)

    def _over_fraction(self, below: Span | None, above: Span | None) -> Expr | None:
        """An integral whose differential stands in a numerator, as in `\\int \\frac{dx}{x}`."""
        spans = self.spans
        if self.sign != r"\frac" or (above and not below):
            return None
        top, middle = spans.argument(self.position + 1)
        bottom, end = spans.argument(middle)
        last = self._differential(top.end - 2) if top.size > 1 else None
        if not last or last.span.end != top.end or spans.kind(end) in ("name", "number"):
            return None
        self.position = end
        return self._integrated(Span(top.start, last.span.start), [last], below, above, bottom)

    def _differentials(self, start: int, count: int) -> list[_Differential]:
        """The differentials that close an integral, past those of the integrals inside it."""
        spans, inner = self.spans, 0
        found: list[_Differential] = []
        for i in spans.outer(Span(start, self.stop)):
            if spans.signs[i] in tex.RELATIONS or len(found) == count:
                break
            inner += tex.INTEGRALS.get(spans.signs[i], 0)
            if (each := self._differential(i)) and not (found and i < found[-1].span.end):
                if inner:
                    inner -= 1
                elif not found or found[-1].span.end == i:
                    found.append(each)
        return found

    def _differential(self, i: int) -> _Differential | None:
        spans = self.spans
        if self.tokens[i].text in ("d", r"\partial") and (name := spans.name_at(i + 1)):
            if name.raised or self.scope.is_bound("d"):
                return None
            at = spans.lone_name(spans.inside(name.end)) if spans.is_group(name.end, "(") else None
            return _Differential(Span(i, spans.after(name.end) if at else name.end), name, at)
        name = spans.name_at(i)
        if name and spans.is_group(name.end, "(") and self.tokens[name.end + 1].text == "d":
            inner = spans.inside(name.end)
            if at := spans.lone_name(Span(inner.start + 1, inner.end)):
                return _Differential(Span(i, inner.end + 1), name, at)
        return None

    def _integrated(
        self,
        body: Span,
        found: list[_Differential],
        below: Span | None,
        above: Span | None,
        divisor: Span | None = None,
    ) -> Expr:
        texts = self.spans.texts(body) + (self.spans.texts(divisor) if divisor else [])
        first = found[0]
        at, domain = first.at, below
        is_measure = not above and (
            first.name.base not in texts
            or {"d", r"\frac"} <= set(texts)
            or first.name.accents == ["bb"]
        )
        if not at and is_measure and below and (name := self.spans.lone_name(below)):
            at, domain = (
                (name, None) if name.base in texts and name.base.islower() else (None, below)
            )
        is_measure = bool(at) or (is_measure and len(found) == 1 and any(map(str.isalpha, texts)))
        indices = [self.index(each.at or each.name, Sort.REAL) for each in found]
        if is_measure:
            indices[0] = self.index(at, Sort.REAL) if at else Variable("point")
        with self.scope.binding(*indices):
            term = self.read(body) if body.size else number(1)
            term = Binary("/", term, self.read(divisor)) if divisor else term
        for each, index in zip(found, indices, strict=True):
            where: tuple[Expr, ...] = ()
            if each.at or (each is first and is_measure):
                where = (Call("sim", (index, self.value(each.name, is_head=True))),)
            term = self._varying(term, index) if is_measure or not above else term
            if below and above and len(found) == 1:
                return bind("integral", term, index, self.read(below), self.read(above), where)
            if domain and len(found) == 1 and not self.states(domain):
                where += membership(index, self.set_in(domain))
            elif domain:
                scripts = Span(domain.start, (above or domain).end)
                with self.scope.binding(*indices):
                    cause = ReadError("the range of the integral is not read", self.peek().start)
                    where += (self.unsure(scripts, cause, Sort.EVENT),)
            term = bind("integral", term, index, where=where or unstated(index))
        return term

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
        is_shown = index in free_variables(term)
        for _ in range(times):
            term = (
                bind("diff", term, index, upper=point)
                if is_shown
                else Call("derivative", (term, point))
            )
        return term


def _added(terms: list[tuple[Operator, Expr]]) -> Expr:
    """The terms, of which the second has its own sign."""
    first = Negation(terms[0][1]) if terms[0][0] == "-" else terms[0][1]
    return first if len(terms) == 1 else _after(first, terms[1][1])


def _after(first: Expr, rest: Expr) -> Expr:
    match rest:
        case Binary("+" | "-" as op, left, right):
            return Binary(op, _after(first, left), right)
        case Negation(operand):
            return Binary("-", first, operand)
    return Binary("+", first, rest)
