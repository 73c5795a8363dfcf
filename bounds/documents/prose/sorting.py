"""Infers which letters are vectors or matrices, from how the document uses them.

Taking a number for a vector only loses proofs. The other way round proves that matrices commute.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import cast

from bounds.documents.prose.digests import Leaf
from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.notes import key
from bounds.documents.prose.nouns import AMOUNT, names_a_number
from bounds.documents.prose.shapes import head_name, names_in
from bounds.language.names import GREEK
from bounds.logic.fragments import is_scalar
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    map_children,
    subterms,
)

_BOLD_MACRO = re.compile(r"(?:b|bm|bf|m|mat)[A-Z]")  # \bA, where its definition is missing
_CAPITAL = re.compile(r"[A-Z](?![A-Z])")  # and no abbreviation, such as RSS
_GREEK_CAPITALS = {name for name in GREEK if name[0].isupper()}


class Usage:
    """The sorts that a document's formulas show, and the constants that it uses as letters."""

    def __init__(self) -> None:
        self._sorts: dict[str, Sort] = {}
        self._numbers: set[str] = set()
        self._divisors: set[str] = set()
        self._arguments: defaultdict[Expr, set[str]] = defaultdict(set)
        self._points: defaultdict[str, set[str]] = defaultdict(set)  # at which a function is taken
        self._graded: set[str] = set()
        self._has_events = False  # as the arguments of an unknown function
        self.letters: set[str] = set()

    def note(self, *formulas: Expr, mentioned: Iterable[Expr] = ()) -> None:
        """Take in some formulas, and the names that the text speaks of by themselves."""
        self.letters |= {name.name for name in mentioned if isinstance(name, Constant)} - {"oo"}
        for part in (part for formula in formulas for part in subterms(formula)):
            if isinstance(part, Variable | Number):
                continue
            self._numbers.update(key(n) for place in _for_numbers(part) for n in _spine(place))
            match part:
                case Binary("/", _, divisor):
                    self._divisors.update(map(key, _alone(divisor)))
                case Relation("=", Variable() as name, Binary("/", top, _)) if (
                    self._divisors.issuperset(n for n in names_in(top) if _CAPITAL.match(n))
                    and is_scalar(top)
                ):
                    self._divisors.add(key(name))
                case Apply(head, (Variable(name),), False):
                    self._arguments[head].add(name)
                case Apply(_, (Relation(),)):
                    self._has_events = True
            self._note_point(part)
            if isinstance(part, Call):
                sort = (
                    Sort.MATRIX
                    if part.function in ("prec", "preceq")
                    else SYMBOLS[part.function].takes
                )
                if sort in (Sort.VECTOR, Sort.MATRIX):
                    operands = part.args[: 1 + (part.function in ("inner", "prec", "preceq"))]
                    self._sorts |= {key(n): sort for operand in operands for n in _spine(operand)}

    def _note_point(self, part: Expr) -> None:
        """A function that has a gradient is taken at vectors."""
        match part:
            case Apply(Call("grad", (function,)), (point,), False):
                self._graded.add(name := head_name(function) or "")
            case Apply(function, (point,), False):
                name = head_name(function) or ""
            case _:
                return
        if name and isinstance(point, Variable | Apply):
            self._points[name].add(key(point))
        if name in self._graded:
            self._sorts = dict.fromkeys(self._points[name], Sort.VECTOR) | self._sorts

    def with_letters(self, node: Expr) -> Expr:
        """The term with `e` or `pi` as a variable, if the text has made it one. `e^x` stays.

        `p(X = 0)` becomes `p(0)` if the text writes `p(x)`, and applies `p` to no other letter.
        """
        if not (self.letters or self._has_events):
            return node
        match node:
            case Apply(head, (Relation("=", Variable(name), value),), False) if (
                self._arguments.get(head) == {name.lower()} != {name}
            ):
                return replace(node, args=(self.with_letters(value),))
            case Constant(name) if name in self.letters:
                return Variable(name)
            case Binary("^", Constant("e") as base, exponent) if not isinstance(exponent, Number):
                return Binary("^", base, self.with_letters(exponent))
        return map_children(node, self.with_letters)

    def sort(self, leaf: Leaf, known: Knowledge, among_matrices: bool) -> Sort | None:
        """The sort of a name that is no number.

        A capital letter may be a matrix among others, or if it is called something unknown and is
        never used as only a number can be.
        """
        filed = leaf.name + "()" * leaf.is_applied
        noted = known.letter(filed)
        if leaf.is_entry and leaf.name in self._graded:  # only a real function has a gradient
            return None
        if said := noted.sort or self._sorts.get(filed):
            is_guess = said is Sort.VECTOR and not noted.sort and not leaf.is_entry
            is_capital = _CAPITAL.match(leaf.name) or leaf.name.partition("_")[0] in _GREEK_CAPITALS
            if is_guess and (is_capital or _BOLD_MACRO.fullmatch(leaf.name)):
                return Sort.MATRIX  # which has a norm and a transpose too
            return None if said.is_number else said
        if _BOLD_MACRO.fullmatch(leaf.name) and not leaf.is_entry:
            return Sort.MATRIX
        is_bold = "_bf" in leaf.name
        if leaf.is_entry or (not is_bold and AMOUNT.search(noted.noun)):
            return None
        is_strange = noted.noun and not names_a_number(noted.noun) and filed not in self._numbers
        among_matrices &= filed not in self._divisors
        if (is_bold or among_matrices or is_strange) and _CAPITAL.match(leaf.name):
            if noted.has_range:
                return Sort.VECTOR if is_bold else None
            return Sort.MATRIX
        return Sort.VECTOR if is_bold else None


def in_sorts(
    node: Expr, changes: Mapping[Leaf, Sort], counters: frozenset[Variable] = frozenset()
) -> Expr:
    """The term with its names changed. A whole index stays as it is."""
    if not changes or (isinstance(node, Variable) and node in counters):
        return node
    if isinstance(node, Binder) and node.index.integer:
        counters |= {node.index}
    elif isinstance(node, Binder):
        node = replace(node, index=cast(Variable, in_sorts(node.index, changes)))
    change = changes.get(Leaf.of(node)) if isinstance(node, Variable | Apply) else None
    match node := map_children(node, lambda child: in_sorts(child, changes, counters)):
        case Variable(name, sort) if change and sort.is_number:
            return Variable(name, change)
        case Apply(head, args, indexed, sort) if change and sort.is_number:
            return Apply(head, args, indexed, change)
    return node


def _alone(node: Expr) -> Iterator[Variable | Apply]:
    """The names that make up a whole term of a sum, but for a power or a number beside them."""
    match node:
        case Variable() | Apply() if head_name(node):
            yield node
        case Binary("^" | "/", inner, _) | Binary("*", Number(), inner) | Negation(inner):
            yield from _alone(inner)
        case Binary("+" | "-", left, right):
            yield from (*_alone(left), *_alone(right))


def _for_numbers(node: Expr) -> tuple[Expr, ...]:
    """The parts of the node where one expects a number."""
    match node:
        case Relation("<" | "<=" | ">" | ">=", left, right):
            return left, right
        case Binary("/", _, divisor):
            return (divisor,)
        case Call("ln" | "log" | "sqrt", args):
            return args
    return ()


def _spine(node: Expr) -> Iterator[Variable | Apply]:
    """The names that may be what makes the term a vector. A Greek factor is a number."""
    match node:
        case Variable() | Apply() if head_name(node):
            yield node
        case Negation(inner) | Binary("/" | "^", inner, _) | Binder(inner):
            yield from _spine(inner)
        case Binary("*", left, right):
            yield from (n for n in _spine(left) if not _is_small_greek(n))
            yield from _spine(right)
        case Binary(_, left, right) if not isinstance(left, Number) and not isinstance(
            right, Number
        ):
            yield from _spine(left)
            yield from _spine(right)
        case Call("E" | "transpose", (inner, *_)):
            yield from _spine(inner)


def _is_small_greek(name: Expr) -> bool:
    letter = (head_name(name) or "").partition("_")[0].rstrip("'")
    return letter in GREEK and letter.islower()
