"""Query by committee: its guarantee, two stronger readings that are false, and its labels."""

from fractions import Fraction

from verify.claims.claim import Claim, Curve, Finding

_TENTH = Fraction(1, 10)


def _guarantee() -> Finding:
    from verify.claims.measuring import Case, guarantee
    from verify.experiments.controls import IMPATIENT_QBC
    from verify.learners import qbc

    cases = [
        Case("thresholds:256", "0.02"),
        Case("intervals:32", "0.05"),
        Case("rectangles:6", "0.05"),
        Case("monomials:6", "0.02"),
    ]
    return guarantee(qbc.LEARNER, cases, 200, IMPATIENT_QBC)


def _labels() -> Finding:
    from verify.claims.growth import in_dimension, linear_growth, on_thresholds
    from verify.learners import qbc

    return linear_growth(qbc.LEARNER, on_thresholds(30), in_dimension((2, 6, 24), "1/4", 8))


def _never_asks(distance: Fraction, prior: Fraction, delta: Fraction) -> tuple[Fraction, int]:
    """With two rules and eps = 1/10, QBC stops unaided with probability agreement^patience."""
    from verify.learners.qbc import patience

    return 1 - 2 * prior * (1 - prior) * distance, patience(0, _TENTH, delta)


def _one_draw() -> Finding:
    def failure(delta: Fraction) -> Fraction:
        agreement, patience = _never_asks(_TENTH, Fraction(1, 2), delta)
        return agreement**patience / 2

    delta = Fraction(1, 100)
    agreement, patience = _never_asks(_TENTH, Fraction(1, 2), delta)
    deltas = [Fraction(1, n) for n in (10_000, 3000, 1000, 300, 100, 30, 10, 5, 3)]
    sides = {
        "failure": tuple(float(failure(d)) for d in deltas),
        "delta": tuple(map(float, deltas)),
    }
    return Finding(
        "refuted" if failure(delta) > delta else "undecided",
        f"Take two equally likely rules at distance eps. QBC stops without a label after "
        f"{patience} agreements, and the draw is then wrong half of the time: it fails with "
        f"probability ({agreement})^{patience}/2 = {float(failure(delta)):.6f} > {delta}.",
        witness={
            "eps": str(_TENTH),
            "delta": str(delta),
            "failure": f"{float(failure(delta)):.6f}",
        },
        curve=Curve("delta", sides["delta"], sides, float(delta), logarithmic=True),
    )


def _fixed_target() -> Finding:
    def failure(prior: Fraction) -> Fraction:
        agreement, patience = _never_asks(Fraction(1), prior, _TENTH)
        return agreement**patience

    prior = Fraction(1, 10_000)
    priors = [Fraction(1, n) for n in (100_000, 10_000, 3000, 1000, 300, 100, 50, 30, 20, 10)]
    sides = {
        "failure": tuple(float(failure(p)) for p in priors),
        "delta": (float(_TENTH),) * len(priors),
    }
    return Finding(
        "refuted" if failure(prior) > _TENTH and 1 - prior >= _TENTH else "undecided",
        f"Take two opposite rules, and give the target a prior of {prior}. QBC stops without a "
        f"label with probability {float(failure(prior)):.3f} > {_TENTH}, and its prediction then "
        f"has error {1 - prior}.",
        witness={
            "eps": str(_TENTH),
            "delta": str(_TENTH),
            "prior": str(prior),
            "failure": f"{float(failure(prior)):.6f}",
        },
        curve=Curve("prior", tuple(map(float, priors)), sides, float(prior), logarithmic=True),
    )


CLAIMS = (
    Claim(
        "qbc/guarantee",
        "For a target drawn from the prior, with probability at least 1 - delta, QBC does not "
        "stop while the mean distance between two posterior draws exceeds eps. That distance is "
        "the mean error of its prediction.",
        "tested",
        _guarantee,
    ),
    Claim(
        "qbc/one-draw",
        "One rule drawn from QBC's final posterior has error below eps with probability at least "
        "1 - delta.",
        "refuted",
        _one_draw,
        variant_of="qbc/guarantee",
        correction="The guarantee bounds the mean error of a posterior draw, not that of one draw.",
    ),
    Claim(
        "qbc/fixed-target",
        "For any fixed target, QBC's prediction has error below eps with probability at least "
        "1 - delta.",
        "refuted",
        _fixed_target,
        variant_of="qbc/guarantee",
        correction="The target must be drawn from the prior.",
    ),
    Claim(
        "qbc/labels",
        "QBC's labels grow like d*ln(1/eps). This form is a reconstruction: the d/eps of some "
        "notes is true, but no better than passive learning.",
        "tested",
        _labels,
        formula="labels <= C*d*ln(1/eps)",
    ),
)
