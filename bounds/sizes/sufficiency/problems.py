"""The learning problems on which a sample size is tried at one setting."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR
from fractions import Fraction

from flint import arb, ctx

from bounds.logic.values import ball
from bounds.sizes.probability.bits import MOST_WORK, Bits
from bounds.sizes.probability.digits import rational, rounded
from bounds.sizes.probability.many_rules import Crowd
from bounds.sizes.probability.two_rules import Race
from bounds.sizes.probability.unseen import Unseen
from bounds.sizes.sufficiency.results import Accuracy, Counterexample, Kind

_WRITTEN_BITS = 13_000  # Python reads and prints integers of up to 4,300 digits
_DIGITS = 15
_MOST_EXAMPLES = 10**700


@dataclass(frozen=True)
class Setting:
    """m examples for a class of at most N rules, and of VC dimension at most d. One may be open."""

    eps: Fraction
    delta: Fraction
    eta: Fraction
    N: int | None
    d: int | None
    m: int

    @property
    def most_rules(self) -> int:
        """So many rules fit, whichever they are: fewer than 2^(d + 1) shatter at most d points."""
        by_dimension = None if self.d is None else 2 ** min(self.d, _WRITTEN_BITS)
        return min(limit for limit in (self.N, by_dimension) if limit is not None)


@dataclass(frozen=True)
class Trial:
    """A problem with so many `rivals` to the target, and a lower bound on its failure."""

    setting: Setting
    kind: Kind
    rivals: int | None
    at_least: arb
    problem: Race | Crowd | None = None

    def slack(self) -> float:
        """The logarithm of ln(failure)/ln(delta). It is minus infinity if m certainly fails."""
        with ctx.workprec(128):
            if self.at_least > ball(self.setting.delta):
                return -math.inf
            slack = float((self.at_least.log() / ball(self.setting.delta).log()).log())
        return slack if math.isfinite(slack) else math.inf

    def counterexample(self) -> Counterexample:
        """The trial, which must certainly fail, with its failure probability as a rational."""
        failure, accuracy = self._written_failure()
        at = self.setting
        assert failure > at.delta
        rules = at.N or (self.rivals and self.rivals + 1)
        return Counterexample(
            at.eps, at.delta, at.eta, rules, at.m, self.rivals, failure, accuracy, self.kind, at.d
        )

    def _written_failure(self) -> tuple[Fraction, Accuracy]:
        exact = self.problem.exact_failure() if self.problem else None
        if exact is not None and exact.denominator.bit_length() <= _WRITTEN_BITS:
            return exact, "exact"
        known = self.problem.failure() if self.problem else None
        with ctx.workprec(256):
            low = max(rational(x.lower()) for x in (known, self.at_least) if x is not None)
        short = Fraction(rounded(low, _DIGITS, ROUND_FLOOR))
        return (
            short if short > self.setting.delta else low,
            "lower bound" if known is None else "rounded down",
        )


def pair(at: Setting) -> Trial | None:
    """One rival."""
    if at.m > _MOST_EXAMPLES:
        return None
    race = Race(at.m, at.eps, at.eta)
    return Trial(at, "pair", 1, race.failure(), race)


def crowd(at: Setting) -> Trial | None:
    """As many independent rivals as fit, by a quick and rough bound."""
    if at.most_rules == 2 or at.m > _MOST_EXAMPLES:
        return pair(at)
    rivals = Crowd(at.m, at.eps, at.eta, at.most_rules - 1)
    return Trial(at, "crowd", rivals.rivals, rivals.failure_at_least(), rivals)


def crowd_closely(at: Setting) -> Trial | None:
    """`crowd` by a slow, close bound. Where its sums are too long, the many-rule floor's class."""
    quick, delta = crowd(at), ball(at.delta)
    if not (quick and isinstance(rivals := quick.problem, Crowd) and at.eta):
        return quick
    if quick.at_least > delta or rivals.rivals * Race(at.m, at.eps, at.eta).failure() < delta:
        return quick
    close = rivals.failure_nearly(nats=8 + int(float((rivals.rivals / delta).log())))
    if close is not None:
        return Trial(at, "crowd", rivals.rivals, close, rivals)
    if at.eps <= Fraction(1, 2):
        bits = Bits(at.m, at.eps, at.eta, at.most_rules, nats=12 - int(float(delta.log())))
        if bits.work <= MOST_WORK and (failure := bits.failure_at_least()) > quick.at_least:
            return Trial(at, "bits", rivals.rivals, failure)
    return quick


def subsets(at: Setting) -> Trial | None:
    """A rival for each set of d points, of which there are too many if N is limited."""
    if at.d is None or at.N is not None or at.eta:
        return None
    return Trial(at, "subsets", None, Unseen(at.m, at.eps, at.d).failure_at_least())
