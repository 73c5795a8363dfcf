"""The learning problems on which a sample size is tried at one setting."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR
from fractions import Fraction

from flint import arb, ctx

from bounds.logic.values import ball
from bounds.sizes.probability.digits import rational, rounded
from bounds.sizes.probability.many_rules import Crowd
from bounds.sizes.probability.two_rules import Race
from bounds.sizes.sufficiency.results import Accuracy, Counterexample

_WRITTEN_BITS = 13_000  # Python reads and prints integers of up to 4,300 digits
_DIGITS = 15


@dataclass(frozen=True)
class Trial:
    """m examples against a class of N rules, of which one or all but the target are rivals.

    A `thorough` trial takes a slow, close bound on a crowd's failure where that could matter.
    """

    eps: Fraction
    delta: Fraction
    eta: Fraction
    N: int
    m: int
    rivals: int
    thorough: bool = False

    def slack(self) -> float:
        """The logarithm of ln(failure)/ln(delta). It is minus infinity if m certainly fails."""
        failure = self._failure_at_least()
        with ctx.workprec(128):
            if failure > ball(self.delta):
                return -math.inf
            slack = float((failure.log() / ball(self.delta).log()).log())
        return slack if math.isfinite(slack) else math.inf

    def counterexample(self) -> Counterexample:
        """The trial, which must certainly fail, with its failure probability as a rational."""
        failure, accuracy = self._written_failure()
        assert failure > self.delta
        return Counterexample(
            self.eps, self.delta, self.eta, self.N, self.m, self.rivals, failure, accuracy
        )

    @property
    def _problem(self) -> Race | Crowd:
        if self.rivals == 1:
            return Race(self.m, self.eps, self.eta)
        return Crowd(self.m, self.eps, self.eta, self.rivals)

    def _failure_at_least(self) -> arb:
        problem = self._problem
        if isinstance(problem, Race):
            return problem.failure()
        quick, delta = problem.failure_at_least(), ball(self.delta)
        if not (self.thorough and self.eta) or quick > delta:
            return quick
        if self.rivals * Race(self.m, self.eps, self.eta).failure() < delta:  # the union bound
            return quick
        close = problem.failure_nearly(nats=8 + int(float((self.rivals / delta).log())))
        return quick if close is None else close

    def _written_failure(self) -> tuple[Fraction, Accuracy]:
        exact = self._problem.exact_failure()
        if exact is not None and exact.denominator.bit_length() <= _WRITTEN_BITS:
            return exact, "exact"
        known, certain = self._problem.failure(), self._failure_at_least()
        with ctx.workprec(256):
            low = max(rational(x.lower()) for x in (known, certain) if x is not None)
        short = Fraction(rounded(low, _DIGITS, ROUND_FLOOR))
        return (
            short if short > self.delta else low,
            "lower bound" if known is None else "rounded down",
        )
