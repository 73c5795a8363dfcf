"""Polynomials over the rationals, in the terms that the laws of rings cannot open."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from bounds.export.printing import Unsupported
from bounds.logic.terms import Binary, Expr, Negation, Number, Operator, number

Monomial: TypeAlias = frozenset[tuple[Expr, int]]
Polynomial: TypeAlias = dict[Monomial, Fraction]

ONE: Polynomial = {frozenset(): Fraction(1)}
_MOST_EXPANDED = 24
_MOST_DEGREE = 10_000
_MOST_PRODUCTS = 50_000
_MOST_BITS = 8192


def natural_exponent(node: Expr) -> int | None:
    """The exponent, if the node is a power that gets multiplied out."""
    match node:
        case Binary("^", base, Number(k)) if k.denominator == 1 and 0 <= k <= _MOST_DEGREE:
            return int(k) if k <= _MOST_EXPANDED or len(expand(base)) <= 1 else None
    return None


@lru_cache(maxsize=1 << 14)
def expand(node: Expr) -> Polynomial:
    """The term multiplied out. The result is shared, so it must not be changed."""
    match node:
        case Number(value):
            return plus([{frozenset(): value}])
        case Negation(inner):
            return negated(expand(inner))
        case Binary("+", left, right):
            return plus([expand(left), expand(right)])
        case Binary("-", left, right):
            return plus([expand(left), negated(expand(right))])
        case Binary("*", left, right):
            return times(expand(left), expand(right))
        case Binary("^", base) if (count := natural_exponent(node)) is not None:
            result = ONE
            for _ in range(count):
                result = times(result, expand(base))
            return result
    return {frozenset([(node, 1)]): Fraction(1)}


def plus(parts: Iterable[Polynomial]) -> Polynomial:
    """The sum."""
    total: Polynomial = {}
    for part in parts:
        for monomial, c in part.items():
            total[monomial] = total[monomial] + c if monomial in total else c
    if any(
        c.numerator.bit_length() + c.denominator.bit_length() > _MOST_BITS for c in total.values()
    ):
        raise Unsupported("has a number that is too long")
    return {monomial: c for monomial, c in total.items() if c}


def negated(p: Polynomial) -> Polynomial:
    """The opposite."""
    return {monomial: -c for monomial, c in p.items()}


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    """The product."""
    if len(p) * len(q) > _MOST_PRODUCTS:
        raise Unsupported("has a polynomial that is too long")
    return plus({_merged(m, n): a * b for n, b in q.items()} for m, a in p.items())


def _merged(m: Monomial, n: Monomial) -> Monomial:
    if not (m and n):
        return m or n
    powers = dict(m)
    for atom, k in n:
        powers[atom] = powers.get(atom, 0) + k
    return frozenset(powers.items())


def constant(p: Polynomial) -> Fraction | None:
    """The number that the polynomial is, if it is one."""
    return None if any(p) else p.get(frozenset(), Fraction(0))


@lru_cache(maxsize=1 << 12)
def order(atom: Expr) -> tuple[int, str]:
    """Sorts small terms first, and in the same way on every run."""
    return len(text := repr(atom)), text


def atoms(p: Polynomial) -> list[Expr]:
    """Its unknowns, in `order`."""
    return sorted({atom for monomial in p for atom, _ in monomial}, key=order)


def leading(p: Polynomial, atom: Expr, lowered: int = 0) -> tuple[int, Polynomial]:
    """The degree in an atom, and the terms of that degree, over the atom's power `lowered`."""
    degree = max((dict(monomial).get(atom, 0) for monomial in p), default=0)
    kept = {(atom, degree - lowered)} if degree > lowered else set()
    top = (monomial for monomial in p if (atom, degree) in monomial)
    return degree, {monomial - {(atom, degree)} | kept: p[monomial] for monomial in top}


def term_of(p: Polynomial) -> Expr:
    """A term that expands to the polynomial."""
    summands = []
    for monomial, c in p.items():
        powers = sorted(monomial, key=lambda power: order(power[0]))
        factors = [atom if k == 1 else Binary("^", atom, number(k)) for atom, k in powers]
        summands.append(balanced("*", factors if c == 1 and factors else [number(c), *factors]))
    return balanced("+", summands or [number(0)])


def balanced(op: Operator, parts: Sequence[Expr]) -> Expr:
    """The sum or the product of at least one term, as a shallow tree."""
    half = len(parts) // 2
    return Binary(op, balanced(op, parts[:half]), balanced(op, parts[half:])) if half else parts[0]
