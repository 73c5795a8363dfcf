"""Decides whether a term is zero by the laws of fields and of exponents.

A term is multiplied out into a sum of products of powers of atoms. The result has the term's value
wherever the term's `needs` hold. They see to it that an atom with a negative exponent is not zero,
and that one with a fractional exponent is not negative, which is why exponents may be added.
"""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

from bounds.kernel.syntax import AVERAGES, DERIVATIVES, canonical, is_number
from bounds.kernel.theorem import require
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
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
    children,
    map_children,
    number,
)

Rational: TypeAlias = int | Fraction
Monomial: TypeAlias = frozenset[tuple["Atom", Rational]]
Polynomial: TypeAlias = frozenset[tuple[Monomial, Rational]]

_MOST_EXPANDED = 24
_MOST_PRODUCTS = 100_000
_MOST_BITS = 200_000
_ZERO = number(0)


class Atom(NamedTuple):
    """A function of some polynomials. The function `()` is a bracket around one."""

    function: Hashable
    args: tuple[Polynomial, ...] = ()


class Normal(NamedTuple):
    """A polynomial that equals some term wherever the needs hold."""

    polynomial: Polynomial
    needs: frozenset[Relation]


def is_zero(p: Polynomial) -> bool:
    """Whether it vanishes once the least power of each bracket is divided out."""
    for _ in range(_MOST_EXPANDED):
        powers = [dict(monomial) for monomial, _ in p]
        brackets = {atom for each in powers for atom in each if atom.function == ()}
        least = {atom: min(each.get(atom, 0) for each in powers) for atom in brackets}
        if not (shift := [(atom, -k) for atom, k in least.items() if k]):
            break
        p = _sum(_monomial([*monomial, *shift], c) for monomial, c in p)
    return not p


def constant(p: Polynomial) -> Rational | None:
    """The number that the polynomial is, if it is one."""
    return None if any(monomial for monomial, _ in p) else sum(c for _, c in p)


@lru_cache(maxsize=1 << 15)
def normal(node: Expr) -> Normal:
    """The term multiplied out. What is not arithmetic is an atom, with its arguments normal."""
    is_binding = isinstance(node, Call) and node.function in (*AVERAGES, *DERIVATIVES)
    if is_binding or sort_of(node) in (Sort.ELEMENT, Sort.EVENT):
        return Normal(_atom(canonical(node)), frozenset())
    inner = [normal(part) for part in _arguments(node)]
    args, needs = [n.polynomial for n in inner], {need for n in inner for need in n.needs}
    return Normal(_operation(node, args, needs), frozenset(needs))


def _arguments(node: Expr) -> tuple[Expr, ...]:
    if isinstance(node, Binder):
        return (node.lower, node.upper)
    return node.args if isinstance(node, Apply) else children(node)


def _operation(node: Expr, args: list[Polynomial], needs: set[Relation]) -> Polynomial:  # noqa: C901
    """Vectors and matrices are only added and scaled."""
    numbers = [is_number(part) for part in _arguments(node)]
    match node:
        case Number(value):
            return _number(value)
        case Constant("e"):
            return _exp(_number(1))
        case Negation():
            return _product(_number(-1), args[0])
        case Binary("+"):
            return _sum(args)
        case Binary("-"):
            return _sum([args[0], _product(_number(-1), args[1])])
        case Binary("*") if any(numbers):
            return _product(*args)
        case Binary("/", _, divisor) if numbers[1]:
            return _product(args[0], _power(divisor, args[1], -1, needs))
        case Binary("^", base) if all(numbers) and (k := constant(args[1])) is not None:
            return _power(base, args[0], k, needs)
        case Call("sqrt", (base,)) if all(numbers):
            return _power(base, args[0], Fraction(1, 2), needs)
        case Call("exp") if all(numbers):
            return _exp(args[0])
        case Call("ln" | "log2" as function, (argument,)) if all(numbers):
            needs.add(Relation(">", argument, _ZERO))
            base_two = [(Atom("ln", (_number(2),)), -1)] * (function == "log2")
            return _monomial([(Atom("ln", (args[0],)), 1), *base_two])
        case Call("min" | "max" as function) if all(numbers):
            return reduce(lambda a, b: _atom(function, a, b), args)
        case Binder(term, index, _, _, kind, where):
            return _atom(canonical(Binder(term, index, _ZERO, _ZERO, kind, where)), *args)
        case Apply(head, _, indexed, sort):
            return _atom((canonical(head), indexed, sort), *args)
    # The sorts of the arguments are part of the function: `0*v` and 0 have one polynomial.
    return _atom(map_children(node, lambda part: number(is_number(part))), *args)


def _power(base: Expr, p: Polynomial, k: Rational, needs: set[Relation]) -> Polynomial:
    if k.denominator != 1:
        needs.add(Relation(">" if k < 0 else ">=", base, _ZERO))
    elif k < 0:
        needs.add(Relation("!=", base, _ZERO))
    return _raised(p, k)


def _raised(p: Polynomial, k: Rational) -> Polynomial:
    if not p:
        require(k >= 0, "a division by zero")
        return _number(k == 0)
    (monomial, c), *others = p
    is_exponential = all(atom.function == "exp" for atom, _ in monomial)
    is_atom = [j for _, j in monomial] == [1]
    if others or not (k.denominator == 1 or (c == 1 and (is_exponential or is_atom))):
        return _monomial([(Atom((), (p,)), k)])
    return _monomial([(atom, j * k) for atom, j in monomial], _times_itself(c, math.floor(k)))


def _exp(p: Polynomial) -> Polynomial:
    """exp(a + b) is exp(a)*exp(b), exp(k*a) is exp(a)^k, and exp(ln(a)) is a."""
    factors = [_number(1)]
    for monomial, c in p:
        match list(monomial):
            case [(Atom("ln", (argument,)), 1)]:
                factors.append(_raised(argument, c))
            case _:
                factors.append(_monomial([(Atom("exp", (frozenset([(monomial, 1)]),)), c)]))
    return reduce(_product, factors)


def _monomial(powers: Iterable[tuple[Atom, Rational]], c: Rational = 1) -> Polynomial:
    """A product of powers, with the small whole powers of brackets multiplied out."""
    exponents: dict[Atom, Rational] = {}
    for atom, k in powers:
        exponents[atom] = exponents.get(atom, 0) + k
    opened: list[Polynomial] = []
    for atom in (atom for atom in exponents if atom.function == ()):
        count = math.floor(exponents[atom])
        if (value := constant(atom.args[0])) is not None:
            c *= _times_itself(value, count)
            exponents[atom] -= count
        elif 1 <= count <= _MOST_EXPANDED:
            opened += [atom.args[0]] * count
            exponents[atom] -= count
    kept = frozenset((atom, _plain(k)) for atom, k in exponents.items() if k)
    return reduce(_product, opened, frozenset([(kept, _plain(c))] if c else []))


def _times_itself(x: Rational, count: int) -> Rational:
    bits = (abs(x.numerator) * x.denominator).bit_length() - 1
    require(bits * abs(count) <= _MOST_BITS, "a number is too large")
    return Fraction(x) ** count


def _plain(x: Rational) -> Rational:
    return x.numerator if x.denominator == 1 else x


def _number(x: Rational) -> Polynomial:
    return _monomial([], x)


def _atom(function: Hashable, *args: Polynomial) -> Polynomial:
    return _monomial([(Atom(function, args), 1)])


def _sum(parts: Iterable[Polynomial]) -> Polynomial:
    total: dict[Monomial, Rational] = {}
    for p in parts:
        for monomial, c in p:
            total[monomial] = total[monomial] + c if monomial in total else c
    return frozenset((monomial, _plain(c)) for monomial, c in total.items() if c)


def _product(p: Polynomial, q: Polynomial) -> Polynomial:
    require(len(p) * len(q) <= _MOST_PRODUCTS, "too many terms to multiply out")
    return _sum(
        _monomial([*m, *n], a * b) if m and n else frozenset([(m or n, a * b)])
        for m, a in p
        for n, b in q
    )
