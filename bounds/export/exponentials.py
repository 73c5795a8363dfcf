"""Rational bounds on exp, ln and roots of rational numbers, which Coq checks by computing."""

import math
from fractions import Fraction

from flint import arb, ctx, fmpq, fmpz

from bounds.export.certificates import Certificate, given
from bounds.export.printing import Printer, fraction
from bounds.export.proofs import Computed, by
from bounds.logic.terms import Call, Relation, number

LARGEST_EXPONENT = 1000


def rounded(x: Fraction, side: int, bits: int) -> Fraction:
    """A short number near x: at most x if `side` is 1, and at least x if it is -1."""
    top, bottom = x.numerator.bit_length(), x.denominator.bit_length()
    if min(top, bottom) <= bits:
        return x
    unit = Fraction(2) ** (top - bottom - bits)
    return side * math.floor(side * x / unit) * unit


def exp_bound(x: Fraction, side: int, bits: int) -> tuple[Fraction, Certificate]:
    """A number c near exp(x), with a certificate that side*(exp(x) - c) >= 0."""
    term = Call("exp", (number(x),))
    if x == 0:
        return Fraction(1), given(by(Relation("=", term, number(1)), "exp_0")) * side
    reach = math.ceil(abs(x))
    squarings = bits + 2 * reach.bit_length()
    unit = 1 << (squarings + bits + 2 * reach * (side * x < 0))
    below = 1 + side * x / 2**squarings
    for count in range(squarings + 1):  # as `under_exp` in library/Algebra.v
        below = Fraction(max(0, math.floor(below ** (1 + (count > 0)) * unit)), unit)
    c = rounded(below**side, side, bits)
    claim = Relation("<=", number(c), term) if side > 0 else Relation("<=", term, number(c))
    numbers = " ".join("({} # {})".format(*fraction(each)) for each in (x, c))
    lemma = f"{'exp_at_least' if side > 0 else 'exp_at_most'} {squarings} {unit} {numbers}"
    return c, given(by(claim, Computed(Printer().text(claim), lemma))) * -1


def near_ln(x: Fraction, side: int, bits: int) -> Fraction:
    """A number a little below ln(x) if `side` is 1, or above it. Nothing vouches for it."""
    with ctx.workprec(2 * bits + 32):
        middle = arb(fmpq(x.numerator, x.denominator)).log().mid().fmpq()
    return Fraction(int((middle * 2**bits).floor()) - 2 * side, 2**bits)


def root_bound(x: Fraction, degree: int, side: int, bits: int) -> Fraction:
    """The root of x >= 0 if it is rational. Else a number below it if `side` is 1, or above it."""
    exact = Fraction(*(int(fmpz(part).root(degree)) for part in x.as_integer_ratio()))
    if exact**degree == x:
        return exact
    unit = 1 << (bits + x.denominator.bit_length() // degree)
    return Fraction(int(fmpz(math.floor(x * unit**degree)).root(degree)) + (side < 0), unit)
