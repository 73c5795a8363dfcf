"""The greedy learner, against optimal query trees."""

import math
from fractions import Fraction

from verify.claims.claim import Claim, Curve, Finding

_LONGEST_LINE = 64
_RANDOM_CLASSES = 100
_PAIRS = 35


def _line() -> Finding:
    from verify.claims.measuring import tested
    from verify.experiments.classes.geometric import Thresholds
    from verify.experiments.controls import SCAN
    from verify.experiments.exhaustive import labels_by_target
    from verify.learners import greedy

    for m in range(1, _LONGEST_LINE + 1):
        labels, bound = max(labels_by_target(greedy.LEARNER, Thresholds(m))), m.bit_length()
        if labels > bound:
            witness = {"m": str(m), "labels": str(labels), "bound": str(bound)}
            return Finding("refuted", "Greedy asks for more.", witness=witness)
    scan = max(labels_by_target(SCAN, Thresholds(m)))
    return tested(
        f"It holds for every threshold on every line of up to {m} points. On {m} points greedy "
        f"needs at most {labels} labels, and the control, {SCAN.name}, needs {scan}.",
        control_caught=scan > bound,
    )


def _uniform() -> Finding:
    from verify.claims.measuring import tested
    from verify.experiments.classes.geometric import Thresholds
    from verify.experiments.controls import SCAN
    from verify.experiments.dimensions.query_trees import least_mean
    from verify.experiments.exhaustive import all_classes, mean_labels, random_classes
    from verify.learners import greedy

    line = Thresholds(1023)
    worst = Fraction(1)
    for rules in (*all_classes(3), *random_classes(_RANDOM_CLASSES, 16, 7), line):
        labels, optimum = mean_labels(greedy.LEARNER, rules), least_mean(rules).labels
        bound = 4 * math.log(len(rules)) * optimum
        if labels > bound:
            witness = {"N": str(len(rules)), "greedy": str(labels), "optimum": str(optimum)}
            return Finding("refuted", "Greedy asks for more.", witness=witness)
        worst = max(worst, labels / (optimum or 1))
    scan = mean_labels(SCAN, line)
    return tested(
        f"Against optimal trees of every class on 3 points and {_RANDOM_CLASSES} random classes "
        f"of up to 16 rules on 7 points, the worst ratio is {float(worst):.2f}. On {len(line):,} "
        f"thresholds greedy needs {labels} labels, the optimum is {optimum} and the bound "
        f"{bound:.0f}; the control, {SCAN.name}, needs {float(scan):.0f}.",
        control_caught=scan > bound,
    )


def _greedy_and_scan(pairs: int) -> tuple[Fraction, Fraction]:
    """Their mean labels under the bad prior. The scan asks "an a?" and "a b?" first."""
    import numpy as np

    from verify.experiments.classes.finite import Table
    from verify.experiments.controls import SCAN
    from verify.experiments.exhaustive import mean_labels
    from verify.learners import greedy

    family = np.repeat(np.eye(2, dtype=bool), pairs, axis=0)
    index = np.tile(np.eye(pairs, dtype=bool), (2, 1))
    cells = np.vstack([np.zeros(pairs + 2, bool), np.hstack([family, index])])
    shares = [2 ** (pairs - j) for j in range(1, pairs + 1)] * 2
    rules = Table(cells, rule_weights=(99 * sum(shares), *shares))
    return mean_labels(greedy.LEARNER, rules), mean_labels(SCAN, rules)


def _any_prior() -> Finding:
    from flint import arb

    means = {2 * pairs + 1: _greedy_and_scan(pairs) for pairs in range(5, _PAIRS + 11, 5)}
    N = 2 * _PAIRS + 1
    greedy, other = means[N]
    ratio, bound = greedy / other, 4 * arb(N).log()
    sides = {
        "greedy / another tree": tuple(float(ours / theirs) for ours, theirs in means.values()),
        "4 ln N": tuple(4 * math.log(size) for size in means),
    }
    return Finding(
        "refuted" if ratio.numerator > bound * ratio.denominator else "undecided",
        f"An all-negative rule has weight 99/100, and rules a_j and b_j (j = 1..{_PAIRS}) share "
        "the rest in proportion to 2^-j. One point is positive for every a, one for every b, and "
        f"point j for a_j and b_j. Greedy needs {float(greedy):.2f} labels on average and another "
        f"tree {float(other):.3f}: the ratio {float(ratio):.2f} exceeds 4 ln {N} = "
        f"{float(bound):.2f}.",
        witness={"N": str(N), "ratio": f"{float(ratio):.4f}", "4 ln N": f"{float(bound):.4f}"},
        curve=Curve("N", tuple(map(float, means)), sides, N),
    )


def _depth() -> Finding:
    import numpy as np

    from verify.experiments.classes.finite import Table
    from verify.experiments.dimensions.query_trees import least_mean

    depths = {m: least_mean(Table(np.eye(m + 1, m, dtype=bool))).labels for m in range(1, 9)}
    m, sizes = 4, tuple(map(float, depths))
    sides = {"least mean depth": tuple(map(float, depths.values())), "m": sizes}
    return Finding(
        "refuted" if depths[m] <= m else "undecided",
        f"On m = {m} points an optimal tree has mean depth {depths[m]}, which is not above {m}. "
        "No class needs more than m, since no tree asks for a point twice.",
        witness={"m": str(m), "mean depth": str(depths[m])},
        curve=Curve("m", sizes, sides, m),
    )


CLAIMS = (
    Claim(
        "greedy/line",
        "ceil(log2(m + 1)) labels settle a threshold on m points.",
        "tested",
        _line,
        formula="labels <= ceil(log2(m + 1))",
    ),
    Claim(
        "greedy/uniform",
        "Under a uniform prior on N rules, greedy needs at most 4*ln(N) times the optimal mean "
        "number of labels.",
        "tested",
        _uniform,
        formula="greedy <= 4*ln(N)*optimum",
    ),
    Claim(
        "greedy/any-prior",
        "Under any prior on N rules, greedy needs at most 4*ln(N) times the optimal mean number "
        "of labels.",
        "refuted",
        _any_prior,
        formula="greedy <= 4*ln(N)*optimum",
        variant_of="greedy/uniform",
        correction="The same bound, under a uniform prior.",
    ),
    Claim(
        "greedy/depth",
        "On m points, the singletons and the empty set need a query tree of mean depth above m.",
        "refuted",
        _depth,
        formula="depth > m",
        correction="depth = m*(m + 3)/(2*(m + 1))",
    ),
)
