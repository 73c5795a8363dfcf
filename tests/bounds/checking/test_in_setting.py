"""Whole verdicts on steps of documents: which are proved, and which slips are found."""

import pytest

from bounds import check_files
from bounds.prover.judgement import Cause, Verdict
from tests.bounds.checking.last_step import judged

pytestmark = pytest.mark.slow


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
        r"Let $A = \{2, 4\}$. Then \[ \Pr(A \cup B) = \Pr(A) + \Pr(B) - \Pr(A \cap B) . \]",
        r"So \[ (a + \delta) \wedge (1 + \delta) = (a \wedge 1) + \delta . \]",
        r"Suppose $(x - m)^2 = 4$. Then \[ x = m \pm 2 . \]",
        r"So \[ |(x_n - x) y| + |x (y_n - y)| + |x_n y_n| "
        r"= |x_n - x| |y| + |x| |y_n - y| + |x_n| |y_n| . \]",
        r"Let $f$ be $\beta$-smooth and $0 < t < 1$. Then \[ \|\nabla f(x + t (y - x)) "
        r"- \nabla f(x)\|_* \|y - x\| \le \beta t \|y - x\|^2 . \]",
        r"Let $D, T > 0$. Suppose $R \le D^2/\eta + \eta T$ for all $\eta > 0$. "
        r"Then \[ R \le 2 D \sqrt{T} . \]",
        r"Let $a, b > 0$. So \[ \inf_{t > 0} (a/t + b t) = 2 \sqrt{a b} . \]",
        r"So \[ |\sup_{x \in A} f(x) - \sup_{x \in A} g(x)| \le \sup_{x \in A} |f(x) - g(x)| . \]",
        r"Let $X \sim N(0, \sigma^2)$. Then \[ E[\exp(X t)] = \exp(\sigma^2 t^2/2) . \]",
        r"Let $W$ be a matrix. So \[ W \sum_{i=1}^n a_i \mathbf{v}_i "
        r"= \sum_{i=1}^n a_i W \mathbf{v}_i . \]",
        r"\begin{lemma}\label{a} Let $q > d$. Then \[ q - d > 0 . \] \end{lemma} "
        r"\begin{lemma} Let $q < d$. Then \[ q - d < 0 . \] \end{lemma} \begin{corollary} "
        r"Under the assumptions of Lemma~\ref{a}, \[ 2^d < 2^q . \] \end{corollary}",
        r"So \[ \left[ x \ln x \right]_0^1 = 0 . \]",
        r"So \[ \sum_{i=1}^k \sum_{j=1}^{n_i} (y_{ij} - a_i + a_i) "
        r"= \sum_{i=1}^k \sum_{j=1}^{n_i} y_{ij} . \]",
        r"The spread of a random variable $X$ with mean $\mu$ is defined as "
        r"\[ s = \mathrm{E}[(X - \mu)^2] , \] so \[ s = \mathrm{Var}(X) . \]",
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
        (
            r"Let $f$ be $L$-smooth, $x, y \in \mathbb{R}^d$ and $g = \nabla f(y)$. Then "
            r"\[ f(y) \le f(x) + \langle f(x), y - x \rangle + \frac{L}{2} \|y - x\|^2 . \]",
            "inner(grad(f)(x), y - x)",
        ),
        (
            r"Let $g, x, z \in \mathbb{R}^d$. By the Cauchy-Schwarz inequality, "
            r"\[ g^T (x + z) \le \|g\|_2 \|x - z\|_2 . \]",
            "<= norm(g, 2)*norm(x + z, 2)",
        ),
        (
            r"By the rule of Bayes, \[ p(a, b \mid y) = \frac{p(y \mid y, b) p(a, b)}{p(y)} . \]",
            "given(y, a, b)",
        ),
        (
            r"There exists $C > 0$ such that \[ g(x) \ge C x^2 - b . \]"
            "\n\n"
            r"Hence \[ g(x) - 2 C x \ge C (x + 1)^2 - C - b . \]",
            "(x - 1)^2",
        ),
        (
            r"Let $t > 0$. We have \[ p \le \exp(-t a + t^2) . \] "
            r"Optimizing over $t$ gives \[ p \le \exp(-a^2/2) . \]",
            "p <= exp(-a^2/4)",
        ),
    ],
)
def test_a_slip_is_found_by_its_repair(text, repair):
    judgement = judged(text)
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
        r"There exists $C > 0$ such that \[ \sum_{j=0}^n \binom{n}{j} a^j b^{n - j} \le C . \]",
        r"We have \[ \Pr(A \cap B) = \Pr(A) \Pr(B \mid A) . \] If neither event changes the odds "
        r"of the other, \[ \Pr(A \cap B) = \Pr(A) \Pr(B) . \]",
        r"So \[ R_n(H) = \mathbb{E}[R_S(H)] . \]",
        r"Suppose, for a contradiction, that it ends. So \[ |1 - x| + |1 + x| < 1/2 + 1/2 . \]",
        r"By stationarity, \[ \inf_x L(x, y) = L(z, y) . \]",
        r"Let $a > 0$. Then \[ a \le \frac{a}{1 - \eta} . \]",
        r"So \[ \text{even} + \text{even} = \text{even} . \]",
        r"Let $a > 0$, $b \in \mathbb{R}$ and $s = \frac{2}{a} (\ln(1/a) - b)$. "
        r"For any positive real $t$ such that $t \ge s$, \[ a t + b > \ln(t) . \]",
        r"Let $T_\pi$ and $T$ be operators. We have \[ T_\pi (v + c \mathbf{1}) = T_\pi v "
        r"+ c \gamma \mathbf{1} . \] Assume $T_\pi v = T v$. Recall that "
        r"\[ T (v + c \mathbf{1}) = T v + c \gamma \mathbf{1} . \]",
        r"We have \[ R \le K + T/\sqrt{K} + 2^{-K} . \] The best $K$ gives \[ R \le 3 T^{2/3} . \]",
        r"We have \[ x \le 2 y + z . \] The same argument gives \[ y \le 2 x + z . \]",
        r"We have \[ \Pr(S - \mu \ge t) \le e^{-2 n t^2} . \] By symmetry and a union bound, "
        r"\[ \Pr(|S - \mu| \ge t) \le 2 e^{-2 n t^2} . \]",
        r"We have \[ n \ge \ln(1/\delta) . \] Replacing $\delta$ by $\delta/2$, we get "
        r"\[ n \ge \ln(2/\delta) . \]",
        r"We have \[ R \le 4 \sqrt{K T} . \] This can be improved to \[ R \le 2 \sqrt{K T} . \]",
        r"We have \[ a_n \le b_n + c . \] On the other hand, \[ a_n \ge b_n - c . \]",
        r"We have \[ S_n \le C n + D . \] Absorbing constants, \[ S_n \le C n . \]",
        r"We have \[ v \le w . \] Taking the limit, \[ v \ge w . \]",
        r"So \[ \ln(1) + \limsup_{n \to \infty} \sin(n) = 1 . \]",
        r"The condition \[ L(u, y) \le L(u, v) \] implies that \[ \sup_y L(u, y) \le L(u, v) . \]",
        r"We have \[ F(x) + 1 = g(x) + 2 h(x) = F(b) + 1 . \]",
        r"Let $P$ be a matrix. So \[ -(P + P') y - z = -2 P y - z . \]",
        r"Let $D$ be a matrix. So \[ I + D^{1/2} D^{1/2} + N = I + D + N . \]",
        r"So \[ \mu_1' = \mathrm{E}[X] = \mu . \]",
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


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $(x - m)^2 = 4$. Then \[ x = m \pm 4 . \]",
        # Each of these would hold if the members of S were integers.
        r"So \[ \sum_{x \in S} x^2 \ge \sum_{x \in S} x . \]",
        r"Let $f(u) = u^2 - u$. So \[ \sum_{x \in S} f(x) \ge 0 . \]",
        r"Let $S = \{1/2, 1/3\}$. So \[ \sum_{x \in S} p(x) = 0 . \]",
        r"So \[ \lim_{n \to \infty} \int_0^1 n x^n dx "
        r"= \int_0^1 \lim_{n \to \infty} n x^n dx . \]",
        r"Let $X \sim \mathcal{N}(0, 1)$. Then \[ X + X \sim \mathcal{N}(0, 2) . \]",
        r"Let $X \sim \mathcal{N}(0, \sigma^2)$. Then \[ 1/X \sim \mathcal{N}(0, \sigma^2) . \]",
        r"Let $y \sim \mathcal{N}(0, 1)$ and $z = 2 y$. "
        r"So \[ p(y \mid z) = \mathcal{N}(y; 0, 1) . \]",
    ],
)
def test_nothing_that_is_granted_proves_these(text):
    assert judged(text, seconds=5).proof is None


def test_a_whole_letter_under_a_derivative_is_no_internal_error():
    text = (
        r"Let $n$ be an integer. We have \[ \frac{d\mu^n}{d\nu} \le n . \] "
        r"So \[ 2 \frac{d\mu^n}{d\nu} \le 2 \lfloor n \rfloor . \]"
    )
    assert "internal" not in judged(text, seconds=5).reason


def test_a_repair_does_not_empty_the_step():
    judgement = judged(r"We have \[ m \le 2 k + r . \] Hence \[ m \le k + r . \]")
    assert judgement.repair == "m <= 2*k + r"


def test_a_term_with_no_value_is_no_internal_error():
    text = (
        r"We have \[ m(x) = \max_x f(x) . \] "
        r"So \[ f(x) = \begin{cases} \frac{1}{a - a} & a \le x \\ 0 & a > x \end{cases} \]"
    )
    assert judged(text, seconds=5).proof is None


def test_the_definition_of_a_letter_in_a_range_is_never_left_out():
    text = r"Let $a > 0$ and $s = a + 1$. For all $t \ge s$, \[ t > 1 . \]"
    assert judged(text).verdict is Verdict.PROVED


def test_an_event_that_is_named_by_an_equation_is_no_internal_error():
    text = r"So \[ \mathcal{E}(s, a) = \{ |q(s, a) - r(s, a)| > d(m) \} . \]"
    assert judged(text, seconds=5).proof is None


def test_a_witness_shows_no_other_formula_for_a_function_that_is_defined():
    text = r"Let $A \in S^n$ and $f(x) = x^T A x - b^T x$. So \[ \nabla f(x) = A x - b . \]"
    judgement = judged(text)
    assert "2*" in judgement.repair
    assert "f(x) =" not in judgement.reason
