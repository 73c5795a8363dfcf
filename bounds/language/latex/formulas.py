"""Formulas in LaTeX. Where a reader of the paper could take one in two ways, it is refused."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bounds.language.grammar import call
from bounds.language.latex.brackets import (
    FUNCTIONS,
    HYPERBOLIC,
    OPERATORS,
    ROUND,
    BracketParser,
    ambiguous,
)
from bounds.language.latex.symbols import with_words
from bounds.language.latex.vocabulary import BRACKETS
from bounds.language.limits import fold, literal
from bounds.language.names import Scope
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Operator,
    Sum,
    Variable,
    number,
)

_BASES: dict[str, Expr] = {r"\ln": Constant("e"), r"\lg": number(2)}
_LIMITS = r"a sum needs both limits, as in \sum_{k=1}^{n}"


def _hyperbolic(name: str, x: Expr) -> Expr:
    """The function, written out with exp."""
    rising, falling = Call("exp", (x,)), Call("exp", (Negation(x),))
    even, odd = Binary("+", rising, falling), Binary("-", rising, falling)
    return Binary("/", even if name == r"\cosh" else odd, even if name == r"\tanh" else number(2))


@dataclass
class Context:
    """What a document's formulas are read under, and the names that they turn out to use."""

    scope: Scope
    log_base: Expr | None = None
    used: set[str] = field(default_factory=set)
    undeclared: set[Variable] = field(default_factory=set)


class LatexParser(BracketParser):
    """Reads expressions with implicit products."""

    def __init__(self, tokens: Sequence[Token], context: Context, end: int = 0) -> None:
        super().__init__(list(with_words(tokens, context.scope)), context.scope, end)
        self._context = context

    def whole(self) -> Expr:
        """All the tokens, as one expression."""
        formula = self.formula()
        if not self.finished:
            raise self._unread("an operator")
        return formula

    def product(self) -> Expr:
        factors: list[tuple[Operator, Expr]] = [("*", self._factor())]
        while True:
            if sign := self.accept("*", "/"):
                minus = self.accept("-")
                factor = Negation(self._factor()) if minus else self._factor()
                factors.append(("*" if sign.text == "*" else "/", factor))
            elif self._at_factor():
                factors.append(("*", self._adjacent(*factors[-1])))
            else:
                return fold(factors)

    def _adjacent(self, op: Operator, before: Expr) -> Expr:
        """A factor with no sign between it and the one before."""
        token, previous = self.peek(), self.peek(-1)
        if op == "/":
            raise ambiguous("a product after '/'", r"use \frac, or brackets", token)
        if token.is_sign("|") and self.peek(1).is_sign("+", "-"):
            raise ambiguous("'|'", r"write \left| and \right|", token)
        if token.kind == "number" and previous.kind == "number":
            raise ambiguous("a number beside a number", r"write \cdot between them", token)
        is_tight = self.peek(2).kind == "number" and self.peek(2).start == token.start + 2
        if (
            previous.kind == "number"
            and token.text == "e"
            and self.peek(1).text == "-"
            and is_tight
        ):
            raise ambiguous(f"'{previous.text}e-'", r"write 10^{-n}, or \cdot e", token)
        factor = self._factor()
        if token.is_sign(r"\frac") and isinstance(before, Number):
            match factor:
                case Binary("/", Number(), Number()):
                    raise ambiguous("a number beside a fraction", r"write + or \cdot", token)
        return factor

    def _factor(self) -> Expr:
        first = self.peek()
        if first.is_sign(*OPERATORS):
            with self.nested():
                return self._operator(self.take())
        name = self.symbol() if self.at_symbol() else None
        is_unknown = name and not self.scope.find(name.text)
        base = self._named(name) if name else self._atom()
        if self.accept("^"):
            base = Binary("^", base, self._exponent())
        if name and is_unknown and self.peek().is_sign(*ROUND):
            raise ambiguous(
                f"'{name.text}(...)'",
                f"{name} may be a function or a factor. Declare it, or define it by 'let'",
                first,
            )
        return base

    def _named(self, name: Token) -> Expr:
        self._context.used.add(name.text)
        if self.scope.is_function(name.text):
            return self.scope.resolve(name, self._arguments())
        if self.scope.find(name.text) or self.scope.adopted is not None:
            return self.scope.resolve(name)
        self._context.undeclared.add(Variable(name.text))
        return Variable(name.text)

    def _exponent(self) -> Expr:
        if [self.peek(i).text for i in (0, 1, 3, 4)] == ["{", "(", ")", "}"]:
            raise ambiguous("a superscript in brackets", "it may be an index", self.peek())
        return self._argument()

    def _argument(self) -> Expr:
        """What is in braces, or the one thing that stands in for them."""
        if self.peek().is_sign("{"):
            return self._enclosed()
        with self.nested():
            if self.peek().kind != "name":
                return self._atom()
            return self._named(self.take())

    def _atom(self) -> Expr:
        token = self.peek()
        if token.kind == "number":
            return literal(self.take())
        if token.is_sign("{"):
            return self._invisible_group()
        if token.is_sign(*BRACKETS, "|"):
            return self._enclosed()
        if self.accept(r"\frac"):
            return self._fraction(token)
        if self.accept(r"\binom"):
            return Call("binomial", (self._argument(), self._argument()))
        if self.accept(r"\sqrt"):
            degree = self._enclosed() if self.peek().is_sign("[") else None
            radicand = self._argument()
            if degree is None:
                return Call("sqrt", (radicand,))
            return Binary("^", radicand, Binary("/", number(1), degree))
        raise self._unread("a number, a name or a bracket")

    def _fraction(self, token: Token) -> Expr:
        has_d = self.peek(1).text == "d"
        top = self._argument()
        if has_d and self.peek(1).text == "d" and self.peek(2).kind == "name":
            raise ambiguous("d/dx", r"derivatives are not read; for a product write \cdot", token)
        return Binary("/", top, self._argument())

    def _operator(self, word: Token) -> Expr:
        if word.text == r"\sum":
            return self._sum(word)
        if word.text in FUNCTIONS:
            return self._function(word)
        if self.peek().is_sign("_"):
            raise ReadError(f"{word.text} over a set is not read", word.start)
        result = call(word.text[1:], self._arguments(), word.start)
        return Binary("^", result, self._exponent()) if self.accept("^") else result

    def _function(self, word: Token) -> Expr:
        base = power = None
        while script := self.accept("_", "^"):
            if script.text == "_" and word.text == r"\log" and base is None:
                base = self._argument()
            elif script.text == "^" and power is None and self.peek(1).kind == "number":
                power = self._argument()
            else:
                raise ambiguous(f"'{script.text}' on {word.text}", "use brackets", script)
        is_closed = self.peek().is_sign(*BRACKETS, "|")
        result = self._applied(word, base, self._operand(word))
        if is_closed and self.accept("^"):
            if word.text != r"\exp":
                advice = f"write ({word.text} x)^n or {word.text}(x^n)"
                raise ambiguous(f"a power after {word.text}(...)", advice, word)
            result = Binary("^", result, self._exponent())
        return result if power is None else Binary("^", result, power)

    def _operand(self, word: Token) -> Expr:
        """A function's argument. Without brackets it is one factor, and no other may follow."""
        if self.peek().is_sign(*BRACKETS, "|"):
            start = self.position
            operand = self._enclosed()
            is_clear = not self.tokens[start].is_sign("{") or not (
                self._signs_between(start + 1, self.position - 1) & {"+", "-"}
            )
        else:
            operand = self._factor()
            following = self.peek(1) if self.peek().is_sign("/") else self.peek()
            runs_on = self._at_factor() or self.peek().is_sign("/")
            is_clear = not runs_on or following.is_sign(*OPERATORS)
        if not is_clear:
            raise ambiguous(f"the argument of {word.text}", "put it in brackets", word)
        return operand

    def _applied(self, word: Token, base: Expr | None, operand: Expr) -> Expr:
        if word.text == r"\exp":
            return Call("exp", (operand,))
        if word.text in HYPERBOLIC:
            return _hyperbolic(word.text, operand)
        base = base or _BASES.get(word.text, self._context.log_base)
        if base is None:
            advice = r"give its base by --log-base or '% pac: log e', or write \ln"
            raise ambiguous(r"a bare \log", advice, word)
        if base == number(2):
            return Call("log2", (operand,))
        natural = Call("ln", (operand,))
        return natural if base == Constant("e") else Binary("/", natural, Call("ln", (base,)))

    def _sum(self, word: Token) -> Sum:
        index = lower = upper = None
        while script := self.accept("_", "^"):
            if script.text == "^":
                upper = self._upper_limit()
                continue
            index, lower, end = self._lower_limit(word)
            upper = upper or end
        if index is None or lower is None or upper is None:
            raise ReadError(_LIMITS, word.start)
        with self.scope.binding(index):
            minus = self.accept("-")
            term = Negation(self.product()) if minus else self.product()
        self._refuse_stray_index(index, word)
        return Sum(term, index, lower, upper)

    def _lower_limit(self, word: Token) -> tuple[Variable, Expr, Expr | None]:
        """`{k=1}`, or `{k \\ge 1}` or `{1 \\le k \\le n}`, which give the upper limit too."""
        lower: Expr | None = None
        upper: Expr | None = None
        if self.accept("{") and self.peek().kind == "number" and self.peek(1).is_sign("<="):
            lower = self.expression()
            self.take()
        index = Variable(self.symbol().text, Sort.INTEGER)
        if lower and self.accept("<="):
            upper = self.expression()
        elif not lower and (sign := self.accept("=", ">=")):
            lower = self.expression()
            upper = INFINITY if sign.text == ">=" else None
        if lower is None or not self.accept("}"):
            raise ReadError(_LIMITS, word.start)
        return index, lower, upper

    def _upper_limit(self) -> Expr:
        for pattern in (("oo",), ("{", "oo", "}"), ("{", "+", "oo", "}")):
            if all(self.peek(i).is_sign(text) for i, text in enumerate(pattern)):
                self.position += len(pattern)
                return INFINITY
        return self._argument()

    def _refuse_stray_index(self, index: Variable, word: Token) -> None:
        """A sum ends at the next `+`, which is not what is meant if the index is used past it."""
        depth = 0
        for ahead in range(len(self.tokens) - self.position):
            token = self.peek(ahead)
            depth += token.is_sign(*BRACKETS) - token.is_sign(*BRACKETS.values())
            if depth < 0 or token.is_sign(r"\sum") or (not depth and token.is_sign(",")):
                return
            if token.kind == "name" and token.text == index.name:
                raise ambiguous("the end of this sum", "put its terms in brackets", word)
