"""Puts an unknown number in the place of each term that the prover cannot look into.

What is proved of the unknowns holds of the terms, by the kernel's rule `instance`.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TypeGuard

from bounds.kernel.syntax import is_number
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE, UNDERSTOOD, is_vague
from bounds.logic.fragments import is_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import is_function
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    children,
    free_variables,
    map_children,
    number,
    substitute,
    subterms,
)

_TWO = number(2)
PLACE = Variable("#place")


class Atoms:
    """The unknowns of one step. `terms` gives the term that each stands for."""

    def __init__(self, taken: Iterable[Variable] = ()) -> None:
        self.terms: dict[Variable, Expr] = {}
        self._names = {variable.name for variable in taken if is_scalar(variable)}
        self._by_term: dict[Expr, Variable] = {}

    def number(self, node: Expr) -> Expr:
        """The term in the scalar fragment."""
        match node:
            case Number() | Constant("e" | "pi"):
                return node
            case Variable(_, sort, False) if sort.is_number:
                return node
            case _ if is_arithmetic(node):
                return map_children(node, self.number)
            case Sum() if (opened := self._opened(node)) is not None:
                return opened
        return self._unknown(node)

    def relation(self, formula: Expr) -> Relation:
        """A formula with no connective, as a comparison. One that is none is `unknown > 0`."""
        if compares_numbers(formula):
            return formula.map(self.number)
        return Relation(">", self._unknown(formula), number(0))

    def squares(self, *nodes: Expr) -> Callable[[Expr], Expr] | None:
        """The change that makes one unknown of each square whose base occurs in no other way.

        That the base is not negative does not count.
        """
        signs = {Relation(">=", unknown, number(0)) for unknown in self.terms}
        counts = Counter(part for node in nodes if node not in signs for part in subterms(node))
        only = {
            part: Binary("^", self.terms[base], _TWO)
            for part in counts
            if isinstance(base := _root_of(part), Variable) and base is not part
            if base in self.terms and not base.integer and counts[base] == counts[part]
        }
        unknowns = {part: self._unknown(term) for part, term in only.items()}

        def change(node: Expr) -> Expr:
            return unknowns.get(node) or map_children(node, change)

        return change if only else None

    def restored(self, node: Expr) -> Expr:
        """A scalar term, with the terms back in the places of their unknowns."""
        return _as_written(substitute(node, self.terms))

    def independence(self, *nodes: Expr) -> Statement | None:
        """Conditions under which the unknowns here can take any values that their lemmas allow.

        It is None if they may be tied in a way that is not known here, as `E(X)` and `E(X^2)` are.
        """
        present = sorted(free_variables(*nodes) & self.terms.keys(), key=lambda v: v.name)
        applied: dict[Expr, list[Apply]] = {}
        looked_into: list[Expr] = []
        bare: list[Expr] = []
        for term in (_root_of(_uncovered(self.terms[variable])) for variable in present):
            if isinstance(term, Call) and term.function in ("Pr", "E", "norm"):
                term = term.args[0]
                looked_into.append(term)
            else:
                bare.append(term)
            if isinstance(term, Apply) and _is_free(term):
                applied.setdefault(term.head, []).append(term)
            elif not isinstance(term, Variable):
                return None
        inside = [v for term in looked_into for v in free_variables(term)]
        outside = free_variables(*nodes, *(t.head if isinstance(t, Apply) else t for t in bare))
        if len(set(inside)) < len(inside) or outside.intersection(inside):
            return None
        if any(head in bare for head in applied):  # a vector, and one of its entries
            return None
        return tuple(
            self._differ(first, second)
            for terms in applied.values()
            for i, first in enumerate(terms)
            for second in terms[:i]
            if len(first.args) == len(second.args) and first.indexed == second.indexed
        )

    def _differ(self, first: Apply, second: Apply) -> Relation:
        pairs = zip(first.args, second.args, strict=True)
        a, b = next(((a, b) for a, b in pairs if a != b), (first, second))
        return Relation("!=", self.number(coordinate_of(a)), self.number(coordinate_of(b)))

    def _opened(self, node: Sum) -> Sum | None:
        """The sum, if no unknown in its term changes with its index."""
        term = self.number(node.term)
        inner = (self.terms[v] for v in free_variables(term) if v in self.terms)
        if any(node.index in free_variables(t) or is_vague(t) for t in inner):
            return None
        if not all(
            sort_of(limit).is_number for limit in (node.lower, node.upper) if limit != INFINITY
        ):
            return None
        upper = node.upper if node.upper == INFINITY else self.number(node.upper)
        return Sum(term, node.index, self.number(node.lower), upper)

    def _unknown(self, node: Expr) -> Variable:
        if known := self._by_term.get(node):
            return known
        name = _name(node)
        while name in self._names:
            name += "'"
        unknown = Variable(name, Sort.INTEGER if sort_of(node) is Sort.INTEGER else Sort.REAL)
        self._names.add(name)
        self.terms[unknown] = node
        if not is_vague(node):
            self._by_term[node] = unknown
        return unknown


def is_arithmetic(node: Expr) -> bool:
    """Whether the node is an operation on numbers that the prover knows."""
    is_known = isinstance(node, Negation | Binary) or (
        isinstance(node, Call) and is_function(node.function)
    )
    return is_known and all(map(is_number, children(node)))


def compares_numbers(formula: Expr) -> TypeGuard[Relation]:
    """Whether the formula is a comparison that the prover takes, once its unknowns are hidden."""
    return isinstance(formula, Relation) and all(map(is_number, children(formula)))


def coordinate_of(term: Expr) -> Expr:
    """A number as it is, and an arbitrary coordinate of anything else."""
    return term if is_number(term) else Call("coordinate", (term, PLACE))


@lru_cache(maxsize=1 << 12)
def _name(node: Expr) -> str:
    node = _as_written(node)
    is_loose = isinstance(node, Binary | Relation) and _root_of(node) is node
    return f"({to_text(node)})" if is_loose else to_text(node)


def _uncovered(node: Expr) -> Expr:
    return node.args[0] if isinstance(node, Call) and node.function == "coordinate" else node


def _as_written(node: Expr) -> Expr:
    match node := _uncovered(map_children(node, _as_written)):
        case Binary("/", Call("ln", args), base) if base == LOG_BASE:
            return Call("log", args)
        case Binder(where=(Call("member", (_, kind)),)) if kind == UNDERSTOOD:
            return replace(node, where=())
    return node


def is_square(node: Expr) -> bool:
    """Whether the node is the square of a number."""
    return isinstance(node, Binary) and (node.op, node.right) == ("^", _TWO) and is_number(node)


def _root_of(node: Expr) -> Expr:
    return children(node)[0] if is_square(node) else node


def _is_free(node: Apply) -> bool:
    """Whether it is a function or sequence of which nothing at all is known."""
    head = node.head
    if isinstance(head, Apply):
        return _is_free(head)
    return isinstance(head, Variable) and not head.name.startswith('"')
