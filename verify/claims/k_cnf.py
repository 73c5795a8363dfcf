"""Learning k-CNF under noise."""

from verify.claims.claim import Claim, Finding


def _guarantee() -> Finding:
    from verify.claims.measuring import Case, guarantee
    from verify.experiments.controls import NOISE_BLIND_CNF
    from verify.experiments.task import Noise
    from verify.learners import k_cnf

    cases = [
        Case("cnf:3:1", "0.1", "0.2", Noise.FLIP),
        Case("cnf:4:2", "0.05", "0.4", Noise.FLIP),
        Case("cnf:6:2", "0.1", "0.1", Noise.FLIP),
        Case("cnf:5:3", "0.1", "0.25", Noise.FLIP),
    ]
    return guarantee(k_cnf.LEARNER, cases, 2000, NOISE_BLIND_CNF)


CLAIMS = (
    Claim(
        "k-cnf",
        "k-CNF is learnable under noise in polynomial time, from the share of positives among "
        "the examples that falsify each clause.",
        "tested",
        _guarantee,
    ),
)
