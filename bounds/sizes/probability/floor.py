"""The two-rule floor: the fewest examples with which any learner can tell two rules apart.

With the target drawn from two rules at distance eps, majority vote with ties tossed is the best
learner there is. So its failure probability never rises with m, and no other learner's is lower.
"""

from fractions import Fraction

from bounds.sizes.probability.two_rules import Race

TOSSED = Fraction(1, 2)


def two_rule_floor(eps: Fraction, delta: Fraction, eta: Fraction, enough: int) -> int | None:
    """The least m at which majority vote fails with probability <= delta, or None if unknown.

    `enough` is a size at which it is known to. The logarithm of the failure is nearly linear in m,
    so false position, in its Illinois form, closes the bracket in a few steps at any size.
    """
    if delta >= TOSSED:
        return 0
    low, high = 0, enough
    above, below = (Race(m, eps, eta).excess(delta, TOSSED) for m in (low, high))
    if above is None or below is None:
        return None
    failed_last = None
    while high - low > 1:
        m = min(high - 1, low + 1 + (high - low) * above // (above - below))
        excess = Race(m, eps, eta).excess(delta, TOSSED)
        if excess is None:
            return None
        fails = excess > 0
        damping = 2 if fails == failed_last else 1
        if fails:
            low, above, below = m, excess, below / damping
        else:
            high, below, above = m, excess, above / damping
        failed_last = fails
    return high
