"""Each thing that a reader grants proves a step on that condition, and no near miss of it."""

import pytest

from bounds.prover.judgement import Cause
from tests.bounds.checking.last_step import judged

pytestmark = pytest.mark.slow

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
    "the density of a drawn letter": (
        r"Let $X \sim \mathrm{Exp}(\lambda)$. Then \[ f_X(x) = \lambda e^{-\lambda x} . \]",
        "the density of Exp", (r"= \lambda e", "= e")),
    "a uniform density": (
        r"Let $X \sim \mathcal{U}(a, b)$. Then \[ f_X(x) = \begin{cases} \frac{1}{b - a} & "
        r"a \le x \le b \\ 0 & \text{otherwise} \end{cases} \]",
        "the density of U_cal", ("b - a", "b")),
    "the moments of a law in words": (
        r"Here $A$ is normally distributed with mean $\mu$ and variance $\sigma^2$. Then "
        r"\[ M_A(t) = \exp(\mu t + \sigma^2 t^2/2) . \]",
        "moment-generating", ("t^2/2", "t^2")),
    "a likelihood": (
        r"Let $z \sim \mathcal{N}(0, \sigma^2)$ and $y = a + 2 z$. Then "
        r"\[ p(y \mid a, \sigma^2) = \mathcal{N}(y; a, 4 \sigma^2) . \]",
        "the density of y", (r"4 \sigma", r"2 \sigma")),
    "the likelihood of a sample": (
        r"Let \[ y_i \sim \mathcal{N}(\mu, \sigma^2), \quad i = 1, \ldots, n . \] Then "
        r"\[ p(y \mid \mu, \sigma^2) = \prod_{i=1}^n \mathcal{N}(y_i; \mu, \sigma^2) . \]",
        "the density of y", ("{i=1}", "{i=2}")),
    "an image of a normal law": (
        r"Let $X \sim \mathcal{N}(\mu, \sigma^2)$ and $\sigma > 0$. Then "
        r"\[ (X - \mu)/\sigma \sim \mathcal{N}(0, 1) . \]",
        "are normal", (r"/\sigma \sim", r"/\sigma^2 \sim")),
    "a mean as an integral": (
        r"Let $X \sim \mathrm{Exp}(\lambda)$. Then \[ \mathbb{E}[\sin(X) X^3] "
        r"= \int_0^\infty \sin(x) x^3 \lambda e^{-\lambda x} dx . \]",
        "the exponential density", ("x^3", "x^2")),
    "a series under a mean": (
        r"So \[ \mathbb{E}[H + \sum_{r=1}^\infty I_r] "
        r"= \mathbb{E}[H] + \sum_{r=1}^\infty \mathbb{E}[I_r] . \]",
        "may change places", (r"[H] + \sum_{r=1}", r"[H] + \sum_{r=2}")),
    "slopes along a segment": (
        r"Let $x, y \in \mathbb{R}^d$. Then "
        r"\[ f(y) - f(x) = \int_0^1 \langle y - x, \nabla f(x + t (y - x)) \rangle dt . \]",
        "differentiable on the segment", ("x + t (", "x + t^2 (")),
    "blocks": (
        r"For matrices, \[ \begin{bmatrix} A & B \end{bmatrix} "
        r"\begin{bmatrix} C \\ D \end{bmatrix} = A C + B D . \]",
        "the blocks fit", ("B D", "D B")),
    "counts of sets": (
        r"So \[ |X \cup Y| = |X| + |Y| - |X \cap Y| . \]", "disjoint sets", ("- |X", "+ |X")),
    "a measure of sets": (
        r"So \[ q(S \setminus A) \le q(S) . \]", "disjoint sets", ("q(S) .", "q(A) .")),
    "a point of a range": (
        r"So \[ \inf_{x \in D} L(x, y) \le L(z, y) . \]", "member(z, D)", (r"\inf", r"\sup")),
    "a dual norm": (
        r"Let $v \in \mathbb{R}^d$. Then "
        r"\[ \sup_{\|w\|_1 \le B} \langle w, v \rangle = B \|v\|_\infty . \]",
        "is dual to", (r"_\infty", "_1")),
    "a labelled constant": (
        r"Let $a \le b$. Then \[ c_1 a \le c_1 b . \]", "c[1] > 0", ("Let", "Let $c_1 < 1$ and")),
    "a moment at another place": (
        r"We have \[ \mathbb{E}[\exp(X t)] \le \exp(c^2 t^2/2) . \] "
        r"So \[ \mathbb{E}[\exp(a X t)] \le \exp(a^2 c^2 t^2/2) . \]",
        "holds for every t", ("a^2 c^2", "a c^2")),
    "a row under an integral": (
        r"We have \[ p(y) = g(y) + 1 . \] So \[ \int_0^1 p(y) h(y) dy "
        r"= \int_0^1 (g(y) + 1) h(y) dy . \]",
        "holds for every y", ("(g(y) + 1)", "g(y)")),
    "a slope has a value": (
        r"So \[ \frac{d}{ds} \ln(s) = 1/s . \]", "s > 0", ("1/s", "2/s")),
    "a condition on a name that may be random": (
        r"We have \[ \mathbb{E}[\sup_s g(X_s)^r] \le \frac{2^r}{1 - 2^r} . \] "
        r"So \[ \frac{2^r}{1 - 2^r} = \frac{1}{2^{-r} - 1} . \]",
        "!= 0", ("{-r} - 1", "{-r} + 1")),
    "rows that are differentiated": (
        r"We have \[ L(p) = g(p) = y \ln p . \] So \[ \frac{d}{dp} L(p) = y/p . \]",
        "may be differentiated in p", ("y/p", "y p")),
    "a gradient": (
        r"Let $A \in \mathbb{S}^n$ and $f(x) = x^T A x - b^T x$. "
        r"So \[ \nabla f(x) = 2 A x - b . \]",
        "rules of differentiation", (r"\in \mathbb{S}^n", r"\in \mathbb{R}^{n \times n}")),
    "the norm of a matrix": (
        r"Let $A$ be a matrix. So \[ \|A x - A y\|_2 \le \|A\|_2 \|x - y\|_2 . \]",
        "stretches", (r"\|A\|_2", r"\|A\|_1")),
    "the Frobenius norm": (
        r"Let $A, B$ be matrices. So "
        r"\[ \|A + B\|_F^2 = \|A\|_F^2 + 2 \mathrm{tr}(A^T B) + \|B\|_F^2 . \]",
        "Frobenius", ("A^T B", "A B")),
    "the trace of a number": (
        r"Let $x, y$ be vectors. So \[ x^T A y = \mathrm{tr}(A y x^T) . \]",
        "one entry", ("A y x^T", "A x y^T")),
    "the trace of the identity": (
        r"So \[ \mathrm{tr}(I_n) = n . \]", "is the identity", ("= n", "= 1")),
    "the determinant of a product": (
        r"Let $A, B$ be matrices. So \[ \det(A B) = \det(A) \det(B) . \]",
        "square", ("(A B)", "(A + B)")),
    "the root of a matrix": (
        r"Let $D, N$ be matrices. So \[ D^{1/2} D^{-1/2} N = N . \]",
        "has an inverse", ("D^{1/2} D^{-1/2} N", "D^{1/2} N D^{-1/2}")),
    "an integral runs forwards": (
        r"So \[ \int_a^b x \, dx = \left[ x^2/2 \right]_a^b . \]", "a <= b", ("x^2/2", "x^2")),
    "a sum up to an entry": (
        r"So \[ \sum_{j=1}^{n_i} (y_j - c) = \sum_{j=1}^{n_i} y_j - n_i c . \]",
        "n[i]", ("- n_i c", "- c")),
    "a definition of an earlier section": (
        r"\section{A} Let $w = a + 2 b$. \section{B} So \[ w - b = a + b . \]",
        "still holds", ("a + b .", "a .")),
    "a reason beside a row": (
        r"So \begin{align} 2 \|x\|^2 &\le 2 R^2 \tag{since $\|x\| \le R$} \end{align}",
        "norm(x) <= R", (r"\|x\| \le R", r"\|x\| \ge R")),
    "the best rate": (
        r"Let $\eta > 0$. We have \[ R \le \frac{\ln N}{\eta} + \frac{\eta T}{8} . \] "
        r"Optimizing over $\eta$ gives \[ R \le \sqrt{\frac{T \ln N}{2}} . \]",
        "at eta =", (r"\ln N}{2}", r"\ln N}{3}")),
    "a rate that is free": (
        r"Let $\eta > 0$. We have \[ R \le \frac{D^2}{\eta} + \eta T . \] "
        r"With the best choice, \[ R \le 2 D \sqrt{T} . \]",
        "at eta =", ("With the best choice,", "Hence")),
    "a rate within its range": (
        r"Let $T \ge 1$. For all $0 < \eta \le 1$, \[ R \le 1/\eta + \eta T . \] "
        r"Optimizing gives \[ R \le 2 \sqrt{T} . \]",
        "R <= 1/eta + eta*T", (r"\eta \le 1$", r"\eta \le 1/2$")),
    "a chosen value": (
        r"For all $t > 0$, \[ \Pr(X \ge \lambda) \le \exp(-t \lambda + t^2) . \] "
        r"Choosing $t = \lambda/4$ gives \[ \Pr(X \ge \lambda) \le \exp(-3 \lambda^2/16) . \]",
        "Pr(X >= lambda) <=", (r"-3 \lambda", r"-5 \lambda")),
    "an arbitrary margin": (
        r"Let $\epsilon > 0$. We have \[ a < b + 2 \epsilon . \] "
        r"Since $\epsilon > 0$ is arbitrary, \[ a \le b . \]",
        "in the limit eps -> 0", (r"a \le b .", "a < b .")),
    "a limit at the end of a range": (
        r"For $0 < t < 1$ we have \[ g(y) \le f(y) - t \|x - y\|^2 . \] "
        r"Letting $t \to 1^-$, we get \[ g(y) \le f(y) - \|x - y\|^2 . \]",
        "in the limit t -> 1", ("0 < t < 1", "0 < t < 1/2")),
    "a limit of sequences": (
        r"We have \[ a_n \le b_n + 1/n . \] Taking limits, "
        r"\[ \lim_{n \to \infty} a_n \le \lim_{n \to \infty} b_n . \]",
        "in the limit n -> oo", ("1/n", "n/(n + 1)")),
    "what a limit leaves": (
        r"Letting $t \to 1$, we get \[ a \le b . \] Let $c > 0$. So \[ a c \le b c . \]",
        "a <= b", (r"Letting $t \to 1$,", r"For large $t$,")),
    "a row that is iterated": (
        r"Let $0 < \mu < 1$. We have \[ a_{t+1} \le (1 - \mu) a_t . \] "
        r"Iterating this gives \[ a_T \le (1 - \mu)^T a_0 . \]",
        "for every t", ("^T a_0", "^T a_1")),
    "the union bound over a class": (
        r"For each $h \in H$, \[ \Pr(Z_h > \epsilon) \le e^{-m \epsilon} . \] Hence "
        r"\[ \Pr(\exists h \in H : Z_h > \epsilon) \le |H| e^{-m \epsilon} . \]",
        "the number of members", ("|H| e", "e")),
    "a maximum against a sum": (
        r"So \[ E[\max_{1 \le i \le n} e^{X_i}] \le \sum_{i=1}^n E[e^{X_i}] . \]",
        "the maximum has a term", ("e^{X_i}", "X_i")),
    "a maximum under a rising function": (
        r"Let $c > 0$. So \[ \exp(c \max_{t \in C} x_t) \le \sum_{t \in C} e^{c x_t} . \]",
        "finitely many terms", (r"\le \sum", r"\le \frac{1}{2} \sum")),
    "sums over two sets": (
        r"So \[ \sum_x \sum_y p(x, y) g(y) = \sum_y g(y) \sum_x p(x, y) . \]",
        "finitely many terms", (r"\sum_x p(x, y) .", r"\sum_x p(y, x) .")),
    "a supremum over a subset": (
        r"Let $A \subseteq B$. So \[ \sup_{t \in A} f(t) \le \sup_{t \in B} f(t) . \]",
        "each member of A is in B", (r"A \subseteq B", r"B \subseteq A")),
    "the size of a subset": (
        r"Let $B \subseteq H$ and $c > 0$. So \[ |B| c \le |H| c . \]",
        "the bars count", (r"B \subseteq H", r"H \subseteq B")),
    "a part of a row of binomials": (
        r"So \[ \sum_{i=0}^d \binom{m}{i} \le (e m/d)^d . \]",
        "d <= m", ("(e m/d)", "(m/d)")),
    "the steps of the gamma function": (
        r"So \[ \frac{\Gamma(a + 2)}{\Gamma(a)} = a (a + 1) . \]",
        "the gamma function", ("(a + 1) .", "(a + 2) .")),
    "the gamma function as an integral": (
        r"So \[ \int_0^\infty u^{k - 1} e^{-u} du = \Gamma(k) . \]",
        "the gamma function", ("k - 1", "k")),
    "the gamma function as a factorial": (
        r"So \[ \Gamma(n + 1) \Gamma(1/2) = n! \sqrt{\pi} . \]",
        "the gamma function", ("n + 1", "n")),
    "the normal distribution function": (
        r"So \[ 1 - \Phi(-x) = \Phi(x) . \]",
        "standard normal", (r"\Phi(-x)", r"\Phi(1 - x)")),
    "a distribution function": (
        r"So \[ F_X(b) - F_X(a) = \Pr(X \le b) - \Pr(X \le a) . \]",
        "the distribution function of X", (r"X \le a", "X < a")),
    "a moment-generating function": (
        r"So \[ M_X(2 t) = E[e^{2 t X}] . \]",
        "the moment-generating function of X", ("M_X(2 t)", "M_X(t)")),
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
