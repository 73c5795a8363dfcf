"""What A² achieves when it is run."""

from fractions import Fraction

from verify.claims.claim import Claim, Finding


def _guarantee() -> Finding:
    from verify.claims.measuring import Case, guarantee
    from verify.experiments.controls import TRUSTING_SEARCH
    from verify.experiments.task import Noise
    from verify.learners import a2

    cases = [
        Case("thresholds:64", "0.02", "0.2", Noise.FLIP),
        Case("thresholds:256", "0.02", "0.05", Noise.ADVERSARIAL),
        Case("intervals:24", "0.05", "0.1", Noise.ADVERSARIAL),
        Case("two-rules", "0.1", "0.02", Noise.PERSISTENT),
    ]
    return guarantee(a2.LEARNER, cases, 100, TRUSTING_SEARCH)


def _speedup() -> Finding:
    from verify.claims.growth import linear_growth, on_thresholds
    from verify.learners import a2

    noisy = on_thresholds(12, (4, 15, 26), noise_per_eps=Fraction(1, 32))
    return linear_growth(a2.LEARNER, noisy, on_thresholds(24, range(6, 47, 8)))


CLAIMS = (
    Claim(
        "a2/guarantee",
        "Under arbitrary noise, A² returns a rule within eps of the best with probability at "
        "least 1 - delta.",
        "tested",
        _guarantee,
    ),
    Claim(
        "a2/speedup",
        "On thresholds with eta < eps/16, the labels that A² asks for grow like ln(1/eps).",
        "tested",
        _speedup,
        formula="labels <= C*ln(1/eps)",
    ),
)
