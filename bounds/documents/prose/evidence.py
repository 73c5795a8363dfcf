"""What the place of a name in a formula shows of its sort.

A name is a vector if it has a norm or a transpose, and a number if it divides or is an exponent.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from bounds.documents.prose.notes import key
from bounds.documents.prose.shapes import head_name
from bounds.language.names import GREEK
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    children,
    subterms,
)

BOLD_MACRO = re.compile(r"(?:b|bm|bf|m|mat)[A-Z]")  # \bA, where its definition is missing
_WEIGHT = re.compile(r"[a-chk-nq-t]")
_OF_TWO = ("inner", "prec", "preceq")
_NUMBERS = ("norm", "inner", "trace", "det", "Pr")


class Evidence:
    """`sorts` are filed by `key`. `factors` are capitals that multiply a vector, as L or A may.

    The `graded` functions have a gradient, and so have numbers for values.
    """

    def __init__(self, formulas: Iterable[Expr], graded: Collection[str]) -> None:
        self.sorts: dict[str, Sort] = {}
        self.factors: set[str] = set()
        self._graded = graded
        inner: set[Expr] = set()  # the products that are part of a longer one
        for part in (part for formula in formulas for part in (*subterms(formula), formula)):
            for place in self._for_numbers(part):
                for name in alone(place):
                    self.sorts.setdefault(key(name), Sort.REAL)
            match part:
                case Call(function, args):
                    sort = Sort.MATRIX if "prec" in function else SYMBOLS[function].takes
                    for operand in args[: 1 + (function in _OF_TWO)]:
                        if sort in (Sort.VECTOR, Sort.MATRIX):
                            self._array(operand, sort)
                case Binary("*"):
                    self._after_a_transpose([] if part in inner else _factors(part))
                    inner.update(children(part))

    def _for_numbers(self, node: Expr) -> tuple[Expr, ...]:
        match node:
            case Binary("/", _, divisor):
                return (divisor,)
            case Binary("^", base, Number(power)) if power > 2 and all(map(_is_small, alone(base))):
                return (base,)
            case Binary("^", _, exponent) if not isinstance(exponent, Variable):
                return (exponent,)
            case Binary("-", Number(1), Variable(name) as x) if not is_capital_name(name):
                return (x,)
            case Relation() | Binary("+" | "-") if any(map(self._is_number, children(node))):
                return children(node)
            case Binder(kind="integral", where=()) if isinstance(node.lower, Number):
                return (node.index,)
        return ()

    def _is_number(self, node: Expr) -> bool:
        """Whether it is sure to be one. The 0 of `x >= 0` may be a vector."""
        match node:
            case Call(function):
                return function in _NUMBERS
            case Apply(Variable(name), _, False):
                return name in self._graded
            case Binary("^" | "/", inner, _):
                return self._is_number(inner)
            case Binary("+" | "-", left, right):
                return self._is_number(left) or self._is_number(right)
        return False

    def _array(self, node: Expr, sort: Sort) -> None:
        """Note the names that make the term a vector or a matrix."""
        match node:
            case Variable() | Apply() if head_name(node):
                self.sorts[key(node)] = sort
            case Negation(inner) | Binary("/" | "^", inner, _) | Binder(inner):
                self._array(inner, sort)
            case Binary("*"):
                self._product([f for f in _factors(node) if not _is_a_multiple(f)], sort)
            case Binary(_, left, right) if not _is_a_multiple(node):
                self._array(left, sort)
                self._array(right, sort)
            case Call("E" | "transpose", (inner, *_)):
                self._array(inner, sort)

    def _product(self, factors: list[Expr], sort: Sort) -> None:
        """The last factor is the vector, unless it is a Greek letter after a small one."""
        while len(factors) > 1 and _is_greek(factors[-1]) and _is_small(factors[-2]):
            factors.pop()
        for factor in factors[:-1]:
            names = list(alone(factor))
            if names and all(is_capital_name(head_name(name) or "") for name in names):
                self.factors.update(map(key, names))
            elif not all(map(_is_weight, names)) or not names:
                self._array(factor, sort)
        for last in factors[-1:]:
            self._array(last, sort)

    def _after_a_transpose(self, factors: list[Expr]) -> None:
        """In `X' A y` the capitals are matrices, and a small letter at the end is a vector."""
        turned = (i for i, f in enumerate(factors) if getattr(f, "function", "") == "transpose")
        rest = [f for f in factors[next(turned, len(factors)) + 1 :] if not _is_a_multiple(f)]
        names = [name for factor in rest for name in alone(factor)]
        self.factors.update(key(name) for name in names if not _is_small(name))
        if rest and all(map(_is_small, last := list(alone(rest[-1])))):
            is_scaled = rest[1:] and all(map(_is_small, alone(rest[-2])))
            for name in () if is_scaled or isinstance(rest[-1], Binary) else last:
                self.sorts[key(name)] = Sort.VECTOR


def is_capital_name(name: str) -> bool:
    """Whether it is one capital letter, and no abbreviation such as RSS."""
    letter = name.partition("_")[0].rstrip("'")
    is_latin = re.match(r"[A-Z](?![A-Z])", name) or BOLD_MACRO.fullmatch(letter)
    return bool(is_latin) or (letter in GREEK and letter[0].isupper())


def alone(node: Expr) -> Iterator[Variable | Apply]:
    """The names that make up a whole term of a sum, but for a power or a number beside them."""
    match node:
        case Variable() | Apply() if head_name(node):
            yield node
        case Binary("^" | "/", inner, _) | Binary("*", Number(), inner) | Negation(inner):
            yield from alone(inner)
        case Binary("+" | "-", left, right):
            yield from (*alone(left), *alone(right))


def _factors(node: Expr) -> list[Expr]:
    if isinstance(node, Binary) and node.op == "*":
        return [*_factors(node.left), *_factors(node.right)]
    return _factors(node.operand) if isinstance(node, Negation) else [node]


def _is_a_multiple(node: Expr) -> bool:
    """Whether it is a number on its face, as 2, 1 - t and 1/L are."""
    match node:
        case Binary("+" | "-", left, right):
            return _is_a_multiple(left) or _is_a_multiple(right)
        case Binary("/" | "^", inner, _) | Negation(inner):
            return _is_a_multiple(inner)
    return isinstance(node, Number) or getattr(node, "function", "") in _NUMBERS


def _letter(node: Expr) -> str:
    return (head_name(node) or "").partition("_")[0].rstrip("'")


def _is_small(node: Expr) -> bool:
    return bool(_letter(node)) and not is_capital_name(head_name(node) or "")


def _is_greek(node: Expr) -> bool:
    return _letter(node) in GREEK and _letter(node).islower() and not _is_bold(node)


def _is_weight(node: Expr) -> bool:
    return _is_greek(node) or (bool(_WEIGHT.fullmatch(_letter(node))) and not _is_bold(node))


def _is_bold(node: Expr) -> bool:
    return "_bf" in (head_name(node) or "")
