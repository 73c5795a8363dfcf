"""A class of VC dimension d on which a consistent rule can hide its errors in unseen points.

There are floor(d/distance) points of mass distance/d each. The target is 0 on all of them, and
each set of d points is a rival. Without noise, a rival is consistent just if d points go unseen,
which takes about (d/distance) ln(1/distance) examples to prevent.
"""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx

from bounds.logic.values import ball


@dataclass(frozen=True)
class Unseen:
    """A sample of m examples without noise."""

    m: int
    distance: Fraction
    dimension: int

    def failure_at_least(self) -> arb:
        """A lower bound on the chance that some rival is consistent.

        One rival alone is consistent with probability (1 - distance)^m. And points go unseen with
        negative correlation, so the variance of their number is at most its mean, and Cantelli's
        inequality bounds the chance that it falls to d - 1.
        """
        d = self.dimension
        with ctx.workprec(128 + self.m.bit_length()):
            one_rival = (self.m * ball(1 - self.distance).log()).exp()
            mean = (d // self.distance) * (self.m * ball(1 - self.distance / d).log()).exp()
            spare = mean - (d - 1)
            return one_rival.max(spare**2 / (mean + spare**2)) if spare > 0 else one_rival
