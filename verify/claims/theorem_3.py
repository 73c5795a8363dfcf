"""Theorem 3: algorithm E finds a bound on the noise.

The misprints are refuted on a class of one rule, the target. Its count of failures in a round is
binomial, so the chance of every outcome is an exact rational.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from bounds.numeric.evaluate import accurate_value
from bounds.sizes.catalogue.entries import E_GUESS, E_MARGIN, E_ROUND_SIZE, E_ROUNDS
from bounds.sizes.catalogue.parameters import expression, setting
from bounds.sizes.probability.binomial import at_most
from verify.claims.claim import Claim, Finding
from verify.claims.proofs import beside, derived
from verify.claims.witnesses import Values, fails_too_often, false_at, shown, steps

_TEST = f"({E_GUESS}) - {E_MARGIN}"
_PRODUCT_TEST = f"({E_GUESS})*{E_MARGIN}"
_FLOOR_ROUNDS = E_ROUNDS.formula.replace("ceil", "floor")
_PUBLISHED_STEP = "(1/2 - 2^(-r)) - 2^(-(r + 2)) >= eta + 2^(-(r + 2))"


def _exactly(formula: str, **parameters: Fraction | int) -> Fraction:
    value = accurate_value(expression(formula), setting(parameters))
    assert isinstance(value, Fraction)
    return value


def _outputs(values: Values, test: str, rounds: str) -> Iterator[tuple[Fraction, Fraction]]:
    """Each guess up to the last of `rounds`, and the chance that E halts with it."""
    eta, running = Fraction(values["eta"]), Fraction(1)
    for r in range(1, int(_exactly(rounds, eta=eta)) + 1):
        m = E_ROUND_SIZE.size(r=r, N=values["N"], delta=values["delta"])
        halts = at_most(ceil(m * _exactly(test, r=r)) - 1, m, eta)
        yield _exactly(E_GUESS, r=r), running * halts
        running *= 1 - halts


def _failure(values: Values, test: str = _TEST, rounds: str = E_ROUNDS.formula) -> Fraction:
    """The chance that E does not halt in time with a guess above eta."""
    outputs = _outputs(values, test, rounds)
    return Fraction(1) - sum(chance for guess, chance in outputs if guess > values["eta"])


def _one_rule(eta: Fraction) -> Values:
    return {"N": 1, "delta": Fraction(1, 10), "eta": eta}


def _published_step() -> Finding:
    return false_at(
        _PUBLISHED_STEP,
        {"eta": Fraction(1, 4), "r": 2},
        assuming="r >= 1, 0 <= eta <= 1/2 - 2^(-r)",
        sweep=("eta", steps(0, 16, 64)),
        remark="With a plus sign the step holds, and so does the theorem.",
    )


def _fourth_guess() -> Finding:
    return false_at(
        f"{E_GUESS} = 17/32",
        {"r": 4},
        assuming="r = 4",
        sweep=("r", steps(1, 7)),
        remark="No guess is above 1/2.",
    )


def _no_margin() -> Finding:
    values = _one_rule(Fraction(13, 50))
    guess, chance = next(_outputs(values, E_GUESS, E_ROUNDS.formula))
    return fails_too_often(
        partial(_failure, test=E_GUESS),
        values,
        sweep=("eta", steps(20, 34, 100)),
        evidence=f"With one rule and eta = {values['eta']}, E outputs {guess}, which is below eta, "
        f"with probability {shown(chance, 5)}, where delta = {values['delta']}.",
    )


def _product() -> Finding:
    values = _one_rule(Fraction(1, 10))
    failure = partial(_failure, test=_PRODUCT_TEST)
    return fails_too_often(
        failure,
        values,
        sweep=("eta", steps(0, 20, 100)),
        evidence=f"With one rule and eta = {values['eta']}, E halts in time with probability "
        f"{shown(1 - failure(values), 3)}, where more than {1 - values['delta']} is claimed.",
    )


def _floor() -> Finding:
    values = _one_rule(Fraction(1, 5))
    failure = partial(_failure, rounds=_FLOOR_ROUNDS)
    return fails_too_often(
        failure,
        values,
        sweep=("eta", steps(0, 24, 100)),
        evidence=f"With one rule and eta = {values['eta']}, E succeeds by that round with "
        f"probability {shown(1 - failure(values), 3)}, where more than {1 - values['delta']} is "
        "claimed.",
    )


CLAIMS = (
    Claim(
        "theorem-3",
        f"With probability above 1 - delta, algorithm E halts by round {E_ROUNDS.formula}, and "
        "its output lies strictly between eta and 1/2.",
        "proved",
        lambda: derived("theorem-3"),
        formula=f"m_r >= {E_ROUND_SIZE.formula}, r <= {E_ROUNDS.formula}",
        learner_test=beside("theorem_3"),
    ),
    Claim(
        "theorem-3/published-step",
        f"The published proof's line {_PUBLISHED_STEP}, for eta <= 1/2 - 2^(-r).",
        "refuted",
        _published_step,
        formula=_PUBLISHED_STEP,
        variant_of="theorem-3",
        correction=_PUBLISHED_STEP.replace(") - 2", ") + 2"),
    ),
    Claim(
        "theorem-3/17-32",
        "Algorithm E's fourth guess is 17/32.",
        "refuted",
        _fourth_guess,
        formula="eta_b = 17/32",
        variant_of="theorem-3",
        correction="eta_b = 15/32",
    ),
    Claim(
        "theorem-3/no-margin",
        "Algorithm E may stop as soon as the least failure rate is below the guess.",
        "refuted",
        _no_margin,
        formula="p_min < eta_b",
        variant_of="theorem-3",
        correction=f"p_min < eta_b - {E_MARGIN}",
    ),
    Claim(
        "theorem-3/product",
        f"The halting test multiplies the guess by {E_MARGIN} instead of subtracting it.",
        "refuted",
        _product,
        formula=f"p_min < eta_b*{E_MARGIN}",
        variant_of="theorem-3",
        correction=f"p_min < eta_b - {E_MARGIN}",
    ),
    Claim(
        "theorem-3/floor",
        f"Algorithm E halts by round {_FLOOR_ROUNDS}, with floor for ceil.",
        "refuted",
        _floor,
        formula=f"r <= {_FLOOR_ROUNDS}",
        variant_of="theorem-3",
        correction=f"r <= {E_ROUNDS.formula}",
    ),
)
