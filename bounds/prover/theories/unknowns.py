"""The terms of a formula that are not arithmetic, and the facts that speak of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import is_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binder,
    Expr,
    Formulas,
    Relation,
    children,
    free_variables,
)
from bounds.prover.atoms import compares_numbers, is_arithmetic


def unknowns(*nodes: Expr) -> Iterator[Expr]:
    """The terms that are not arithmetic, outer ones first, and none from under a binder."""
    return chain.from_iterable(map(_unknowns, nodes))


@lru_cache(maxsize=1 << 14)
def _unknowns(node: Expr) -> Formulas:
    if is_scalar(node):
        return ()
    own = () if is_arithmetic(node) or sort_of(node) is Sort.EVENT else (node,)
    parts = node.args if isinstance(node, Apply) else children(node)
    return own if isinstance(node, Binder) else tuple(dict.fromkeys((*own, *unknowns(*parts))))


def is_scalar_comparison(formula: Expr) -> bool:
    """Whether it compares two terms that have no unknown one in them."""
    return isinstance(formula, Relation) and all(map(is_scalar, children(formula)))


def near(goal: Expr, facts: Sequence[Theorem]) -> list[Theorem]:
    """The facts without those that are only about other terms."""
    terms = {fact: {*unknowns(fact.conclusion)} for fact in facts}
    reached = {*unknowns(goal)}
    letters = free_variables(goal)
    bounding = (f for f in facts if not letters.isdisjoint(children(f.conclusion)))
    reached.update(*(terms[fact] for fact in bounding if isinstance(fact.conclusion, Relation)))
    reached.update(*(each for each in terms.values() if each & reached))
    return [
        fact
        for fact in facts
        if not terms[fact] or terms[fact] & reached or not compares_numbers(fact.conclusion)
    ]
