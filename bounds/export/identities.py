"""Certificates that a term is 0, by the laws of fields and of exponents.

Each atom that is not a free unknown gets one equation, in itself and simpler atoms. Dividing by
those in turn leaves no remainder, and the quotients are the certificate (Wu's method). The kernel's
normal form says which atoms are the same.
"""

import math
from collections.abc import Hashable
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from bounds.export.certificates import ZERO, Certificate, anything, cancelled, conclude, given
from bounds.export.laws import (
    chained,
    congruent,
    equation,
    inverts,
    power,
    power_of_power,
    turned,
    unfolded,
    with_part,
)
from bounds.export.polynomials import (
    Polynomial,
    atoms,
    expand,
    leading,
    negated,
    order,
    plus,
    term_of,
    times,
)
from bounds.export.printing import Unsupported
from bounds.export.proofs import Proof, by
from bounds.export.ranges import Ranges
from bounds.kernel.polynomials import constant, normal
from bounds.logic.terms import Binary, Binder, Call, Constant, Expr, Number, children, number

_NO_WAY = "has an identity for which no certificate was found"

_Vector = dict[Hashable, Fraction]


class _Equation(NamedTuple):
    """`zero` is `factor` times the atom's power `degree`, less terms of lower degree."""

    zero: Certificate
    degree: int = 1
    factor: Certificate | None = None


def vanishes(term: Expr, ranges: Ranges) -> Certificate:
    """That the term is 0. The ranges show that its divisors are not, and the like."""
    rest, steps = expand(term), []
    equations = _System(ranges).around(rest)
    graph = {atom: atoms(expand(each.zero.term)) for atom, each in equations.items()}
    try:
        simplest_first = [
            *TopologicalSorter(
                {a: [b for b in bs if b != a] for a, bs in graph.items()}
            ).static_order()
        ]
    except CycleError:
        raise Unsupported(_NO_WAY) from None
    for atom in (atom for atom in reversed(simplest_first) if atom in equations):
        before = rest
        factor, quotient, rest = _divided(rest, atom, equations[atom])
        steps.append(
            (
                before,
                factor,
                anything(term_of(quotient)) * equations[atom].zero if quotient else ZERO,
            )
        )
    if rest:
        raise Unsupported(_NO_WAY)
    certificate = ZERO
    for before, factor, multiple in reversed(steps):
        certificate += multiple
        if factor:
            certificate = cancelled(term_of(before), factor, certificate)
    return certificate


def _divided(
    p: Polynomial, atom: Expr, by_what: _Equation
) -> tuple[Certificate | None, Polynomial, Polynomial]:
    """A factor f, a quotient q and a remainder r, with f*p = q*zero + r."""
    zero, degree, lead = by_what
    factor, quotient = None, Polynomial()
    while (top := leading(p, atom, degree))[0] >= degree:
        if lead:
            factor = factor * lead if factor else lead
            p, quotient = times(p, expand(lead.term)), times(quotient, expand(lead.term))
        quotient = plus([quotient, top[1]])
        p = plus([p, negated(times(top[1], expand(zero.term)))])
    return factor, quotient, p


def equal(a: Expr, b: Expr, ranges: Ranges) -> Proof:
    """That two terms with one normal form are equal."""
    return conclude(equation(a, b), vanishes(Binary("-", a, b), ranges))


class _System:
    """Finds the equations of the atoms of one polynomial, and of the atoms of those equations."""

    def __init__(self, ranges: Ranges) -> None:
        self._ranges = ranges
        self._seen: set[Expr] = set()
        self._equations: dict[Expr, _Equation] = {}
        self._unknowns: dict[Hashable, Expr] = {}
        self._roots: dict[Hashable, list[tuple[Expr, Fraction]]] = {}
        self._exponents: list[tuple[Expr, _Vector]] = []

    def around(self, p: Polynomial) -> dict[Expr, _Equation]:
        for atom in atoms(p):
            self._visit(atom)
        for powers in self._roots.values():
            self._share_a_root(powers)
        return self._equations

    def _visit(self, term: Expr) -> None:
        for atom in atoms(expand(term)):
            if atom not in self._seen:
                self._seen.add(atom)
                if found := unfolded(atom) or self._explained(atom):
                    found = _Equation(given(found)) if isinstance(found, Proof) else found
                    self._equations[atom] = found
                    self._visit(found.zero.term)

    def _explained(self, atom: Expr) -> Proof | _Equation | None:
        match atom:
            case Call("exp", (exponent,)):
                return self._exponential(atom, exponent)
            case Binary("^", base, Number(k)) if k == -1:
                nonzero = self._ranges.prove(base, "!=")
                return _Equation(given(inverts(base, nonzero)), 1, given(nonzero))
            case Binary("^", base, Number(k)) if k.denominator != 1:
                return self._root(atom, base, k)
            case Binary("^", _, exponent) if not isinstance(exponent, Number):
                if (value := constant(normal(exponent).polynomial)) is not None:
                    return with_part(atom, 1, self._equal(exponent, number(value)))
        first = self._unknowns.setdefault(normal(atom).polynomial, atom)
        if first == atom:
            return None
        return congruent(atom, first, lambda a, b: None if a is atom else self._equal(a, b))

    def _equal(self, a: Expr, b: Expr) -> Proof:
        return equal(a, b, self._ranges)

    def _root(self, atom: Expr, base: Expr, k: Fraction) -> Proof | None:
        key = normal(base).polynomial
        if (value := constant(key)) in (0, 1):
            if not isinstance(base, Number):
                return with_part(atom, 0, self._equal(base, number(value)))
            return conclude(equation(atom, base), self._ranges.sign(Binary("-", atom, base), "="))
        self._visit(base)
        match base:
            case Constant("e") if same := unfolded(base):
                return with_part(atom, 0, same)
            case Call("exp", (exponent,)) if base in self._equations:
                inside = Call("exp", (Binary("*", number(k), exponent),))
                return by(equation(atom, inside), "power_of_exp", exponent, number(k))
        self._roots.setdefault(key, []).append((base, k))
        return None

    def _share_a_root(self, powers: list[tuple[Expr, Fraction]]) -> None:
        """Write the fractional powers of equal bases as whole powers of one root."""
        first = min((base for base, _ in powers), key=order)
        degree = math.lcm(*(k.denominator for _, k in powers))
        unit, unsigned = Fraction(1, degree), self._ranges.prove(first, ">=")
        for base, k in powers:
            same = turned(power_of_power(first, unit, int(k * degree), unsigned))
            if base != first:
                same = chained(with_part(power(base, k), 0, self._equal(base, first)), same)
            self._equations[power(base, k)] = _Equation(given(same))
        whole_power = power_of_power(first, unit, degree, unsigned)
        self._equations[power(first, unit)] = _Equation(given(whole_power), degree)

    def _exponential(self, atom: Expr, exponent: Expr) -> Proof | None:
        """It as a product of powers: of what its logarithms undo, and of independent ones."""
        rest: _Vector = {m: Fraction(c) for m, c in normal(exponent).polynomial}
        parts: list[Proof] = []
        for a in _logged(exponent):
            ((monomial, _),) = normal(Call("ln", (a,))).polynomial
            if c := rest.pop(monomial, None):
                claim = equation(_exp(Binary("*", number(c), Call("ln", (a,)))), power(a, c))
                parts.append(by(claim, "exp_of_ln", number(c), a, self._ranges.prove(a, ">")))
        for other, vector in self._exponents:
            pivot = next(iter(vector))
            if c := rest.get(pivot, 0) / vector[pivot]:
                rest = {
                    m: d for m in {**rest, **vector} if (d := rest.get(m, 0) - c * vector.get(m, 0))
                }
                claim = equation(power(_exp(other), c), _exp(Binary("*", number(c), other)))
                parts.append(turned(by(claim, "power_of_exp", other, number(c))))
        if rest:
            left = exponent
            for part in parts:
                left = Binary("-", left, _exponent_in(part))
            self._exponents.append(
                (left, dict(sorted(rest.items(), key=lambda item: _shape(item[0]))))
            )
            self._seen.add(_exp(left))
            if not parts:
                return None
            parts.append(by(equation(_exp(left), _exp(left)), "eq_refl", _exp(left)))
        product, *others = parts or [by(equation(_exp(number(0)), number(1)), "exp_0")]
        for part in others:
            (u, v), (p, q) = (
                map(_exponent_in, (product, part)),
                (children(x.claim)[1] for x in (product, part)),
            )
            claim = equation(_exp(Binary("+", u, v)), Binary("*", p, q))
            product = by(claim, "exp_gathers", u, p, v, q, product, part)
        if exponent == _exponent_in(product):
            return product
        return chained(with_part(atom, 0, self._equal(exponent, _exponent_in(product))), product)


def _exp(exponent: Expr) -> Expr:
    return Call("exp", (exponent,))


def _exponent_in(proof: Proof) -> Expr:
    """The u of a proof that exp(u) equals something."""
    return children(children(proof.claim)[0])[0]


def _logged(term: Expr) -> list[Expr]:
    """The arguments of its logarithms, but for those that a binder hides."""
    found: list[Expr] = []
    if isinstance(term, Call) and term.function in ("ln", "log2"):
        found = [term.args[0], *[number(2)] * (term.function == "log2")]
    inner = () if isinstance(term, Binder) else children(term)
    return [*found, *(a for part in inner for a in _logged(part))]


def _shape(item: object) -> str:
    """A text for a part of a normal form that does not depend on how sets are ordered."""
    if isinstance(item, frozenset | tuple):
        parts = [*map(_shape, item)]
        return f"({','.join(sorted(parts) if isinstance(item, frozenset) else parts)})"
    return repr(item)
