"""The binomial distribution in rationals, and in balls."""

from fractions import Fraction
from math import isqrt

from flint import arb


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


def any_of(tries: arb | int, chance: arb) -> arb:
    """1 - (1 - chance)^tries, without the loss of a tiny chance."""
    if chance < 1:
        return -(tries * (-chance).log1p()).expm1()
    return (1 - abs(1 - chance).upper()).union(arb(1))


def likely(draws: int, chance: arb, nats: int) -> range:
    """Counts that hold all but 2e^-nats of a binomial distribution, by Bernstein's inequality."""
    if chance.is_zero() or chance == 1:
        return range(sure := 0 if chance.is_zero() else draws, sure + 1)
    mean = draws * chance
    reach = isqrt(2 * nats * _above(mean * (1 - chance)) + nats**2 // 9 + 1) + nats // 3 + 2
    return range(max(0, -_above(reach - mean)), min(draws, _above(mean + reach)) + 1)


def masses(counts: range, draws: int, chance: arb) -> list[arb]:
    """The probability of each of the counts."""
    found = [mass(counts.start, draws, chance)]
    odds = chance / (1 - chance)
    for k in counts[:-1]:
        found.append(found[-1] * odds * (draws - k) / (k + 1))
    return found


def mass(successes: int, draws: int, chance: arb) -> arb:
    """The probability of exactly so many successes."""
    failures = draws - successes
    ways = arb(draws + 1).lgamma() - arb(successes + 1).lgamma() - arb(failures + 1).lgamma()
    hits = successes * chance.log() if successes else 0
    misses = failures * (-chance).log1p() if failures else 0
    return (ways + hits + misses).exp()


def _above(x: arb) -> int:
    return int(x.upper().floor().unique_fmpz()) + 1
