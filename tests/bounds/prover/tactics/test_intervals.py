"""Interval arithmetic encloses every value, and keeps ends open only when they are not reached."""

import random

import pytest
from flint import arb, ctx, fmpq

from bounds.algebra.signs import POSITIVE
from bounds.numeric.intervals import BOTTOM, TOP, Interval, point

GRID = [fmpq(n, 4) for n in (-36, -9, -4, -1, 0, 1, 3, 4, 8, 9, 36)]


def intervals_with_members(count):
    rng = random.Random(0)
    for _ in range(count):
        x = rng.choice(GRID)
        low = rng.choice([BOTTOM, *(end for end in GRID if end <= x)])
        high = rng.choice([TOP, *(end for end in GRID if end >= x)])
        low_open = low is BOTTOM or (low != x and rng.random() < 0.5)
        high_open = high is TOP or (high != x and rng.random() < 0.5)
        yield Interval(low, high, low_open, high_open), x


def contains(interval, value):
    if isinstance(value, arb):
        return all(contains(interval, end.fmpq()) for end in (value.lower(), value.upper()))
    return not interval.meet(point(fmpq(value))).empty


def test_operations_on_two_intervals():
    cases = list(intervals_with_members(60))
    for a, x in cases:
        for b, y in cases:
            assert contains(a.plus(b), x + y)
            assert contains(a.times(b), x * y)
            assert contains(a.maximum(b), max(x, y))
            assert contains(a.hull(b), x)


def test_functions_of_an_interval():
    for a, x in intervals_with_members(600):
        assert contains(a.floor(), x.floor())
        assert x.q != 1 or contains(a.integers(), x)
        for k in (2, 3, -1, -2, -3):
            assert (k < 0 and x == 0) or contains(a.power(k), x**k)
        with ctx.workprec(400):
            assert contains(a.exp(), arb(x).exp())
            assert x <= 0 or contains(a.ln(), arb(x).log())
            assert x < 0 or contains(a.power(fmpq(1, 2)), arb(x).sqrt())


def test_an_open_end_gives_a_strict_sign():
    eta = Interval(fmpq(0), fmpq(1, 2), high_open=True)
    assert point(fmpq(1)).plus(eta.times(point(fmpq(-2)))).signs == POSITIVE


@pytest.mark.parametrize("x", [fmpq(10) ** 9, -(fmpq(10) ** 9)])
def test_an_extreme_exponential_stays_positive_and_small_in_memory(x):
    result = point(x).exp()
    assert result.signs == POSITIVE
    assert result.low.height_bits() < 5000
