"""Formulas in LaTeX. Where a reader of the paper could take one in two ways, no way is chosen."""

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.context import Context
from bounds.language.latex.dots import geometric, is_dots, progression
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.binders import Factor
from bounds.language.latex.parser.factors import FactorParser
from bounds.language.latex.spans import Span
from bounds.language.limits import fold
from bounds.language.source import ReadError
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Binary, Call, Expr, Negation, Number, Operator, Relation

__all__ = ["Context", "LatexParser"]


class LatexParser(FactorParser):
    """Reads expressions with implicit products."""

    def whole(self, *, is_set: bool = False) -> Expr:
        """All the tokens, as one term."""
        span = Span(self.position, self.stop)
        result = self.checked(lambda: self.set_in(span) if is_set else self.within(span, self.term))
        self.position = self.stop
        return result

    def term(self) -> Expr:
        start = self.position
        if self.stop - start > 2 and (cut := self._fraction_line()):
            top, bottom = Span(start, cut), Span(cut + 1, self.stop)
            self.position = self.stop
            if self.spans.signs[cut] == r"\choose":
                return self.binomial(top, bottom)
            return self.derivative(top, bottom) or Binary("/", self.read(top), self.read(bottom))
        result = self.expression()
        if self.at_evaluation():
            if not self.spans.outer_signs(Span(start + 1, self.position)).isdisjoint(tex.ADDING):
                raise ambiguous("what the bar applies to", "use brackets", self.peek())
            result = self.evaluated(result)
        elif self.sign == r"\mid" and start == 0 and self.stop == len(self.tokens):
            self.take()
            known, self.position = Span(self.position, self.stop), self.stop
            self.doubt = self.doubt or ReadError("a bar has no partner", self.peek(-1).start)
            return Call("given", (result, *self.within(known, self.expressions)))
        if self.sign in tex.LOOSE:
            result = self._infixed(result, tex.LOOSE)
        if self.accept(r"\pmod"):
            raise ReadError("congruences are not read", self.peek(-1).start)
        return result

    def _fraction_line(self) -> int | None:
        signs = self.spans.signs
        if signs[self.position - 1] != "{":
            return None
        places = self.spans.outer(Span(self.position, self.stop))
        return next((i for i in places if signs[i] in (r"\over", r"\choose")), None)

    def _infixed(self, first: Expr, table: dict[str, str]) -> Expr:
        """A run of one operator. Two different ones have no agreed order."""
        sign, items = self.sign, [first]
        while self.accept(sign):
            items.append(self.expression() if table is tex.LOOSE else self._plain_product())
        if self.sign in table:
            raise ambiguous(f"{sign} beside {self.sign}", "use brackets", self.peek())
        kind = {r"\cup": "bigunion", r"\cap": "bigintersection"}.get(sign)
        if kind and (run := progression(items)):
            items[run.first : run.end] = [run.bound(kind)]
        result = items[0]
        for item in items[1:]:
            result = Call(table[sign], (result, item))
        return result

    def expression(self) -> Expr:
        with self.nested():
            terms: list[tuple[Operator, Expr]] = [("+", self._term())]
            while self.sign in tex.ADDING:
                sign = self.accept("+", "-")
                op: Operator = "-" if sign and sign.text == "-" else "+"
                terms.append((op, self._term()))
            return fold(_without_dots(terms, "sum") or terms) if len(terms) > 1 else terms[0][1]

    def _term(self) -> Expr:
        if self.sign not in tex.ADDING:
            return self.product()
        sign = self.take().text
        with self.nested():
            operand = self._term()
        if sign in ("+", "-"):
            return operand if sign == "+" else Negation(operand)
        return Call("plusminus", (operand,))

    def product(self) -> Expr:
        result = self._plain_product()
        return self._infixed(result, tex.TIGHT) if self.sign in tex.TIGHT else result

    def _plain_product(self) -> Expr:
        factors = self.factors()
        return factors[0].value if len(factors) == 1 else fold([f[:2] for f in factors])

    def factors(self) -> list[Factor]:
        outer, self.unclear = self.unclear, None
        try:
            found = self._factors()
            span = Span(found[0].start, self.position)
            if len(found) > 1 and any(_is_statement(factor.value) for factor in found):
                self.unclear = ReadError("a statement stands as a factor", self.peek(-1).start)
            if self.unclear and self._may_hide_terms(span):
                raise self.unclear
            if self.unclear:
                return [Factor("*", self.unsure(span, self.unclear), span.start)]
        finally:
            self.unclear = outer
        if not any(is_dots(factor.value) for factor in found) or len(found) == 1:
            return found
        pairs = _without_dots([factor[:2] for factor in found], "prod")
        vague = Call("dots", tuple(factor.value for factor in found if not is_dots(factor.value)))
        return [Factor("*", fold(pairs) if pairs else vague, span.start)]

    def _may_hide_terms(self, span: Span) -> bool:
        """Whether the doubt reaches past the product, as it does in `x - {y + z}`."""
        spans = self.spans
        groups = [spans.inside(i) for i in spans.outer(span) if spans.is_group(i, "{")]
        is_sum = any(not spans.outer_signs(group).isdisjoint(("+", "-")) for group in groups)
        return (is_sum and spans.signs[span.start - 1] == "-") or "e-" in str(self.unclear)

    def _factors(self) -> list[Factor]:
        start = self.position
        found = [Factor("*", self.factor(), start)]
        while True:
            if sign := self.accept("*", "/"):
                start = self.position
                factor = Negation(self.factor()) if self.accept("-") else self.factor()
                found.append(Factor("*" if sign.text == "*" else "/", factor, start))
            elif self.at_factor():
                self._adjacent(found)
            else:
                return found

    def _adjacent(self, found: list[Factor]) -> None:
        """Add a factor with no sign between it and the one before."""
        start, token, previous = self.position, self.peek(), self.peek(-1)
        last, factor = found[-1], self.factor()
        if token.kind == "number" and previous.kind == "number":
            self.unclear = ambiguous("a number beside a number", r"write \cdot between them", token)
        if token.is_sign(r"\frac") and isinstance(last.value, Number):
            match factor:
                case Binary("/", Number(), Number()):
                    self.unclear = ambiguous(
                        "a number beside a fraction", r"write + or \cdot", token
                    )
        if last.op != "/" or is_dots(factor):
            found.append(Factor("*", factor, start))
            return
        cause = ambiguous("a product after '/'", r"use \frac, or brackets", token)
        is_letter = self.spans.name_at(start) is not None and not (
            isinstance(factor, Apply) and not factor.indexed
        )
        is_ratio = isinstance(found[-2].value, Number) and isinstance(last.value, Number)
        if is_letter and not is_ratio and self.spans.signs[last.start] not in tex.BRACKETS:
            # Nobody who means (t/2)s writes t/2s.
            self.doubt = self.doubt or cause
            found[-1] = last._replace(value=Binary("*", last.value, factor))
        else:
            self.unclear = cause
            found.append(Factor("*", factor, start))


def _is_statement(node: Expr) -> bool:
    return isinstance(node, Relation) or (isinstance(node, Call) and sort_of(node) is Sort.EVENT)


def _without_dots(run: list[tuple[Operator, Expr]], kind: str) -> list[tuple[Operator, Expr]]:
    """The terms or factors with a binder for their dots, or none unless they plainly spell one."""
    if not any(is_dots(value) for _, value in run):
        return []
    values = [value for _, value in run]
    found = progression(values) or (geometric(values) if kind == "sum" else None)
    if not found or any(op in "-/" for op, _ in run[found.first : found.end]):
        return []
    return [*run[: found.first], (run[found.first][0], found.bound(kind)), *run[found.end :]]
