"""Factorisation of terms, by FLINT, with the atoms as indeterminates."""

from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from bounds.algebra.terms import Atom, Rational, Term, monomial_term, total

_MAX_DEGREE = 40
_MAX_TERMS = 400


class Factors(NamedTuple):
    """A term as `coefficient` times the product of each base raised to its exponent.

    Wherever the term has a value, a base with a negative exponent is not zero, and a base with a
    fractional exponent is not negative.
    """

    coefficient: Rational
    powers: dict[Term, Rational]


@lru_cache(maxsize=20_000)
def factorise(term: Term) -> Factors:
    """Put the term over a common denominator and split it as far as is quick."""
    powers: dict[Term, Rational] = {}
    while common := _common_powers(term):
        for atom, k in common.items():
            base = atom.arg if atom.kind == "group" else atom.term
            powers[base] = powers.get(base, 0) + k
        term = term.shifted((atom, -k) for atom, k in common.items())
    coefficient, found = _polynomial_factors(term)
    for base, k in found:
        if -base in powers:
            base, coefficient = -base, coefficient * (-1) ** k
        powers[base] = powers.get(base, 0) + k
    return Factors(coefficient, {base: k for base, k in powers.items() if k} if coefficient else {})


def exponent_unit(atom: Atom, exponents: set[Rational]) -> Rational:
    """The power of the atom in which all of these powers are polynomials."""
    unit = fmpq(0 if atom.kind == "exp" else 1)
    for k in exponents:
        unit = unit.gcd(fmpq(k))
    return abs(unit)


def _common_powers(term: Term) -> dict[Atom, Rational]:
    monomials = [dict(monomial) for monomial in term.parts]
    least = {atom: min(m.get(atom, 0) for m in monomials) for atom in term.atoms}
    return {atom: k for atom, k in least.items() if k}


def _polynomial_factors(term: Term) -> tuple[Rational, list[tuple[Term, int]]]:
    if not term.atoms:
        return term.offset, []
    monomials = [dict(monomial) for monomial in term.parts]
    units = {a: exponent_unit(a, {m.get(a, 0) for m in monomials}) for a in term.atoms}
    vectors = [tuple(int((m.get(a, 0) / unit).p) for a, unit in units.items()) for m in monomials]
    if len(vectors) > _MAX_TERMS or not 1 < max(map(sum, vectors)) <= _MAX_DEGREE:
        scale = term.content * (1 if term.parts[max(term.parts)] > 0 else -1)
        return scale, [(term * (1 / scale), 1)]
    ring = fmpq_mpoly_ctx.get(("x", len(units)))
    coefficient, found = ring.from_dict(
        dict(zip(vectors, term.parts.values(), strict=True))
    ).factor()
    bases = []
    for polynomial, k in found:
        base = total(
            monomial_term(((a, unit * n) for (a, unit), n in zip(units.items(), v, strict=True)), c)
            for v, c in polynomial.terms()
        )
        if base.parts[max(base.parts)] < 0:
            base, coefficient = -base, coefficient * (-1) ** k
        bases.append((base, int(k)))
    return coefficient, bases
