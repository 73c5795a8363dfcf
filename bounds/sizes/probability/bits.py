"""The best learner on a class of N rules that are all at one distance from each other.

A point is N independent bits, each 1 with probability p, where 2p(1 - p) = `distance`. Rule i is
bit i, and the target is drawn uniformly. The likeliest target is then a rule with the fewest
disagreements, so no learner that outputs one of the rules does better than that, ties tossed.

Call a rule's score the positive examples on which it is 1, less the negative ones. Given the
numbers of positive and of negative examples the scores are independent, and the highest wins. One
more example of either kind never hurts the best learner, which lets a whole block of counts of
positive examples be scored at once, by the most of each kind that it holds.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, isqrt

from flint import arb, arb_poly, ctx

from bounds.logic.values import ball
from bounds.sizes.probability.binomial import any_of, likely, mass, masses

MOST_WORK = 30_000
"""The most `work` for which the sums are taken."""

_EFFORT = 80_000  # the work of all the blocks of one bound: about half a second
_MOST_COUNTS = 3_000  # more likely counts than this are taken as one block


@dataclass(frozen=True)
class Bits:
    """A sample of m examples. Counts that are rarer than about e^-nats are left out of the sums."""

    m: int
    distance: Fraction
    eta: Fraction
    rules: int
    nats: int

    @cached_property
    def work(self) -> int:
        """What one block costs: the likely scores of the target, weighted for their precision."""
        with ctx.workprec(self._precision):
            windows = self._windows(self._mean_count, self.m - self._mean_count)
        scores = sum(window.stop - window.start for window in windows)
        return scores * max(1, isqrt(self._precision**3 // 256**3))

    def failure_at_least(self) -> arb:
        """A lower bound on the failure probability. It is close if each count has its own block."""
        with ctx.workprec(self._precision):
            counts = self._counts
            if self._is_one_block:
                outside = 2 * arb(-self.nats).exp()
                return (1 - outside) * self._given(counts[-1], self.m - counts[0])
            chances = masses(counts, self.m, self._positive)
            stride = ceil(len(counts) / max(1, _EFFORT // self.work))
            total = arb(0)
            for start in range(0, len(counts), stride):
                block = counts[start : start + stride]
                given = self._given(block[-1], self.m - block[0])
                total += sum(chances[start : start + stride]) * given
            return total

    def estimate(self) -> arb:
        """Nearly the failure probability, from a few evenly spaced counts. It bounds nothing."""
        with ctx.workprec(self._precision):
            if self._is_one_block:
                return self.failure_at_least()
            mean, counts = self._mean_count, self._counts
            stride = max(1, isqrt(mean * (self.m - mean) // max(1, self.m)) * 3 // 4)
            if self.work * len(counts) < _EFFORT // 50:
                stride = 1
            total = arb(0)
            for k in counts[(mean - counts.start) % stride :: stride]:
                total += mass(k, self.m, self._positive) * self._given(k, self.m - k)
            return stride * total

    @property
    def _precision(self) -> int:
        rarest = max(self.distance.denominator, self.eta.denominator)
        return 64 + 2 * self.nats + self.m.bit_length() + 2 * rarest.bit_length()

    @cached_property
    def _one(self) -> arb:
        return ball(self.distance) / (1 + ball(1 - 2 * self.distance).sqrt())

    @cached_property
    def _positive(self) -> arb:
        return ball(self.eta) + self._one * ball(1 - 2 * self.eta)

    @cached_property
    def _target(self) -> tuple[arb, arb]:
        """The chances that the target is 1 on a positive example, and on a negative one."""
        if not self.eta:
            return arb(1), arb(0)
        kept, flipped = self._one * ball(1 - self.eta), self._one * ball(self.eta)
        return kept / self._positive, flipped / (1 - self._positive)

    @property
    def _counts(self) -> range:
        return likely(self.m, self._positive, self.nats)

    @property
    def _is_one_block(self) -> bool:
        counts, in_estimate = self._counts, 4 * isqrt(self.nats)
        return counts.stop - counts.start > _MOST_COUNTS or in_estimate * self.work > _EFFORT // 2

    @property
    def _mean_count(self) -> int:
        return int((self.m * self._positive).mid().floor().unique_fmpz())

    def _windows(self, positives: int, negatives: int) -> tuple[range, range]:
        gain, loss = self._target
        return likely(positives, gain, self.nats), likely(negatives, loss, self.nats)

    def _given(self, positives: int, negatives: int) -> arb:
        """A lower bound on the failure with so many examples of each kind.

        A rival's scores are counted only where the target's are likely. The rest count as losing.
        """
        gains, losses = self._windows(positives, negatives)

        def highest_first(gain: arb, loss: arb) -> list[arb]:
            up, down = masses(gains, positives, gain), masses(losses, negatives, loss)
            return list((arb_poly(up[::-1]) * arb_poly(down)).coeffs())

        rules, total = arb(self.rules), arb(0)
        below, all_below = arb(1), arb(1)  # a rival scores at most this; the N-th power of that
        target, rival = highest_first(*self._target), highest_first(self._one, self._one)
        for chance, level in zip(target, rival, strict=True):
            # With ties tossed, the target wins with probability (F^N - (F - f)^N)/(N f).
            tied = any_of(rules, level / below)
            total += chance * (1 - all_below * tied / (rules * level))
            below, all_below = below - level, all_below * (1 - tied)
            if not below > 0:
                break
        return total
