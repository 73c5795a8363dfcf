"""The part of the LaTeX grammar that reads one factor, and tells a function from a product."""

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parser.atoms import AtomParser
from bounds.language.latex.parser.superscripts import SCRIPT_FONTS
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_word
from bounds.language.limits import MAX_NESTING, TOO_DEEP
from bounds.language.source import ReadError
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Constant,
    Expr,
    Number,
    Variable,
    number,
)

_SUFFIXES = ("^", "_", "'", "!", *tex.ROUND)
_FUNCTION_LETTERS = ("f", "g", "h", "p", "q", "u", "v", "phi", "psi", "ell")
_DIFFERENCES = ("Delta", "d", "D")


class FactorParser(AtomParser):
    """A letter before a bracket is a factor only on evidence, and otherwise a function."""

    def factor(self) -> Expr:
        start = self.position
        if name := self.name_ahead():
            self.position = name.end
            result = self.named_operator(name) or self._named(name)
        elif self.sign in tex.OPERATORS:
            with self.nested():
                result = self.operator(self.take())
        else:
            result = self.atom()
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
        """`F(x) \\big|_a^b`: a difference, or else an unknown function of the term and scripts."""
        self.take()
        if difference := self.difference(term):
            return difference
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
        if name.raised and self.is_index(name, name.raised, spelling):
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
        return self.raised(base, name.raised, whole, name) if name.raised else base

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
        if spans.holds_arguments(self.position) or not SCRIPT_FONTS.isdisjoint(name.accents):
            return True
        if self._stands_in(name, inner) or self._follows_transpose(name):
            return False
        is_applied = name.key in usage.functions or name.base in _FUNCTION_LETTERS
        if spelling and name.base.islower() and not is_applied:
            return False  # an index, as in the integral of f(x + t(y - x))
        if name.key in usage.factors and self._is_a_number_here(name):
            return False
        if name.key in usage.functions and name.key in usage.coefficients:
            # The document uses the letter in both ways, so this formula has to show which.
            here = self.own_usage
            return name.key in here.functions or name.key not in here.coefficients
        return name.key in usage.functions or name.key not in usage.factors

    def _is_a_number_here(self, name: Name) -> bool:
        """Whether a small letter before a sum has a power, or stands bare in the same formula."""
        here = self.own_usage
        is_small = name.base.islower() and name.base not in _FUNCTION_LETTERS
        is_bare = name.key in here.factors and name.key not in here.functions
        has_power = name.raised and self.spans.texts(name.raised) in (["2"], ["-", "1"])
        return is_small and bool(is_bare or has_power)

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
        return self.raised(base, above, whole) if above else base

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
