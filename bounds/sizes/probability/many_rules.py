"""A class in which many rivals, each at the same distance, get their own chance against the target.

A point is a string of independent bits, one for each rival, and each is 1 with probability
`distance`. A rival differs from the target where its bit is 1. Once it is known how many labels
were flipped, the rivals win or lose independently, and more flips only help them.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from flint import arb, ctx

from bounds.logic.values import ball
from bounds.sizes.probability.binomial import any_of, likely, mass, masses

MOST_NOISY_EXAMPLES = 400
"""With noise, the failure probability is a double sum over the examples."""

_EXACT_BITS = 60_000
_MOST_EXAMPLES = 10**7
_MOST_SPREAD = 10**6
_BLOCKS = 64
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
                return any_of(self.rivals, ball(1 - self.distance) ** self.m)
            return self._summed(nats=2 * self.m, blocks=self.m + 1)

    def failure_nearly(self, nats: int) -> arb | None:
        """A close lower bound on `failure`, or None if the sums are too long.

        It leaves out counts that are rarer than about e^-nats, and takes the flips in blocks.
        """
        if self.m > _MOST_EXAMPLES or self.m * self.distance * nats > _MOST_SPREAD:
            return None
        with ctx.workprec(self._precision):
            return self._summed(nats, _BLOCKS)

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
            tie = mass(k, flips, ball(self.distance)) * mass(k, others, ball(self.distance))
            enough_flips = 1 - arb(-2 * _DEVIATIONS**2).exp() if flips else 1
            return enough_flips * any_of(self.rivals, tie)

    @property
    def _precision(self) -> int:
        return 128 + self.m.bit_length() + int(1 / (1 - self.distance)).bit_length()

    def _summed(self, nats: int, blocks: int) -> arb:
        """The sum over the counts of flips, each block of which is scored as its least."""
        chances = _likely_masses(self.m, self.eta, nats)
        counts, stride = list(chances), -(-len(chances) // blocks)
        total = arb(0)
        for start in range(0, len(counts), stride):
            chance = sum(chances[flips] for flips in counts[start : start + stride])
            total += chance * any_of(self.rivals, self._one_rival(counts[start], nats))
        return total

    def _one_rival(self, flips: int, nats: int) -> arb:
        """The chance that a rival differs from the target on at least as many flips as others."""
        gains = _likely_masses(flips, self.distance, nats)
        losses = _likely_masses(self.m - flips, self.distance, nats)
        total, at_most = arb(0), arb(0)
        for k in range(min(losses), max(gains) + 1):
            at_most += losses.get(k, 0)
            total += gains.get(k, 0) * at_most
        return total


def _likely_masses(draws: int, chance: Fraction, nats: int) -> dict[int, arb]:
    """The binomial probability of each count near the mean: of all, if `nats` >= 2*`draws`."""
    counts = likely(draws, ball(chance), nats)
    return dict(zip(counts, masses(counts, draws, ball(chance)), strict=True))
