"""The modified perceptron."""

from verify.claims.claim import Claim, Finding


def _labels() -> Finding:
    from verify.claims.growth import in_dimension, linear_growth, on_sphere
    from verify.learners import perceptron

    return linear_growth(perceptron.LEARNER, on_sphere(3, 6), in_dimension((4, 20, 100), "1/4", 8))


CLAIMS = (
    Claim(
        "perceptron/labels",
        "On the sphere without noise, the modified perceptron's labels grow like d*ln(1/eps).",
        "tested",
        _labels,
        formula="labels <= C*d*ln(1/eps)",
    ),
)
