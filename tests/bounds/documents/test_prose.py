"""What the running text gives each step. Nothing is proved here."""

import re

import pytest

from bounds.documents.reader import read_document, read_scanned
from bounds.documents.scanning import scan_text
from bounds.language.derivation import Unreadable
from bounds.logic.sorts import Sort
from bounds.logic.terms import free_variables
from tests.conftest import ROOT


def last_step(text):
    return read_document(text).entries[-1]


def premises(text, standing):
    return {p.text for p in last_step(text).setting.premises if p.standing == standing}


def about(words, claim=r"x^2 \le x + y"):
    return rf"{words} \[ {claim} \]"


@pytest.mark.parametrize(
    ("words", "assumed"),
    [
        ("Let $x, y > 0$. Then", {"x > 0", "y > 0"}),
        (r"Fix $x \in (0, 1]$. We have", {"0 < x", "x <= 1"}),
        ("Let $x$ be a positive integer. Then", {"x > 0", "x is an integer"}),
        ("Suppose that $x$ is at most one half. Then", {"x <= 0.5"}),
        ("Put $y = 2x$. Then", {"y = 2*x"}),
        ("If $x > 1$, then", {"x > 1"}),
        ("It may be so if $x > 1$. In that case,", {"x > 1"}),
        ("If $x > 1$, we are done. We have", set()),
        ("We do not assume $x > 0$. Still,", set()),
        ("We want $x > 0$. We have", set()),
        ("Neither $x$ nor $y$ is positive. So", set()),
        ("At least one of $x > 0$ and $y > 0$ holds. So", set()),
        ("Either $x > 0$ or $y > 0$. So", set()),
        ("Assume $x > 0$. We now drop this assumption. Then", set()),
        ("Let $x < 1$ and $y > 0$. We double $x$. Then", {"y > 0"}),
        ("Let $x < 1$. Now $x$ is replaced by its square. Then", set()),
        ("Let $x > 0$. Sum from $y = 1$ to $y = x$, to get", {"x > 0"}),
        (r"For any positive $x$ such that $x \ge y$,", {"x > 0", "x >= y"}),
        (r"Let $x > 0$. \begin{lemma} For a real number $x$, \end{lemma} \begin{proof} So", set()),
        ("Typically $x > 1$. We have", set()),
        ("Is it true that $x > 1$? We have", set()),
        ("For example, take $x = 2$. We have", set()),
        ("Suppose $x > 2$. Suppose instead that $y > 0$. Then", {"y > 0"}),
        ("It is sent with probability $x > 0$: the rest is lost. We have", {"x > 0"}),
        ("Let $x > 0$. Multiplying both sides by $x$,", {"x > 0"}),
        ("Let $x > 0$. Now let $x$ be the output. Then", set()),
        (r"\begin{lemma} Let $x > 0$. \end{lemma} We have", set()),
        (r"\begin{lemma} Let $x > 0$. \end{lemma} \begin{proof} We have", {"x > 0"}),
        (r"Case 1: $x > 1$. Easy. Case 2: $x \le 1$. Then", {"x <= 1"}),
        (r"\section{A} Let $x > 0$. \section{B} We have", set()),
        (r"\section{A} Throughout, let $x > 0$. \section{B} We have", {"x > 0"}),
        ("Let $x > 0$.\n% pac: forget x\nWe have", set()),
    ],
)
def test_the_hypotheses_in_force(words, assumed):
    assert premises(about(words), "assumed") == assumed


@pytest.mark.parametrize("after", ["where $x > 0$.", "for a fixed $x > 0$.", "for all $x > 0$."])
def test_a_hypothesis_may_follow_its_display(after):
    assert premises(f"{about('We have')} {after}", "assumed") == {"x > 0"}


def test_a_definition_may_be_displayed_after_its_use():
    text = about("We have") + r"where \[ y = 2z \] and the loss is given by \[ x = z^2 \]"
    assert premises(text, "assumed") == {"y = 2*z", "x = z^2"}


def test_a_side_clause_does_not_keep_a_letters_old_meaning():
    text = about("Assume $x < 1$. Let $x$ be the output, and so") + "where $y = 2x$."
    assert premises(text, "assumed") == {"y = 2*x"}


def test_what_was_said_of_a_sequence_lapses_when_it_is_defined_anew():
    text = r"Let $z_n := x_n + y_n$, and suppose $z_1 > 0$. {} Then \[ z_1 \ge x_1 . \]"
    assert "z[1] > 0" in premises(text.format(""), "assumed")
    assert "z[1] > 0" not in premises(text.format(r"Now let $z_n := x_n y_n$."), "assumed")


def test_a_limit_may_take_the_letter_of_its_sequence():
    text = about(r"Suppose $x_1 > 2$. Let $x := \lim_{n \to \infty} x_n$. Then", r"x_1 \ge x")
    assert "x[1] > 2" in premises(text, "assumed")


@pytest.mark.parametrize(
    ("words", "caveat"),
    [
        (r"We make $M$ possibly larger.", "M may change from place to place"),
        (r"We make $M$ possibly larger. \section{B}", ""),
        (r"$M$ may change from line to line. \section{B}", "M may change from place to place"),
    ],
)
def test_a_constant_that_is_enlarged_once_varies_in_its_section_only(words, caveat):
    assert last_step(about(f"{words} Then", r"M^2 \le M + y")).caveat == caveat


def test_a_claim_for_all_late_terms_is_general_in_the_next_sentence():
    text = r"For $n \ge M$, \[ x_n < 1 . \] Hence, for $k \ge M$, \[ x_k + y < 1 + y . \]"
    assert "for all n with n >= M: x[n] < 1" in premises(text, "claimed")


@pytest.mark.parametrize(
    ("label", "reference"),
    [(r"\label{key}", r"\eqref{key}"), (r"\label{key}", r"\cref{key}"), (r"\tag{7}", "(7)")],
)
def test_a_reference_reaches_another_section(label, reference):
    display = rf"\begin{{equation}} {label} h(x) \le y \end{{equation}}"
    first = rf"\section{{A}} So {display} \section{{B}}"
    assert "h(x) <= y" in premises(about(f"{first} By {reference},"), "claimed")
    assert "h(x) <= y" not in premises(about(f"{first} Then"), "claimed")


def test_labels_and_references_may_go_through_the_authors_macros():
    text = (
        r"\newcommand{\thmlabel}[1]{\label{thm:#1}}\newcommand{\thmref}[1]{Theorem~\ref{thm:#1}}"
        r"\begin{theorem}\thmlabel{a} Let $x > 0$. \end{theorem}\begin{lemma} Let $y > 0$."
        r"\end{lemma}\begin{proof}[Proof of \thmref{a}] We have"
    )
    assert premises(about(text), "assumed") == {"x > 0"}


@pytest.mark.parametrize("words", ["So", r"In general $V \neq I_n$. So"])
@pytest.mark.parametrize("claim", [r"y^T V^{-1} y \ge 0", r"0 \le y^T V y", "y^{T} V z > 1"])
def test_a_quadratic_form_keeps_its_matrix(words, claim):
    step = last_step(about(words, claim))
    assert {x.name: x.sort for x in free_variables(*step.claim)}["V"] is Sort.MATRIX


def test_a_proof_is_not_lent_its_own_theorem_by_a_reference():
    theorem = r"\begin{theorem} \label{main} We have \[ h(x) \le y . \] \end{theorem}"
    assert not premises(about(rf"{theorem} \begin{{proof}} By Theorem \ref{{main}},"), "claimed")


def test_a_list_of_steps_in_a_proof_keeps_its_hypotheses():
    text = about(r"\begin{proof} \begin{enumerate} \item Let $x > 0$. \item Then")
    assert premises(text + r"\end{enumerate} \end{proof}", "assumed") == {"x > 0"}


def test_words_after_a_chain_do_not_make_its_first_row_a_definition():
    chain = r"So \[ z = x + y \le 2 x , \] which is the bound. Hence \[ z - y \le x . \]"
    assert "z = x + y" not in premises(chain, "assumed")


@pytest.mark.parametrize("said", [r"$F = \frac{a - b}{n - 1}$", r"$\|x\| \le F$"])
def test_a_capital_among_matrices_is_a_number_where_a_formula_shows_it(said):
    def sort(words):
        step = last_step(about(f"Let $X$ be a matrix. {words} Then", "F + c = c + F"))
        return next(x.sort for x in free_variables(*step.claim) if x.name == "F")

    assert (sort(""), sort(f"We have {said}.")) == (Sort.MATRIX, Sort.REAL)


def test_the_chain_that_works_out_a_term_is_offered_whole():
    chain = r"We have \[ f(u) = a + b = c - d = w \] and \[ k = j + 1 \]"
    text = chain + r"So \[ \sqrt{f(u)} \le z \]"
    assert premises(text, "claimed") == {"f(u) = a + b", "a + b = c - d", "c - d = w"}


def test_a_mass_function_may_name_its_variable():
    step = last_step(r"We have \[ p(x) \le p(X = 0) + q(X = 0) \]")
    assert step.text == "p(x) <= p(0) + q(X = 0)"


@pytest.mark.parametrize(
    ("opening", "lent"),
    [
        ("", True),
        ("Put $z = 2x$.", True),
        ("Suppose that $x > 1$.", False),
        ("Put $x = 2$.", False),
        ("Case 1: $x > 1$.", False),
    ],
)
def test_a_theorem_may_lean_on_a_proof_that_does_not_narrow_it(opening, lent):
    text = r"\begin{lemma} We have \[ f(x) \le x + 1 \] \end{lemma}"
    text += rf"\begin{{proof}} {opening} We have \[ f(x) \le x \] \end{{proof}}"
    theorem, row = read_document(text).entries
    assert ("f(x) <= x" in [p.text for p in theorem.setting.premises]) == lent
    assert all(premise.step is None for premise in row.setting.premises)


def test_a_supposition_whenever_a_new_letter_is_in_range_is_one_for_all():
    text = r"Suppose that $g_k \le 1$ whenever $k \ge 1$. We have \[ g_2 \le 2 \]"
    assert premises(text, "assumed") == {"for all k with k >= 1: g[k] <= 1"}


def test_the_condition_of_a_later_clause_is_not_the_displays():
    assert premises(f"{about('We have')} and if $x > 0$ this is small.", "assumed") == set()


def test_a_claim_for_a_fixed_value_is_not_one_for_all():
    text = r"For a fixed $u > 0$ we have $f(u) \le 1$. Hence \[ f(u) + f(2) \le 2 \]"
    assert premises(text, "claimed") == {"f(u) <= 1"}


@pytest.mark.parametrize(
    ("words", "usual"),
    [
        ("", {"0 < p < 1"}),
        ("Let $p$ be the probability of a miss.", {"0 < p < 1"}),
        (r"\section{A} For $p > 2$ it is known. \section{B}", {"0 < p < 1"}),
        ("Let $p$ be a prime.", set()),
        ("Let $u$ be the input, and $p$ the dimension.", set()),
        ("Let $p$ be the bias, possibly negative.", set()),
        ("Let $p$ be a real number.", set()),
        ("Let $p > 2$.", set()),
        ("Put $p = u - 3$.", set()),
    ],
)
def test_a_usual_range_needs_room_in_the_text(words, usual):
    assert premises(about(f"{words} We have", r"p^2 \le p"), "usual") == usual


@pytest.mark.parametrize(
    ("words", "sort"),
    [
        ("", Sort.REAL),
        ("Let $A$ be the radius.", Sort.REAL),
        ("Let $A$ be a scalar iterate.", Sort.REAL),
        ("Let $A$ be the frobnitz, so $1/A$ is small.", Sort.REAL),
        ("Let $A$ be the frobnitz.", Sort.MATRIX),
        ("Let $A$ be symmetric.", Sort.MATRIX),
        ("The design matrix gives $1/(1 - A^2)$.", Sort.REAL),
        ("We use a preconditioner.", Sort.MATRIX),
        (r"Let $A \in \mathbb{R}^{d \times d}$.", Sort.MATRIX),
        (r"Let $A \in \mathbb{R}^d$.", Sort.VECTOR),
        ("We evaluate it at $A$, a complex number.", Sort.ELEMENT),
        ("Let $A$ belong to a group.", Sort.ELEMENT),
    ],
)
def test_the_sort_of_a_letter(words, sort):
    (variable,) = free_variables(*last_step(about(f"{words} Then", "2A = A + A")).claim)
    assert variable.sort is sort


@pytest.mark.parametrize(
    ("words", "caveat"),
    [
        ("We have", ""),
        ("With probability at least one half,", "some probability"),
        ("For all sufficiently large $x$,", "in a limit"),
        ("At the optimum,", "at some point"),
        ("Suppose not. Then", "by contradiction"),
        ("In the base case,", "not stated"),
        ("The constant $y$ may change from line to line.\n\nWe have", "y may change"),
        ("In this section all bounds hold up to constants.\n\nWe have", "roughly"),
        (r"\section{A} In this section we ignore constants. \section{B} We have", ""),
        (r"\section{A} Throughout, we ignore constants. \section{B} We have", "roughly"),
    ],
)
def test_words_that_keep_a_step_from_being_a_slip(words, caveat):
    found = last_step(about(words)).caveat
    assert caveat in found
    assert bool(found) == bool(caveat)


@pytest.mark.parametrize(
    ("words", "claim", "is_read"),
    [
        ("All divisions are integer divisions.\n\n", "2 (n/2) = n", False),
        ("All divisions are integer divisions.\n\n", "n + n = 2n", True),
        ("In floating-point arithmetic,", "(a + b) - b = a", False),
        ("Floating-point numbers come later.\n\nWe have", "(a + b) - b = a", True),
        ("We work over a finite field.\n\n", r"1 + 1 \ne 0", False),
        ("We work over a finite field.\n\n", r"2^{-n} \le 1", True),
    ],
)
def test_another_arithmetic_is_not_read(words, claim, is_read):
    assert isinstance(last_step(about(words, claim)), Unreadable) != is_read


@pytest.mark.parametrize(
    ("text", "role"),
    [
        (r"We have \[ y = 2x \]", "claim"),
        (r"Define \[ y = 2x \]", "definition"),
        (r"We use \[ y := 2x \]", "definition"),
        (r"The update is \[ x_{t+1} = x_t - g_t \]", "definition"),
        (r"Unrolling the recursion, \[ x_t = 2^t x_0 \]", "claim"),
        (r"Suppose that \[ y \le 2x \]", "hypothesis"),
        (r"We need \[ y \le 2x \]", "hypothesis"),
        (r"It is tempting to write \[ y \le 2x \]", "other"),
        (r"Consider \[ x + y \]", "other"),
        ("% pac: skip\n\\[ y \\le 2x \\]", "skipped"),
        (r"We have \[ \frac{x \le 1 \]", "not-read"),
    ],
)
def test_the_role_of_a_display(text, role):
    (display,) = read_scanned(scan_text(text), "a.tex", (), None).displays
    assert display.role == role


def manual_rows(heading):
    page = (ROOT / "docs" / "formulas.md").read_text(encoding="utf-8")
    table = page.partition(heading)[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(.*?)` \| `(.*?)`", table, re.MULTILINE)
    assert len(rows) > 5
    return rows


@pytest.mark.parametrize(("latex", "plain"), manual_rows("| LaTeX | is read as |"))
def test_the_manual_shows_how_formulas_are_read(latex, plain):
    assert last_step(rf"\[ {latex} \le 1 \]").text == f"{plain} <= 1"


@pytest.mark.parametrize(("unclear", "clear"), manual_rows("| ambiguous | write |"))
def test_the_manual_shows_what_is_ambiguous(unclear, clear):
    assert "ambiguous" in last_step(rf"\[ {unclear} \le 1 \]").reason
    assert not isinstance(last_step(rf"\[ {clear} \le 1 \]"), Unreadable)
