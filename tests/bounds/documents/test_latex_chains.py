import pytest

from tests.bounds.documents.documents import aligned, readings, steps

CHAINS = [
    (r"a &\le b \\ &= c, \\ &< x.", ["a <= b", "b = c", "c < x"]),
    (r"a \leq{}& b \\[2pt] ={}& c \nonumber \\", ["a <= b", "b = c"]),
    (r"a &=& b \label{eq:1} \\ &\geqslant& c \tag{2}", ["a = b", "b >= c"]),
    (r"& a + b \\ &\quad \le c", ["a + b <= c"]),
    (r"a &\le b \\ x &\le y", ["a <= b", "x <= y"]),
    (r"a &< b \\ -b &< -a", ["a < b", "-b < -a"]),
    (r"& a < b \\ & -b < -a", ["a < b", "-b < -a"]),
    (r"a \le b \le c", ["a <= b <= c"]),
    ("a \\le b\n \\le c", ["a <= b", "b <= c"]),
    (r"a &\overset{(a)}{\le} b \\ &\stackrel{\text{Jensen}}{=} c", ["a <= b", "b = c"]),
    (r"a &\le b \\ \intertext{and so} &\le c", ["a <= b", "b <= c"]),
    (r"\boxed{a \le b} \qedhere", ["a <= b"]),
    (r"{\color{red} a \le b}", ["a <= b"]),
    (r"a \not= b", ["a != b"]),
    # A formula that runs on.
    (r"a &\le b \\ &\quad + c \\ &\quad - x \\ &\le y", ["a <= b + c - x", "b + c - x <= y"]),
    (r"a &\le b + \\ & c", ["a <= b + c"]),
    (r"a &\le b \times \\ &\times c", ["a <= b*c"]),
    (r"a &\le b \\ &\quad - c \le x", ["a <= b - c <= x"]),
    (r"a &\le 2\left(b \right. \\ &\left. + c\right)", ["a <= 2*(b + c)"]),
    (r"a &\le b && \text{(one)} \\ &\quad + c", ["a <= b + c"]),
    (r"a &\le b \\ &\qquad (x + y)", ["?"]),
    (r"a &+ b \\ &- c \\ &\le x", ["a + b - c <= x"]),
    # Arrows.
    (r"a < b &\iff b > a \\ &\Leftrightarrow 0 < b", ["a < b iff b > a", "b > a iff 0 < b"]),
    (r"& a < b \\ \Rightarrow\quad & -b < -a", ["a < b implies -b < -a"]),
    (r"a &< b \Longleftarrow \\ a + 1 &< b", ["a < b if a + 1 < b"]),
    (r"a < b \quad\text{iff}\quad b > a", ["a < b iff b > a"]),
    (r"x > 1 \implies x^2 &> x \\ &> 1", ["x > 1 implies x^2 > x", "x > 1 for x > 1"]),
    (r"a > 0 \text{ and } b > 0 \implies ab > 0", ["a > 0, b > 0 implies a*b > 0"]),
    (r"a > 0,\ b > 0 \iff ab > 0,\ a + b > 0", ["a > 0, b > 0 iff a*b > 0, a + b > 0"]),
    (r"\unknown a < 1 \implies a < b", ["?"]),
    (r"a < b \\ \Updownarrow \\ b > a", ["a < b iff b > a"]),
    (r"x \in [0, 1) \implies x^2 \le x", ["0 <= x < 1 implies x^2 <= x"]),
    # Remarks.
    (r"a &\le b \quad\text{(by Jensen)} \\ &\le c && \text{Markov}", ["a <= b", "b <= c"]),
    (r"a &\le b && \text{since } 1 + x \le e^x", ["a <= b"]),
    (r"a &\le b \qquad \text{(using $1 + x \le e^x$ twice)}", ["a <= b"]),
    (r"a &\le b \qquad (\text{by } 1 + x \le e^x)", ["a <= b"]),
    (r"a &\le b \quad \text{by \eqref{eq:main}}.", ["a <= b"]),
    (r"a &\le b \quad (\text{Jensen})", ["a <= b"]),
    (r"a &\le b \qquad (3.1)", ["a <= b"]),
    (r"\text{Hence } a &\le b", ["a <= b"]),
    (r"a \le b \text{ by Jensen, and so } x \le y", ["a <= b", "x <= y"]),
    (r"2a \le 2b \text{ (by Jensen)} \quad 2x \le 2y", ["2*a <= 2*b", "2*x <= 2*y"]),
    (r"a &\le b \\ \text{(Jensen)} &\le c", ["a <= b", "b <= c"]),
    (r"a &\le b \\ \text{error rate} &\le c", ["a <= b", "errorRate <= c"]),
    (r"a \le 2\,\text{error rate}", ["?"]),
    (r"\text{for large } n: \quad a \le b", ["?"]),
    (r"a &\le b && (\text{Lemma}~\ref{lem:a})", ["a <= b"]),
    (r"a &\le b && \eqref{eq:m}", ["a <= b"]),
    (r"a &\le b \qquad \text{($\ln$ is increasing)}", ["a <= b"]),
    (r"a &\le b \qquad \text{divide by } x > 0", ["a <= b"]),
    (r"a &\le b && (1 + x \le e^x)", ["a <= b"]),
    (r"a \le b \quad \text{since } x > 0 \implies y > 0", ["a <= b"]),
    (r"a \le b \text{ (Jensen) } + c", ["a <= b + c"]),
    (r"a \le b \quad \text{since the sum is } \le 1", ["a <= b", "?"]),
    # Conditions.
    (r"a < b \text{ for } x > 0, \quad b < a \text{ for } x < 0", ["?"]),
    (r"a < b \\ \text{if } x > 0 \text{ then } a < c", ["~a < b", "a < c for x > 0"]),
    (r"a \le b \quad \text{($x > 0$)}", ["a <= b for x > 0"]),
    (r"a \le b \quad \text{taking } a = 2x", ["a <= b for a = 2*x"]),
    (r"a \le b \quad\text{for all } x > 0", ["a <= b for x > 0"]),
    (r"a \le b, \qquad x \in (0, 1]", ["a <= b for 0 < x <= 1"]),
    (r"a \le b \quad (0 \le x < \infty)", ["a <= b for 0 <= x"]),
    (r"a \le b \quad \forall x, y \ge 0", ["a <= b for x >= 0, y >= 0"]),
    (r"a \le b \text{ whenever $x > y$ and $y > 0$.}", ["a <= b for x > y > 0"]),
    (r"a \le b \quad (\text{if } x > 0)", ["a <= b for x > 0"]),
    (r"a \le b \tag{for $x > 0$}", ["a <= b for x > 0"]),
    (r"a \le b \quad \forall x \in \mathbb{R}", ["a <= b"]),
    (r"\forall x > 0: \quad a \le b", ["a <= b for x > 0"]),
    (r"\text{if } x > 0 \text{ then } a \le b", ["a <= b for x > 0"]),
    (r"a &\le b \\ &\le c \quad\text{for } x > 0", ["a <= b for x > 0", "b <= c for x > 0"]),
    (r"a &\le b, \\ x &\le y \quad\text{for } x > 0", ["~a <= b", "x <= y for x > 0"]),
    # A condition that is not read keeps the step from being refuted.
    (r"a \le b \quad\text{for large } n", ["~a <= b"]),
    (r"a \le b \quad\text{for x > 0}", ["~a <= b"]),
    (r"a \le b \quad\text{with high probability}", ["~a <= b"]),
    (r"a \le b \quad\text{for } x \in S \unknown", ["~a <= b"]),
    (r"a \le b \quad\text{for } n \text{ even}", ["~a <= b"]),
    (r"a \le b \quad\text{for } 0 < x, y < 1", ["~a <= b"]),
    (r"a \le b \quad (x + y < 1)", ["~a <= b"]),
    (r"a < b \text{ or } b < a", ["~a < b", "~b < a"]),
    # Several claims on a row.
    (r"2a = b + 1 \quad\text{and}\quad 2x = y", ["2*a = b + 1", "2*x = y"]),
    (r"2a &= 2b & 2x &= 2y \\ &= 2c", ["2*a = 2*b", "2*x = 2*y", "2*b = 2*c"]),
    (r"2a &= 2b & 2x &= 2y \\ &= 2c & &= 2p", ["2*a = 2*b", "2*x = 2*y", "?"]),
    (r"2a \le 2b, \quad a \le x + y", ["~2*a <= 2*b", "~a <= x + y"]),
    # One bad side spoils only its neighbours.
    (r"\unknown a &\le a \\ &\le b", ["?", "a <= b"]),
    (r"a &\le 1/2m \\ &\le b \\ &\le c", ["?", "?", "b <= c"]),
    (r"a &\le (b \\ &\le c \\ &\le x", ["?", "?", "c <= x"]),
    (r"a &\le \frac{b}{2 \\ x &\le y", ["?", "x <= y"]),
    (r"\text{for large } n ( \quad a \le b", ["?"]),
    (r"a + b", ["?"]),
    (r"&\le b", ["?"]),
    (r"a \le", ["?"]),
    # Definitions.
    (r"g &:= a + b \\ &\le 2g", ["a + b <= 2*(a + b)"]),
    (r"h(t) &\triangleq t^2 \\ h(a) &\ge 0", ["a^2 >= 0"]),
    (r"a &\le b + c =: g \\ g &\ge a", ["a <= b + c", "b + c >= a"]),
    (r"a &:= \unknown a \\ a &\le 1", ["?", "~a <= 1"]),
    (r"z &\le 1", ["z <= 1"]),
]  # fmt: skip


@pytest.mark.parametrize(("rows", "expected"), CHAINS)
def test_rows_become_steps(rows, expected):
    assert aligned(rows) == expected


def test_a_multline_is_one_formula():
    text = r"\begin{multline} a + b \\ - c \le x \\ - y \end{multline}"
    assert readings(text) == ["a + b - c <= x - y"]


def test_a_chain_runs_on_into_the_next_display():
    text = "$$ a < b $$ which is $$ \\le c $$ and $$ x < y $$ so $$ \\iff y > x $$"
    assert readings(text) == ["a < b", "b <= c", "x < y iff y > x"]


def test_a_step_is_at_the_line_of_its_sign():
    text = "\\begin{align}\n a\n &\\le b \\\\ % a comment\n\n &\\le c\n\\end{align}"
    assert [step.line for step in steps(text)] == [4, 6]


def test_a_condition_is_kept_apart_from_the_claim():
    (step,) = steps(r"$$ \ln x < x \quad \text{for } x > 0 $$")
    assert [relation.op for relation in (*step.where, *step.claim)] == [">", "<"]
