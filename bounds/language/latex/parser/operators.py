"""The part of the LaTeX grammar that reads functions, probabilities, moments and gradients."""

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parser.base import ambiguous
from bounds.language.latex.parser.binders import BinderParser
from bounds.language.latex.sets import conjunction, membership
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_declared
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Variable,
    free_variables,
    number,
)

_LOGARITHMS: dict[str, Expr | None] = {r"\ln": Constant("e"), r"\lg": number(2), r"\log": None}
_RATIOS = {r"\tan": ("sin", "cos"), r"\cot": ("cos", "sin"), r"\sec": ("", "cos")} | {
    r"\csc": ("", "sin")
}
_MOMENTS = {"E_bb": r"\E", "E_bf": r"\E", "P_bb": r"\Pr", "P_bf": r"\Pr", "V_bb": r"\Var"}
_ORDERS = {"O": "bigO", "O_cal": "bigO", "o": "littleo", "Omega": "bigOmega"} | {
    "Theta": "bigTheta",
    "omega": "littleomega",
}
_SET_SIGNS = frozenset({r"\cup", r"\cap", r"\setminus", r"\bigcup", r"\bigcap", r"\neg"})
_FENCES = (*tex.ROUND, "{", "(|", "⌈", "⌊")


def _hyperbolic(name: str, x: Expr) -> Expr:
    """The function, written out with exp."""
    rising, falling = Call("exp", (x,)), Call("exp", (Negation(x),))
    even, odd = Binary("+", rising, falling), Binary("-", rising, falling)
    return Binary("/", even if name == r"\cosh" else odd, even if name == r"\tanh" else number(2))


class OperatorParser(BinderParser):
    """Reads the operators that stand before their operand."""

    def operator(self, word: Token) -> Expr:
        """What follows the operator's sign."""
        if word.text in tex.BINDERS:
            return self.binder(word)
        if word.text in tex.INTEGRALS:
            return self.integral(word)
        if word.text in tex.FUNCTIONS:
            return self._function(word)
        start = self.position - 1
        below, above = self.scripts()
        if word.text in tex.MOMENTS:
            return self._moment(word.text, start, below, above)
        return self._gradient(word, below, above)

    def named_operator(self, name: Name) -> Expr | None:
        """The expectation, probability, indicator or order of growth that a name may start."""
        if is_declared(name.stem, self.scope) or len(name.subscripts) > 1:
            return None
        below = name.subscripts[0] if name.subscripts else None
        inner = self.spans.inside(self.position) if self.at_group(*tex.ROUND) else None
        if sign := self._moment_sign(name, inner):
            return self._moment(sign, name.start, below, name.raised)
        if name.raised:
            return None
        if name.base == "one" or name.stem in ("I", "I_bb", "I_bf"):
            return self.indicator(below, is_sure=name.base == "one" or name.stem == "I_bb")
        stem = name.stem.replace("_tilde", "")
        if stem in _ORDERS and self.sign == "(" and inner and not self.spans.is_list(inner):
            if stem == "omega" and self.spans.lone_name(inner):
                return None
            is_exact = stem == name.stem and not below
            if is_exact or stem != "omega":
                return Call(_ORDERS[stem] if is_exact else "softO", (self.read(self.group()),))
        return None

    def _moment_sign(self, name: Name, inner: Span | None) -> str | None:
        sign = _MOMENTS.get(name.stem)
        if sign == r"\E" and (inner or (name.stem == "E_bb" and self.at_factor())):
            return sign
        if inner is None:
            return sign if sign == r"\Var" and self.at_factor() else None
        if name.stem == "E":
            is_usual = "E[X]" in self.usage.habits and not name.subscripts
            return r"\E" if self.sign == "[" or is_usual else None
        if name.stem in ("P", "P_bf"):
            return r"\Pr" if self._is_event(inner, name.key == "P") else None
        return sign

    def _is_event(self, span: Span, may_be_named: bool) -> bool:
        spans = self.spans
        first = spans.split(span, (r"\mid", ","))[0]
        signs = spans.outer_signs(first)
        if self.states(first) or not _SET_SIGNS.isdisjoint(signs) or r"\{" in signs:
            return True
        name = spans.name_at(first.start)
        if not name or name.end != first.end or not may_be_named:
            return spans.kind(first.start) == "text"
        is_capital = name.base in (*"ABCDEFGHRSW", "Omega") and "bf" not in name.accents
        return is_capital or (len(name.base) > 1 and spans.is_label(Span(first.start, first.end)))

    def indicator(self, below: Span | None, *, is_sure: bool) -> Expr | None:
        """`1_A`, `1_A(x)` or `1\\{x > 0\\}`, unless it is a vector of ones or a unit matrix."""
        spans = self.spans
        if below is None:
            if not self.at_group(*tex.ROUND):
                return None
            inner = spans.inside(self.position)
            is_event = self.states(inner) or (is_sure and self._is_event(inner, may_be_named=True))
            return Call("indicator", (self.event(self.group()),)) if is_event else None
        is_bracket = (
            spans.is_group(below.start, *tex.ROUND) and spans.after(below.start) == below.end
        )
        inner = spans.inside(below.start) if is_bracket else below
        if self.states(inner):
            return Call("indicator", (self.event(inner),))
        if not is_sure or not (is_bracket or self._is_event(below, may_be_named=True)):
            return None
        if self.at_group("(") and spans.holds_arguments(self.position):
            member = self.read(self.group())
            return Call("indicator", (conjunction(membership(member, self.set_in(below))),))
        return Call("indicator", (self.event(below),))

    def _moment(self, sign: str, start: int, below: Span | None, above: Span | None) -> Expr:
        power = self.read(above) if above and self.spans.is_only(above, "2") else None
        notes = [self.note(span) for span in (below, None if power else above) if span]
        if len(notes) == 2:
            notes = [Call("tuple", tuple(notes))]
        function = sign[1:]
        if self.at_group("{") and self.spans.is_group(self.position + 1, *tex.ROUND):
            is_whole = self.spans.after(self.position + 1) + 1 == self.spans.after(self.position)
            span = self.group()
            operands = self._operands(function, self.spans.inside(span.start) if is_whole else span)
        elif self.at_group(*tex.ROUND, "{") and not (sign == r"\E" and self._is_grouping()):
            is_clear = sign != r"\E" or not self._is_raised_sum()
            operands = self._operands(function, self.group())
            if not is_clear:
                self.scripts()
                cause = ambiguous("a power after E(...)", "use more brackets", self.tokens[start])
                return self.unsure(Span(start, self.position), cause)
        elif self.at_factor() and sign != r"\Pr":
            operands = [self.within(self._bare_operand(), self.product)]
        else:
            head = self.stranger({"Pr": "P_bb", "E": "E_bb"}.get(function, function))
            return Apply(head, tuple(notes), indexed=True) if notes else head
        if function == "Cov" and len(operands) == 1 and notes:
            operands *= 2
        self.strangers += 1
        result = Call(function, (*operands, *notes))
        return Binary("^", result, power) if power else result

    def note(self, span: Span) -> Expr:
        """A script that says which norm or which expectation is meant."""
        items = self.indices(span, "_")
        return items[0] if len(items) == 1 else Call("tuple", tuple(items))

    def _is_raised_sum(self) -> bool:
        inner = self.spans.inside(self.position)
        is_raised = self.spans.signs[inner.end + 1] == "^" and self.spans.is_only(
            self.spans.argument(inner.end + 2)[0], "2", "3", "4", "k", "p"
        )
        return is_raised and not self.spans.outer_signs(inner).isdisjoint(("+", "-"))

    def _is_grouping(self) -> bool:
        """Whether the bracket in `E(X - m)^2` only groups, as it does for who never writes E(X)."""
        if self.sign != "(" or "E(X)" in self.usage.habits:
            return False
        inner = self.spans.inside(self.position)
        is_sum = not self.spans.outer_signs(inner).isdisjoint(("+", "-"))
        return self._is_raised_sum() or (is_sum and self.spans.signs[inner.end + 1] == "(")

    def _bare_operand(self) -> Span:
        """The product after an E with no bracket, up to the next E."""
        spans, start, end = self.spans, self.position, self.stop
        for i in spans.outer(Span(start, self.stop)):
            sign, name = spans.signs[i], spans.name_at(i)
            if sign in tex.BINDERS or sign in tex.INTEGRALS:
                return self.rest_of_term()
            is_moment = sign in tex.MOMENTS or bool(name and name.stem in _MOMENTS)
            if i > start and (is_moment or (sign in tex.INFIX and sign not in ("*", "/"))):
                end = i - (spans.signs[i - 1] in ("*", "/"))
                break
            if sign in (*tex.RELATIONS, ",", r"\over", r"\mid"):
                end = i
                break
        self.position = end
        return Span(start, end)

    def _operands(self, function: str, span: Span) -> list[Expr]:
        first, *rest = self.spans.split(self.spans.bare(span), (r"\mid",))
        known = [self.read(part) for each in rest for part in self.spans.split(each, (",", ";"))]
        if function == "Pr":
            found = [self.event(first)]
            known = [self.as_event(each) for each in known]
        else:
            found = self.items(first)
        if not 1 <= len(found) <= 1 + (function == "Cov"):
            cause = ReadError(f"{function} has the wrong number of arguments", self.peek().start)
            return [self.unsure(span, cause)]
        return [Call("given", (each, *known)) if known else each for each in found]

    def _gradient(self, word: Token, below: Span | None, above: Span | None) -> Expr:
        """`\\nabla f(x)`, `\\nabla^2 f(x)`, `\\nabla_x (...)` and `\\partial f(x)`."""
        notes = [self.note(below)] if below else []
        function = {"": "grad", "2": "hessian"}.get("".join(self.spans.texts(above or Span(0, 0))))
        if not self.at_factor():
            head = self.stranger(word.text[1:])
            notes += [self.note(above)] if above else []
            return Apply(head, tuple(notes), indexed=True) if notes else head
        name, arguments = self.name_ahead(), None
        if name and not name.raised and not self.scope.is_function(name.stem):
            self.position = name.end
            operand = self.value(name, is_head=True)
            arguments = self.arguments(self.group()) if self.at_group("(") else None
        else:
            operand = self.factor() if self.sign != "(" else self.read(self.group())
        self.strangers += 1
        if word.text == r"\nabla" and function:
            result: Expr = Call(function, (operand, *notes))
            return result if arguments is None else self.applied(result, arguments)
        head = self.stranger(word.text[1:] + "_up" * bool(above))
        result = Apply(head, (operand, *notes, *([self.note(above)] if above else [])))
        sort = Sort.REAL if below else Sort.ELEMENT
        return result if arguments is None else Apply(result, tuple(arguments), sort=sort)

    def _function(self, word: Token) -> Expr:
        start = self.position - 1
        below, above = self.scripts()
        cause = None
        if is_clipped := bool(
            above and word.text in _LOGARITHMS and self.spans.is_only(above, "+")
        ):
            above = None
        if (below and word.text != r"\log") or (above and not self._is_power(above)):
            cause = ambiguous(f"the script on {word.text}", "use brackets", word)
        is_closed = self.at_group(*_FENCES)
        operand, is_clear = self._operand(word)
        if not is_clear:
            cause = cause or ambiguous(f"the argument of {word.text}", "put it in brackets", word)
        elif is_closed and self.sign in ("^", "!") and word.text in _LOGARITHMS:
            advice = f"write ({word.text} x)^n or {word.text}(x^n)"
            cause = cause or ambiguous(f"a power after {word.text}(...)", advice, word)
            self.accept("!") or self.scripts()
        if (
            below
            and self.spans.is_label(below)
            and not is_declared(self.tokens[below.start].text, self.scope)
        ):
            cause = ambiguous(f"the script on {word.text}", "use brackets", word)
        if cause:
            return self.unsure(Span(start, self.position), cause)
        result = self._applied(word, self.read(below) if below else None, operand)
        result = Call("max", (result, number(0))) if is_clipped else result
        return Binary("^", result, self.read(above)) if above else result

    def _is_power(self, span: Span) -> bool:
        return self.spans.kind(span.start) in ("number", "name") or (
            self.spans.signs[span.start] == r"\frac"
        )

    def _operand(self, word: Token) -> tuple[Expr, bool]:
        """A function's argument, and whether it is clear where it ends.

        Without brackets it is one factor, and no other may follow.
        """
        spans, start = self.spans, self.position
        if self.at_group("{"):
            span = self.group()
            signs = spans.outer_signs(span)
            return self.read(span), r"\over" in signs or signs.isdisjoint(("+", "-"))
        if self.at_group(*tex.ROUND):
            return self.read(self.group()), True
        is_fenced = self.at_group(*_FENCES) and spans.signs[spans.after(start)] != "_"
        if is_fenced and spans.signs[start + 1] != "(|":
            self.position = spans.after(start)
            return self.read(Span(start, self.position)), True
        operand = self.factor()
        if not self._runs_on():
            return operand, True
        cause = ambiguous(f"the argument of {word.text}", "put it in brackets", word)
        divisor = spans.name_at(self.position + 1) if self.sign == "/" else None
        is_letter = divisor and divisor.end == self.position + 2 and spans.signs[divisor.end] != "("
        if divisor and is_letter and Variable(divisor.stem) in free_variables(operand):
            # Nobody means ln(n/n).
            self.doubt = self.doubt or cause
            return operand, True
        if word.text in _LOGARITHMS and operand == number(1) and self.accept("/"):
            self.doubt = self.doubt or cause
            operand = Binary("/", operand, self.factor())
            if not self._runs_on():
                return operand, True
        while self._runs_on():
            self.accept("/")
            self.factor()
        return operand, False

    def _runs_on(self) -> bool:
        """Whether what comes next may be more of an argument that has no brackets."""
        following = self.position + (self.sign == "/")
        name = self.spans.name_at(following)
        if self.spans.signs[following] in tex.OPERATORS or (name and name.stem in _MOMENTS):
            return False
        return self.at_factor() or self.sign == "/"

    def _applied(self, word: Token, base: Expr | None, operand: Expr) -> Expr:
        if word.text in (r"\sinh", r"\cosh", r"\tanh"):
            return _hyperbolic(word.text, operand)
        if word.text in _RATIOS:
            top, bottom = (Call(f, (operand,)) if f else number(1) for f in _RATIOS[word.text])
            return Binary("/", top, bottom)
        if word.text not in _LOGARITHMS:
            return Call("trace" if word.text == r"\tr" else word.text[1:], (operand,))
        base = base or _LOGARITHMS[word.text] or self.context.log_base
        if base is None or base == number(2):
            return Call("log2" if base else "log", (operand,))
        natural = Call("ln", (operand,))
        return natural if base == Constant("e") else Binary("/", natural, Call("ln", (base,)))
