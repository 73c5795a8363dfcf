"""The rounds, pool and labels of TDA, the active learner built on the teaching dimension."""

from fractions import Fraction

from bounds.sizes.catalogue.entries import (
    TDA_BLOCK,
    TDA_LABEL_SIZE,
    TDA_LABELS,
    TDA_POOL,
    TDA_ROUNDS,
)
from verify.claims.claim import Claim, Finding
from verify.claims.proofs import derived
from verify.claims.witnesses import false_at, steps, undefined_at

_ON_THE_CUBE = TDA_LABELS.formula.replace("XTD", "2^d/sqrt(d)")
_TENTH = Fraction(1, 10)


def _one_rule() -> Finding:
    return undefined_at(
        TDA_BLOCK.formula,
        {"N": 1, "eps": _TENTH, "delta": _TENTH, "eta": 0},
        "A class of one rule needs no pass at all.",
    )


def _lower_bound() -> Finding:
    return false_at(
        f"2^d >= {_ON_THE_CUBE}",
        {"d": 2, "eta": 0, "eps": _TENTH, "delta": _TENTH},
        assuming="d >= 1, 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2",
        sweep=("d", steps(1, 4)),
        remark="The cube has only 2^d points to label, so the expression can only estimate an "
        "upper bound.",
    )


CLAIMS = (
    Claim(
        "tda/rounds",
        f"{TDA_ROUNDS.formula} passes that each keep at most 3/4 of N rules leave at most one.",
        "proved",
        lambda: derived("tda-rounds"),
        formula=f"k >= {TDA_ROUNDS.formula}",
    ),
    Claim(
        "tda/pool",
        f"For N >= 2, a pool of ceil(a)*ceil({TDA_ROUNDS.formula}) points gives blocks of at "
        f"least a = {TDA_BLOCK.formula} points.",
        "proved",
        lambda: derived(
            "tda-pool",
            remark="That this size suffices for TDA is cited. The constants are reconstructed: "
            f"{TDA_POOL.reconstructed}.",
        ),
        formula=f"m >= {TDA_POOL.formula}",
    ),
    Claim(
        "tda/label-size",
        f"For eta > 0, l = ceil({TDA_LABEL_SIZE.formula}) gives "
        "N*exp(-l*eps^2/(12*eta)) <= delta/12.",
        "proved",
        lambda: derived("tda-label-size", remark="That this size suffices for TDA is cited."),
        formula=f"l = ceil({TDA_LABEL_SIZE.formula})",
    ),
    Claim(
        "tda/one-rule",
        "TDA's block size is defined at N = 1.",
        "undefined",
        _one_rule,
        formula=f"N >= 1, a = {TDA_BLOCK.formula}",
        variant_of="tda/pool",
        correction=f"{TDA_BLOCK.conditions}, a = {TDA_BLOCK.formula}",
    ),
    Claim(
        "tda/labels",
        f"TDA needs O({TDA_LABELS.formula}) labels.",
        "cited",
        lambda: Finding(
            "cited",
            "Not checked: the constant is unknown.",
            ("Hanneke, Teaching Dimension and the Complexity of Active Learning (2007)",),
        ),
        formula=f"labels <= C*{TDA_LABELS.formula}",
    ),
    Claim(
        "tda/labels-lower-bound",
        "That expression, with XTD = 2^d/sqrt(d), is a lower bound on the labels that TDA needs "
        "on {0,1}^d.",
        "refuted",
        _lower_bound,
        formula=f"labels > {_ON_THE_CUBE}",
        variant_of="tda/labels",
        correction=f"labels <= C*{_ON_THE_CUBE}",
    ),
)
