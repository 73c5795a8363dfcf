"""Series whose values are classical. A proof that uses one lists it in `rests_on`."""

from collections.abc import Iterator

import sympy

from bounds.prover.sums.growth import factored
from bounds.prover.sums.summation import Estimate, Summation

_MOST_SKIPPED = 64


def known_series(total: Summation) -> Iterator[Estimate]:
    """Exact values, for a term without a constant factor."""
    if total.infinite and total.lower.is_Integer:
        yield from _zeta(total)
        yield from _logarithm(total)


def _zeta(total: Summation) -> Iterator[Estimate]:
    """1/(a k + b)^s for an even s, where a k + b runs over multiples of a or odd ones of a/2."""
    factor, shape = factored(total.term).as_independent(total.k, as_Add=False)
    base, exponent = shape.as_base_exp()
    slope = base.diff(total.k)
    if not (exponent.is_Integer and exponent.is_even and -40 <= exponent < 0 and slope.is_Rational):
        return
    s, start = -exponent, base.subs(total.k, total.lower) / slope
    if (2 * start).is_Integer and 0 < start <= _MOST_SKIPPED:
        whole = sympy.zeta(s) * (1 if start.is_Integer else 2**s - 1)
        skipped = sum((start - i) ** -s for i in range(1, sympy.ceiling(start)))
        name = "Euler's sum of 1/k^s for even s"
        yield Estimate("=", factor * (whole - skipped) / slope**s, name, frozenset({name}))


def _logarithm(total: Summation) -> Iterator[Estimate]:
    """x^k/k for |x| < 1."""
    k, power = total.k, total.term * total.k
    x = sympy.powsimp(power.xreplace({k: 1}))
    if not 1 <= total.lower <= _MOST_SKIPPED or sympy.expand(sympy.powsimp(power / x**k)) != 1:
        return
    if total.context.shows(1 - abs(x), ">"):
        skipped = sum(x**i / i for i in range(1, total.lower))
        name = "the power series of ln(1 - x)"
        yield Estimate("=", -sympy.log(1 - x) - skipped, name, frozenset({name}))
