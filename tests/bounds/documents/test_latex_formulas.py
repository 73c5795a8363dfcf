import pytest

from bounds.documents.reader import read_document
from bounds.errors import FormulaError
from bounds.language.derivation import Unreadable
from tests.bounds.documents.documents import readings, steps

READ = [
    (r"\frac{2}{\epsilon^2 (1 - 2\eta_b)} ln\left(\frac{2N}{\delta}\right)",
     "2/(eps^2*(1 - 2*eta_b))*ln(2*N/delta)"),
    (r"N(e^{-m\varepsilon})", "N*e^(-m*eps)"),
    (r"(1/\epsilon)\ln(N/\delta)", "1/eps*ln(N/delta)"),
    (r"\tfrac12 x + \dfrac ab", "1/2*x + a/b"),
    (r"\frac1{2m}", "1/(2*m)"),
    (r"{a \over b} + {n \choose 2}", "a/b + binomial(n, 2)"),
    (r"N2^{n+2}", "N*2^(n + 2)"),
    (r"\eta^2_b + eps", "eta_b^2 + eps"),
    (r"x^2y", "x^2*y"),
    (r"x^\delta y", "x^delta*y"),
    (r"a/b \cdot c \times 2", "a/b*c*2"),
    (r"\exp\left(-\frac{x^2}{2}\right)", "exp(-x^2/2)"),
    (r"\exp\Bigl\{ -2m\,x \Bigr\}", "exp(-2*m*x)"),
    (r"\exp{(x)}^2", "exp(x)^2"),
    (r"\mathrm{e}^{x}", "e^x"),
    (r"\ln x + \ln 2", "ln(x) + ln(2)"),
    (r"x \ln x^2", "x*ln(x^2)"),
    (r"\ln\frac{1}{\delta}", "ln(1/delta)"),
    (r"\ln n \ln m", "ln(n)*ln(m)"),
    (r"\ln\ln n", "ln(ln(n))"),
    (r"\ln N / \ln 2", "ln(N)/ln(2)"),
    (r"\ln 2 \cdot x", "ln(2)*x"),
    (r"\cosh x + \sinh(2x)", "(exp(x) + exp(-x))/2 + (exp(2*x) - exp(-2*x))/2"),
    (r"\tanh^2 x", "((exp(x) - exp(-x))/(exp(x) + exp(-x)))^2"),
    (r"\ln^2 x", "ln(x)^2"),
    (r"\ln{2x}", "ln(2*x)"),
    (r"\ln|x|", "ln(abs(x))"),
    (r"\log_2 n + \log_{10}(n) + \log_e n", "log2(n) + ln(n)/ln(10) + ln(n)"),
    (r"\operatorname{ln}(x) + \text{exp}(x) + N ln(x)", "ln(x) + exp(x) + N*ln(x)"),
    (r"\sqrt{x} + \sqrt2 + \sqrt[4]{x} + \sqrt\frac{a}{b}",
     "sqrt(x) + sqrt(2) + x^(1/4) + sqrt(a/b)"),
    (r"\left\lceil \frac{1}{x} \right\rceil + \lfloor x \rfloor", "ceil(1/x) + floor(x)"),
    (r"|x||y| + 2|a - |b||", "abs(x)*abs(y) + 2*abs(a - abs(b))"),
    (r"\lvert x \rvert + \left|y\right|^2 + \bigl|a\bigr|", "abs(x) + abs(y)^2 + abs(a)"),
    (r"\min\{a, b\} \max\left(1, x, y\right)", "min(a, b)*max(1, x, y)"),
    (r"\binom{n}{2} + \binom n3", "binomial(n, 2) + binomial(n, 3)"),
    (r"\sum_{k=1}^n \frac{1}{k} + 1", "sum(1/k, k, 1, n) + 1"),
    (r"\sum\limits^{\infty}_{k=0} x^k", "sum(x^k, k, 0, oo)"),
    (r"\sum_{k \ge 1} 2^{-k}", "sum(2^(-k), k, 1, oo)"),
    (r"\sum_{1 \le k \le n} k", "sum(k, k, 1, n)"),
    (r"2\sum_{i=1}^{n}\sum_{j=1}^{i} ij", "2*sum(sum(i*j, j, 1, i), i, 1, n)"),
    (r"\underbrace{(a+b)}_{\le 1} c", "(a + b)*c"),
    (r"{\left(a+b\right)}^2 \textcolor{red}{+ c}", "(a + b)^2 + c"),
    (r"\mathrm{gap} + \text{gap} + gap + \gap", "gap + gap + gap + gap"),
    (r"10{,}000 + 1\,000 + 0.5 + .25", "10000 + 1000 + 0.5 + 0.25"),
    (r"ε² − 2·δ", "eps^2 - 2*delta"),
    (r"2\pi[1 - x]", "2*pi*(1 - x)"),
    (r"x \cdot -1", "x*(-1)"),
]  # fmt: skip


@pytest.mark.parametrize(("latex", "plain"), READ)
def test_reads_what_people_type(latex, plain):
    assert readings(rf"\[ {latex} \le 1 \]") == [f"{plain} <= 1"]


REFUSED = [
    (r"1/2m", "ambiguous"),
    (r"e^{-x^2/2\delta}", "ambiguous"),
    (r"1/2\ln x", "ambiguous"),
    (r"\ln 2x", "ambiguous"),
    (r"\ln N/\delta", "ambiguous"),
    (r"\ln(x)^2", "ambiguous"),
    (r"\ln^{-1} x", "ambiguous"),
    (r"2^10", "ambiguous"),
    (r"2\frac{1}{2}", "ambiguous"),
    (r"2{a+b}", "ambiguous"),
    (r"{ab}^2", "ambiguous"),
    (r"1e-3", "ambiguous"),
    (r"x^{(n)}", "ambiguous"),
    (r"|2|x|-1|", "ambiguous"),
    (r"\sum_{k=1}^n k + k^2", "ambiguous"),
    (r"10,000", "','"),
    (r"9^{9^{9^9}}", "too large"),
    ("(" * 10_000 + "x" + ")" * 10_000, "nested too deeply"),
    (r"\frac{1}{" * 10_000 + "x" + "}" * 10_000, "nested too deeply"),
    (r"\ln" * 10_000 + " x", "nested too deeply"),
]


@pytest.mark.parametrize(("latex", "cause"), REFUSED, ids=lambda text: text[:24])
def test_reports_what_it_cannot_be_sure_of_and_goes_on(latex, cause):
    first, second = steps(f"\\[ 1 \\ge {latex} \\]\n\\[ a = a \\]")
    assert isinstance(first, Unreadable)
    assert (first.line, second.line, second.text) == (2, 3, "a = a")
    assert cause in first.reason


@pytest.mark.parametrize(
    ("latex", "name"),
    [
        (r"\hat\eta", "eta_hat"),
        (r"\hat\eta", "hat_eta"),
        (r"\widehat{p}", "phat"),
        (r"\hat{\eta}_b", "eta_hat_b"),
        (r"\hat{\eta_b}", "eta_b_hat"),
        (r"\hat{p}_{\min}", "p_hat_min"),
        (r"\eta_{\text{max}}", "eta_max"),
        (r"\epsilon_0", "epsilon0"),
        (r"\varepsilon'", "ε'"),
        (r"x^*", "x_star"),
        (r"x_{t+1}", "x_t_plus_1"),
        (r"\ell", "ell"),
        (r"\lambda", "λ"),
        (r"\Delta", "Delta"),
    ],
)
def test_a_decorated_symbol_is_the_declared_name(latex, name):
    (step,) = read_document(f"% pac: int {name}\n$$ {latex} > 0 $$").entries
    assert (step.claim[0].left.name, step.claim[0].left.integer) == (name, True)


@pytest.mark.parametrize(
    ("script", "plain"),
    [
        (r"\substack{k=1,\dots,n \\ w_k > 0}", "sum(w[k], k, 1, n, w[k] > 0)"),
        (r"w_k > 0", 'sum(w[k], k, w[k] > 0, "range of k"(k))'),
    ],
)
def test_a_term_of_a_sequence_under_a_sum_is_no_index(script, plain):
    (step,) = read_document(rf"\[ \sum_{{{script}}} w_k \le 1 \]").entries
    assert step.text == f"{plain} <= 1"


def test_a_maximum_may_run_over_a_subscripted_name():
    (step,) = read_document(r"\[ \max_{x_t \ge 0} f(x_t) \le 1 \]").entries
    assert step.claim[0].left.index.name == "x_t"


def test_a_subscript_never_spells_a_constant():
    assert readings(r"$$ p_i < 1 $$") == ["p_i < 1"]


@pytest.mark.parametrize(
    ("base", "plain"), [("e", "ln(x)"), ("2", "log2(x)"), ("10", "ln(x)/ln(10)")]
)
def test_the_base_of_a_bare_log_is_an_option_or_a_comment(base, plain):
    assert readings(r"$$ \log x < x $$", log_base=base) == [f"{plain} < x"]
    assert readings(f"% pac: log {base}\n$$ \\log x < x $$") == [f"{plain} < x"]


@pytest.mark.parametrize("base", ["1", "x", "", "-2"])
def test_a_bad_base_is_bad_input(base):
    with pytest.raises(FormulaError, match="the base of"):
        steps("$$ a = a $$", log_base=base)


@pytest.mark.parametrize(
    ("preamble", "latex", "plain"),
    [
        (r"\newcommand{\eps}{\varepsilon}", r"\eps^2", "eps^2"),
        (r"\newcommand\half{\frac{1}{2}}", r"\half x", "1/2*x"),
        (r"\def\g{1 - 2x}", r"\frac\g2 + (\g)^2", "(1 - 2*x)/2 + (1 - 2*x)^2"),
        (r"\newcommand{\pa}[1]{\left(#1\right)}", r"\pa{a+b}^2", "(a + b)^2"),
        (r"\newcommand{\pow}[2][2]{#2^{#1}}", r"\pow{x} + \pow[3]{y}", "x^2 + y^3"),
        (r"\DeclarePairedDelimiter\ceil{\lceil}{\rceil}", r"\ceil*{x}", "ceil(x)"),
        (r"\DeclareMathOperator{\G}{gap}", r"2\G", "2*gap"),
        (r"\renewcommand{\epsilon}{\varepsilon}", r"\epsilon", "eps"),
        (r"\let\old\epsilon \let\epsilon\varepsilon \let\varepsilon\old", r"\varepsilon", "eps"),
        (r"\newcommand{\e}{\ensuremath{\mathrm{e}}\xspace}", r"\e^x", "e^x"),
    ],
)
def test_macros(preamble, latex, plain):
    assert readings(f"{preamble}\n$$ {latex} \\le 1 $$") == [f"{plain} <= 1"]


@pytest.mark.parametrize("body", [r"\loop", r"\loop\loop", r"x\loop"])
def test_a_macro_that_never_ends_is_refused(body, monkeypatch):
    monkeypatch.setattr("bounds.language.latex.expansion.MAX_EXPANSION", 1000)
    with pytest.raises(FormulaError, match=r"line 2: \\loop expands without end"):
        steps(rf"\def\loop{{{body}}} $$ 1 < \loop $$")
