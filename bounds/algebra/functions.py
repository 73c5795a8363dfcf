"""The functions of the language on terms, simplified as far as known signs allow.

Each result equals the function wherever the signs are right and the function has a value. Where it
plainly has none, ArithmeticError is raised.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from flint import fmpq

from bounds.algebra.enclosure import Enclosure
from bounds.algebra.factors import factorise
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Signs,
    direction,
)
from bounds.algebra.terms import (
    MAX_EXPANDED_POWER,
    ONE,
    ZERO,
    Atom,
    Rational,
    Term,
    apply,
    constant,
    monomial_term,
    product,
    raised,
    total,
)
from bounds.numeric.intervals import Interval

_SMALL_PRIME_BITS = 10


class Simplifier:
    """Builds terms, given what is known of their signs and ranges."""

    def __init__(self, sign: Callable[[Term], Signs], enclose: Callable[[Term], Interval]) -> None:
        self._sign = sign
        self._enclose = enclose

    def rewrite(self, term: Term, values: Mapping[Atom, Term] | None = None) -> Term:
        """The term built anew, with some atoms replaced all at once."""
        values = values or {}
        done: dict[tuple[Atom, Rational], Term] = {}

        def atom_power(atom: Atom, k: Rational) -> Term:
            if (atom, k) not in done:
                if atom in values:
                    done[atom, k] = self.root(values[atom], k)
                else:
                    done[atom, k] = self._call(atom, [visit(arg) for arg in atom.args], k)
            return done[atom, k]

        def visit(inner: Term) -> Term:
            if all(a.kind == "unknown" and a not in values for a in inner.atoms):
                return inner
            return total(
                product(atom_power(*power) for power in monomial) * c
                for monomial, c in inner.parts.items()
            )

        return visit(term)

    def ln(self, term: Term) -> Term:
        """The logarithm, split over the factors whose signs are known."""
        coefficient, signed, rest = self._signed_factors(term)
        if rest:
            unsigned = self._multiply(rest) * (1 if coefficient > 0 else -1)
            signed.append((unsigned, 1))
        elif coefficient <= 0:
            raise ArithmeticError("the logarithm of a number that is not positive")
        signed += _prime_powers(abs(coefficient))
        return total(
            (base.atom.arg if base.atom and base.atom.kind == "exp" else apply("ln", base).term) * k
            for base, k in signed
        )

    def exp(self, term: Term) -> Term:
        """The exponential, as a product over the summands."""
        factors = []
        for monomial, c in self.cancel(term).parts.items():
            inner = Term({monomial: fmpq(1)})
            if inner.atom and inner.atom.kind == "ln":
                factors.append(self.root(inner.atom.arg, c))
            else:
                factors.append(monomial_term([(apply("exp", inner), c)]))
        return product(factors)

    def root(self, term: Term, k: Rational) -> Term:
        """A rational power."""
        if k == 1 or k == 0:
            return term if k else ONE
        if not term:
            if k < 0:
                raise ZeroDivisionError("a negative power of zero")
            return ZERO
        if k.denominator == 1:
            return self._whole_power(term, int(k.numerator))
        coefficient, signed, rest = self._signed_factors(term)
        if rest and k > 0:
            # Where a factor is zero, the product of the others may be negative.
            rest += [(base, n) for base, n in signed if n > 0 and self._sign(base) != POSITIVE]
            signed = [power for power in signed if power not in rest]
        if rest:
            signed.append((self._multiply(rest) * (1 if coefficient > 0 else -1), 1))
        elif coefficient < 0:
            raise ArithmeticError("the root of a number that is not positive")
        return product(_raise(base, n * k) for base, n in signed + _prime_powers(abs(coefficient)))

    def power(self, base: Term, exponent: Term) -> Term:
        """Any power."""
        if (k := exponent.value) is not None:
            return self.root(base, k)
        signs = self._sign(base)
        if signs == POSITIVE or (signs == NONNEGATIVE and self._sign(exponent) == NEGATIVE):
            return self.exp(exponent * self.ln(base))
        if signs == NULL and self._sign(exponent) == POSITIVE:
            return ZERO
        if signs == NEGATIVE:
            return _alternating(exponent) * self.exp(exponent * self.ln(-base))
        return apply("power", base, exponent).term

    def rounded(self, kind: Literal["floor", "ceil"], term: Term) -> Term:
        """The floor or the ceiling, with whole summands moved outside."""
        term = self.cancel(term)
        if term.integer:
            return term
        whole = total(part for part in term.summands() if part.integer)
        atom = apply(kind, term - whole).term
        low, high, *_ = self._enclose(atom)
        return whole + (constant(low) if low == high else atom)

    def extreme(self, kind: Literal["min", "max"], left: Term, right: Term) -> Term:
        """The lesser or the greater of two terms."""
        if order := direction(self._sign(left - right)):
            return left if (order > 0) == (kind == "max") else right
        return apply(kind, *sorted((left, right), key=lambda term: term.key)).term

    def absolute(self, term: Term) -> Term:
        """The absolute value, with the factors of known sign moved outside."""
        coefficient, signed, rest = self._signed_factors(term)
        inner = self._multiply(rest)
        return product(
            [self._multiply(signed), self.extreme("max", inner, -inner), constant(abs(coefficient))]
        )

    def divide(self, above: Term, below: Term) -> Term:
        """A quotient, with common factors cancelled."""
        return self.cancel(above * self.root(below, -1))

    def cancel(self, term: Term) -> Term:
        """The term with a bracket cancelled from its denominator, if one can be."""
        if not any(atom.kind == "group" for atom in term.atoms):
            return term
        coefficient, powers = factorise(term)
        before = {a for monomial in term.parts for a, k in monomial if k < 0 and a.kind == "group"}
        if len(before) <= sum(k < 0 and not base.atom for base, k in powers.items()):
            return term
        return self._multiply(list(powers.items())) * constant(coefficient)

    def _call(self, atom: Atom, args: list[Term], k: Rational) -> Term:
        match atom.kind:
            case "exp":
                return self.exp(args[0] * k)
            case "group":
                return self.root(args[0], k)
            case "ln":
                return self.root(self.ln(args[0]), k)
            case "power":
                return self.root(self.power(*args), k)
            case "floor" | "ceil":
                return self.root(self.rounded(atom.kind, args[0]), k)
            case "max" if not args[0] + args[1]:
                return self.root(self.absolute(args[0]), k)
            case "min" | "max":
                return self.root(self.extreme(atom.kind, args[0], args[1]), k)
        return monomial_term([(atom, k)])

    def _whole_power(self, term: Term, k: int) -> Term:
        if k > 0 and (k <= MAX_EXPANDED_POWER or len(term.parts) == 1):
            return term**k
        coefficient, powers = factorise(term)
        factors = [constant(raised(coefficient, k))]
        for base, n in powers.items():
            if n.denominator == 1 and not base.atom and direction(self._sign(base)) < 0:
                factors.append(_raise(-base, n * k) * (-1 if n.numerator * k % 2 else 1))
            else:
                factors.append(_raise(base, n * k))
        return product(factors)

    def _signed_factors(
        self, term: Term
    ) -> tuple[Rational, list[tuple[Term, Rational]], list[tuple[Term, Rational]]]:
        """The coefficient, the powers of bases that are not negative, and the other powers."""
        coefficient, powers = factorise(term)
        signed, rest = [], []
        for base, k in powers.items():
            way = 1 if k.denominator != 1 else direction(self._sign(base))
            if way:
                signed.append((base * way, k))
                coefficient *= way if k.numerator % 2 else 1
            elif k.numerator % 2:
                rest.append((base, k))
            else:
                signed.append((self.extreme("max", base, -base), k))
        return coefficient, signed, rest

    def _multiply(self, powers: list[tuple[Term, Rational]]) -> Term:
        return product(
            self._whole_power(base, int(k.numerator)) if k.denominator == 1 else _raise(base, k)
            for base, k in powers
        )


def _raise(base: Term, k: Rational) -> Term:
    return monomial_term([(base.atom or apply("group", base), k)])


def _alternating(exponent: Term) -> Term:
    """(-1)^exponent, for an exponent that is an integer wherever the power has a value."""
    if (exponent * fmpq(1, 2)).integer:
        return ONE
    odd = total(part for part in exponent.summands() if not (part * fmpq(1, 2)).integer)
    if odd.value is not None and odd.integer:
        return -ONE if odd else ONE
    return apply("power", -ONE, odd).term


def _prime_powers(value: Rational) -> list[tuple[Term, Rational]]:
    return [
        (constant(prime), int(count) * way)
        for number, way in ((value.p, 1), (value.q, -1))
        for prime, count in number.factor_smooth(_SMALL_PRIME_BITS)
    ]


@lru_cache(maxsize=20_000)
def _range_anywhere(term: Term) -> Interval:
    return Enclosure({}).term(term)


ANYWHERE = Simplifier(lambda term: _range_anywhere(term).signs, _range_anywhere)
"""The simplifier that assumes nothing."""
