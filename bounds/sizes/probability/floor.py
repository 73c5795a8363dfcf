"""The floors: the fewest examples with which the best learner succeeds on a particular class.

With the target drawn uniformly, a rule with the fewest disagreements, ties tossed, is the best
learner there is. So its failure probability never rises with m, and no other learner's is lower.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from math import ceil, log

from flint import arb, ctx

from bounds.logic.values import ball
from bounds.sizes.probability.bits import MOST_WORK, Bits
from bounds.sizes.probability.digits import rational
from bounds.sizes.probability.two_rules import Race

TOSSED = Fraction(1, 2)

_SPARE_NATS = 14  # what the sums leave out is about a millionth of delta
_RESOLUTION = 10**6  # a many-rule floor is sought to one example, or to one part in this many


def two_rule_floor(eps: Fraction, delta: Fraction, eta: Fraction, enough: int) -> int | None:
    """The least m at which majority vote fails with probability <= delta, or None if unknown.

    `enough` is a size at which it is known to.
    """
    if delta >= TOSSED:
        return 0
    return _crossing(lambda m: Race(m, eps, eta).excess(delta, TOSSED), enough)


def many_rule_floor(
    eps: Fraction, delta: Fraction, eta: Fraction, rules: int, enough: int
) -> int | None:
    """A size below which the best learner on `Bits` certainly fails, or None past the limit.

    A quick estimate of the failure proposes the least size that is enough, and a rigorous bound
    confirms that one example fewer is not. Where that bound is too coarse, the size is lowered.
    """
    if delta >= 1 - Fraction(1, rules):
        return 0
    margin = min(delta, 1 - delta)
    nats = _SPARE_NATS + ceil(log(margin.denominator) - log(margin.numerator))
    sample = partial(Bits, distance=eps, eta=eta, rules=rules, nats=nats)
    if sample(enough).work > MOST_WORK:
        return None

    def excess(failure: arb) -> Fraction:
        """Its log-odds over those of delta, which is nearly linear in m."""
        with ctx.workprec(64 + 2 * nats):
            tiny = arb(-nats).exp()
            odds = failure.mid().max(tiny) / (1 - failure.mid()).max(tiny)
            return rational((odds / ball(delta / (1 - delta))).log().mid())

    estimate = cache(lambda m: excess(sample(m).estimate()))
    size, handicap = enough, Fraction(0)

    def discounted(m: int) -> Fraction:
        return estimate(m) - handicap

    while discounted(0) > 0:
        found = _crossing(discounted, size, _RESOLUTION)
        if found is None or found == 1:
            return found
        failure = sample(size := found - 1).failure_at_least()
        with ctx.workprec(64 + 2 * nats):
            if failure > ball(delta):
                return found
        shortfall = (estimate(size) - excess(failure.lower())) * Fraction(21, 20)
        handicap = max(shortfall, 2 * handicap, Fraction(1, _RESOLUTION))
    return 1  # with no example, the chance of the right rule is 1/N


def _crossing(
    excess: Callable[[int], Fraction | None], high: int, resolution: int | None = None
) -> int | None:
    """One more than the last m at which a falling `excess` is above 0, or None if it is unknown.

    It is nearly linear in m, so false position, in its Illinois form, closes the bracket in a few
    steps at any size. With a `resolution`, the answer may be too low by one part in that many.
    """
    low = 0
    above, below = excess(low), excess(high)
    if above is None or below is None:
        return None
    if below > 0:
        return high + 1
    failed_last = None
    while high - low > max(1, low // resolution if resolution else 0):
        m = min(high - 1, low + 1 + (high - low) * above // (above - below))
        if (found := excess(m)) is None:
            return None
        fails = found > 0
        damping = 2 if fails == failed_last else 1
        if fails:
            low, above, below = m, found, below / damping
        else:
            high, below, above = m, found, above / damping
        failed_last = fails
    return low + 1
