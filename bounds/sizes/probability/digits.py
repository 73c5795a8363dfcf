"""Exact numbers and balls as a few decimal digits, at any magnitude."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from flint import arb

_SHORT = 10**15


def rational(point: arb) -> Fraction:
    """The value of a ball that has no radius."""
    mantissa, exponent = point.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def rounded(
    number: Fraction | Decimal | arb, digits: int = 6, rounding: str = ROUND_HALF_EVEN
) -> Decimal:
    """The number, or the middle of the ball, to so many significant digits."""
    context = Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)
    if isinstance(number, Decimal):
        return number.normalize(context)
    if isinstance(number, Fraction):
        return context.divide(number.numerator, number.denominator).normalize(context)
    middle, _, exponent = number.mid_rad_10exp(digits + 10)
    return context.scaleb(int(middle), int(exponent)).normalize(context)


def decimal_text(number: Decimal) -> str:
    """As `0.05` or `1200`, or as `1e-300` where that is easier to read."""
    return f"{number:f}" if -4 <= number.adjusted() < 15 else f"{number:e}".replace("e+", "e")


def approximately(number: Fraction | arb, digits: int = 6) -> str:
    """The number rounded for a reader."""
    return decimal_text(rounded(number, digits))


def brief(number: Fraction) -> str:
    """The number as a user would type it if that is short, or else `about` its first digits."""
    decimal = rounded(number, 24)
    if Fraction(decimal) == number:
        return decimal_text(decimal)
    if max(abs(number.numerator), number.denominator) < _SHORT:
        return str(number)
    if number.denominator == 1 and number.numerator.bit_count() == 1 and number > 0:
        return f"2^{number.numerator.bit_length() - 1}"
    for end in (Fraction(1, 2), Fraction(1)):
        if 0 < (end - number) * _SHORT < 1:
            return f"{end} - {brief(end - number)}"
    return f"about {approximately(number)}"
