"""What TDA achieves when it is run."""

from verify.claims.claim import Claim, Finding


def _guarantee() -> Finding:
    from verify.claims.measuring import Case, guarantee
    from verify.experiments.controls import REDUCE_ONLY
    from verify.experiments.task import Noise
    from verify.learners import tda

    cases = [
        Case("thresholds:64", "0.02", "0.01", Noise.PERSISTENT),
        Case("intervals:8", "0.01", "0.005", Noise.PERSISTENT),
        Case("thresholds:128", "0.02", "0.01", Noise.ADVERSARIAL),
    ]
    return guarantee(tda.LEARNER, cases, 80, REDUCE_ONLY)


CLAIMS = (
    Claim(
        "tda/guarantee",
        "Under persistent noise, TDA returns a rule within eps of the best with probability at "
        "least 1 - delta.",
        "tested",
        _guarantee,
    ),
)
