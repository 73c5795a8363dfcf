"""What no active learner can do under arbitrary noise."""

from verify.claims.claim import Claim, Finding

CLAIMS = (
    Claim(
        "agnostic/lower-bound",
        "Under arbitrary noise, any active learner needs of order eta^2/eps^2 labels.",
        "cited",
        lambda: Finding(
            "cited",
            "Not checked: it speaks of every learner, and the constant is unknown.",
            ("Kääriäinen, Active Learning in the Non-realizable Case (2006)",),
        ),
        formula="labels >= C*eta^2/eps^2",
    ),
)
