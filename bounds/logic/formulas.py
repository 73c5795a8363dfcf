"""Building formulas, and taking them apart."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bounds.logic.binders import range_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Binder,
    Call,
    Expr,
    Formulas,
    Variable,
    bind,
    children,
    free_variables,
    substitute,
)

INTEGERS = Variable("Z_bb", Sort.ELEMENT)
UNDERSTOOD = Variable("(its range)", Sort.ELEMENT)
LOG_BASE = Variable("ln(base)")
"""The natural logarithm of the one base of a bare `log`."""


class Universal(NamedTuple):
    """`body` holds for all values of `indices` that meet `guards`."""

    indices: tuple[Variable, ...]
    guards: Formulas
    body: Expr


def joined(connective: str, parts: Sequence[Expr]) -> Expr:
    """The `and` or the `or` of at least one formula."""
    return parts[0] if len(parts) == 1 else Call(connective, tuple(parts))


def is_call(node: Expr, function: str) -> bool:
    """Whether the node's outermost symbol is this one."""
    return isinstance(node, Call) and node.function == function


def conjuncts(*formulas: Expr) -> Iterator[Expr]:
    """The parts that all have to hold."""
    for formula in formulas:
        if isinstance(formula, Call) and formula.function == "and":
            yield from conjuncts(*formula.args)
        else:
            yield formula


def quantified(kind: str, indices: Sequence[Variable], where: Formulas, body: Expr) -> Expr:
    """`forall` or `exists` over several indices, or an implication if there is none."""
    if not indices:
        return Call("implies", (joined("and", where), body)) if where else body
    for index in reversed(indices):
        body, where = bind(kind, body, index, where=where), ()
    return body


def as_universal(formula: Expr) -> Universal:
    """The formula's leading quantifiers and conditions, of which there may be none."""
    match formula:
        case Binder(term, index, kind="forall"):
            inner = as_universal(term)
            if index in inner.indices:  # the guards here are about another variable
                inner = Universal((), (), term)
            guards = (*conjuncts(*range_of(formula)), *inner.guards)
            return Universal((index, *inner.indices), guards, inner.body)
        case Call("implies", (condition, then)):
            return Universal((), tuple(conjuncts(condition)), then)
    return Universal((), (), formula)


def at_random(node: Expr, names: Collection[str]) -> Expr:
    """The term with the free variables of these names marked as random."""
    return substitute(
        node, {x: replace(x, random=True) for x in free_variables(node) if x.name in names}
    )


def is_whole(term: Expr) -> Expr:
    """The formula that the term is an integer."""
    return Call("member", (term, INTEGERS))


@lru_cache(maxsize=1 << 14)
def is_vague(node: Expr) -> bool:
    """Whether it holds a symbol such as O, which may mean another value each time."""
    return (isinstance(node, Call) and SYMBOLS[node.function].vague) or any(
        map(is_vague, children(node))
    )


@lru_cache(maxsize=1 << 15)
def size(node: Expr) -> int:
    """How many symbols the term has."""
    return 1 + sum(map(size, children(node)))
