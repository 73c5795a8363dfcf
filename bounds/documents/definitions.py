"""Definitions in a document, and the names whose meaning is not known."""

from collections.abc import Sequence

from bounds.language.derivation import Assume, Entry, Let
from bounds.language.latex.formulas import Context, LatexParser
from bounds.language.latex.rows import Tokens
from bounds.language.names import Definition
from bounds.language.printing import to_text
from bounds.language.source import ReadError, Source, Token
from bounds.logic.terms import Expr, Relation, Variable, free_variables


class Definitions:
    """`x := ...` acts as `let`. If x is declared, it is assumed to have that value."""

    def __init__(self, context: Context) -> None:
        self.lines: list[Let] = []
        self._context = context
        self._defined: set[Variable] = set()
        self._doubts: dict[Variable, str] = {}

    def define(
        self, head: Tokens, body: Tokens | Expr | ReadError, sign: Token, source: Source
    ) -> list[Entry]:
        """Take in a definition, and return the assumption that it amounts to, if any."""
        scope, line = self._context.scope, source.line(sign.start)
        name, parameters = self._head(head, sign)
        known = scope.find(name.text)
        try:
            value = self._value(parameters, body, sign)
            if isinstance(known, Variable):
                return [self._assumed(known, parameters, value, sign, source)]
        except ReadError:
            if isinstance(known, Variable):
                self._doubts[known] = f"the definition of {name} on line {line} is not read"
            raise
        finally:
            scope.forget(name.text)
        scope.define(name, Definition(parameters, value))
        usage = f"({', '.join(p.name for p in parameters)})" if parameters else ""
        text = f"{name.text}{usage} = {to_text(value)}"
        self.lines.append(Let(line, text, name.text, parameters, value, file=source.file))
        return []

    def note_unchecked(self, head: Expr, line: int) -> None:
        """Note that a declared variable is defined in names that are not declared."""
        if isinstance(head, Variable) and self._context.scope.find(head.name) == head:
            self._doubts[head] = (
                f"{head.name} is defined on line {line}, in names that are not declared"
            )

    def doubt(self, nodes: Sequence[Expr]) -> str:
        """Why a point at which the formulas fail may not be one that the author allows."""
        variables = sorted(free_variables(*nodes), key=lambda variable: variable.name)
        return next((self._doubts[v] for v in variables if v in self._doubts), "")

    def _head(self, tokens: Tokens, sign: Token) -> tuple[Token, tuple[Variable, ...]]:
        parser = LatexParser(tokens, self._context, sign.start)
        name = parser.symbol()
        parameters: list[Variable] = []
        if parser.accept("("):
            while not parameters or parser.accept(","):
                parameters.append(Variable(parser.symbol().text))
            parser.expect(")")
        if not parser.finished or len(set(parameters)) < len(parameters):
            raise ReadError("only a name, with or without parameters, can be defined", name.start)
        return name, tuple(parameters)

    def _value(
        self, parameters: tuple[Variable, ...], body: Tokens | Expr | ReadError, sign: Token
    ) -> Expr:
        if isinstance(body, ReadError):
            raise body
        if not isinstance(body, Sequence):
            return body
        with self._context.scope.binding(*parameters):
            return LatexParser(body, self._context, sign.end).whole()

    def _assumed(
        self,
        variable: Variable,
        parameters: tuple[Variable, ...],
        value: Expr,
        sign: Token,
        source: Source,
    ) -> Assume:
        if parameters:
            raise ReadError(f"'{variable.name}' is declared as a number", sign.start)
        if variable in self._defined or variable in free_variables(value):
            raise ReadError(f"'{variable.name}' is declared, so it cannot change", sign.start)
        self._defined.add(variable)
        if doubt := self.doubt([value]):
            self._doubts[variable] = doubt
        equation = Relation("=", variable, value)
        return Assume(source.line(sign.start), to_text(equation), (equation,), file=source.file)
