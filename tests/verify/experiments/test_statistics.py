"""The binomial test agrees with SciPy's, and tallies stay small."""

from fractions import Fraction

import pytest
from scipy.stats import binomtest

from verify.experiments.statistics import BinomialTest, Histogram, Spread, growth


@pytest.mark.parametrize(("failures", "trials"), [(0, 50), (3, 50), (14, 50), (50, 50)])
def test_against_scipy(failures, trials):
    ours = BinomialTest(failures, trials, Fraction(1, 10), 0.001)
    assert ours.p_value == pytest.approx(binomtest(failures, trials, 0.1, "greater").pvalue)
    assert ours.interval == pytest.approx(binomtest(failures, trials).proportion_ci(0.998))
    assert ours.rejects == (ours.interval[0] > 0.1)


def test_too_few_trials_are_not_conclusive():
    """0.9^66 < 0.001 < 0.9^65."""
    assert not BinomialTest(0, 65, Fraction(1, 10), 0.001).conclusive
    assert BinomialTest(0, 66, Fraction(1, 10), 0.001).conclusive


def test_small_counts_have_exact_quantiles():
    histogram = Histogram()
    for value in (5, 1, 4, 2, 3):
        histogram.add(value)
    assert histogram.spread() == Spread(1, 2, 3, 4, 5, 3.0)


def test_large_counts_share_bins():
    whole, part = Histogram(), Histogram()
    for value in range(10**7, 10**7 + 100_000, 3):
        (whole if value % 2 else part).add(value)
    whole.merge(part)
    assert len(whole.bins) == 10
    assert whole.spread().min == 10**7
    assert whole.spread().median == pytest.approx(10**7 + 50_000, rel=1e-3)


def test_growth_is_the_power_of_one_over_eps():
    assert growth({Fraction(1, n): 7 * n * n for n in (2, 8, 32)}) == pytest.approx(2)


@pytest.mark.parametrize(
    ("count", "interval"), [(5, None), (6, (1, 6)), (21, (6, 16)), (100, (40, 61))]
)
def test_the_interval_of_the_median(count, interval):
    histogram = Histogram()
    for value in range(1, count + 1):
        histogram.add(value)
    assert histogram.spread().interval == interval
