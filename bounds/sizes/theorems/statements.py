"""The statement that each shipped derivation is filed under.

This module is trusted: it says in formulas what a theorem means, and which event each probability
stands for. The sizes come from the catalogue, so a proof of any other size does not pass.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bounds.sizes.catalogue import entries
from bounds.sizes.theorems import facts
from bounds.sizes.theorems.facts import Event


@dataclass(frozen=True)
class Theorem:
    """`hypotheses` imply `conclusion`. `events` says what each probability is the chance of."""

    reals: str
    integers: str
    hypotheses: str
    conclusion: str
    definitions: tuple[str, ...] = ()
    events: Mapping[str, Event] = field(default_factory=dict)


def with_noise_bound(formula: str) -> str:
    """The formula with the known bound `eta_b` in place of the true noise rate."""
    return re.sub(r"\beta\b", "eta_b", formula)


_PAC = "0 < eps < 1, 0 < delta < 1, N >= 1"
_NOISY = f"{_PAC}, 0 <= eta <= eta_b < 1/2, eps <= dist <= 1"
_COROLLARY = with_noise_bound(entries.CHERNOFF_COROLLARY.formula)
_LINEAR = with_noise_bound(entries.CHERNOFF_LINEAR.formula)
_CHERNOFF = with_noise_bound(entries.CHERNOFF.formula)
_SOME_BAD_RULE = facts.any_of(weight="N - 1", each="P_rival")
_WALK = (
    "up = dist*eta",
    "down = dist*(1 - eta)",
    "rate = 1 - eps*(1 - 2*sqrt(eta_b*(1 - eta_b)))",
)
_WALK_EVENTS = {
    "P_rival": facts.walk_not_below_zero("m", "up", "down", "rate"),
    "P": _SOME_BAD_RULE,
}
_RIVALS = [
    with_noise_bound(bound.formula)
    for bound in (entries.RIVALS_COROLLARY, entries.RIVALS_LINEAR, entries.RIVALS)
]
_VC = "0 < eps < 1, 0 < delta < 1, d >= 1"
_VC_MET = f"m >= d, m > {entries.VC_DEMAND}"

THEOREMS = {
    "theorem-1": Theorem(
        "eps, delta, P, P_rival",
        "N, m",
        f"{_PAC}, m >= {entries.THEOREM_1.formula}",
        "P <= delta",
        events={"P_rival": facts.all_miss("m", "eps"), "P": _SOME_BAD_RULE},
    ),
    "theorem-1-solve-for-m": Theorem(
        "eps, delta", "N, m", _PAC, f"N*exp(-m*eps) < delta iff m > {entries.THEOREM_1.formula}"
    ),
    "theorem-2": Theorem(
        "eps, delta, eta, eta_b, dist, P, P_target, P_rival",
        "N, m",
        f"{_NOISY}, m >= {with_noise_bound(entries.THEOREM_2.formula)}",
        "P <= delta",
        (
            "gap = eps*(1 - 2*eta_b)",
            "midpoint = eta + gap/2",
            "rival_rate = eta + dist*(1 - 2*eta)",
        ),
        {
            "P_target": facts.rate_at_least("m", "eta", "midpoint", margin="gap/2"),
            "P_rival": facts.rate_at_most("m", "rival_rate", "midpoint", margin="gap/2"),
            "P": facts.any_of(weight="N - 1", each="P_rival", once="P_target"),
        },
    ),
    "chernoff": Theorem(
        "eps, delta, eta, eta_b, dist, P, P_rival",
        "N, m",
        f"{_NOISY}, m >= {_CHERNOFF}",
        "P <= delta",
        _WALK,
        _WALK_EVENTS,
    ),
    "rivals": Theorem(
        "eps, delta, eta, eta_b, dist, P, P_rival",
        "N, m",
        f"{_NOISY}, N >= 2, m >= {_RIVALS[-1]}",
        f"P <= delta, {' >= '.join(_RIVALS)}",
        _WALK,
        _WALK_EVENTS,
    ),
    "vc-sum": Theorem(
        "eps, delta", "d, m", f"{_VC}, m >= 1, m >= {entries.VC_SUM.formula}", _VC_MET
    ),
    "vc-max": Theorem(
        "eps, delta", "d, m", f"{_VC}, m >= 1, m >= {entries.VC_MAX.formula}", _VC_MET
    ),
    "vc-more": Theorem(
        "eps, delta, x",
        "d, m",
        f"{_VC}, m >= x >= d, x > {entries.VC_DEMAND.replace('*m/', '*x/')}",
        _VC_MET,
    ),
    "chernoff-corollary": Theorem(
        "eps, delta, eta_b",
        "N",
        f"{_PAC}, 0 <= eta_b < 1/2",
        f"{_COROLLARY} >= {_LINEAR} >= {_CHERNOFF}",
    ),
    "theorem-2-small-eps": Theorem(
        "eps, delta, eta_b",
        "N",
        f"{_PAC}, 0 <= eta_b < 1/2, eps <= 1 - 2*eta_b",
        f"{with_noise_bound(entries.UNSQUARED)} >= {_COROLLARY}",
    ),
    "theorem-3": Theorem(
        "delta, eta, p, P, P_early, P_late",
        "N, r, R, m, m_R",
        "0 < delta < 1, N >= 1, 0 <= eta < 1/2, r >= 1, guess(r) <= p <= 1, m >= size(r), "
        f"R = {entries.E_ROUNDS.formula}, m_R >= size(R)",
        "P < delta",
        (
            f"guess(r) = {entries.E_GUESS}",
            f"margin(r) = {entries.E_MARGIN}",
            f"size(r) = {entries.E_ROUND_SIZE.formula}",
        ),
        {
            "P_early": facts.rate_at_most("m", "p", "guess(r) - margin(r)", "margin(r)"),
            "P_late": facts.rate_at_least("m_R", "eta", "guess(R) - margin(R)", "margin(R)"),
            "P": facts.any_of(weight="N*2^r", each="P_early", once="P_late"),
        },
    ),
    "a2-points": Theorem(
        "eps, delta",
        "d, m",
        f"0 < eps < 1, 0 < delta < 1, d >= 1, m >= 1, m >= {entries.A2_POINTS.formula}",
        "4*(2*e*m/d)^d*exp(-eps^2*m/32) <= delta",
    ),
    "a2-rounds": Theorem(
        "eps", "k", f"0 < eps < 1, k >= {entries.A2_ROUNDS.formula}", "(1/2)^k <= eps"
    ),
    "tda-rounds": Theorem(
        "", "N, k", f"N >= 1, k >= {entries.TDA_ROUNDS.formula}", "N*(3/4)^k <= 1"
    ),
    "tda-pool": Theorem(
        "eps, delta, eta",
        "N, m",
        f"0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, {entries.TDA_POOL.conditions}, "
        f"m >= {entries.TDA_POOL.formula}",
        f"floor(m/({entries.TDA_ROUNDS.formula})) >= {entries.TDA_BLOCK.formula}",
    ),
    "tda-label-size": Theorem(
        "eps, delta, eta",
        "N, l",
        f"{_PAC}, 0 <= eta < 1/2, {entries.TDA_LABEL_SIZE.conditions}, "
        f"l >= {entries.TDA_LABEL_SIZE.formula}",
        "N*exp(-l*eps^2/(12*eta)) <= delta/12",
    ),
}
"""Each by the name of its file in `bounds/sizes/derivations`."""
