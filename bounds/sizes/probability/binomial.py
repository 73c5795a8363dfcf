"""The binomial distribution in rationals."""

from fractions import Fraction


def at_most(successes: int, draws: int, chance: Fraction) -> Fraction:
    """The probability of at most so many successes in independent draws of one chance."""
    if successes >= draws:
        return Fraction(1)
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    if miss == 0:
        return Fraction(0)
    total, term = 0, miss**draws
    for k in range(successes + 1):
        total += term
        term = term * (draws - k) * hit // ((k + 1) * miss)
    return Fraction(total, chance.denominator**draws)
