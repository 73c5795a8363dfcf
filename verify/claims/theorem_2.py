"""Theorem 2: how many noisy examples a rule with the fewest disagreements needs."""

from dataclasses import replace
from fractions import Fraction

from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.entries import CHERNOFF, CHERNOFF_COROLLARY, THEOREM_2, UNSQUARED
from bounds.sizes.probability.two_rules import Race
from bounds.sizes.theorems.statements import with_noise_bound
from verify.claims.claim import Claim, Finding
from verify.claims.proofs import beside, derived
from verify.claims.witnesses import Values, fails_too_often, shown, steps, undefined_at

_SIZE = with_noise_bound(THEOREM_2.formula)
_MISPRINT = with_noise_bound(UNSQUARED)
_CHERNOFF = with_noise_bound(CHERNOFF.formula)
_COROLLARY = with_noise_bound(CHERNOFF_COROLLARY.formula)


def _misprinted_race(values: Values) -> Race:
    """Two rules at distance eps, on as many examples as the misprint asks for."""
    eps, eta = Fraction(values["eps"]), Fraction(values["eta"])
    misprint = Bound("theorem-2/unsquared", UNSQUARED, "a misprint")
    return Race(misprint.size(eps=eps, eta=eta, delta=values["delta"], N=values["N"]), eps, eta)


def _bad_rule_wins(values: Values, tie_loss: int = 0) -> Fraction:
    """By default ties are left out, so that no way of breaking them saves the claim."""
    failure = _misprinted_race(values).exact_failure(Fraction(tie_loss))
    assert failure is not None
    return failure


def _unsquared() -> Finding:
    values: Values = {
        "N": 2,
        "eps": Fraction(1, 2),
        "eta": Fraction(9, 20),
        "delta": Fraction(1, 20),
    }
    m = _misprinted_race(values).m
    finding = fails_too_often(
        _bad_rule_wins,
        {**values, "m": m},
        sweep=("eta", steps(30, 49, 100)),
        evidence=f"On m = {m} examples a rule at distance {values['eps']} beats the target with "
        f"probability {shown(_bad_rule_wins(values), 5)}, and wins or ties with "
        f"{shown(_bad_rule_wins(values, tie_loss=1), 5)}, where delta = {values['delta']}. "
        f"With the square the size is {THEOREM_2.size(**values):,}.",
    )
    with_ties = {"failure_with_ties": shown(_bad_rule_wins(values, tie_loss=1))}
    return replace(finding, witness=finding.witness and {**finding.witness, **with_ties})


def _half() -> Finding:
    return undefined_at(
        _SIZE,
        {"N": 2, "eps": Fraction(1, 10), "delta": Fraction(1, 10), "eta_b": Fraction(1, 2)},
        "Labels that flip half of the time say nothing about the target.",
    )


CLAIMS = (
    Claim(
        "theorem-2",
        f"With noise eta <= eta_b < 1/2, m >= {_SIZE} examples suffice for any rule with the "
        "fewest disagreements.",
        "proved",
        lambda: derived("theorem-2"),
        formula=f"m >= {_SIZE}",
        learner_test=beside("theorem_2"),
    ),
    Claim(
        "theorem-2/unsquared",
        f"m >= {_MISPRINT} examples suffice, without the square on 1 - 2*eta_b.",
        "refuted",
        _unsquared,
        formula=f"m >= {_MISPRINT}",
        variant_of="theorem-2",
        correction=f"m >= {_SIZE}",
    ),
    Claim(
        "theorem-2/unsquared-small-eps",
        "The size without the square does suffice if eps <= 1 - 2*eta_b.",
        "proved",
        lambda: derived(
            "chernoff",
            "chernoff-corollary",
            "theorem-2-small-eps",
            remark="So ordinary simulations never catch the misprint.",
        ),
        formula=f"eps <= 1 - 2*eta_b, m >= {_MISPRINT}",
    ),
    Claim(
        "theorem-2/half",
        "The bound on the noise may be eta_b = 1/2.",
        "undefined",
        _half,
        formula="eta <= eta_b <= 1/2",
        variant_of="theorem-2",
        correction="eta <= eta_b < 1/2",
    ),
    Claim(
        "theorem-2/chernoff",
        f"m >= {_CHERNOFF} examples suffice too, and so do m >= {_COROLLARY}.",
        "proved",
        lambda: derived(
            "chernoff", "chernoff-corollary", "rivals", remark="N - 1 may stand for N if N >= 2."
        ),
        formula=f"m >= {_CHERNOFF}",
        learner_test=beside("chernoff"),
    ),
)
