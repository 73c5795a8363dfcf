"""Theorem 1: how many examples a consistent rule needs when there is no noise."""

from fractions import Fraction

from bounds.sizes.catalogue.entries import THEOREM_1
from bounds.sizes.probability.binomial import at_most
from verify.claims.claim import Claim, Finding
from verify.claims.proofs import beside, derived
from verify.claims.witnesses import Values, fails_too_often, false_at, shown, steps

_ANY_X = "(1 - x)^m <= exp(-m*x)"


def _any_x() -> Finding:
    return false_at(
        _ANY_X,
        {"x": 3, "m": 2},
        assuming="m >= 1",
        sweep=("x", steps(0, 35, 10)),
        remark="It holds for x <= 1, which is all that the theorem needs.",
    )


def _bad_rule_passes(values: Values) -> Fraction:
    """The chance that a rule at distance eps agrees with at least m of the examples drawn."""
    drawn = int(values["drawn"])
    return at_most(drawn - int(values["m"]), drawn, Fraction(values["eps"]))


def _subsample() -> Finding:
    values: dict[str, Fraction | int] = {"N": 2, "eps": Fraction(1, 2), "delta": Fraction(1, 10)}
    m = THEOREM_1.size(**values)
    values |= {"m": m, "drawn": 20}
    return fails_too_often(
        _bad_rule_passes,
        values,
        sweep=("drawn", steps(m, 30)),
        evidence=f"A rule at distance {values['eps']} agrees with at least {m} of "
        f"{values['drawn']} examples with probability {shown(_bad_rule_passes(values))}, "
        f"where delta = {values['delta']}.",
    )


CLAIMS = (
    Claim(
        "theorem-1",
        f"Without noise, m >= {THEOREM_1.formula} examples suffice for any consistent rule.",
        "proved",
        lambda: derived("theorem-1"),
        formula=f"m >= {THEOREM_1.formula}",
        learner_test=beside("theorem_1"),
    ),
    Claim(
        "theorem-1/solve-for-m",
        f"N*exp(-m*eps) < delta holds exactly when m > {THEOREM_1.formula}.",
        "proved",
        lambda: derived("theorem-1-solve-for-m"),
        formula=f"m > {THEOREM_1.formula}",
    ),
    Claim(
        "theorem-1/any-x",
        f"{_ANY_X} for a positive integer m, with no range for x.",
        "refuted",
        _any_x,
        formula=_ANY_X,
        variant_of="theorem-1",
        correction=f"x <= 1, {_ANY_X}",
    ),
    Claim(
        "theorem-1/subsample",
        "It is enough that a rule agrees with m examples of a larger sample.",
        "refuted",
        _subsample,
        formula=f"agreements >= {THEOREM_1.formula}",
        variant_of="theorem-1",
        correction=f"agreements = m >= {THEOREM_1.formula}",
    ),
)
