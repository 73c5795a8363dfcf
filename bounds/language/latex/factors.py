"""The part of the LaTeX grammar that reads one factor: a function or a product, a power or not."""

from dataclasses import replace

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.brackets import BracketParser
from bounds.language.latex.parsing import ambiguous
from bounds.language.latex.sets import DOTS
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.tidying import ends_operand, is_command
from bounds.language.latex.words import is_declared, is_word
from bounds.language.limits import MAX_NESTING, TOO_DEEP, literal
from bounds.language.names import GREEK
from bounds.language.source import ReadError
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Variable,
    number,
)

_STARTS = frozenset({*tex.BRACKETS, *tex.OPERATORS, *tex.ATOMS, *tex.ACCENTS, r"\#"})
_MARKS = {"*": "star", "'": "prime", r"\dagger": "dagger", r"\perp": "perp", r"\circ": "circ"} | {
    "+": "plus",
    "-": "minus",
}
_LEAVES: dict[str, Expr] = {"oo": INFINITY, r"\dots": DOTS, r"\emptyset": Call("set", ())}
_SUFFIXES = ("^", "_", "'", "!", *tex.ROUND)
_DIFFERENCES = ("Delta", "d", "D")
_SCRIPT_FONTS = frozenset({"cal", "bb", "frak", "scr"})
_CUSTOMARY = {r"\abs": "abs", r"\norm": "norm", r"\floor": "floor", r"\ceil": "ceil"}


class FactorParser(BracketParser):
    """A letter before a bracket is a factor only on evidence, and otherwise a function."""

    def at_factor(self) -> bool:
        sign = self.sign
        return self.peek().kind in ("name", "number") or sign in _STARTS or is_command(sign)

    def factor(self) -> Expr:
        start = self.position
        if name := self.name_ahead():
            self.position = name.end
            result = self.named_operator(name) or self._named(name)
        elif self.sign in tex.OPERATORS:
            with self.nested():
                result = self.operator(self.take())
        else:
            result = self._atom()
        for _ in range(MAX_NESTING):
            more = self.sign in _SUFFIXES and self._suffixed(result, start)
            if not more:
                break
            result = more
        else:
            raise ReadError(TOO_DEEP, self.peek().start)
        is_derivative = self.spans.signs[start] in (r"\nabla", r"\partial")
        return self.evaluated(result) if is_derivative and self.at_evaluation() else result

    def at_evaluation(self) -> bool:
        """Whether a bar with a script comes next."""
        return self.sign == r"\mid" and self.spans.signs[self.position + 1] in ("_", "^")

    def evaluated(self, term: Expr) -> Expr:
        """`F(x) \\big|_a^b`, as an unknown function of the term and of the scripts."""
        self.take()
        scripts = [self.note(span) for span in self.scripts() if span]
        return self.applied(self.stranger("at"), [term, *scripts])

    def _named(self, name: Name) -> Expr:
        spelling = self.declared(name)
        if spelling and self.scope.is_function(spelling):
            if self.at_group("{"):
                return self.within(self.group(), lambda: self._named(name))
            if not self.at_group(*tex.ROUND) or name.raised:
                raise self.unexpected("a list of arguments in brackets")
            self.context.used.add(spelling)
            return self.scope.resolve(self.token(name, spelling), self.items(self.group()))
        if self.at_group(*tex.ROUND) and self._is_function(name, spelling):
            return self._call(name)
        if not spelling and not name.raised and self._takes_operand(name):
            head = self.value(name, is_head=True)
            with self.nested():
                return self.applied(head, [self.factor()])
        if name.raised and self._is_index(name, name.raised, spelling):
            return self.value(name, above=name.raised)
        base = self.value(name)
        if (
            not spelling
            and name.subscripts
            and self.scope.is_bound(name.base)
            and "bar" in name.accents
        ):
            base = Call("varying", (base, self.letter(name, name.base)))
        whole = Span(name.start, name.end)
        return self._raised(base, name.raised, whole, name) if name.raised else base

    def _is_function(self, name: Name, spelling: str | None) -> bool:
        spans, usage = self.spans, self.usage
        inner = spans.inside(self.position)
        meaning = (
            self.scope.find(spelling or name.stem) if spelling or not name.subscripts else None
        )
        if spelling and not self.scope.is_bound(spelling):
            return isinstance(meaning, Variable) and meaning.sort is Sort.FUNCTION
        if spans.is_list(inner):
            return True
        if isinstance(meaning, Variable) and meaning.integer:
            return False
        if name.raised and spans.is_only(name.raised, r"\top", "T"):
            return False
        if isinstance(meaning, Constant) and name.stem not in self.context.letters:
            is_applied = spans.lone_name(inner) is not None or name.key in usage.functions
            return is_applied and not name.raised and self.sign == "("
        if spans.holds_arguments(self.position) or not _SCRIPT_FONTS.isdisjoint(name.accents):
            return True
        if self._stands_in(name, inner) or self._follows_transpose(name):
            return False
        if name.key in usage.functions and name.key in usage.coefficients:
            # The document uses the letter in both ways, so this formula has to show which.
            here = self.own_usage
            return name.key in here.functions or name.key not in here.coefficients
        return name.key in usage.functions or name.key not in usage.factors

    def _follows_transpose(self, name: Name) -> bool:
        """Whether the name is the matrix in `(x - m)^T A (x - m)`."""
        before = self.spans.texts(Span(max(0, name.start - 4), name.start))
        is_transposed = before[-2:] == ["^", r"\top"] or before in (
            ["^", "{", mark, "}"] for mark in ("T", r"\top")
        )
        return is_transposed and name.base[0].isupper() and name.base not in "FG"

    def _stands_in(self, name: Name, span: Span) -> bool:
        """Whether the name is a term of its own bracket, as in `p(1 - p)`."""
        terms = map(self.spans.lone_name, self.spans.split(span, ("+", "-")))
        spelling = self.spelling(name)
        return spelling is not None and any(t and self.spelling(t) == spelling for t in terms)

    def _call(self, name: Name) -> Expr:
        """A superscript on a function is an index, but for a square of one of several arguments."""
        arguments = self.arguments(self.group())
        is_square = name.raised and self.spans.is_only(name.raised, "2") and len(arguments) > 1
        head = self.value(name, is_head=True, above=None if is_square else name.raised)
        result = self.applied(head, arguments)
        return Binary("^", result, number(2)) if is_square else result

    def _takes_operand(self, name: Name) -> bool:
        """Whether the name is an operator that needs no bracket, as in `\\operatorname{rank} A`."""
        if self.at_group("{"):
            return is_word(name.base) and self.spans.signs[name.start] not in self.usage.symbols
        following = self.name_ahead()
        if not following or self.spans.signs[name.start] in self.usage.symbols:
            return False
        if following.base == "d" or "bb" in following.accents:
            return False
        if name.key in _DIFFERENCES:
            return name.key not in self.usage.detached and not self.declared(following)
        return (is_word(name.base) and name.base.islower() and name.base != "one") or (
            name.accents == ["cal"] and not name.subscripts
        )

    def _is_index(self, name: Name, raised: Span, spelling: str | None) -> bool:
        """Whether a superscript is an index or a label, and so no power."""
        spans = self.spans
        if name.stem == "e" and not name.subscripts:
            return False
        is_bracket = spans.is_group(raised.start, "(") and spans.after(raised.start) == raised.end
        if spelling and not self.scope.is_bound(spelling):
            if is_bracket and raised.size == 3:
                token = self.tokens[raised.start]
                raise ambiguous("a superscript in brackets", "it may be an index", token)
            return False
        if is_bracket:
            return spans.outer_signs(spans.inside(raised.start)).isdisjoint(("/", r"\frac"))
        if spans.is_label(raised):
            return not is_declared(self.tokens[raised.start].text, self.scope)
        if spans.is_only(raised, r"\top", "T", "c", "2", r"\complement") or "bb" in name.accents:
            return False
        above = spans.lone_name(raised)
        if above and (above.base == "pi" or not _SCRIPT_FONTS.isdisjoint(above.accents)):
            return True
        if (
            above
            and name.base[0].isupper()
            and above.base.isupper()
            and above.key not in self.usage.factors
        ):
            return not self.declared(above)
        signs = spans.outer_signs(raised)
        if "," in signs or spans.signs[raised.start] in tex.TIGHT:
            return True
        is_vector = name.base.islower() and "bf" in name.accents
        is_count = spans.signs[raised.start] == "" and signs <= {"", "+", "-", "_", "'"}
        is_twice = bool(above and name.subscripts and above.key in self.usage.above)
        is_counter = isinstance(meaning := self.scope.find(name.stem), Variable) and meaning.integer
        return (
            is_count
            and not is_counter
            and (is_vector or is_twice or name.base in self.usage.iterates)
        )

    def _raised(self, base: Expr, raised: Span, whole: Span, name: Name | None = None) -> Expr:
        spans = self.spans
        text = self.tokens[raised.start].text if raised.size == 1 else ""
        if text == r"\top":
            return Call("transpose", (base,))
        if spans.texts(Span(raised.start, min(raised.end, raised.start + 3))) == ["-", r"\top"]:
            return Binary("^", Call("transpose", (base,)), Negation(number(1)))
        if text == "T" and not is_declared("T", self.scope):
            return self._transposed(base, whole, name) or Binary("^", base, self.read(raised))
        if text == r"\complement" or (
            text in ("c", "C")
            and not is_declared(text, self.scope)
            and _may_be_set(base, name, text)
        ):
            return Call("complement", (base,))
        if text in _MARKS:
            return self.applied(self.stranger(_MARKS[text]), [base])
        if raised.size > 1 and spans.signs[raised.start] in tex.TIGHT:
            head = self.stranger(f"{tex.TIGHT[spans.signs[raised.start]]}_power")
            return self.applied(head, [base, self.read(Span(raised.start + 1, raised.end))])
        is_bracket = spans.is_group(raised.start, "(") and raised.size == 3
        if is_bracket and not isinstance(base, Number | Constant):
            cause = ambiguous("a superscript in brackets", "it may be an index", self.peek(-1))
            return self.unsure(whole, cause)
        return Binary("^", base, self.read(raised))

    def _transposed(self, base: Expr, whole: Span, name: Name | None) -> Expr | None:
        """`x^T` as a transpose, as an opaque term, or None if it is a power."""
        usage, spans = self.usage, self.spans
        if _is_number(base) or (name and name.key in usage.scalars - usage.vectors):
            return None
        if name and (self.declared(name) and sort_of(base).is_number and not self.has_bound(whole)):
            return None
        if name and "bb" in name.accents:
            return None
        names = [name] if name else filter(None, map(spans.name_at, range(*whole)))
        is_vector = any("bf" in each.accents or each.key in usage.vectors for each in names)
        is_vector = is_vector or r"\nabla" in spans.signs[whole.start : whole.end]
        is_greek = bool(name and name.base.islower() and name.base in GREEK)
        is_usual = "x^T" in usage.habits and not is_greek
        is_usual = is_usual or bool(name and (other := self.name_ahead()) and other.key == name.key)
        if (
            is_vector
            or is_usual
            or ("T" not in usage.factors and (self.at_factor() or not is_greek))
        ):
            return Call("transpose", (base,))
        cause = ambiguous("'^T'", r"write \top for a transpose", self.tokens[whole.start])
        return self.unsure(whole, cause)

    def _suffixed(self, base: Expr, start: int) -> Expr | None:
        """The factor with the script, prime, factorial or arguments that follow it."""
        spans = self.spans
        if self.accept("!"):
            if self.accept("!"):
                return self.applied(self.stranger("double_factorial"), [base])
            return Call("factorial", (base,))
        if self.sign == "^" and (name := spans.name_at(start)) and name.end == self.position:
            raise ReadError("a superscript follows a superscript", self.peek().start)
        if self.accept("'"):
            return self.applied(self.stranger("prime"), [base])
        if self.sign in tex.ROUND:
            is_applied = self.at_group(*tex.ROUND) and self._may_be_applied(base, start)
            return self.applied(base, self.arguments(self.group())) if is_applied else None
        is_square = spans.signs[self.position - 1] == "]" and spans.signs[start] == "["
        below, above = self.scripts()
        whole = Span(start, self.position)
        if self.sign == "^":
            raise ReadError("a superscript follows a superscript", self.peek().start)
        if below:
            self.doubt = self.doubt or ReadError("a number has a subscript", self.peek(-1).start)
        if below and ((above and is_square) or self.states(below)):
            return self.unsure(
                whole, ReadError("limits on a bracket are not read", self.peek().start)
            )
        if below and spans.is_only(below, "+"):
            base = Call("max", (base, number(0)))
        elif below:
            base = Apply(base, tuple(self.indices(below, "_")), indexed=True)
        return self._raised(base, above, whole) if above else base

    def _may_be_applied(self, base: Expr, start: int) -> bool:
        """Whether the bracket holds arguments, as in `(f + g)(x)`."""
        spans, inner = self.spans, self.spans.inside(self.position)
        if isinstance(base, Number) or not self.strangers:
            return False
        if self.states(inner) or self.sign != "(":
            return self.states(inner) and (
                self.sign == r"\{" or r"\mapsto" in spans.outer_signs(inner)
            )
        if isinstance(base, Call) and base.function in ("compose", "derivative"):
            return True
        if spans.is_list(inner):
            return True
        before = Span(start, self.position)
        has_function = any(
            name.key in self.usage.functions or name.base in "fg"
            for name in filter(None, map(spans.name_at, range(*before)))
        )
        if spans.lone_name(inner) or inner.size == 1:
            return has_function or "number" not in map(spans.kind, range(*before))
        # Only bare functions make a function of their sum: (f + g)(x + y).
        terms = spans.split(spans.inside(start), ("+", "-")) if spans.is_group(start, "(") else []
        names = [spans.lone_name(term) for term in terms]
        return bool(names) and all(n and n.key in self.usage.functions for n in names)

    def _atom(self) -> Expr:
        token, sign = self.peek(), self.sign
        if token.kind == "number":
            return self._number()
        if sign in tex.BRACKETS:
            return self.enclosed()
        if is_command(sign):
            return self._command()
        if sign not in _STARTS:
            raise self.unread("a number, a name or a bracket")
        self.take()
        if sign in (r"\frac", r"\binom"):
            top, bottom = self.argument(), self.argument()
            if sign == r"\binom":
                return self.binomial(top, bottom)
            return self.derivative(top, bottom) or Binary("/", self.read(top), self.read(bottom))
        if sign == r"\sqrt":
            return self._root()
        if sign in (r"\cases", r"\matrix"):
            start, span = self.position - 1, self.group()
            try:
                return self.table(sign, span)
            except ReadError as error:
                return self.unsure(Span(start, self.position), error)
        if sign in tex.ACCENTS:
            return self._accented(sign)
        if sign in (r"\neg", r"\#"):
            with self.nested():
                operand = self.factor()
            if sign == r"\#":
                return self.applied(self.stranger("count"), [operand])
            return Call("not", (operand,))
        return _LEAVES[sign]

    def binomial(self, top: Span, bottom: Span) -> Expr:
        """A binomial coefficient, or a multinomial one."""
        first, rest = self.read(top), self.items(self.spans.bare(bottom))
        if len(rest) == 1:
            return Call("binomial", (first, *rest))
        return self.applied(self.stranger("multinomial"), [first, *rest])

    def _number(self) -> Expr:
        token = self.take()
        if token.text == "1":
            start = self.position
            below = self.argument() if self.accept("_") else None
            if found := self.indicator(below, is_sure=below is not None):
                return found
            self.position = start
        if self.accept(r"\%"):
            return Binary("/", literal(token), number(100))
        if self.sign == "_":
            return self.stranger({"0": "zero", "1": "one"}.get(token.text, f"number{token.text}"))
        letter, after = self.peek(), self.peek(1)
        if letter.text in ("e", "E") and letter.kind == "name" and after.start == letter.start + 1:
            if after.kind == "number" and after.text.isdigit() and len(after.text) < 4:
                self.position += 2
                return literal(replace(token, text=f"{token.text}e{after.text}"))
            digits = self.peek(2)
            if after.text in "+-" and digits.kind == "number" and digits.start == after.start + 1:
                self.unclear = ambiguous(f"'{token.text}e-'", r"write 10^{-n}, or \cdot e", letter)
        return literal(token)

    def _root(self) -> Expr:
        degree = self.read(self.group()) if self.at_group("[") else None
        radicand = self.read(self.group() if self.at_group("(") else self.argument())
        if degree is None:
            return Call("sqrt", (radicand,))
        power = Binary("/", number(1), degree)
        if not (isinstance(degree, Number) and degree.value % 2 == 1) or self._is_unsigned(
            radicand
        ):
            return Binary("^", radicand, power)
        if isinstance(radicand, Negation) and self._is_unsigned(radicand.operand):
            return Negation(Binary("^", radicand.operand, power))
        # An odd root has the sign of its radicand, while a power of a negative number has no value.
        above, below = (Call("max", (x, number(0))) for x in (radicand, Negation(radicand)))
        return Binary("-", Binary("^", above, power), Binary("^", below, power))

    def _is_unsigned(self, node: Expr) -> bool:
        match node:
            case Variable(name):
                return name in self.context.unsigned
            case Binary("^", base, exponent):
                is_even = isinstance(exponent, Number) and exponent.value % 2 == 0
                return is_even or self._is_unsigned(base)
            case Binary(op, left, right):
                return op != "-" and self._is_unsigned(left) and self._is_unsigned(right)
            case Call(function):
                return function in ("abs", "exp", "sqrt", "norm", "factorial", "Pr")
        return isinstance(node, Number | Constant)

    def _accented(self, sign: str) -> Expr:
        """An accent or a font on more than a name."""
        span = self.argument()
        if sign in tex.FONTS and self.spans.is_only(span, "0"):
            return number(0)
        if sign in tex.FONTS:
            cause = ReadError(f"{sign} is read only on a name", self.peek(-1).start)
            self.unclear = cause if not self.spans.outer_signs(span).isdisjoint("+-") else None
            return self.unsure(Span(span.start - 2, self.position), cause)
        inner = self.read(span)
        if sign == r"\bar" and _may_be_set(inner, None, "c"):
            return Call("complement", (inner,))
        return self.applied(self.stranger(tex.ACCENTS[sign]), [inner])

    def _command(self) -> Expr:
        """An undefined command before arguments is a function. Any other may be an operator."""
        start, token = self.position, self.peek()
        is_first = start == 0 or not ends_operand(self.tokens[start - 1])
        unread = self.unread("a number, a name or a bracket")
        self.take()
        if not self.at_group("{", *(tex.ROUND if is_first else ())):
            if not is_first or not (self.name_ahead() or is_command(self.sign)):
                raise unread
            with self.nested():
                operand = self.factor()
            if self.at_factor() or not self.strangers:
                raise unread
            return self.applied(self.stranger(token.text[1:]), [operand])
        arguments = self.arguments(self.group())
        while self.at_group("{"):
            arguments += self.arguments(self.group())
        if token.text in _CUSTOMARY and len(arguments) == 1:
            is_named = token.text == r"\norm" and (below := self.subscript())
            return Call(
                _CUSTOMARY[token.text],
                (*arguments, *([self.note(below)] if is_named and below else [])),
            )
        self.doubt = self.doubt or ReadError(f"{token.text} is not defined", token.start)
        if not is_first:
            self.unclear = ReadError(f"{token.text} is not defined", token.start)
        return self.applied(self.stranger(token.text[1:]), arguments)


def _is_number(node: Expr) -> bool:
    """Whether the form of a term shows it to be a number: `2`, `e`, `1 - x`."""
    match node:
        case Binary("+" | "-", left, right):
            return _is_number(left) or _is_number(right)
        case Binary("*" | "/", left, right):
            return _is_number(left) and (node.op == "/" or _is_number(right))
        case Negation(operand):
            return _is_number(operand)
    return isinstance(node, Number | Constant)


def _may_be_set(node: Expr, name: Name | None, mark: str) -> bool:
    if name:
        return name.base[0].isupper() and (mark == "c" or name.base in "ABEFS")
    return sort_of(node) in (Sort.ELEMENT, Sort.EVENT)
