"""The statement that each shipped derivation is filed under.

This module is trusted: it says in formulas what a theorem means, and which event is the learner's
failure. The sizes come from the catalogue, so a proof of any other size does not pass.
"""

import re
from dataclasses import dataclass

from bounds.sizes.catalogue import entries


@dataclass(frozen=True)
class Theorem:
    """`hypotheses` imply `conclusion`, with those of the `model` where there are random examples.

    `unknowns` declares the model's events and sequences.
    """

    reals: str
    integers: str
    hypotheses: str
    conclusion: str
    definitions: tuple[str, ...] = ()
    unknowns: tuple[str, ...] = ()
    model: tuple[str, ...] = ()


def with_noise_bound(formula: str) -> str:
    """The formula with the known bound `eta_b` in place of the true noise rate."""
    return re.sub(r"\beta\b", "eta_b", formula)


_PAC = "0 < eps < 1, 0 < delta < 1, N >= 1"
_SOME_BAD = f"{_PAC}, 0 <= B <= N - 1"
_NOISY = f"{_SOME_BAD}, 0 <= eta <= eta_b < 1/2"
_BAD = "with 1 <= h <= B"
_COROLLARY = with_noise_bound(entries.CHERNOFF_COROLLARY.formula)
_LINEAR = with_noise_bound(entries.CHERNOFF_LINEAR.formula)
_CHERNOFF = with_noise_bound(entries.CHERNOFF.formula)
_SOME_RULE_WINS = "Pr(exists(sum(Lead(h, i), i, 1, m) >= 0, h, 1, B)) <= delta"
_WALKS = (
    f"for all h {_BAD}: eps <= dist[h] <= 1",
    "for all h: independent(family(Lead(h, i), i, 1, m))",
    "for all h, i: surely(Lead(h, i) in set(-1, 0, 1))",
    f"for all h, i {_BAD}: Pr(Lead(h, i) = 1) = dist[h]*eta",
    f"for all h, i {_BAD}: Pr(Lead(h, i) = -1) = dist[h]*(1 - eta)",
)
_RIVALS = [
    with_noise_bound(bound.formula)
    for bound in (entries.RIVALS_COROLLARY, entries.RIVALS_LINEAR, entries.RIVALS)
]
_VC = "0 < eps < 1, 0 < delta < 1, d >= 1"
_VC_MET = f"m >= d, m > {entries.VC_DEMAND}"

THEOREMS = {
    "theorem-1": Theorem(
        "eps, delta",
        "N, m, B, h, i",
        f"{_SOME_BAD}, m >= {entries.THEOREM_1.formula}",
        "Pr(exists(forall(Agrees(h, i), i, 1, m), h, 1, B)) <= delta",
        unknowns=("random event function Agrees",),
        model=(
            f"for all h {_BAD}: independent(family(indicator(Agrees(h, i)), i, 1, m))",
            f"for all h, i {_BAD}: Pr(Agrees(h, i)) <= 1 - eps",
        ),
    ),
    "theorem-1-solve-for-m": Theorem(
        "eps, delta", "N, m", _PAC, f"N*exp(-m*eps) < delta iff m > {entries.THEOREM_1.formula}"
    ),
    "theorem-2": Theorem(
        "eps, delta, eta, eta_b",
        "N, m, B, h, i",
        f"{_NOISY}, m >= {with_noise_bound(entries.THEOREM_2.formula)}",
        "Pr(exists(count(h) <= count(0), h, 1, B)) <= delta",
        ("count(h) = sum(indicator(Wrong(h, i)), i, 1, m)",),
        ("random event function Wrong",),
        (
            "for all h with 0 <= h <= B: independent(family(indicator(Wrong(h, i)), i, 1, m))",
            "for all i: Pr(Wrong(0, i)) = eta",
            f"for all h, i {_BAD}: Pr(Wrong(h, i)) >= eta + eps*(1 - 2*eta_b)",
        ),
    ),
    "chernoff": Theorem(
        "eps, delta, eta, eta_b",
        "N, m, B, h, i",
        f"{_NOISY}, m >= {_CHERNOFF}",
        _SOME_RULE_WINS,
        unknowns=("sequence dist", "random function Lead"),
        model=_WALKS,
    ),
    "rivals": Theorem(
        "eps, delta, eta, eta_b",
        "N, m, B, h, i",
        f"{_NOISY}, N >= 2, m >= {_RIVALS[-1]}",
        f"{_SOME_RULE_WINS}, {' >= '.join(_RIVALS)}",
        unknowns=("sequence dist", "random function Lead"),
        model=_WALKS,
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
        "delta, eta",
        "N, R, J, r, s, h, i",
        f"0 < delta < 1, N >= 1, 0 <= eta < 1/2, R >= {entries.E_ROUNDS.formula}, J >= 0, s >= 1",
        "Pr(exists(exists(count(r, h) < test(r), h, 1, N), r, 1, J) or count(R, 1) >= test(R))"
        " < delta",
        (
            f"guess(r) = {entries.E_GUESS}",
            f"margin(r) = {entries.E_MARGIN}",
            f"size(r) = {entries.E_ROUND_SIZE.formula}",
            "test(r) = m[r]*(guess(r) - margin(r))",
            "count(r, h) = sum(indicator(Wrong(r, h, i)), i, 1, m[r])",
        ),
        ("int sequence m", "random event function Wrong"),
        (
            "for all r with r >= 1: m[r] >= size(r)",
            "for all r with 1 <= r <= J: guess(r) <= eta",
            "for all r, h: independent(family(indicator(Wrong(r, h, i)), i, 1, m[r]))",
            "for all r, h, i: Pr(Wrong(r, h, i)) >= eta",
            "for all r, i: Pr(Wrong(r, 1, i)) <= eta",
        ),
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
