"""Finite sums as the theories meet them: their lemmas by kind of range, and tidy indices."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import TypeGuard

from bounds.elaborate.connectives import rewritten
from bounds.elaborate.steps import ONE, function_of, through, times, use
from bounds.kernel.polynomials import constant, normal
from bounds.kernel.syntax import canonical, is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.binders import limits_of
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binary,
    Binder,
    Expr,
    Negation,
    Number,
    Sum,
    Variable,
    bind,
    children,
    number,
    substitute,
)


def is_sum(node: Expr) -> TypeGuard[Binder]:
    """Whether it is a sum between two limits, or one over a set."""
    if isinstance(node, Sum):
        return node.upper != INFINITY
    is_counted = isinstance(node, Binder) and node.kind == "sum" and node.index.integer
    return is_counted and isinstance(node, Binder) and len(node.where) == 1 and not limits_of(node)


def sums_in(*nodes: Expr) -> list[Binder]:
    """The sums of numbers that stand under no binder, each once."""
    return [s for s in dict.fromkeys(binders_in(nodes)) if is_sum(s) and is_number(s)]


def binders_in(nodes: Iterable[Expr]) -> Iterator[Binder]:
    """The outermost binders."""
    for node in nodes:
        yield from [node] if isinstance(node, Binder) else binders_in(children(node))


def range_key(binder: Binder) -> Hashable:
    """What is the same for two binders with one range."""
    return canonical(summed(ONE, binder))


def summed(term: Expr, like: Binder) -> Binder:
    """The sum of a term over a binder's range, in its index."""
    return bind("sum", term, like.index, like.lower, like.upper, like.where)


def law(name: str, over: Binder, **terms: Expr) -> Theorem:
    """A lemma for this range. The terms for its functions are in the binder's index."""
    values = {x: function_of(over.index, t) if x in "fghFG" else t for x, t in terms.items()}
    ending, limits = range_values(over)
    return use(name + ending, **limits, **values)


def range_values(over: Binder) -> tuple[str, dict[str, Expr]]:
    """How the name of a lemma for this range ends, and the values of its letters for the range."""
    if over.where:
        return " over a set", {"P": function_of(over.index, over.where[0])}
    return "", {"m": over.lower, "n": over.upper}


def is_counted(binder: Binder) -> bool:
    """Whether there are lemmas for its range, as for that of a finite sum."""
    is_whole = binder.index.integer and (binder.where or binder.lower != MINUS_INFINITY)
    return bool(is_whole) and is_sum(summed(ONE, binder))


def term_at(binder: Binder, value: Expr) -> Expr:
    """The binder's term at a value of its index."""
    return substitute(binder.term, {binder.index: value})


def distance(first: Expr, second: Expr) -> int | None:
    """The first less the second, if that is a fixed integer."""
    found = constant(normal(Binary("-", first, second)).polynomial)
    return found if isinstance(found, int) else None


def tidy(node: Expr) -> Theorem | None:
    """That the node is the same with each sum of whole letters collected, as k + 1 - 1 is k."""
    found = [
        through(part, new) for part in _linear_parts(node) if (new := _collected(part)) != part
    ]
    return rewritten(node, *found) if found else None


def _linear_parts(node: Expr) -> Iterator[Expr]:
    if _counts(node) is not None:
        yield node
    elif not isinstance(node, Binder):
        for child in children(node):
            yield from _linear_parts(child)


def _counts(node: Expr) -> dict[Expr, Fraction] | None:
    match node:
        case Number(value):
            return {ONE: value}
        case Variable(integer=True):
            return {node: Fraction(1)}
        case Negation(inner):
            return _counts(Binary("-", number(0), inner))
        case Binary("+" | "-" as op, left, right):
            a, b, sign = _counts(left), _counts(right), 1 if op == "+" else -1
            if a is not None and b is not None:
                return {x: a.get(x, Fraction(0)) + sign * b.get(x, 0) for x in (*a, *b)}
    return None


def _collected(node: Expr) -> Expr:
    counts = {x: c for x, c in (_counts(node) or {}).items() if c}
    if not children(node):
        return node
    result: Expr | None = None
    for x in sorted(counts, key=lambda x: (x == ONE, counts[x] < 0, repr(x))):
        part = times(number(abs(counts[x])), x)
        if result is None:
            result = part if counts[x] > 0 else Negation(part)
        else:
            result = Binary("+" if counts[x] > 0 else "-", result, part)
    return result or number(0)
