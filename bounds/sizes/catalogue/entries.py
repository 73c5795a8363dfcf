"""Every formula of the catalogue. Nothing else in the project spells one out."""

from dataclasses import replace

from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.parameters import DELTA, DIMENSION, EPS, RULES

_ALGEBRA_ONLY = "the algebra is proved; that the size suffices is cited"

THEOREM_1 = Bound(
    "theorem-1",
    "ln(N/delta)/eps",
    "examples for any consistent rule",
    conditions="eta = 0",
    derivation="theorem-1",
)
THEOREM_2 = Bound(
    "theorem-2",
    "2*ln(2*N/delta)/(eps^2*(1 - 2*eta)^2)",
    "examples for any rule with the fewest disagreements",
    derivation="theorem-2",
)
CHERNOFF = Bound(
    "chernoff",
    "ln(N/delta)/(-ln(1 - eps*(1 - 2*sqrt(eta*(1 - eta)))))",
    "examples for any rule with the fewest disagreements",
    derivation="chernoff",
)
CHERNOFF_LINEAR = Bound(
    "chernoff/linear",
    "ln(N/delta)/(eps*(1 - 2*sqrt(eta*(1 - eta))))",
    "a size between the Chernoff bound and its corollary",
    derivation="chernoff-corollary",
)
CHERNOFF_COROLLARY = Bound(
    "chernoff/corollary",
    "2*ln(N/delta)/(eps*(1 - 2*eta)^2)",
    "a simpler size that is never below the Chernoff bound",
    derivation="chernoff-corollary",
)


def _for_rivals(bound: Bound) -> Bound:
    """The union bound runs over the rules other than the target, so N - 1 may stand for N."""
    formula = bound.formula.replace("N/delta", "(N - 1)/delta")
    return replace(bound, name=f"{bound.name}/rivals", formula=formula, derivation="rivals")


RIVALS = _for_rivals(CHERNOFF)
RIVALS_LINEAR = _for_rivals(CHERNOFF_LINEAR)
RIVALS_COROLLARY = _for_rivals(CHERNOFF_COROLLARY)
RIVALS_NOISELESS = _for_rivals(THEOREM_1)

TWO_RULE_FLOOR = Bound(
    "two-rule-floor",
    "the least m at which majority vote between two rules fails with probability <= delta",
    "examples below which no passive learner with a fixed sample size keeps the promise",
    standing="floor",
    conditions="N >= 2",
    sketch=r"\min\{m : \Pr[\text{majority vote fails}] \le \delta\}",
    needs=(EPS, DELTA),
)
MANY_RULE_FLOOR = Bound(
    "many-rule-floor",
    "the least m at which the best choice among N independent bits fails with probability <= delta"
    " (or less, where the sums are long)",
    "examples below which no passive learner that outputs one of the rules keeps the promise",
    standing="floor",
    conditions="N >= 2, eps <= 1/2",
    note="it binds passive learners that output one of the N rules",
    sketch=r"\min\{m : \Pr[\text{the best choice among } N \text{ bits fails}] \le \delta\}",
    needs=(EPS, DELTA, RULES),
)

VC_DEMAND = "2/eps*(d*log2(2*e*m/d) + log2(2/delta))"
"""Without noise, m >= d examples suffice for any consistent rule if they are more than this."""

VC_SOURCE = "the bound of Blumer, Ehrenfeucht, Haussler and Warmuth (cited)"
VC_CONSISTENT = Bound(
    "vc-consistent",
    f"the least m >= d with m > {VC_DEMAND}",
    "examples for any consistent rule of a class of VC dimension d",
    standing="cited",
    conditions="eta = 0",
    note="from Blumer, Ehrenfeucht, Haussler and Warmuth",
    sketch=r"\min\left\{m \ge d : m > \frac{2}{\varepsilon}"
    r"\left(d \log_2 \frac{2em}{d} + \log_2 \frac{2}{\delta}\right)\right\}",
    needs=(EPS, DELTA, DIMENSION),
)


def _closed_form(name: str, formula: str) -> Bound:
    return Bound(
        f"vc-consistent/{name}",
        formula,
        "a closed form that is never below vc-consistent",
        standing="cited",
        conditions=VC_CONSISTENT.conditions,
        derivation=f"vc-{name}",
        note=_ALGEBRA_ONLY,
    )


VC_SUM = _closed_form("sum", "4/eps*(d*log2(12/eps) + log2(2/delta))")
VC_MAX = _closed_form("max", "max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps))")
VC_MAJORITY = Bound(
    "vc-majority",
    "1800*(d + ln(18/delta))/eps",
    "examples for Hanneke's majority vote on a class of VC dimension d",
    standing="cited",
    conditions="eta = 0",
    note="for Hanneke's majority vote alone",
)
VC_FLOOR_WIDE = Bound(
    "vc-floor",
    "(1 - eps)/eps*ln(1/delta)",
    "examples below which no passive learner keeps the promise on every class of VC dimension d",
    standing="floor",
    conditions="eta = 0, eps < 1/2",
    note="cited; it binds every passive learner",
    needs=(EPS, DELTA, DIMENSION),
)
VC_FLOOR = replace(VC_FLOOR_WIDE, formula=f"max((d - 1)/(32*eps), {VC_FLOOR_WIDE.formula})")
VC_FLOOR_RANGE = "eps <= 1/8, delta <= 1/100"
"""Where `VC_FLOOR` is known. Elsewhere `VC_FLOOR_WIDE` takes its place."""

UNSQUARED = "2*ln(2*N/delta)/(eps^2*(1 - 2*eta))"
"""A common misprint of Theorem 2's size."""

E_GUESS = "1/2 - 2^(-(r + 1))"
E_MARGIN = "2^(-(r + 2))"
E_ROUND_SIZE = Bound(
    "algorithm-e/round-size",
    "2^(2*r + 3)*ln(N*2^(r + 2)/delta)",
    "examples that algorithm E draws in round r",
    counts="noise-estimate",
    derivation="theorem-3",
)
E_ROUNDS = Bound(
    "algorithm-e/rounds",
    "1 + ceil(log2(1/(1 - 2*eta)))",
    "rounds in which algorithm E finds a bound on the noise",
    counts="noise-estimate",
    unit="rounds",
    derivation="theorem-3",
)
E_EXAMPLES = Bound(
    "algorithm-e/examples",
    f"sum(ceil({E_ROUND_SIZE.formula}), r, 1, {E_ROUNDS.formula})",
    "examples that algorithm E draws in all those rounds",
    counts="noise-estimate",
    derivation="theorem-3",
)

K_CNF = Bound(
    "k-cnf",
    "2^10*M^4*ln(6*M/delta)/(eps^3*(1 - 2*eta)^2)",
    "examples for the polynomial-time learner of k-CNF with M possible clauses",
    standing="cited",
    note="the guarantee is tested, not proved",
)

A2_POINTS = Bound(
    "a2/points",
    "64/eps^2*(2*d*ln(12/eps) + ln(4/delta))",
    "points for A² on a class of VC dimension d",
    counts="points",
    unit="points",
    standing="cited",
    derivation="a2-points",
    note=_ALGEBRA_ONLY,
)
A2_ROUNDS = Bound(
    "a2/rounds",
    "log2(1/eps)",
    "rounds of A², each of which halves the region of disagreement",
    counts="labels",
    unit="rounds",
    derivation="a2-rounds",
)

TDA_ROUNDS = Bound(
    "tda/rounds",
    "5*ln(N)",
    "passes of TDA, each of which keeps at most 3/4 of the rules",
    counts="labels",
    unit="rounds",
    derivation="tda-rounds",
)
TDA_BLOCK = Bound(
    "tda/block",
    "224*(eta + eps/2)/eps^2*ln(48*ln(N)/delta)",
    "points for one pass of TDA",
    counts="points",
    unit="points",
    standing="cited",
    conditions="N >= 2",
    reconstructed="224 and 48 are read from a garbled table",
)
TDA_POOL = Bound(
    "tda/pool",
    f"ceil({TDA_BLOCK.formula})*ceil({TDA_ROUNDS.formula})",
    "points in TDA's pool, where N is the size of an eps/2-cover",
    counts="points",
    unit="points",
    standing="cited",
    conditions=TDA_BLOCK.conditions,
    derivation="tda-pool",
    note=_ALGEBRA_ONLY,
    reconstructed=TDA_BLOCK.reconstructed,
)
TDA_LABEL_SIZE = Bound(
    "tda/label-size",
    "12*eta/eps^2*ln(12*N/delta)",
    "points that TDA labels to choose among the last rules",
    counts="points",
    unit="points",
    standing="cited",
    conditions="eta > 0",
    derivation="tda-label-size",
    note=_ALGEBRA_ONLY,
)
TDA_COVER = Bound(
    "tda/cover",
    "2*(4*e/eps*ln(4*e/eps))^d",
    "rules in an eps/2-cover of a class of VC dimension d",
    counts="points",
    unit="rules",
    standing="cited",
    reconstructed="the size of the cover",
)

QBC_POINTS = Bound.order("qbc/points", "d/eps*ln(1/(delta*eps))", "points", "QBC")
QBC_LABELS = Bound.order(
    "qbc/labels", "d*ln(1/eps)", "labels", "QBC", reconstructed="ln(1/eps) in place of 1/eps"
)
PERCEPTRON_POINTS = Bound.order("perceptron/points", "d/eps*ln(1/eps)", "points", "the perceptron")
PERCEPTRON_LABELS = Bound.order("perceptron/labels", "d*ln(1/eps)", "labels", "the perceptron")
A2_LABELS = Bound.order("a2/labels", "d*(d*ln(d) + ln(1/delta))*ln(1/eps)", "labels", "A²")
TDA_LABELS = Bound.order(
    "tda/labels",
    "XTD*(eta^2/eps^2 + 1)*(d*ln(1/eps) + ln(1/delta))*ln(d/(eps*delta))",
    "labels",
    "TDA",
)

SUFFICIENT = (THEOREM_1, THEOREM_2, CHERNOFF)
"""The sizes that are proved to suffice for a rule with the fewest disagreements."""

FLOORS = (TWO_RULE_FLOOR, MANY_RULE_FLOOR)
"""The floors that are computed, for a class of N rules."""

OTHERS = (
    VC_CONSISTENT,
    VC_MAJORITY,
    VC_FLOOR,
    E_ROUNDS,
    E_EXAMPLES,
    K_CNF,
    A2_POINTS,
    A2_ROUNDS,
    TDA_POOL,
    TDA_LABEL_SIZE,
    QBC_POINTS,
    QBC_LABELS,
    PERCEPTRON_POINTS,
    PERCEPTRON_LABELS,
    A2_LABELS,
    TDA_LABELS,
)
"""The rest of the table of sizes, in the order in which it is shown."""
