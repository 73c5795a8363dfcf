"""Names: which spellings are one name, and what each name stands for at a place in a file."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from bounds.language.limits import Budget
from bounds.language.source import ReadError, Token
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Constant,
    Expr,
    Variable,
    free_variables,
    map_children,
    number,
    substitute,
)

GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδζηθικλμνξπρστυφχψω"
}
GREEK |= {name.title(): GREEK[name].upper() for name in GREEK if GREEK[name] in "γδθλξπσυφψω"}
GREEK |= {"eps": "ε", "ell": "ℓ"}
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}

_SPELLINGS = (
    {letter: name for name, letter in GREEK.items()}
    | {f"var{name}": name for name in ("theta", "phi", "rho", "sigma", "kappa")}
    | {"epsilon": "eps", "varepsilon": "eps"}
)
_CONSTANTS = {"e": Constant("e"), "pi": Constant("pi")}


@lru_cache(maxsize=4096)
def canonical(name: str) -> str:
    """The one spelling of a name: `ε₁`, `epsilon_1` and `eps_1` all give `eps_1`."""
    name = re.sub("(?<![_₀-₉])(?=[₀-₉])", "_", name).replace("ℓ", "ell")
    name = unicodedata.normalize("NFKD", name)
    for accent, mark in ACCENTS.items():
        name = name.replace(mark, f"_{accent}")
    return re.sub(r"[^\W\d_]+", lambda word: _SPELLINGS.get(word[0], word[0]), name)


@dataclass(frozen=True, slots=True)
class Definition:
    """What a `let` names: a formula, which may take parameters."""

    parameters: tuple[Variable, ...]
    body: Expr


class Scope:
    """The variables and `let` names that are known so far, and the indices of the open sums.

    While `adopted` is a list, an unknown name is declared as a real variable and noted in it.
    """

    def __init__(self, variables: Iterable[Variable] = ()) -> None:
        self._meanings: dict[str, Variable | Definition] = {canonical(v.name): v for v in variables}
        self._results: dict[Variable, Sort] = {}
        self._bound: list[Variable] = []
        self.budget = Budget()
        self.adopted: list[Token] | None = None

    @property
    def variables(self) -> tuple[Variable, ...]:
        """The declared variables, in order."""
        return tuple(v for v in self._meanings.values() if isinstance(v, Variable))

    def find(self, name: str) -> Variable | Constant | Definition | None:
        """What the name stands for here."""
        key = canonical(name)
        for variable in reversed(self._bound):
            if canonical(variable.name) == key:
                return variable
        return self._meanings.get(key) or _CONSTANTS.get(key)

    def declare(
        self, name: Token, sort: Sort, *, random: bool = False, gives: Sort | None = None
    ) -> Variable:
        """Add a variable, or a function or sequence that `gives` values of some sort.

        Declaring it again in the same way changes nothing.
        """
        known = self._meanings.setdefault(canonical(name.text), Variable(name.text, sort, random))
        if isinstance(known, Definition):
            raise ReadError(f"{name} is already defined by 'let'", name.start)
        if (known.sort, known.random) != (sort, random):
            kind = f"{'random ' * known.random}{known.sort}"
            raise ReadError(f"{name} is already declared as {kind}", name.start)
        if gives and self._results.setdefault(known, gives) != gives:
            raise ReadError(
                f"{name} is already declared with {self._results[known]} values", name.start
            )
        return known

    def result_sort(self, head: Expr) -> Sort:
        """The sort of the values of an unknown function or sequence."""
        while isinstance(head, Apply):
            head = head.head
        if isinstance(head, Call) and head.function in ("grad", "hessian"):
            return sort_of(head)
        return self._results.get(head, Sort.REAL) if isinstance(head, Variable) else Sort.REAL

    def define(self, name: Token, definition: Definition) -> None:
        """Add a `let` name."""
        if canonical(name.text) in self._meanings:
            raise ReadError(f"{name} is already in use, so 'let' cannot define it", name.start)
        self._meanings[canonical(name.text)] = definition

    def forget(self, name: str) -> None:
        """Drop a `let` name, which a document is about to define anew."""
        if isinstance(self.find(name), Definition):
            del self._meanings[canonical(name)]

    def is_bound(self, name: str) -> bool:
        """Whether the name is the index of an open sum, or a parameter."""
        return any(canonical(variable.name) == canonical(name) for variable in self._bound)

    @contextmanager
    def binding(self, *variables: Variable) -> Iterator[None]:
        """Let a sum's index, or a definition's parameters, hide other meanings of their names."""
        outer = self._bound
        self._bound = [*outer, *variables]
        try:
            yield
        finally:
            self._bound = outer

    def resolve(self, name: Token, arguments: Sequence[Expr] = ()) -> Expr:
        """The formula that a name stands for, given its arguments if it takes any."""
        meaning = self.find(name.text)
        if meaning is None:
            if self.adopted is None:
                raise self.unknown(name)
            self.adopted.append(name)
            return self.declare(name, Sort.REAL)
        if not isinstance(meaning, Definition):
            return meaning
        if len(arguments) != len(meaning.parameters):
            usage = f"{name.text}({', '.join(p.name for p in meaning.parameters)})"
            raise ReadError(f"{name} is defined as {usage}", name.start)
        self._refuse_capture(name, meaning)
        if not arguments:
            return self.budget.admit(meaning.body, name.start)
        for argument in arguments:
            self.budget.admit(argument, name.start)
        body = substitute(meaning.body, dict(zip(meaning.parameters, arguments, strict=True)))
        return self.budget.admit(body, name.start)

    def is_function(self, name: str) -> bool:
        """Whether `let` gave the name parameters."""
        meaning = self.find(name)
        return isinstance(meaning, Definition) and bool(meaning.parameters)

    def unknown(self, name: Token, others: Iterable[str] = ()) -> ReadError:
        """The error for an unknown name. It suggests the nearest known name, or other word."""
        known = [*self._meanings, *(v.name for v in self._bound), *others]
        near = nearest(canonical(name.text), known)
        advice = f"did you mean '{near}'?" if near else "declare it with 'real' or 'int'"
        return ReadError(f"unknown name {name}: {advice}", name.start)

    def _refuse_capture(self, name: Token, definition: Definition) -> None:
        if not self._bound:
            return
        used = free_variables(definition.body) - set(definition.parameters)
        hidden = {canonical(v.name) for v in used} & {canonical(v.name) for v in self._bound}
        if hidden:
            index = min(hidden)
            raise ReadError(
                f"{name} is ambiguous here: it was defined with the variable {index}, and {index} "
                f"is bound here. Define it as 'let {name.text}({index}) = ...', or rename one",
                name.start,
            )


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is most likely a slip for."""
    by_lower = {other.lower(): other for other in known}
    close = difflib.get_close_matches(word.lower()[:40], by_lower, n=1, cutoff=0.6)
    return by_lower[close[0]] if close else None


def spelled_out(node: Expr, hidden: Collection[str]) -> Expr:
    """The term with `exp(1)` for e, and `4*arctan(1)` for pi, if their names are taken."""
    if not (isinstance(node, Constant) and node.name in hidden and node.name != "oo"):
        return map_children(node, lambda child: spelled_out(child, hidden))
    if node.name == "e":
        return Call("exp", (number(1),))
    return Binary("*", number(4), Call("arctan", (number(1),)))
