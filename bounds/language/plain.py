"""The reader of `.pac` derivations."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from typing import TypeVar, cast

from bounds.errors import FormulaError
from bounds.language.chains import LINKS, Chain, LinkKind, Written
from bounds.language.derivation import Assume, Derivation, Entry, Given, Let, Solve
from bounds.language.grammar import COMPARISONS
from bounds.language.limits import MAX_FILE_BYTES
from bounds.language.names import Definition, Scope, nearest
from bounds.language.plain_formulas import PlainParser, tokenize
from bounds.language.source import ReadError, Source, Token
from bounds.logic.fragments import comparisons, is_scalar
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Constant,
    Expr,
    Formulas,
    Relation,
    Statement,
    Variable,
    free_variables,
)

_T = TypeVar("_T")

KEYWORDS = {
    **dict.fromkeys(("real", "reals"), "real"),
    **dict.fromkeys(("int", "ints", "integer", "integers"), "int"),
    **dict.fromkeys(("assume", "suppose"), "assume"),
    **dict.fromkeys(("show", "prove"), "show"),
    **dict.fromkeys(("let", "define"), "let"),
    "given": "given",
    "solve": "solve",
}
_SORTS: dict[str, Sort] = {sort.value: sort for sort in Sort if sort is not Sort.FUNCTION}
_SORTS |= {"vectors": Sort.VECTOR, "matrices": Sort.MATRIX, "events": Sort.EVENT}
_SORTS |= {word: Sort(meaning) for word, meaning in KEYWORDS.items() if meaning in _SORTS}
_FAMILIES = ("function", "functions", "sequence", "sequences")
_DECLARING = ("random", *_SORTS, *_FAMILIES)
_ARITHMETIC = ("+", "-", "*", "/", "^")


class NoStepError(FormulaError):
    """A file has nothing to judge."""


def read_derivation(text: str, file: str = "<text>", assume: Sequence[str] = ()) -> Derivation:
    """Read a derivation. Each of `assume` is a declaration or an assumption for the whole of it."""
    source = checked_source(text, file)
    scope = Scope()
    options = split_options(assume)
    read_options([option for option in options if is_declaration(option)], scope)
    script = Script(source, scope)
    try:
        script.read(tokenize(source.text))
    except ReadError as error:
        raise source.explain(error) from None
    first = read_options([option for option in options if not is_declaration(option)], scope)
    if all(isinstance(entry, Assume | Given) for entry in script.entries):
        raise NoStepError(f"{file}: there is no step to check: add a 'show' or 'solve' line")
    return Derivation(file, scope.variables, (*first, *script.entries), tuple(script.definitions))


def read_expression(text: str, variables: Iterable[Variable]) -> Expr:
    """Read one expression in the given variables."""
    if not is_scalar(formula := _read_alone(text, variables, PlainParser.formula)):
        raise FormulaError("the formula: expected an expression in numbers")
    return formula


def read_statement(text: str, variables: Iterable[Variable]) -> Statement:
    """Read comparisons, with commas between them, in the given variables."""
    formulas = _read_alone(text, variables, PlainParser.statement)
    if (statement := comparisons(formulas)) is None:
        raise FormulaError("the formula: expected comparisons of numbers")
    return statement


def reread(text: str, beside: Iterable[Expr]) -> Formulas:
    """A printed statement in the names of some formulas, or nothing if it does not read back."""
    try:
        return _read_alone(text, free_variables(*beside), PlainParser.statement)
    except FormulaError:
        return ()


def _read_alone(text: str, variables: Iterable[Variable], rule: Callable[[PlainParser], _T]) -> _T:
    source = checked_source(text, "the formula")
    tokens = [token for token in tokenize(source.text) if token.kind != "newline"]
    parser = PlainParser(tokens, Scope(variables))
    try:
        result = rule(parser)
        parser.finish()
    except ReadError as error:
        raise source.explain(error) from None
    return result


def checked_source(text: str, file: str) -> Source:
    """The text as a source, if it is within the limit on size."""
    if len(text) > MAX_FILE_BYTES:
        raise FormulaError(f"{file}: too long: the limit is {MAX_FILE_BYTES:,} bytes")
    return Source(text, file)


def split_options(assume: Sequence[str]) -> list[str]:
    """The lines that `--assume` options hold: `int m; m >= 1` is two."""
    parts = (part.strip() for option in assume for part in re.split(r"(?<!\\);|\n", option))
    return [part for part in parts if part]


def is_declaration(option: str) -> bool:
    """Whether an `--assume` option declares variables."""
    first, second, *_ = *islice(tokenize(option), 2), None, None
    word = first.text.lower() if first else ""
    is_sort = word in _DECLARING and second is not None and second.kind == "name"
    return is_sort or KEYWORDS.get(word) in ("real", "int")


def read_options(options: Sequence[str], scope: Scope) -> list[Entry]:
    """The entries that `--assume` options stand for. They are at line 0."""
    entries: list[Entry] = []
    for option in options:
        script = Script(Source(option, "--assume"), scope, default="assume")
        try:
            script.read(tokenize(script.source.text))
        except ReadError as error:
            raise script.source.explain(error) from None
        entries += (replace(entry, line=0) for entry in script.entries)
    return entries


class Script:
    """Turns the lines of the language into entries. A line with no keyword has the default one."""

    def __init__(self, source: Source, scope: Scope, default: str | None = None) -> None:
        self.source = source
        self.scope = scope
        self.entries: list[Entry] = []
        self.definitions: list[Let] = []
        self._default = default
        self._chain: Chain | None = None
        self._last_side = ""

    def read(self, tokens: Iterable[Token]) -> None:
        """Read some more lines."""
        for line in _logical_lines(tokens):
            parser = PlainParser(line, self.scope)
            self._read_line(parser, self.source.line(line[0].start))
            parser.finish()

    def _read_line(self, parser: PlainParser, line: int) -> None:
        first = parser.peek()
        if first.is_sign(*COMPARISONS) or first.text.lower() in LINKS:
            self._continue(parser, line)
            return
        self._chain = None
        if first.text.lower() in _DECLARING and parser.peek(1).kind == "name":
            self._declare(parser)
            return
        match keyword := self._keyword(parser):
            case "real" | "int":
                for name in parser.names():
                    self.scope.declare(name, Sort(keyword))
            case "let":
                self._let(parser, line)
            case "assume":
                assumed = self._written(parser, line)
                self.entries.append(Assume(line, assumed.text, assumed.statement))
            case "given":
                self._given(parser, line)
            case "solve":
                self._solve(parser, line)
            case _:
                signs = (token for token in parser.tokens if token.is_sign(*COMPARISONS))
                line = self.source.line(next(signs, first).start)
                self._chain = Chain(self.entries, self._written(parser, line, links=True))
                self._links(parser, self._chain, line)

    def _declare(self, parser: PlainParser) -> None:
        """`random vector sequence g`. Each word is optional, and is a name if none follows it."""

        def word(*words: str) -> str:
            taken = parser.peek(1).kind == "name" and parser.accept_word(*words)
            return taken.text.lower() if taken else ""

        random, sort = bool(word("random")), _SORTS.get(word(*_SORTS), Sort.REAL)
        is_family = word(*_FAMILIES)
        for name in parser.names():
            if is_family:
                self.scope.declare(name, Sort.FUNCTION, random=random, gives=sort)
            else:
                self.scope.declare(name, sort, random=random)

    def _keyword(self, parser: PlainParser) -> str:
        first = parser.peek()
        if parser.accept_word(*KEYWORDS):
            parser.accept(":")
            return KEYWORDS[first.text.lower()]
        near = nearest(first.text, KEYWORDS.values())
        if self._default and not (near and parser.peek(1).kind in ("name", "number")):
            return self._default
        raise ReadError(
            f"a line starts with real, int, let, assume, given, show or solve, not {first}"
            + (f": did you mean '{near}'?" if near else ""),
            first.start,
        )

    def _continue(self, parser: PlainParser, line: int) -> None:
        first = parser.peek()
        if self._chain is None:
            raise ReadError(f"{first} continues a chain, but no 'show' is above it", first.start)
        if first.is_sign(*COMPARISONS):
            last = self._chain.last.statement[-1]
            if not isinstance(last, Relation):
                raise ReadError(
                    f"{first} continues a chain, but no comparison ends the line above", first.start
                )
            self._chain.extend(self._written(parser, line, last.right, links=True))
        self._links(parser, self._chain, line)

    def _links(self, parser: PlainParser, chain: Chain, line: int) -> None:
        while word := parser.accept_word(*LINKS):
            chain.link(cast(LinkKind, word.text.lower()), self._written(parser, line, links=True))

    def _written(
        self, parser: PlainParser, line: int, left: Expr | None = None, *, links: bool = False
    ) -> Written:
        start = parser.position
        statement = parser.statement(left, links=links)
        tokens = parser.tokens[start : parser.position]
        text = f"{self._last_side} {self._text(tokens)}" if left else self._text(tokens)
        depths = accumulate(t.is_sign("(", "[") - t.is_sign(")", "]") for t in tokens)
        outer = (i for i, depth in enumerate(depths) if not depth)
        signs = [i for i in outer if tokens[i].is_sign(*COMPARISONS)]
        self._last_side = self._text(tokens[signs[-1] + 1 :]) if signs else ""
        return Written(line, text, statement)

    def _text(self, tokens: Sequence[Token]) -> str:
        """The tokens in their standard spelling, spaced as they were typed."""
        rest = (" " * (b.start > a.end) + b.text for a, b in pairwise(tokens))
        return tokens[0].text + "".join(rest)

    def _let(self, parser: PlainParser, line: int) -> None:
        start = parser.position
        name = parser.name()
        parameters: tuple[Variable, ...] = ()
        if parser.accept("("):
            parameters = tuple(Variable(each.text) for each in parser.names())
            parser.expect(")")
        if len(set(parameters)) < len(parameters):
            raise ReadError(f"{name} has two parameters of the same name", name.start)
        parser.expect("=")
        with self.scope.binding(*parameters):
            body = parser.formula()
        self.scope.define(name, Definition(parameters, body))
        text = self._text(parser.tokens[start : parser.position])
        self.definitions.append(Let(line, text, name.text, parameters, body))

    def _given(self, parser: PlainParser, line: int) -> None:
        rest = parser.tokens[parser.position :]
        colon = next((i for i, token in enumerate(rest) if token.is_sign(":")), 0)
        if colon:
            parser.position += colon + 1
        fact = self._written(parser, line)
        name = self._text(rest[:colon]) if colon else fact.text
        self.entries.append(Given(line, fact.text, name, fact.statement))

    def _solve(self, parser: PlainParser, line: int) -> None:
        if parser.peek(1).kind == "name":
            parser.accept_word("for")
        name = parser.name()
        variable = self.scope.resolve(name)
        parser.expect(":")
        start = parser.peek().start
        problem = self._written(parser, line)
        relations = comparisons(problem.statement)
        if relations is None or len(relations) > 1:
            raise ReadError("solve takes one comparison of numbers", start)
        if not isinstance(variable, Variable) or variable not in free_variables(*problem.statement):
            raise ReadError(f"{name} is not a variable of this comparison", name.start)
        text = f"solve {name.text}: {problem.text}"
        hidden = frozenset(
            x for x in ("e", "pi") if not isinstance(self.scope.find(x), Constant | None)
        )
        self.entries.append(Solve(line, text, variable, relations[0], hidden))


def _logical_lines(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    """A formula runs on past a line's end if an operator or a bracket is on either side of it.

    A semicolon ends a line, and a keyword always starts a new one.
    """
    line: list[Token] = []
    broken = False
    for token in tokens:
        if token.kind == "newline":
            broken = True
            continue
        if line and (token.is_sign(";") or (broken and not _runs_on(line, token))):
            yield line
            line = []
        broken = False
        if not token.is_sign(";"):
            line.append(token)
    if line:
        yield line


def _runs_on(line: list[Token], following: Token) -> bool:
    last = line[-1]
    if following.is_sign(*COMPARISONS):
        return not any(token.is_sign(*COMPARISONS) for token in line)
    if following.text.lower() in KEYWORDS:
        return False
    return (
        last.is_sign(*_ARITHMETIC, *COMPARISONS, ",", ":", "(", "[")
        or last.text.lower() in (*LINKS, "and")
        or following.is_sign(*_ARITHMETIC, ",", ")", "]")
        or following.text.lower() in ("and", "or")
        or (
            last.text.lower() == "or"
            and any(token.is_sign(*COMPARISONS) for token in line[:-2])
            and line[-2].kind != "sign"
        )
    )
