"""What trials add up to, in memory that does not grow with their number."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate

import numpy as np
from scipy import special

from verify.experiments.arrays import Flags, Ints

DIGITS = 4
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Spread:
    """The quantiles and the mean of a count over the trials.

    `interval` holds the true median with `CONFIDENCE`. Under six trials there is none.
    """

    min: int
    lower_quartile: int
    median: int
    upper_quartile: int
    max: int
    mean: float
    interval: tuple[int, int] | None = None


@dataclass
class Histogram:
    """Counts, binned by their first four digits. A bin is represented by its largest member."""

    bins: dict[int, tuple[int, int]] = field(default_factory=dict)
    total: int = 0
    least: int | None = None

    def add(self, value: int, times: int = 1) -> None:
        """Record that `value` came up `times` times."""
        self._bin(value, times)
        self.total += value * times
        self.least = value if self.least is None else min(self.least, value)

    def merge(self, other: "Histogram") -> None:
        """Take in all that another has recorded."""
        for largest, times in other.bins.values():
            self._bin(largest, times)
        self.total += other.total
        self.least = min((n for n in (self.least, other.least) if n is not None), default=None)

    def spread(self) -> Spread | None:
        """The summary, or None if nothing was recorded."""
        if self.least is None:
            return None
        values, times = zip(*sorted(self.bins.values()), strict=True)
        ranks = list(accumulate(times))
        count = ranks[-1]

        def ranked(rank: int) -> int:
            return int(values[bisect_left(ranks, rank)])

        lower, median, upper = (ranked(-(-quarters * count // 4)) for quarters in (1, 2, 3))
        # The median is below the k-th least count only if under k of so many fair coins say so.
        tail = (1 - CONFIDENCE) / 2
        k = bisect_left(range(count), True, key=lambda j: special.bdtr(j, count, 0.5) > tail)
        interval = (ranked(k), ranked(count + 1 - k)) if k else None
        return Spread(self.least, lower, median, upper, values[-1], self.total / count, interval)

    def at_most(self, value: int) -> int:
        """How many of the counts are this or less."""
        return sum(times for largest, times in self.bins.values() if largest <= value)

    def mean_and_variance(self) -> tuple[float, float]:
        """The mean of two or more counts, and the estimated variance of that mean."""
        count = sum(times for _, times in self.bins.values())
        mean = self.total / count
        squares = sum(times * (value - mean) ** 2 for value, times in self.bins.values())
        return mean, squares / (count * (count - 1))

    def _bin(self, value: int, times: int) -> None:
        key = value - value % 10 ** max(len(str(value)) - DIGITS, 0)
        largest, before = self.bins.get(key, (value, 0))
        self.bins[key] = max(largest, value), before + times


@dataclass
class Tally:
    """The outcomes of some trials."""

    trials: int = 0
    failures: int = 0
    points: Histogram = field(default_factory=Histogram)
    labels: Histogram = field(default_factory=Histogram)

    def add(self, failed: Flags, points: int | Ints, labels: int | Ints) -> None:
        """Record one trial, or a stack of them."""
        self.trials += failed.size
        self.failures += int(failed.sum())
        for histogram, used in ((self.points, points), (self.labels, labels)):
            if np.ndim(used) == 0:
                histogram.add(int(used), failed.size)
            else:
                for value, times in zip(*np.unique(used, return_counts=True), strict=True):
                    histogram.add(int(value), int(times))

    def merge(self, other: "Tally") -> None:
        """Take in the outcomes of other trials."""
        self.trials += other.trials
        self.failures += other.failures
        self.points.merge(other.points)
        self.labels.merge(other.labels)


@dataclass(frozen=True)
class BinomialTest:
    """The exact one-sided test of the null hypothesis "the failure probability is <= delta".

    If the null holds, `rejects` is true with probability at most `level`.
    """

    failures: int
    trials: int
    delta: Fraction
    level: float

    @property
    def p_value(self) -> float:
        """The chance of so many failures or more, were each trial to fail with chance delta."""
        if self.failures == 0:
            return 1.0
        successes = self.trials - self.failures
        return float(special.betainc(self.failures, successes + 1, float(self.delta)))

    @property
    def rejects(self) -> bool:
        """Whether the failures are too many for the null."""
        return self.p_value <= self.level

    @property
    def interval(self) -> tuple[float, float]:
        """The Clopper-Pearson interval. Each end is wrong with probability at most `level`."""
        failures, successes = self.failures, self.trials - self.failures
        low = special.betaincinv(failures, successes + 1, self.level) if failures else 0
        high = special.betainccinv(failures + 1, successes, self.level) if successes else 1
        return float(low), float(high)

    @property
    def conclusive(self) -> bool:
        """Whether the trials were enough to tell on which side of delta the probability lies."""
        return self.rejects or self.interval[1] <= self.delta


def growth(counts: Mapping[Fraction, int]) -> float:
    """The slope of ln(count) against ln(1/eps): 1 for growth like 1/eps, near 0 for a logarithm."""
    x, y = [-math.log(eps) for eps in counts], [math.log(count) for count in counts.values()]
    return float(np.polyfit(x, y, 1)[0])
