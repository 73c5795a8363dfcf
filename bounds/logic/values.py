"""Arithmetic on values that are exact rationals while they can be, and balls after that.

A ball encloses the true value, at python-flint's current precision. A rational that outgrows
that precision many times over becomes a ball, so no operation takes long. Callers check domains.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from flint import arb, ctx, fmpq, fmpz

Value: TypeAlias = Fraction | arb

_MOST_EXACT_BITS = 1 << 17
_OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


def _exact_bits() -> int:
    return min(32 * int(ctx.prec), _MOST_EXACT_BITS)


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def ball(x: Value) -> arb:
    """A ball around the value."""
    return arb(fmpq(x.numerator, x.denominator)) if isinstance(x, Fraction) else x


def sign(x: Value) -> int | None:
    """-1, 0 or 1, or None for a ball that leaves it open."""
    if x > 0:
        return 1
    if x < 0:
        return -1
    return 0 if x == 0 else None


def only_integer(x: arb) -> Fraction | None:
    """The one integer in a ball, unless there are none or several, or it is too long to write."""
    least, most = x.lower().ceil(), x.upper().floor()
    # FLINT aborts the process if it is asked this of a ball with an extreme exponent.
    if least == most and abs(least) < arb(2) ** _exact_bits():
        return Fraction(int(least.unique_fmpz()))
    return None


def combine(op: str, x: Value, y: Value) -> Value:
    """A sum, difference, product or quotient."""
    if isinstance(x, Fraction) and isinstance(y, Fraction):
        result = _OPERATIONS[op](x, y)
        return result if _bits(result) <= _exact_bits() else ball(result)
    if (op in "*/" and x == 0) or (op == "*" and y == 0):
        return Fraction(0)
    return _OPERATIONS[op](ball(x), ball(y))


def integer_power(x: Value, n: int) -> Value:
    """x^n, where x is not 0 if n is negative."""
    if n == 0:
        return Fraction(1)
    if isinstance(x, Fraction) and (_bits(x) - 1) * abs(n) <= _exact_bits():
        return x**n
    x = ball(x)
    if x > 0:
        return x**n
    if x < 0:
        return (-x) ** n * (-1 if n % 2 else 1)
    reach = x.abs_upper() ** n
    return reach.union(-reach if n % 2 else arb(0))


def power(x: Value, y: Value) -> Value:
    """x^y for x > 0."""
    if x == 1:
        return Fraction(1)
    if isinstance(x, Fraction) and isinstance(y, Fraction) and y.denominator <= _bits(x):
        top, bottom = (int(fmpz(part).root(y.denominator)) for part in x.as_integer_ratio())
        if Fraction(top, bottom) ** y.denominator == x:
            return integer_power(Fraction(top, bottom), y.numerator)
    return ball(x).sqrt() if y == Fraction(1, 2) else ball(x) ** ball(y)


def sqrt(x: Value) -> Value:
    """The square root of x >= 0."""
    return Fraction(0) if x == 0 else power(x, Fraction(1, 2))


def exp(x: Value) -> Value:
    """e^x."""
    return Fraction(1) if x == 0 else ball(x).exp()


def ln(x: Value) -> Value:
    """The natural logarithm of x > 0."""
    if x == 1:
        return Fraction(0)
    if isinstance(x, Fraction) and Fraction(1, 2) < x < 2:
        return ball(x - 1).log1p()
    return ball(x).log()


def log2(x: Value) -> Value:
    """The binary logarithm of x > 0."""
    if isinstance(x, Fraction) and x.numerator.bit_count() == x.denominator.bit_count() == 1:
        return Fraction(x.numerator.bit_length() - x.denominator.bit_length())
    return ln(x) / arb.const_log2()


def floor(x: Value) -> Value:
    """The greatest integer that is at most x."""
    if isinstance(x, Fraction):
        return Fraction(math.floor(x))
    low, high = x.lower().floor(), x.upper().floor()
    whole = only_integer(low) if low == high else None
    return low.union(high) if whole is None else whole


def minimum(x: Value, y: Value) -> Value:
    """The lesser value, which stays exact if it is known which one that is."""
    order = sign(combine("-", x, y))
    if order is None:
        return ball(x).min(ball(y))
    return x if order <= 0 else y


def factorial(n: Fraction) -> Value:
    """n!, for a whole n >= 0."""
    if n * n.numerator.bit_length() <= _exact_bits():
        return Fraction(math.factorial(n.numerator))
    return ball(n + 1).lgamma().exp()


def binomial(top: Fraction, bottom: Fraction) -> Value:
    """The binomial coefficient of two integers, of which the top one is not negative."""
    n, k = top.numerator, min(bottom.numerator, (top - bottom).numerator)
    if k < 0:
        return Fraction(0)
    if min(n, k * n.bit_length()) <= _exact_bits():
        return Fraction(math.comb(n, k))
    return (arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()).exp()
