"""Whole verdicts on steps of documents: what is granted, and which slips are found."""

import time

import pytest

from bounds import check_files
from bounds.checking.in_setting import judge_in_setting
from bounds.documents.reader import read_document
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Verdict
from bounds.prover.scalars import Claim

pytestmark = pytest.mark.slow


def judged(text, seconds=12):
    entry = read_document(text).entries[-1]
    effort = Effort(time.monotonic() + seconds)
    judgement = judge_in_setting(entry, entry.setting, [Claim((), entry.claim)], effort)
    assert not effort.faults
    return judgement


# A step, words of the condition that it needs, and an edit after which it does not follow.
GRANTED = {
    "an argmin": (
        r"Let $z = \arg\min_{x \in K} f(x)$ and $y \in K$. Then \[ f(z) + 1 \le f(y) + 1 . \]",
        "attains its argmin", (r"y \in K", r"y \in J")),
    "an argmin of a formula": (
        r"Let $x \in \mathbb{R}^d$ and $w = \arg\min_{v} \|v - x\|^2 + g(v)$. Then "
        r"\[ \|w - x\|^2 + g(w) \le g(x) . \]",
        "over every v", (r"\min", r"\max")),
    "a distance": (
        r"Hence \[ d(x, z) \le d(x, y) + d(w, y) + d(w, z) . \]",
        "d is a distance", ("+ d(w, y) ", "")),
    "Bayes' rule": (
        r"So \[ p(\theta \mid y) = \frac{p(y \mid \theta) p(\theta)}{p(y)} . \]",
        "one joint law", (r"p(\theta)}{p(y)}", r"p(y)}{p(\theta)}")),
    "the normal density": (
        r"So \[ \mathcal{N}(y; \mu, \tau^{-1}) "
        r"= \sqrt{\frac{\tau}{2\pi}} \exp(-\tau (y - \mu)^2/2) . \]",
        "the normal density", ("^2/2", "^2")),
    "the normal density of a vector": (
        r"Let $y, \mu \in \mathbb{R}^n$ and let $P$ be a matrix. So \[ \mathcal{N}(y; \mu, "
        r"(\tau P)^{-1}) = \sqrt{\frac{|\tau P|}{(2\pi)^n}} "
        r"\exp(-\frac{\tau}{2} (y - \mu)^\top P (y - \mu)) . \]",
        "the normal density", (r"|\tau P|", r"\tau |P|")),
    "the gamma density": (
        r"So \[ \mathrm{Gam}(y; a, b) = \frac{b^a}{\Gamma(a)} y^{a - 1} \exp(-b y) . \]",
        "the gamma density", ("a - 1", "a")),
    "a total mass": (
        r"So \[ 2 \int \mathrm{Gam}(y; a, b) \, dy = 2 . \]", "is a density", ("dy", "da")),
    "a marginal": (
        r"So \[ p(x) = \int p(x \mid z) p(z) \, dz . \]",
        "one joint law", (r"x \mid z", r"z \mid x")),
    "a sum of functions": (
        r"So \[ (f + g)(x) - f(x) = g(x) . \]", "point by point", ("f + g", "f - g")),
    "an infimum with no range": (
        r"So \[ \inf_x L(x, y) \le L(z, y) . \]", "over every x", ("L(z, y)", "L(z, z)")),
    "a geometric series": (
        r"So \[ s (1 + r + r^2 + \cdots) = \frac{s}{1 - r} . \]", "abs(r) < 1", ("1 - r", "1 + r")),
    "the length of a vector": (
        r"For a vector $w$ we have \[ \|w\|_2 \le \sqrt{n} \|w\|_\infty . \]",
        "have n entries", (r"\|w\|_2", r"\|w\|_1")),
    "a claim with its letters swapped": (
        r"We have \[ f(y) \ge f(x) + g(x) (y - x) . \] "
        r"Likewise \[ f(x) \ge f(y) + g(y) (x - y) . \]",
        "y for x", ("g(y) (x", "g(x) (x")),
    "a cited lemma": (
        r"\begin{lemma}\label{a} For $x > 0$, \[ h(x) \le x^2 + k(x) . \] \end{lemma} Let $s > 1$. "
        r"By Lemma \ref{a}, \[ h(s - 1) - k(s - 1) \le (s - 1)^2 . \]",
        "s - 1 for x", ("$s > 1$", "$s > 0$")),
    "the binomial law": (
        r"So \[ \mathrm{Bin}(k; n, p) = \binom{n}{k} p^k (1 - p)^{n - k} . \]",
        "the binomial probability", ("n - k", "n")),
    "the Poisson law": (
        r"So \[ \mathrm{Poiss}(k; \lambda) = \frac{\lambda^k e^{-\lambda}}{k!} . \]",
        "the Poisson probability", (r"{-\lambda}", r"{\lambda}")),
    "coordinates": (
        r"Let $u, v \in \mathbb{R}^n$. Then "
        r"\[ u^T v + \|u\|_2^2 = \sum_{i=1}^n u_i (u_i + v_i) . \]",
        "all entries of u and v", ("u_i + v_i", "1 + v_i")),
    "limits in order": (
        r"So \[ \sum_{n=1}^k x_n = \sum_{n=1}^M x_n + \sum_{n=M+1}^k x_n . \]",
        "M + 1 <= k + 1", ("M+1", "M+2")),
    "late terms": (
        r"For all $n \ge M$ we have $x_n < b$." "\n\n" r"We finish: \[ x_n + c < b + c . \]",
        "n >= M", ("x_n + c", "y_n + c")),
    "a reason in the next sentence": (
        r"We have \[ a + g(b) \le a + c^2 . \] The last inequality follows from $g(b) \le c^2$.",
        "g(b) <= c^2", (r"$g(b) \le", r"$g(b) \ge")),
    "an inverse": (
        r"Let $A$ be a matrix and $x$ a vector. Then \[ A^{-1} (A x + A x) = 2 x . \]",
        "A has an inverse", ("2 x", "x")),
    "integrals of unknown functions": (
        r"So \[ \int_0^1 (f(t) + 2 g(t)) dt = \int_0^1 f(t) dt + 2 \int_0^1 g(t) dt . \]",
        "has a value", ("+ 2 g", "+ 3 g")),
    "a reference": (
        r"\section{A} We have \begin{equation} \label{key} h(u) \le u^2 . \end{equation} "
        r"\section{B} By \eqref{key}, \[ h(u) - 1 \le u^2 . \]",
        "h(u) <= u^2", (r"By \eqref{key},", "Then")),
}  # fmt: skip


@pytest.mark.parametrize("name", GRANTED)
def test_a_step_is_conditional_on_what_it_is_granted(name):
    text, condition, _ = GRANTED[name]
    judgement = judged(text)
    assert judgement.cause is Cause.CONDITIONAL
    assert any(condition in premise.text for premise in judgement.premises)


@pytest.mark.parametrize("name", GRANTED)
def test_its_near_miss_is_not(name):
    text, _, (right, wrong) = GRANTED[name]
    assert right in text
    assert judged(text.replace(right, wrong), seconds=4).proof is None


def test_a_letter_may_be_defined_by_its_namesakes():
    text = (
        r"Find an $M_2 \ge 1$ such that \[ 1/M_2 \le b . \] Take $M := \max\{M_1, M_2\}$. "
        r"For all $k \ge M$, \[ 1/k \le b . \]"
    )
    assert judged(text).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x, y \in \mathbb{R}^d$. Then \[ \|x - y\|_1 \le \sqrt{d} \|x - y\|_2 . \]",
        r"So \[ 1 + 1/2 + 1/4 + 1/8 + \cdots = 2 . \]",
        r"Let $y = 2 x$. Substituting $y = 2 x$, we get \[ f(y) = f(2 x) . \] So \[ y - x = x . \]",
        r"\begin{theorem} Then \[ F = 2 e_0 . \] Here, too, $e_0$ is the residual: "
        r"\[ e_0 = y - b . \] \end{theorem} \begin{proof} So \[ e_0 + b = y . \] \end{proof}",
    ],
)
def test_what_the_text_says_is_no_condition(text):
    assert judged(text).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("step", "cause"), [(r"\ln(x y) = \ln x + \ln y", "conditional"), ("f(x) < y", None)]
)
def test_a_step_that_repeats_a_claim_shares_its_cause(tmp_path, step, cause):
    path = tmp_path / "paper.tex"
    path.write_text(rf"We have \[ {step} . \] As was said, \[ {step} . \]")
    first, second = check_files(path).steps
    assert first.cause == second.cause
    assert (second.cause == "conditional") == bool(cause)


def test_the_index_of_a_drawn_sequence_is_not_random():
    text = (
        r"Let $x_1, \dots, x_n$ be random vectors. We have \[ R = \mathbb{E}_\sigma "
        r"\|\sum_{i=1}^n \sigma_i x_i\|_2 . \] So \[ \mathbb{E}_\sigma [\sigma_i] + R \ge "
        r"\mathbb{E}_\sigma [\sigma_i] + R - \sum_{i=1}^n \mathbb{E} \|x_i\|_2^2 . \]"
    )
    assert judged(text).proof is not None


STRONG = r"Let $f$ be $\sigma$-strongly convex, $\sigma > 0$, and $u, v \in \mathbb{R}^d$. "


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (
            STRONG + r"Put $w = \frac12 u + \frac12 v$. Then \[ f(w) \le \frac12 f(u) + "
            r"\frac12 f(v) - \frac{\sigma}{8} \|u + v\|^2 . \]",
            "norm(u - v)^2",
        ),
        (
            r"Let $X$ be a matrix, and $b, y$ vectors. Then \[ (y - X b)^T (y - X b) = "
            r"y^T y - y^T X b + b^T X^T X b . \]",
            "2*",
        ),
        (
            r"Suppose, for a contradiction, that $g(a) \le h(a) + b^2$. Then "
            r"\[ 3 g(a) + c \le 3 h(a) + 2 b^2 + c . \]",
            "3*b^2",
        ),
        (
            r"Let $t > 0$. Then \[ \Pr(X - m \ge a) = \Pr(e^{t (X + m)} \ge e^{t a}) . \]",
            "t*(X - m)",
        ),
    ],
)
def test_a_slip_is_found_by_its_repair(text, repair):
    judgement = judged(text, seconds=30)
    assert judgement.cause is Cause.SUSPECT
    assert repair in judgement.repair


@pytest.mark.parametrize(
    "text",
    [
        r"So \[ R(h) - R(g) \le R(h) - L(h) + L(g) - R(g) . \]",
        r"So \[ \mathcal{N}(y; \mu, \sigma) "
        r"= \frac{1}{\sqrt{2\pi \sigma^2}} e^{-(y - \mu)^2/(2\sigma^2)} . \]",
        r"We have \[ P(t) \le \exp(-t^2/(8 k b^2)) . \] For other sums, "
        r"\[ P(t) \le \exp(-t^2/(2 k (a + b)^2)) . \]",
        r"Let $f$ be convex, $L > 0$, and $h(y) = \langle y, \nabla f(x) \rangle$. By (2), "
        r"\[ f(x) \le f(z) + \langle x - z, \nabla f(z) \rangle + \frac{L}{2} \|x - z\|^2 . \]",
        r"Let $R > 0$. After a mistake, \[ \|w_{t + 1}\|_2^2 \le \|w_t\|_2^2 + R^2 . \]",
        r"Let $c > 0$. By continuity, \[ 2 f(x + h) \le 2 f(x - h) + c . \]",
        r"So \[ R_n(H) = \mathbb{E}[R_S(H)] . \]",
        r"Suppose, for a contradiction, that it ends. So \[ |1 - x| + |1 + x| < 1/2 + 1/2 . \]",
        r"By stationarity, \[ \inf_x L(x, y) = L(z, y) . \]",
        r"Let $a > 0$. Then \[ a \le \frac{a}{1 - \eta} . \]",
        r"So \[ \text{even} + \text{even} = \text{even} . \]",
        r"So \[ w_3 = a = w_5 \] and similarly \[ w_4 = w_5 . \]",
        r"So \[ p_{\text{in}}(S) \le p_{\in}(S) + r . \]",
        r"\[ \lim_{n \to \infty} (-n) = -\infty \]",
        r"Let $z_n := x_n + y_n$, and suppose $\lim_{n \to \infty} z_n = 1$. "
        r"Now let $z_n := x_n/y_n$. Then \[ \lim_{n \to \infty} x_n/y_n = 2 . \]",
    ],
)
def test_a_step_that_may_be_right_raises_no_alarm(text):
    judgement = judged(text, seconds=5)
    assert judgement.cause is not Cause.SUSPECT
    assert judgement.verdict is not Verdict.REFUTED
