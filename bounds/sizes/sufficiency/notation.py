"""Reads a sample size as textbooks write it: in plain notation or LaTeX, with |H| for N."""

import re
from collections.abc import Callable, Sequence

from bounds.documents.comments import read_base
from bounds.documents.parts import Comment
from bounds.errors import FormulaError
from bounds.language.latex.context import Context
from bounds.language.latex.formulas import LatexParser
from bounds.language.latex.statements import read_conditions
from bounds.language.limits import Budget
from bounds.language.names import Definition, Scope, canonical, nearest
from bounds.language.plain import Script, checked_source, is_declaration
from bounds.language.plain_formulas import PlainParser, tokenize
from bounds.language.source import ReadError, Source, Token
from bounds.logic.fragments import comparisons, is_scalar
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Formulas,
    Statement,
    Variable,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.sizes.catalogue.parameters import DELTA, DIMENSION, EPS, ETA, RULES

_NOISE_BOUND = Variable("eta_b")  # the theorems' name for eta
_IS_LATEX = re.compile(r"[\\$]|_\{")
_LEAD_IN = re.compile(r"\A\s*m\s*(?:>=|≥|=|\\ge(?:q|qslant)?(?![a-z])|(>))")
_DELIMITERS = re.compile(r"\A\s*(?:\$+|\\[(\[])|(?:\$+|\\[)\]])\s*\Z")
_CLASS = r"\s*(?:[HCFℋ𝓗]|\\math[a-z]+\s*(?:[HCF]|\{\s*[HCF]\s*\})|\{\\cal\s+[HCF]\})\s*"
_BAR = r"(?:\\(?:left|right|[bB]igg?[lr]?)\s*)?(?:\||\\[lr]?vert)"
_VC = r"(?:VC(?:-?dim)?|\\(?:math[a-z]+|text|operatorname)\{VC(?:-?dim)?\})"
_SYNONYMS = {
    RULES: re.compile(f"{_BAR}{_CLASS}{_BAR}"),
    DIMENSION: re.compile(rf"{_VC}\s*(?:\\left)?\({_CLASS}(?:\\right)?\)|\bd_(?:VC|\{{{_VC}\}})"),
}


class Notation:
    """The names of one question. What it reads has each definition put in place of its name."""

    def __init__(self, log_base: str | None) -> None:
        self._names = [EPS, DELTA, ETA, RULES, DIMENSION, _NOISE_BOUND]
        self._log_base = None if log_base is None else read_base(log_base)
        self._values: dict[Variable, Expr] = {_NOISE_BOUND: ETA}
        self.definitions: dict[Variable, Expr] = {}
        self.counts: list[Variable] = []  # the names that definitions of N and d bring in
        self.mentioned: set[Variable] = set()

    def declare(self, text: str) -> bool:
        """Obey the text if it is a declaration such as `int n`, and say whether it is."""
        if not is_declaration(text):
            return False
        script = Script(Source(text, "--assume"), Scope())
        try:
            script.read(tokenize(text))
        except ReadError as error:
            raise script.source.explain(error) from None
        known = Scope(self._names)
        for variable in script.scope.variables:
            if variable.random or variable.sort not in (Sort.REAL, Sort.INTEGER):
                raise FormulaError(f"--assume: {variable.name} has to be 'real' or 'int'")
            if not isinstance(known.find(variable.name), Variable):
                self._names.append(variable)
        return True

    def define(self, text: str) -> None:
        """Obey `NAME = FORMULA`. New names in a formula for N or d are whole numbers from 1 on."""
        left, sign, right = _DELIMITERS.sub("", text).replace(":=", "=").partition("=")
        name = canonical(_respelled(left).strip().strip("()").removeprefix("\\"))
        if not (sign and name.isidentifier()):
            raise FormulaError(f"--let: expected a definition such as 'N = 3^n', not {text[:40]!r}")
        variable = {RULES.name: RULES, DIMENSION.name: DIMENSION}.get(name)
        if variable is None and isinstance(Scope(self._names).find(name), Variable):
            raise FormulaError(f"--let: {name} is already in use; --assume can give it a value")
        if variable in self.mentioned:
            raise FormulaError(f"--let: {name} is defined twice, or after its first use")
        # Plain notation would take the exponent of 2^{nk} for one name.
        right += r"\," * bool("^{" in right or _IS_LATEX.search(text))
        body = self._expression(right, "--let", adopts=variable is not None)
        if variable in free_variables(body):
            raise FormulaError(f"--let: {name} is defined by itself")
        if variable is None:
            self._names.append(variable := Variable(name))
        else:
            self.definitions[variable] = body
            self.mentioned.add(variable)
        self._values[variable] = body

    def size(self, text: str) -> Expr:
        """The formula, which may follow `m >=`. After `m >` it is the next whole number."""
        text = _DELIMITERS.sub("", text)
        lead_in = _LEAD_IN.match(text)
        size = self._expression(_LEAD_IN.sub("", text), "the formula")
        return Binary("+", Call("floor", (size,)), number(1)) if lead_in and lead_in[1] else size

    def statement(self, text: str) -> Statement:
        """Comparisons, with commas between them."""
        text = _DELIMITERS.sub("", text)
        found = self._read(
            text, "--assume", PlainParser.statement, lambda ts, at: read_conditions([ts], at)
        )
        if not (statement := comparisons(found)):
            raise FormulaError("--assume: expected comparisons of numbers")
        return statement

    def _expression(self, text: str, place: str, *, adopts: bool = False) -> Expr:
        (found,) = self._read(
            text,
            place,
            lambda parser: (parser.formula(),),
            lambda tokens, context: (LatexParser(tokens, context).whole(),),
            adopts=adopts,
        )
        if not is_scalar(found):
            raise FormulaError(f"{place}: expected an expression in numbers")
        return found

    def _read(
        self,
        text: str,
        place: str,
        plain: Callable[[PlainParser], Formulas],
        latex: Callable[[Sequence[Token], Context], Formulas],
        *,
        adopts: bool = False,
    ) -> Formulas:
        is_latex = bool(_IS_LATEX.search(checked_source(text, place).text))
        source = Source(_respelled(text), place)
        scope = self._scope(is_latex)
        adopted: list[Token] = []
        scope.adopted = adopted
        try:
            if is_latex:
                context = Context(scope, self._log_base)
                found = latex(Comment(source, 0, len(source.text)).tokens(), context)
            else:
                tokens = [token for token in tokenize(source.text) if token.kind != "newline"]
                found = plain(parser := PlainParser(tokens, scope))
                parser.finish()
            if adopted and not adopts:
                raise ReadError(self._unknown(adopted[0].text), adopted[0].start)
            return self._expanded(found, place, adopts)
        except ReadError as error:
            raise source.explain(error) from None

    def _unknown(self, name: str) -> str:
        near = nearest(canonical(name), (variable.name for variable in self._names))
        advice = f"did you mean '{near}'? The" if near else "the"
        return (
            f"unknown name '{name[:40]}': {advice} names are eps, delta, eta, N and d, and "
            "those of a --let such as 'N = 3^n'"
        )

    def _scope(self, is_latex: bool) -> Scope:
        scope = Scope(self._names)
        if self._log_base and not is_latex:
            x = Variable("x")
            log = LatexParser(_tokens(r"\log x"), Context(Scope([x]), self._log_base)).whole()
            scope.define(Token("name", "log", 0, 0), Definition((x,), log))
        return scope

    def _expanded(self, found: Formulas, place: str, adopts: bool) -> Formulas:
        if any(isinstance(p, Call) and p.function == "log" for f in found for p in subterms(f)):
            raise FormulaError(rf"{place}: \log is ambiguous: write \ln, or give --log-base")
        used = free_variables(*found)
        new = sorted(used - set(self._names), key=lambda variable: variable.name)
        if new and not adopts:
            raise FormulaError(f"{place}: {self._unknown(new[0].name)}")
        counts = {variable: Variable(variable.name, Sort.INTEGER) for variable in new}
        self._names += counts.values()
        self.counts += counts.values()
        values = {**self._values, **counts}
        expanded = tuple(Budget().admit(substitute(each, values), 0) for each in found)
        self.mentioned |= free_variables(*expanded)
        return expanded


def _tokens(latex: str) -> list[Token]:
    return Comment(Source(latex, ""), 0, len(latex)).tokens()


def _respelled(text: str) -> str:
    for variable, synonym in _SYNONYMS.items():
        text = synonym.sub(f"({variable.name})", text)
    return text
