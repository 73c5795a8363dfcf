"""The runs that dots stand for."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bounds.logic.changes import shell
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Number,
    Variable,
    bind,
    children,
    fresh_variable,
    map_children,
    number,
    substitute,
)

DOTS = Call("dots", ())
_SMALL = range(1, 13)


def is_dots(node: Expr) -> bool:
    """Whether the node is terms that were left out."""
    return isinstance(node, Call) and node.function == "dots"


class Progression(NamedTuple):
    """The items from `first` up to, but without, `end` are `term` as `counter` runs its range."""

    first: int
    end: int
    term: Expr
    counter: Variable
    lower: Expr
    upper: Expr

    def bound(self, kind: str) -> Binder:
        """The binder over the range."""
        return bind(kind, self.term, self.counter, self.lower, self.upper)


def progression(items: Sequence[Expr]) -> Progression | None:
    """What the dots among the items plainly spell: a count that goes up by one."""
    places = [i for i, item in enumerate(items) if is_dots(item)]
    if len(places) != 1 or not (place := places[0]):
        return None
    is_endless = place + 1 == len(items)
    if is_endless and place < 2:
        return None
    first = place - 1 - is_endless
    other = items[first + 1 if is_endless else place + 1]
    index = fresh_variable(Variable("i", Sort.INTEGER), *items)
    changes: set[tuple[Expr, Expr, bool]] = set()
    term = _pattern(items[first], other, index, changes, is_index=False)
    if len({change[:2] for change in changes}) != 1:
        return None
    is_index = any(change[2] for change in changes)
    lower, upper, _ = changes.pop()
    if is_endless and (_next(lower, 1) != upper or not (is_index or term == index)):
        return None
    start = first
    while first and _instance(term, index, _next(lower, -1)) == items[first - 1]:
        first, lower = first - 1, _next(lower, -1)
    if first and _is_like(term, items[first - 1], index):
        return None
    is_plain = _is_count(upper) and (first < start or (not first and _is_count(lower)))
    is_falling = isinstance(upper, Number) and not (
        isinstance(lower, Number) and lower.value < upper.value
    )
    if is_falling or _next(upper, 1) == lower or not (is_index or is_plain):
        return None
    if not is_index and first == start and term != index and lower not in (number(0), number(1)):
        return None
    end = place + 2 - is_endless
    return Progression(first, end, term, index, lower, INFINITY if is_endless else upper)


def geometric(items: Sequence[Expr]) -> Progression | None:
    """An endless run of three or more products, each the same multiple of the one before."""
    *terms, last = items
    if len(terms) < 3 or not is_dots(last) or any(map(is_dots, terms)):
        return None
    ratios = [_powers(Binary("/", after, before)) for before, after in pairwise(terms)]
    if any(ratio != ratios[0] for ratio in ratios) or ratios[0][0] == 0:
        return None
    index = fresh_variable(Variable("i", Sort.INTEGER), *terms)
    is_one = terms[0] == number(1)
    term = Binary("^", terms[1] if is_one else Binary("/", terms[1], terms[0]), index)
    term = term if is_one else Binary("*", terms[0], term)
    return Progression(0, len(items), term, index, number(0), INFINITY)


def _powers(node: Expr) -> tuple[Fraction, dict[Expr, Fraction]]:
    """A product as its number, and the whole power of each other factor."""
    match node:
        case Number(value):
            return value, {}
        case Binary("*", first, second):
            parts = [(first, 1), (second, 1)]
        case Binary("/", first, second):
            parts = [(first, 1), (second, -1)]
        case Binary("^", base, Number(k)) if k in _SMALL:
            parts = [(base, int(k))]
        case Binary("^", base, Negation(Number(k))) if k in _SMALL:
            parts = [(base, -int(k))]
        case _:
            return Fraction(1), {node: Fraction(1)}
    factor, powers = Fraction(1), dict[Expr, Fraction]()
    for part, exponent in parts:
        own, others = _powers(part)
        factor *= own and own**exponent
        powers |= {x: powers.get(x, 0) + exponent * k for x, k in others.items()}
    return factor, {x: k for x, k in powers.items() if k}


def _pattern(
    first: Expr, last: Expr, index: Variable, changes: set[tuple[Expr, Expr, bool]], is_index: bool
) -> Expr:
    """`first`, with the index wherever `last` differs."""
    if first == last:
        return first
    if is_index or not children(first) or shell(first) != shell(last):
        changes.add((first, last, is_index))
        return index
    if _is_count(first) and _is_count(last):
        changes.add((first, last, is_index))
        return index
    others = iter(children(last))
    head = first.head if isinstance(first, Apply) else None
    is_indexed = isinstance(first, Apply) and first.indexed
    return map_children(
        first,
        lambda part: _pattern(part, next(others), index, changes, is_indexed and part is not head),
    )


def _instance(term: Expr, index: Variable, value: Expr) -> Expr:
    """The term as it is written for that value: `x` for `x^1`, and `1` for `x^0` and `1/1`."""
    if term == index or not children(term):
        return value if term == index else term
    if isinstance(term, Binder):
        return substitute(term, {index: value})
    result = map_children(term, lambda part: _instance(part, index, value))
    if isinstance(term, Binary) and isinstance(result, Binary) and term.op in "^/":
        if term.right == index and value == number(1):
            return result.left
        if term.op == "^" and term.right == index and value == number(0):
            return number(1)
    return result


def _is_like(term: Expr, item: Expr, index: Variable) -> bool:
    changes: set[tuple[Expr, Expr, bool]] = set()
    return _pattern(term, item, index, changes, is_index=False) == term


def _is_count(node: Expr) -> bool:
    """Whether the term is a whole number, a letter, or a sum of those."""
    if isinstance(node, Binary):
        return node.op in "+-" and _is_count(node.left) and _is_count(node.right)
    if isinstance(node, Number):
        return node.value.denominator == 1
    return isinstance(node, Variable)


def _next(node: Expr, step: int) -> Expr:
    match node:
        case Number(value) if value + step >= 0:
            return number(value + step)
        case Binary("+" | "-" as op, left, Number(value)):
            shift = (value if op == "+" else -value) + step
            return Binary("+" if shift > 0 else "-", left, number(abs(shift))) if shift else left
    return Binary("+" if step > 0 else "-", node, number(1))


def successor(node: Expr) -> Expr:
    """One more."""
    return _next(node, 1)


def predecessor(node: Expr) -> Expr:
    """One less."""
    return _next(node, -1)


def spelled_out(items: Sequence[Expr], kind: str) -> Binder | None:
    """The binder that all the items spell, with their dots."""
    run = progression(items)
    return run.bound(kind) if run and (run.first, run.end) == (0, len(items)) else None
