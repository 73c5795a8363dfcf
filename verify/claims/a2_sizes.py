"""The points, rounds and labels of A², the agnostic active learner."""

from fractions import Fraction

from bounds.sizes.catalogue.entries import A2_LABELS, A2_POINTS, A2_ROUNDS
from verify.claims.claim import Claim, Finding
from verify.claims.proofs import derived
from verify.claims.witnesses import false_at, steps

_HALF = "log2(1/2)"


def _rounds_half() -> Finding:
    return false_at(
        f"(1/2)^{_HALF} <= eps",
        {"eps": Fraction(1, 10)},
        assuming="0 < eps < 1",
        sweep=("eps", steps(1, 19, 20)),
        remark="That count of halvings is negative in any base, and does not depend on eps.",
    )


CLAIMS = (
    Claim(
        "a2/points",
        f"For d >= 1, m >= {A2_POINTS.formula} gives 4*(2*e*m/d)^d*exp(-eps^2*m/32) <= delta.",
        "proved",
        lambda: derived("a2-points", remark="That this size suffices for A² is cited."),
        formula=f"m >= {A2_POINTS.formula}",
    ),
    Claim(
        "a2/rounds",
        f"ceil({A2_ROUNDS.formula}) halvings bring the disagreement down to eps.",
        "proved",
        lambda: derived("a2-rounds"),
        formula=f"k = ceil({A2_ROUNDS.formula})",
    ),
    Claim(
        "a2/rounds-half",
        "log(1/2) halvings bring the disagreement down to eps.",
        "refuted",
        _rounds_half,
        formula=f"k = {_HALF}",
        variant_of="a2/rounds",
        correction=f"k = ceil({A2_ROUNDS.formula})",
    ),
    Claim(
        "a2/labels",
        f"On the sphere with little noise, A² needs O({A2_LABELS.formula}) labels, where delta "
        "is the confidence of one evaluation of its bounds.",
        "cited",
        lambda: Finding(
            "cited",
            "Not checked: the constant is unknown.",
            ("Balcan, Beygelzimer and Langford, Agnostic Active Learning (2006)",),
        ),
        formula=f"labels <= C*{A2_LABELS.formula}",
    ),
)
