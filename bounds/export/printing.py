"""Terms and formulas in Coq's notation."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce

from bounds.kernel.syntax import FUNCTION
from bounds.logic.binders import range_of
from bounds.logic.formulas import conjuncts
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Formulas,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    subterms,
)


class Unsupported(Exception):
    """A step cannot be exported. The message says why, after the word `it`."""


NOT_A_NUMBER = "has something other than real numbers, such as a vector, a set or a random variable"

FUNCTIONS = {
    **{name: name for name in ("ln", "log2", "exp", "sqrt", "floor", "ceil", "sin", "cos")},
    "abs": "Rabs",
    "min": "Rmin",
    "max": "Rmax",
    "arctan": "atan",
    **{name: name for name in ("binomial", "factorial", "arcsin", "arccos")},
}
_AT_A_POINT = ("diff", "continuous", "differentiable", "approaches")
_CONNECTIVES = {"and": ("/\\", 80), "or": ("\\/", 85), "implies": ("->", 99)}
_OPERATORS = {"+": 50, "-": 50, "*": 40, "/": 40}
_RESERVED = {
    *FUNCTIONS.values(),
    *_AT_A_POINT,
    *["R", "Prop", "False", "PI", "Q2R", "whole", "sum", "series", "summable", "product"],
    *[
        "as",
        "at",
        "by",
        "cofix",
        "else",
        "end",
        "exists",
        "exists2",
        "fix",
        "for",
        "forall",
        "fun",
        "if",
        "IF",
        "in",
        "is",
        "let",
        "match",
        "mod",
        "of",
    ],
    *["return", "Set", "SProp", "then", "Type", "using", "where", "with"],
    *[
        "Axiom",
        "CoFixpoint",
        "Definition",
        "Fixpoint",
        "Hypothesis",
        "Parameter",
        "Theorem",
        "Variable",
    ],
}
_OTHER_SORTS = (Sort.FUNCTION, Sort.EVENT)
_MOST_DECIMALS = 12

ARGUMENT, ANYWHERE = 0, 200
"""Coq's levels for what stands after a function, and for what needs no brackets."""


def fraction(value: Fraction) -> tuple[int, int]:
    """The numerator and the denominator that Coq reads in the number's text."""
    scales = (10**places for places in range(_MOST_DECIMALS + 1))
    scale = next((s for s in scales if s % value.denominator == 0), value.denominator)
    return int(value * scale), scale


def _number(value: Fraction) -> tuple[str, int]:
    top, bottom = fraction(value)
    places = len(str(bottom)) - 1
    if bottom != 10**places or places > _MOST_DECIMALS:
        return f"Q2R ({top} # {bottom})", 10
    digits = f"{abs(top):0{places + 1}}"
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return (f"-{text}", 60) if top < 0 else (text, 0)


def paired(node: Expr) -> Expr:
    """A min, max, `and` or `or` with two arguments, nested as in Coq. Other terms are kept."""
    match node:
        case Call("min" | "max" as name, (_, _, _, *_) as args):
            return reduce(lambda a, b: Call(name, (a, b)), args)
        case Call("and" | "or" as name, (first, _, _, *_) as args):
            return Call(name, (first, Call(name, args[1:])))
    return node


def _is_well_sorted(node: Expr) -> bool:
    """Whether Coq's real numbers and propositions are what the node and its parts stand for."""
    if isinstance(node, Binder) and node.kind == FUNCTION:
        return node.index.sort.is_number or node.index.sort is Sort.EVENT
    sorts = [sort_of(part) for part in children(node)]
    match node:
        case Call(name) if name in CONNECTIVES:
            return all(sort is Sort.EVENT for sort in sorts)
        case Apply(sort=sort):
            return (sort.is_number or sort is Sort.EVENT) and all(s.is_number for s in sorts[1:])
        case Binder(index=index, kind="forall"):
            return index.sort.is_number and index not in free_variables(node)
        case Binder(index=index):
            return index.sort.is_number and sorts[0].is_number
    return all(sort.is_number for sort in sorts)


def _type(variable: Variable) -> str:
    return "Prop" if variable.sort is Sort.EVENT else "R"


def types_in(*nodes: Expr) -> dict[Variable, str]:
    """The type of each unknown function, by how the terms apply it."""
    types: dict[Variable, str] = {}
    indexed: dict[Variable, bool] = {}
    for part in (part for node in nodes for part in subterms(node) if isinstance(part, Apply)):
        if not isinstance(part.head, Variable) or part.head.sort is not Sort.FUNCTION:
            raise Unsupported(NOT_A_NUMBER)
        kind = "R -> " * len(part.args) + ("Prop" if part.sort is Sort.EVENT else "R")
        uses = types.setdefault(part.head, kind), indexed.setdefault(part.head, part.indexed)
        if uses != (kind, part.indexed):
            raise Unsupported("applies a function in two ways")
    return types


class Printer:
    """Gives each variable a name that means nothing else. No name in a proof ends in `_`."""

    def __init__(self, suffix: str = "") -> None:
        self._suffix = suffix
        self._names: dict[Variable, str] = {}
        self._texts: dict[Expr, tuple[str, int]] = {}

    def name(self, variable: Variable) -> str:
        """The user's name, as far as Coq allows."""
        if variable.random or not (variable.sort.is_number or variable.sort in _OTHER_SORTS):
            raise Unsupported(NOT_A_NUMBER)
        if variable not in self._names:
            name = re.sub(r"[^A-Za-z0-9_']+", "_", variable.name).strip("_")
            name = name if name[:1].isalpha() else f"x{name}"
            while name in _RESERVED or name + self._suffix in self._names.values():
                name += "'"
            self._names[variable] = name + self._suffix
        return self._names[variable]

    def binder(self, variable: Variable, types: Mapping[Variable, str]) -> str:
        """The variable with its type."""
        if variable.sort is Sort.FUNCTION and variable not in types:
            raise Unsupported("has a function with no argument")
        return f"({self.name(variable)} : {types.get(variable) or _type(variable)})"

    def sequent(self, variables: Sequence[Variable], hypotheses: Formulas, conclusion: Expr) -> str:
        """That the conclusion holds for all values of the variables that meet the hypotheses."""
        types = types_in(conclusion, *hypotheses)
        text = " -> ".join([*(self.text(h, 98) for h in hypotheses), self.text(conclusion)])
        return self.quantifiers(variables, types) + text

    def quantifiers(self, variables: Sequence[Variable], types: Mapping[Variable, str]) -> str:
        """`forall` for each variable. An integer is a real number that is whole."""
        text, waiting = "", []
        for x in variables:
            waiting.append(self.binder(x, types))
            if x.integer or x == variables[-1]:
                text += f"forall {' '.join(waiting)}, " + f"whole {self.name(x)} -> " * x.integer
                waiting = []
        return text

    def text(self, node: Expr, level: int = ANYWHERE) -> str:
        """The node, in brackets if it binds less tightly than the level."""
        if node not in self._texts:
            if not _is_well_sorted(node):
                raise Unsupported(NOT_A_NUMBER)
            self._texts[node] = self._bare(paired(node))
        text, own = self._texts[node]
        return f"({text})" if own > level else text

    def _bare(self, node: Expr) -> tuple[str, int]:  # noqa: C901
        text = self.text
        match node:
            case Number(value):
                return _number(value)
            case Variable():
                return self.name(node), 0
            case Constant("e"):
                return "exp 1", 10
            case Constant("pi"):
                return "PI", 0
            case Negation(Number() as inner):  # without brackets, it would be one numeral
                return f"- ({text(inner)})", 45
            case Negation(inner):
                return f"- {text(inner, 30)}", 45
            case Binary("^", base, exponent):
                return f"{text(base, 10)} ^ {text(exponent, 10)}", 30
            case Binary(op, left, right):
                level = _OPERATORS[op]
                return f"{text(left, level)} {op} {text(right, level - 1)}", level
            case Relation("=", Call("floor", (inner,)), right) if inner == right:
                return self._applied("whole", inner)
            case Relation(op, left, right):
                return f"{text(left, 69)} {op.replace('!=', '<>')} {text(right, 69)}", 70
            case Call("or", ()):
                return "False", 0
            case Call("not", (inner,)):
                return f"~ {text(inner, 10)}", 75
            case Call(name, (left, right)) if name in _CONNECTIVES:
                sign, level = _CONNECTIVES[name]
                return f"{text(left, level - 1)} {sign} {text(right, level)}", level
            case Call(name, args) if name in FUNCTIONS:
                return self._applied(FUNCTIONS[name], *args)
            case Call(name):
                raise Unsupported(f"has the symbol {name}")
            case Apply(Variable(sort=Sort.FUNCTION) as head, args):
                return self._applied(self.name(head), *args)
            case Binder():
                return self._bound(node)
        raise Unsupported(NOT_A_NUMBER)

    def _applied(self, head: str, *args: Expr) -> tuple[str, int]:
        return " ".join([head, *(self.text(arg, ARGUMENT) for arg in args)]), 10

    def _bound(self, node: Binder) -> tuple[str, int]:
        index = self.name(node.index)
        function = f"fun {index} : {_type(node.index)} => {self.text(node.term)}"
        if node.kind == FUNCTION:
            return function, ANYWHERE
        if node.kind == "forall":
            guards = [f"whole {index}"] * node.index.integer
            guards += [self.text(guard, 98) for guard in conjuncts(*range_of(node))]
            return f"forall {index} : R, {' -> '.join([*guards, self.text(node.term)])}", ANYWHERE
        is_product = node.kind == "prod" and node.index.integer and not node.where
        if (isinstance(node, Sum) or is_product) and node.upper != INFINITY:
            head = "product" if is_product else "sum"
            return self._applied(f"{head} ({function})", node.lower, node.upper)
        is_series = isinstance(node, Sum) or (node.kind == "summable" and not node.where)
        if is_series and node.upper == INFINITY:
            head = "series" if isinstance(node, Sum) else "summable"
            return self._applied(f"{head} ({function})", node.lower)
        if node.kind in _AT_A_POINT and not (node.index.integer or node.where):
            return self._applied(f"{node.kind} ({function})", node.upper)
        raise Unsupported(f"has a {node.kind} of a kind that the library does not define")
