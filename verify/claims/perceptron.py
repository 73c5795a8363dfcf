"""The modified perceptron."""

from verify.claims.claim import Claim, Finding


def _labels() -> Finding:
    from verify.claims.measuring import slow_growth
    from verify.experiments import baseline
    from verify.learners import perceptron

    return slow_growth(perceptron.LEARNER, "sphere:5", baseline.LEARNER)


CLAIMS = (
    Claim(
        "perceptron/labels",
        "On the sphere without noise, the modified perceptron's labels grow like d*ln(1/eps).",
        "tested",
        _labels,
        formula="labels <= C*d*ln(1/eps)",
    ),
)
