"""The part of the LaTeX grammar that reads sums, products, extrema and limits."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bounds.language.grammar import call
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import is_dots, spelled_out
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.calculus import ENDS, CalculusParser
from bounds.language.latex.parser.ranges import Range, unstated
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_word
from bounds.language.limits import fold
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Expr,
    Negation,
    Operator,
    Variable,
    bind,
    free_variables,
)

_EXTREMA = {"maximum": "max", "minimum": "min", "sup": "max", "inf": "min"}


class Factor(NamedTuple):
    """A factor, the sign before it, and the place at which it starts."""

    op: Operator
    value: Expr
    start: int


class BinderParser(CalculusParser):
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
            end = self.position if outside else self._last_use(found.indices)
            if is_longer := end > self.position:
                if kind == "sum":
                    advice = "put its terms in brackets"
                    self.doubt = self.doubt or ambiguous("the end of this sum", advice, word)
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
            term = self.varying(term, found.indices[0])
        return fold([("*", found.bound(kind, term)), *((f.op, f.value) for f in outside)])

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

    @cached_property
    def _last_places(self) -> dict[str | None, int]:
        """Where each name last stands, so that no search for it need go further."""
        names = self.spans.names(Span(0, len(self.tokens)))
        return {text: name.start for name in names for text in (name.stem, self.spelling(name))}

    def _last_use(self, indices: Sequence[Variable]) -> int:
        """Where the last term ends that uses one of the indices before they are bound anew."""
        end, uses = self.position, False
        if self.sign not in ("+", "-"):
            return end
        spans, names, accented = self.spans, {index.name for index in indices}, 0
        last = max(self._last_places.get(name, 0) for name in names)
        for i in spans.outer(Span(self.position, self.stop)):
            if spans.signs[i] in ENDS or (i > last and not uses):
                return i if uses else end
            if spans.signs[i] in ("+", "-") and uses:
                end, uses = i, False
            for j in range(i, min(spans.after(i + (spans.signs[i] in ("^", "_"))), self.stop)):
                if self._binds(j, names):
                    return end
                if j >= accented and (name := spans.name_at(j)):
                    accented = spans.argument(j + 1)[1] if spans.signs[j] in tex.ACCENTS else 0
                    is_head = name.stem in names and any(map(self.has_bound, name.subscripts))
                    uses = uses or is_head or self.spelling(name) in names
        return self.stop if uses else end

    def _binds(self, i: int, names: set[str]) -> bool:
        signs = self.spans.signs
        if signs[i] in tex.INTEGRALS:
            return not names.isdisjoint(self.integrated_names(i))
        if signs[i] not in tex.BINDERS:
            return False
        i = self.spans.argument(i + 2)[1] if signs[i + 1] == "^" else i + 1
        if signs[i] != "_":
            return signs[i] not in tex.BRACKETS
        below = self.spans.argument(i + 1)[0]
        head = self.spans.split(below, (":", r"\mid", r"\to"))[0]
        return any(
            self.spelling(name) in names
            for name in self.index_names(self.spans.split(head, (",", ";")))
        )

    def _without_index(self, word: Token, kind: str, above: Span | None) -> Expr:
        """`\\max(a, b)`, `\\sup\\{f(x) : x > 0\\}`, `\\max S` and `\\sum x_i`."""
        spans = self.spans
        is_listing = kind in _EXTREMA and self.at_group(*tex.ROUND, "{")
        if not (above or is_listing or kind.startswith("arg")):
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
            if i > self.position and (signs[i] in ENDS or signs[i] in (*tex.ADDING, *tex.BINDERS)):
                break
            for j in range(i, min(self.spans.after(i), self.stop)):
                if signs[j] == "_" and (
                    name := self.spans.lone_name(self.spans.argument(j + 1)[0])
                ):
                    is_free = not self.declared(name) and not is_word(name.base)
                    letters.update({name.stem: name} if is_free else {})
        if len(letters) != 1:
            raise ReadError(f"what {word.text} runs over is not clear", word.start)
        index = self.index(letters.popitem()[1], Sort.INTEGER)
        with self.scope.binding(index):
            term = self.product()
            if self._last_use([index]) > self.position:
                raise ambiguous(f"the end of this {word.text}", "put its term in brackets", word)
        return bind(kind, term, index, where=unstated(index))

    def builder(self, left: Span, right: Span) -> tuple[Range, Expr]:
        """The range and the term of `{x \\in S : x > 0}` or `{f(x) : x \\in S}`."""
        subject = self.spans.split(left, tex.RELATIONS)[0]
        name = self.spans.lone_name(subject)
        is_typed = subject != left and (bool(name) or self.spans.is_group(subject.start, "("))
        if is_typed or (name and not name.subscripts):
            found = self.range_in("setof", Span(left.start, right.end))
        else:
            found = self.range_in("setof", right)
        with self.scope.binding(*found.indices):
            return found, self.read(subject if is_typed else left)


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
