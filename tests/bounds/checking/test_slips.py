"""Counterexamples in finite models, and the repairs that they lead to."""

import time
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bounds.checking.declared import judge_declared
from bounds.checking.in_models import refute_declared
from bounds.checking.in_setting import judge_in_setting
from bounds.documents.reader import read_document
from bounds.kernel.theorem import Sequent
from bounds.language.derivation import Assume
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.terms import Call
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Verdict
from bounds.prover.scalars import Claim
from bounds.refute.edits import edits
from tests.bounds.kernel.trials import Trials

LETTERS = """real a, c, x, y; int n, k; sequence s, r; function f; vector u, v; matrix A, B
random X, Y; random sequence Z; element S, T
"""


def patient():
    return Effort(time.monotonic() + 120)


def step(text):
    assumed, _, claim = text.rpartition("|- ")
    lines = f"assume {assumed}\n" * bool(assumed) + f"show {claim}"
    *before, last = read_derivation(LETTERS + lines).entries
    facts = tuple(f for line in before if isinstance(line, Assume) for f in line.statement)
    return facts, [Claim((), last.claim)]


@pytest.mark.parametrize(
    "text",
    [
        "n >= 1 |- sum(s[k], k, 1, n)^2 <= 2*sum(s[k]^2, k, 1, n)",
        "(for all k: s[k + 1] <= s[k]), n >= 1 |- sum(s[k], k, 1, n) <= n*s[n]",
        "(for all k with k >= 0: s[k + 1] = s[k]/2), n >= 1 |- s[n] = s[0]/2^(n + 1)",
        "norm(u + v)^2 <= norm(u)^2 + norm(v)^2",
        "norm(u, 2) <= 1 |- inner(u, v) <= norm(v, oo)",
        "(A + B)^2 = A^2 + 2*A*B + B^2",
        "(for all x, y: f((x + y)/2) <= (f(x) + f(y))/2) |- f(2*a) <= 2*f(a)",
        "E(X^2) = E(X)^2",
        "E(X*Y) = E(X)*E(Y)",
        "a > 0 |- Pr(X >= a) <= E(X)/a",
        "n >= 1 |- E(maximum(Z[k], k, 1, n)) <= maximum(E(Z[k]), k, 1, n)",
        "a > 0 |- integral(x^2, x, 0, a) = a^3/2",
        "diff(exp(-x^2), x, a) = 2*a*exp(-a^2)",
    ],
)
def test_a_false_step_is_refuted(text):
    judgement = refute_declared(*step(text), patient())
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.witness.left != judgement.witness.right
    assert all(type(x) is str for pair in judgement.witness.values.items() for x in pair)


TRUE = (
    "n >= 1 |- sum(s[k], k, 1, n)^2 <= n*sum(s[k]^2, k, 1, n)",
    "n >= 1 |- sum(a*s[k] + r[k], k, 1, n) = a*sum(s[k], k, 1, n) + sum(r[k], k, 1, n)",
    "n >= 1, (for all k: s[k] <= c) |- sum(s[k], k, 1, n) <= n*c",
    "norm(u - v, 2)^2 = norm(u, 2)^2 - 2*inner(u, v) + norm(v, 2)^2",
    "norm(u + a*v) <= norm(u) + abs(a)*norm(v)",
    "(A + B)*A = A*A + B*A",
    "Var(a*X + c) = a^2*Var(X)",
    "a > 0 |- Pr(abs(X) >= a) <= E(X^2)/a^2",
    "(for all x: f(x) <= x + 1) |- f(a) + f(c) <= a + c + 2",
)


@pytest.mark.parametrize(
    "text",
    [
        *TRUE,
        # The samples of a hypothesis miss the one place that matters.
        "(for all x: f(x) >= 0) |- f(1000) >= 0",
        "(for all x with x > 100 and x < 101: f(x) >= 0) |- f(201/2) >= 0",
        "(for all k with k >= 1: abs(s[k]) <= 100/k), (for all k: s[k + 1] = s[k]) |- s[1] = 0",
        "(for all k: s[k + 1] = s[k]^2) |- s[0] >= 0",
        "for all x: for some y: y > x + 1000",
        "x in S |- abs(S) >= 1",
        "x in S, S = T, sum(1, y, member(y, T)) >= 1 |- x in T",
        "a = X |- Var(X) = 0",
        "sum(u[k]^2, k, 1, n) = norm(u)^2",
        "ln(a^2 + 1) + ln(2) = ln(2*a^2 + 2) + 0*s[1]",
    ],
)
def test_a_true_step_has_no_counterexample(text):
    assert refute_declared(*step(text), patient()) is None


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("X in set(1, 3), E(X) = 2 |- Var(X) = 0", "X is 1 or 3, each with probability 1/2"),
        ("n = 2, s[1] = 1, s[2] = 3 |- sum(s[k], k, 1, n) = 5", "n = 2, s[1] = 1, s[2] = 3"),
        ("u[1] = 3, u[2] = 4 |- norm(u) <= 4", "u = (3, 4)"),
    ],
)
def test_a_model_is_written_for_a_reader(text, shown):
    assert str(refute_declared(*step(text), patient()).witness) == shown


@pytest.mark.slow
@settings(max_examples=30)
@given(st.sampled_from(TRUE), st.integers(0, 2**32))
def test_what_is_proved_holds_in_random_models(text, seed):
    """Each true step after one edit, which mostly leaves it false, and sometimes true."""
    random = Random(seed)
    facts, [(_, [claim])] = step(text)
    edited = random.choice([claim, *random.sample(list(edits(claim, inside=True)), 4)])
    judgement = judge_declared(facts, [Claim((), (edited,))], Effort(time.monotonic() + 1))
    if judgement.verdict is Verdict.PROVED:
        trials = Trials(Sequent([Call("surely", (fact,)) for fact in facts], edited))
        for _ in range(40):
            trials.run(random)
        assert trials.failure is None, f"{to_text(edited)} fails at {trials.failure}"
        assert refute_declared(facts, [Claim((), (edited,))], patient()) is None


def judged(text):
    entry = read_document(text).entries[-1]
    return judge_in_setting(entry, entry.setting, [Claim((), entry.claim)], patient())


@pytest.mark.parametrize(
    "text",
    [
        r"\[ \sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2 \]",
        r"The losses satisfy \[ \sum_{t=1}^T \ell_t^2 \le \sum_{t=1}^T \ell_t . \]",
        r"For $x \in \mathbb{R}^d$ we have \[ \|x\|_1 \le \sqrt{d} \, \|x\|_2 . \]",
        r"For random variables $X$ and $Y$, \[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] . \]",
        r"We have \[ \sum_{x \in S} (a + f(x)) = a |S| + \sum_{x \in S} f(x) . \]",
    ],
)
def test_what_goes_without_saying_raises_no_alarm(text):
    assert judged(text).witness is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (
            r"Let $0 < \Pr[G] < 1$. For events $W$ and $G$, \[ \Pr[W \mid G] \Pr[G] + "
            r"\Pr[W \mid G^c] \Pr[G^c] \le \Pr[W \mid G] + \Pr[G] . \]",
            "+ Pr(complement(G))",
        ),
        (r"We have \[ \sum_{i=1}^n \frac{n}{n-i+1} = n \sum_{j=1}^{n-1} \frac1j . \]", "j, 1, n)"),
    ],
)
def test_a_slip_gets_its_repair(text, repair):
    judgement = judged(text)
    assert judgement.cause is Cause.SUSPECT
    assert judgement.repair.endswith(repair)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        r"Let $L > 0$. Then \[ \int_{t=0}^{1} L t \, dt = \frac{L}{2} . \]",
        r"Let $f$ be convex, with $f(x) < \infty$, where $\infty$ is allowed elsewhere. Then "
        r"\[ f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle . \]",
        r"Fix $i \ge 1$, and put $U_i = f(y_i)$. Then \[ U_{i+1} - U_i = f(y_{i+1}) - f(y_i) . \]",
        r"Let $g : \mathbb{R} \to [0, 1]$. Then \[ g(x) g(y) \le g(x) . \]",
    ],
)
def test_what_a_reader_takes_from_the_notation_is_granted(text):
    assert judged(text).proof is not None


@pytest.mark.slow
def test_what_a_name_equals_is_not_suspect_without_a_repair():
    text = r"We have \[ D(a, b) = a + b . \] So \[ D(a, b) = a^3 \ln(1 + b^2) + \cos a . \]"
    assert judged(text).cause is not Cause.SUSPECT


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        r"At a fixed point of the iteration the residual vanishes, so \[ 0 = z - x . \]",
        r"Let $t > 0$ and $k \ge 1$. The sum $L$ is a random variable, and concentration gives "
        r"\[ \Pr(L - \mathbb{E} L \ge t) \le \exp(-t^2/k) . \]",
    ],
)
def test_an_edit_that_leaves_nothing_to_claim_is_no_repair(text):
    assert judged(text).repair is None


def test_a_step_under_an_approximation_is_no_slip():
    text = r"Let $x > 0$. If $x \approx y$, then \[ x^2 + y^2 \le 2 x y . \]"
    assert judged(text).cause is not Cause.SUSPECT


def test_a_step_under_a_law_that_is_not_understood_is_no_slip():
    text = (
        r"Suppose $X \sim \Sub(c^2)$. Then for any $\lambda \in [0, 1)$, "
        r"\[ \mathbb{E}[\exp(\lambda X^2/(2 c^2))] \le 1/\sqrt{1 - \lambda} . \]"
    )
    assert judged(text).cause is not Cause.SUSPECT
