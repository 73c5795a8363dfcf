"""A class in which many rivals, each at the same distance, get their own chance against the target.

A point is a string of independent bits, one for each rival, and each is 1 with probability
`distance`. A rival differs from the target where its bit is 1. Once it is known how many labels
were flipped, the rivals win or lose independently, and more flips only help them.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, isqrt

from flint import arb, ctx

from bounds.prover.numbers import ball

MOST_NOISY_EXAMPLES = 400
"""With noise, the failure probability is a double sum over the examples."""

_EXACT_BITS = 60_000
_DEVIATIONS = 2  # how far below its mean the count of flips may fall, in units of sqrt(m)


@dataclass(frozen=True)
class Crowd:
    """A sample of m examples, and several rivals to the target."""

    m: int
    distance: Fraction
    eta: Fraction
    rivals: int

    def exact_failure(self) -> Fraction | None:
        """`failure` as a rational, or None if there is noise or it would be too long."""
        if self.eta or self.m * self.rivals * self.distance.denominator.bit_length() > _EXACT_BITS:
            return None
        return 1 - (1 - (1 - self.distance) ** self.m) ** self.rivals

    def failure(self) -> arb | None:
        """The chance that some rival wins or ties, or None if the sum is too long."""
        if self.eta and self.m > MOST_NOISY_EXAMPLES:
            return None
        with ctx.workprec(self._precision):
            if not self.eta:
                return self._any_rival(ball(1 - self.distance) ** self.m)
            rows = [_masses(draws, self.distance) for draws in range(self.m + 1)]
            total = arb(0)
            for flips, chance in enumerate(_masses(self.m, self.eta)):
                at_most = list(accumulate(rows[self.m - flips]))
                at_most += [arb(1)] * flips
                one_rival = sum(p * q for p, q in zip(rows[flips], at_most, strict=False))
                total += chance * self._any_rival(one_rival)
            return total

    def failure_at_least(self) -> arb:
        """A lower bound on `failure`, in a time that does not grow with m.

        By Hoeffding's inequality there are almost surely `flips` flips or more. A rival then ties
        if it differs from the target on k flipped examples and on k others, for the likeliest k.
        """
        flips = max(0, int(self.eta * self.m) - _DEVIATIONS * (isqrt(self.m) + 1))
        others, hit = self.m - flips, self.distance.numerator
        miss = self.distance.denominator - hit
        root = isqrt((hit * (others - flips)) ** 2 + 4 * miss**2 * flips * others)
        k = min(flips, 2 * hit * flips * others // (hit * self.m + root + 1))
        with ctx.workprec(self._precision):
            tie = _mass(k, flips, self.distance) * _mass(k, others, self.distance)
            likely = 1 - arb(-2 * _DEVIATIONS**2).exp() if flips else 1
            return likely * self._any_rival(tie)

    @property
    def _precision(self) -> int:
        return 128 + self.m.bit_length()

    def _any_rival(self, one_rival: arb) -> arb:
        """1 - (1 - p)^rivals, without the loss of a tiny p."""
        if one_rival < 0.5:
            return -(self.rivals * (-one_rival).log1p()).expm1()
        if one_rival < 1:
            return 1 - (1 - one_rival) ** self.rivals
        return one_rival.union(arb(1))


def _masses(draws: int, chance: Fraction) -> list[arb]:
    """The binomial probability of each count of successes."""
    hit, miss = ball(chance), ball(1 - chance)
    return [comb(draws, k) * hit**k * miss ** (draws - k) for k in range(draws + 1)]


def _mass(successes: int, draws: int, chance: Fraction) -> arb:
    failures = draws - successes
    ways = arb(draws + 1).lgamma() - arb(successes + 1).lgamma() - arb(failures + 1).lgamma()
    return (ways + successes * ball(chance).log() + failures * ball(1 - chance).log()).exp()
