"""Finite limits of terms as a variable falls to zero.

SymPy's limits are sometimes wrong, so only what continuity and the standard orders of growth give
is computed here: `t^p * ln(t)^k` tends to 0 for p > 0, and `exp(-c/t^p)` beats every power of t.
"""

from typing import NamedTuple

from bounds.algebra.calculus import collect
from bounds.algebra.functions import ANYWHERE
from bounds.algebra.signs import NEGATIVE, NONZERO, POSITIVE, Constraint
from bounds.algebra.terms import (
    ZERO,
    Atom,
    Monomial,
    Rational,
    Term,
    apply,
    monomial_term,
    product,
    total,
)


class Split(NamedTuple):
    """A monomial as `t^order * ln(t)^log_order * others * exp(steady + growing)`.

    `growing` has the coefficient of ln(t), and of each negative power of t.
    """

    order: Rational
    log_order: Rational
    others: dict[Atom, Rational]
    steady: Term
    growing: dict[Monomial, Term]


def split_monomial(monomial: Monomial, t: Atom) -> Split:
    """Set apart the factors that have no value at t = 0."""
    powers, log = dict(monomial), apply("ln", t.term)
    order, log_order = powers.pop(t, 0), powers.pop(log, 0)
    exponent = total(atom.arg * k for atom, k in powers.items() if atom.kind == "exp")
    growing: dict[Monomial, Term] = {
        kernel: factor
        for kernel, factor in collect(exponent, lambda atom, _: t in atom.variables).items()
        if kernel == ((log, 1),) or (len(kernel) == 1 and kernel[0][0] == t and kernel[0][1] < 0)
    }
    steady = exponent - total(monomial_term(kernel) * f for kernel, f in growing.items())
    others = {atom: k for atom, k in powers.items() if atom.kind != "exp"}
    return Split(order, log_order, others, steady, growing)


class Limit:
    """Takes limits as the positive variable `t` falls to 0.

    A result is right if all of `needs` hold. ArithmeticError means that none was found.
    """

    def __init__(self, t: Atom) -> None:
        self.needs: list[Constraint] = []
        self._t = t
        self._log = apply("ln", t.term)

    def of(self, term: Term) -> Term:
        """The limit of a term that has a value for all small t."""
        groups = collect(term, lambda atom, _: self._t in atom.variables)
        return total(self._monomial(kernel) * factor for kernel, factor in groups.items())

    def _monomial(self, monomial: Monomial) -> Term:
        order, log_order, powers, exponent, growing = split_monomial(monomial, self._t)
        others = product(self._power(atom, k) for atom, k in powers.items())
        steady = self.of(exponent)
        if poles := [kernel for kernel in growing if kernel[0][0] == self._t]:
            self.needs.append(Constraint(growing[min(poles)], NEGATIVE))
        elif growing:
            self.needs.append(Constraint(growing[((self._log, 1),)] + order, POSITIVE))
        elif order == log_order == 0:
            return others * ANYWHERE.exp(steady)
        elif order < 0 or (order == 0 and log_order > 0):
            raise ArithmeticError("the limit may be infinite")
        return ZERO

    def _power(self, atom: Atom, k: Rational) -> Term:
        if atom.kind not in ("ln", "group"):
            raise ArithmeticError("the term may be discontinuous")
        value = self.of(atom.arg)
        if atom.kind == "ln":
            self.needs.append(Constraint(value, POSITIVE))
            value = ANYWHERE.ln(value)
        if k < 0:
            self.needs.append(Constraint(value, NONZERO))
        return ANYWHERE.root(value, k)
