import pytest

from bounds.checking.check import check_derivations
from bounds.documents.reader import read_document
from bounds.errors import FormulaError
from bounds.language.derivation import Given
from tests.bounds.documents.documents import readings, steps


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize(
    "display",
    [
        "$$a < b$$",
        r"\[a < b\]",
        r"\begin{equation}\label{eq:a_1} a < b \end{equation}",
        r"\begin{equation*}\begin{split} a &< b \end{split}\end{equation*}",
        r"\[ \begin{aligned}[t] a &< b \end{aligned} \]",
        r"$$ \begin{array}{rcl} a &<& b \end{array} $$",
        r"\begin{gather*} a < b \end{gather*}",
        r"\begin{eqnarray} a &<& b \end{eqnarray}",
        r"\begin{alignat*}{2} a &< b \end{alignat*}",
        r"\begin{subequations}\begin {align} a &< b \end {align}\end{subequations}",
        r"\newcommand{\be}{\begin{equation}} \def\ee{\end{equation}} \be a < b \ee",
        r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a &< b}",
        r"\newenvironment{eqn}{\begin{equation}}{\end{equation}} \begin{eqn} a < b \end{eqn}",
        r"$$ \newcommand{\B}{b} $$ $$ a < \B $$",
    ],
)
def test_finds_each_kind_of_display(display, markdown):
    assert readings(f"It costs 5\\% more: $x$,\n{display}", markdown=markdown) == ["a < b"]


@pytest.mark.parametrize(
    "hidden",
    [
        "% $$ x < y $$",
        "$x$$y$ and \\$\\$",
        r"a line \\[2mm] break",
        r"\begin{verbatim} $$ x < y $$ \end{verbatim}",
        r"\verb|$$|",
        r"\iffalse \[ x \iff y \] \fi",
        r"\newcommand{\unused}{\[ x < y \]}",
        "a stray $ sign",
    ],
)
def test_passes_over_what_latex_does_not_display(hidden):
    assert readings(f"{hidden}\n$$ a < b $$\n\\end{{document}} $$ x < y $$") == ["a < b"]


@pytest.mark.parametrize(
    "text",
    [
        "```\n$$ x < y $$\n```\n$$ a < b $$",
        "`$$ x < y $$` <!-- $$ x < y $$ --> $$ a < b $$",
        "100% of $5: $$ a < b $$",
        "```math\na < b\n```",
        "> Lemma.\n> $$\n> a\n> < b\n> $$",
        "A lemma\n> $$\n> a < b\n> $$",
    ],
)
def test_markdown(text):
    assert readings(text, markdown=True) == ["a < b"]


@pytest.mark.parametrize("display", ["$$\na\n> b\n$$", "\\[\na\n> b\n\\]", "```math\na\n> b\n```"])
def test_a_comparison_at_the_start_of_a_markdown_line_is_no_quote(display):
    assert readings(display, markdown=True) == ["a > b"]


@pytest.mark.parametrize(
    "comment",
    [
        "% pac: int k\n% pac: assume k >= 1",
        "%PAC: Int k; assume k ≥ 1  % a remark",
        "<!-- pac: int k; k >= 1 -->",
        "<!--\n% pac: int k\n% pac: assume k >= 1\n-->",
        "<!-- pac:\nint k\nassume k >= 1\n-->",
        "% pac: int k, size, \\hat\\eta\n% pac: k \\ge 1",
        "% pac: int $k$\n% pac: assume $k \\ge 1$",
    ],
)
def test_comments_declare_and_assume(comment):
    assumed, step = read_document(f"{comment}\n$$ k > 0 $$", markdown=True).entries
    assert (assumed.text, step.claim[0].left.integer, step.caveat) == ("k >= 1", True, "")


def test_options_declare_and_assume_before_all_else():
    derivation = read_document(
        "% pac: int m\n$$ mN > \\hat\\eta $$",
        assume=["m >= 1, N >= 1", r"\hat\eta \in (0, \frac12)", "int N"],
    )
    assert [(v.name, v.integer) for v in derivation.variables] == [
        ("m", True),
        ("N", True),
        ("eta_hat", False),
    ]
    assert [entry.line for entry in derivation.entries] == [0, 0, 2]


def test_an_assumption_inside_a_display_holds_from_its_own_line():
    text = "\\begin{align}\n a &< b \\\\\n &< c % pac: assume b < c\n\\end{align}"
    assert [entry.text for entry in read_document(text).entries] == ["a < b", "b < c", "b < c"]


def test_a_comment_says_what_the_next_display_is():
    text = r"""% pac: given Hoeffding
        \[ P \le e^{-x}, \quad x \ge 0 \]
        % pac: let
        \[ g = 2x. \]
        % pac: skip
        \[ \Pr[A] \le P \]
        \[ g \ge 0 \]
        % pac: iff
        \[ x \ge 0 \]"""
    given, link = read_document(text).entries
    assert (type(given), given.name, given.text) == (Given, "Hoeffding", "P <= e^(-x), x >= 0")
    assert link.text == "2*x >= 0 iff x >= 0"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("% pac: assume x >\n$$ x > 0 $$", "line 1: expected a number"),
        ("% pac: asume x > 0\n$$ x > 0 $$", "line 1: .*did you mean 'assume'"),
        ("% pac: assume\n$$ \\Qr A < x $$\n$$ x > 0 $$", r"line 2: \\Qr is not read"),
        ("% pac: assume detla > 0\n$$ \\delta > 0 $$", "line 1: .*did you mean 'delta'"),
        ("$$ x > 0 $$\n% pac: assume", "line 2: no display follows"),
        ("Only $x > 0$ inline.", "no step to check"),
    ],
)
def test_an_assumption_that_cannot_be_read_is_bad_input(text, message):
    with pytest.raises(FormulaError, match=message):
        read_document(text)


def test_a_part_that_cannot_be_reached_is_reported():
    gap = r"\begin{align} x < y"
    assert readings(f"{gap}\n$$ a < b $$") == ["?", "a < b"]
    assert steps(f"{gap}\n$$ a < b $$")[0].line == 2


def test_verdicts_respect_conditions_and_caveats():
    text = r"""% pac: real x
        \[ \ln x \le x - 1 \quad \text{for } x > 0 \]
        \[ x^2 \le x \quad \text{for small } x \]
        \[ x^2 \le x \quad \text{for } x \ge 0 \]
        \[ z^2 \ge 0 \]
        \[ z \ge 0 \]
        \[ x \ge 0 \]"""
    verdicts = [step.verdict for step in check_derivations([read_document(text)]).steps]
    assert verdicts == ["proved", "undecided", "refuted", "proved", "undecided", "refuted"]
