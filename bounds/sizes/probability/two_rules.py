"""The race between the target and one rival, on noisy examples.

The rival is at `distance` from the target and labels flip with probability `eta`. So an example
favours the rival with probability distance*eta, and the target with distance*(1 - eta). The
target's lead after m examples is a lazy random walk.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, isqrt, lcm, log

from flint import arb, ctx, fmpq

from bounds.logic.values import ball
from bounds.sizes.probability.digits import rational

_EXACT_BITS = 60_000  # the longest denominator that is worked with in rationals


@dataclass(frozen=True)
class Race:
    """A sample of m examples, and one rival to the target."""

    m: int
    distance: Fraction
    eta: Fraction

    def exact_failure(self, tie_loss: Fraction = Fraction(1)) -> Fraction | None:
        """`failure` as a rational, or None if that would be too long."""
        chances = (self.distance * (1 - self.eta), 1 - self.distance, self.distance * self.eta)
        scale = lcm(*(chance.denominator for chance in chances))
        if self.m * scale.bit_length() > _EXACT_BITS:
            return None
        ahead, level, behind = (int(chance * scale) for chance in chances)
        # The coefficient of x^k in (ahead + level x + behind x^2)^m is the weight of lead m - k.
        # Differentiating that power gives a recurrence for the coefficients.
        leading, before, weight = 0, 0, ahead**self.m
        for k in range(1, self.m + 1):
            leading += weight
            total = (self.m - k + 1) * level * weight + (2 * self.m - k + 2) * behind * before
            before, weight = weight, total // (k * ahead)
        return 1 - Fraction(leading + (1 - tie_loss) * weight, scale**self.m)

    def failure(self, tie_loss: Fraction = Fraction(1), bits: int = 53) -> arb:
        """The chance that the rival has fewer disagreements, plus `tie_loss` times that of a tie.

        Tilting each step by rho = sqrt(eta/(1 - eta)) makes the walk a symmetric one, S, and gives
        the lead -k the probability rate^m rho^k P(S = k). The time taken does not grow with m.
        """
        with ctx.workprec(bits + 48 + self.m.bit_length() + self.eta.denominator.bit_length()):
            moving = 2 * ball(self.distance) * ball(self.eta * (1 - self.eta)).sqrt()
            rate = ball(1 - self.distance) + moving
            if self.eta == 0:
                return rate**self.m * ball(tie_loss)
            rho = ball(self.eta / (1 - self.eta)).sqrt()
            level, damped = _symmetric_walk(self.m, moving / rate, rho, bits)
            return rate**self.m * ((damped - level) / 2 + ball(tie_loss) * level)

    def excess(self, delta: Fraction, tie_loss: Fraction = Fraction(1)) -> Fraction | None:
        """Roughly ln(failure/delta), with exactly its sign. None if the sign stays unknown."""
        bits = 40 + self.m.bit_length()
        for _ in range(3):
            with ctx.workprec(bits + 32):
                excess = (self.failure(tie_loss, bits) / ball(delta)).log()
            if excess > 0 or excess < 0:
                return rational(excess.mid())
            if (exact := self.exact_failure(tie_loss)) is not None:
                return exact / delta - 1
            bits *= 3
        return None


def _symmetric_walk(steps: int, moving: arb, rho: arb, bits: int) -> tuple[arb, arb]:
    """P(S = 0) and the mean of rho^|S|, where each step of S is +1 or -1 with chance moving/2.

    On a cycle of 2*half positions both are finite Fourier sums, whose weights add up to 1.
    Bernstein's inequality bounds the chance that the cycle differs from the line. Only the first
    and last few frequencies matter, and the rest are bounded by the largest of them.
    """
    variance = int((steps * moving).upper().ceil().unique_fmpz())
    nats = ceil(log(2) * (bits + variance.bit_length() / 2 + 8))
    half = isqrt(2 * variance * nats) + nats
    small = arb(-nats).exp()
    wrapped = 2 * (-(arb(half) ** 2) / (2 * (variance + arb(half) / 3))).exp()
    level, damped, corner = arb(0), arb(0), rho**half
    done = -1
    for frequencies in (range(half + 1), range(half, -1, -1)):
        last = done
        for j in frequencies:
            if j <= done:
                break
            sine = arb.sin_pi_fmpq(fmpq(j, 2 * half))
            wave = 1 - 2 * moving * sine * sine
            if abs(wave).upper() ** steps < small:
                break
            height = abs(wave) ** steps * (-1 if steps % 2 and wave < 0 else 1)
            share = height / (2 * half if j in (0, half) else half)
            kernel = (1 - rho * rho) / ((1 - rho) * (1 - rho) + 4 * rho * sine * sine)
            level += share
            damped += share * kernel * (1 + corner if j % 2 else 1 - corner)
            last = j
        done = last
    error = arb(0, (wrapped + small).upper())
    return level + error, damped + error
