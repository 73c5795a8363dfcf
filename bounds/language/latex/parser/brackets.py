"""The part of the LaTeX grammar that reads what is in brackets, bars and braces."""

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import is_dots
from bounds.language.latex.kinds import ends_operand
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.operators import OperatorParser
from bounds.language.latex.sets import integers
from bounds.language.latex.spans import Span
from bounds.language.latex.words import is_declared
from bounds.language.source import ReadError
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Binary, Call, Expr, Variable, number

_ROUNDING = {"⌈": "ceil", "⌊": "floor"}
_BY_SETS = frozenset({r"\cup", r"\cap", r"\setminus"})


class BracketParser(OperatorParser):
    """Round, square and curly brackets all group, unless what they hold or adjoin shows more."""

    def enclosed(self) -> Expr:
        """The bracket that opens next, with a subscript that belongs to it."""
        start, opener = self.position, self.sign
        span = self.group()
        try:
            if opener == "{":
                return self._invisible(span)
            if opener in ("(|", "(‖"):
                return self._between_bars(opener, span)
            if opener in _ROUNDING:
                return Call(_ROUNDING[opener], (self.read(span),))
            if opener in ("⟨", "⟦"):
                return self._angled(opener, span)
            if family := self._family(opener, span):
                return family
            inner = self._round(opener, span)
            return (opener == "[" and self.difference(inner, may_be_an_entry=True)) or inner
        except ReadError as error:
            return self.unsure(Span(start, self.position), error)

    def subscript(self) -> Span | None:
        """Pass the subscript that comes next, or that follows a power."""
        spans = self.spans
        if (
            self.sign == "^"
            and spans.signs[(middle := spans.argument(self.position + 1)[1])] == "_"
        ):
            below, end = spans.argument(middle + 1)
            if end <= self.stop:
                self.passed[middle] = end
                return below
        return self.argument() if self.accept("_") else None

    def _between_bars(self, opener: str, span: Span) -> Expr:
        spans, strangers = self.spans, self.strangers
        is_double = spans.is_group(span.start, "(|") and spans.after(span.start) == span.end
        is_double = is_double and opener == "(|"
        inner = self.read(spans.inside(span.start) if is_double else span)
        if below := self.subscript():
            return Call("norm", (inner, self.note(below)))
        if opener == "(‖" or (is_double and self.strangers > strangers):
            return Call("norm", (inner,))
        return Call("abs", (Call("abs", (inner,)) if is_double else inner,))

    def _angled(self, opener: str, span: Span) -> Expr:
        items = [self.read(part) for part in self.spans.split(span, (",", r"\mid", ";"))]
        if opener == "⟦":
            if len(items) > 2 or self.states(span):
                return Call("indicator", (self.event(span),))
            return integers(*(items if len(items) == 2 else (number(1), items[0])))
        notes = [self.note(below)] if (below := self.subscript()) else []
        if len(items) == 2:
            return Call("inner", (*items, *notes))
        head = self.stranger("angle")
        return self.applied(Apply(head, tuple(notes), indexed=True) if notes else head, items)

    def _family(self, opener: str, span: Span) -> Expr | None:
        """`(x_t)_{t \\ge 0}` or `\\{x_i\\}_{i=1}^n`."""
        if self.sign != "_":
            return None
        below = self.spans.argument(self.position + 1)[0]
        if not self.states(below) or (opener == "[" and not self._is_counted(below)):
            return None
        found = self.range_in("family", below, self.scripts()[1])
        with self.scope.binding(*found.indices):
            items = self.items(span)
        term = items[0] if len(items) == 1 else Call("tuple", tuple(items))
        return found.bound("setof" if opener == r"\{" else "family", term)

    def _is_counted(self, below: Span) -> bool:
        """Whether `[...]_{i=1}^n` lists terms, unlike `[...]_{x=0}^1`, which is a difference."""
        return self.tokens[below.start].text in ("i", "j", "k")

    def _round(self, opener: str, span: Span) -> Expr:
        spans = self.spans
        signs = spans.outer_signs(span)
        before, after = spans.signs[span.start - 2], self.sign
        is_set = not _BY_SETS.isdisjoint((before, after)) or (
            self.set_span is not None and span.start - 1 in spans.outer(self.set_span)
        )
        if opener == r"\{":
            return self._curly(span, signs, is_set=is_set)
        if self.states(span) and "," not in signs:
            event = self.event(span)
            is_test = opener == "[" and not is_set and sort_of(event) is Sort.EVENT
            return Call("indicator", (event,)) if is_test else event
        brackets = opener + spans.signs[span.end]
        if "," in signs or ";" in signs:
            items = [self.read(part) for part in spans.split(span, (",", ";"))]
            return self.pair(items, brackets, is_set=is_set)
        if brackets not in ("()", "[]"):
            raise ReadError(f"expected '{tex.BRACKETS[opener]}'", self.tokens[span.end].start)
        if r"\mid" in signs:
            return self.arguments(span)[0]
        inner = self.read(span)
        if isinstance(inner, Variable) and not is_declared(inner.name, self.scope):
            # Round a lone name, and beside nothing, a square bracket is no grouping.
            is_alone = span.start == 1 or before in ("(|", *tex.RELATIONS)
            is_set = is_set or (is_alone and self.finished)
        return integers(number(1), inner) if is_set and opener == "[" else inner

    def _curly(self, span: Span, signs: set[str], *, is_set: bool) -> Expr:
        spans = self.spans
        if len(parts := spans.split(span, (":", r"\mid"))) > 1:
            found, term = self.builder(parts[0], Span(parts[1].start, span.end))
            return found.bound("setof", term)
        if self.states(span):
            return self.event(span)
        strangers = self.strangers
        items = self.items(span)
        start = span.start - 1
        is_alone = not (start and ends_operand(self.tokens[start - 1])) and not self.at_factor()
        is_alone = is_alone and tex.INFIX.isdisjoint((spans.signs[start - 1], self.sign, *signs))
        is_alone = is_alone and self.strangers > strangers and self.sign != "^"
        if len(items) != 1 or is_set or is_alone or is_dots(items[0]):
            return self.as_set(items)
        return items[0]

    def _invisible(self, span: Span) -> Expr:
        """Braces do not show, so `2{a+b}` is printed as 2a+b, whatever its author meant."""
        spans = self.spans
        inner, signs = self.formula_in(span), spans.outer_signs(span)
        if signs & {r"\over", r"\choose"}:
            return inner
        before = spans.signs[span.start - 2] if span.start > 1 else "("
        is_raised = self.sign in ("^", "!")
        is_whole_term = not (self.at_factor() or self.sign in ("*", "/")) and (
            before in ("+", ",", *tex.BRACKETS, *tex.RELATIONS)
        )
        is_product = isinstance(inner, Binary) and inner.op == "*" and len([*spans.outer(span)]) > 1
        if (signs & {"+", "-"} and (is_raised or not is_whole_term)) or (
            (is_product or "/" in signs) and (is_raised or before == "/")
        ):
            self.unclear = ambiguous(
                "a group in braces",
                "they do not show, so use brackets",
                self.tokens[span.start - 1],
            )
        return inner
