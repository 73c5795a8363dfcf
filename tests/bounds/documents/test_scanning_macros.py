import pytest

from bounds.documents.scanning import scan_text
from bounds.errors import FormulaError
from tests.bounds.documents.outlines import displays, latex


def tokens(text):
    return [written for _, written in displays(scan_text(text).parts)]


@pytest.mark.parametrize(
    ("preamble", "used", "meant"),
    [
        (r"\newcommand*\f[2][n]{#1+#2}", r"\f{a} - \f[b]c", "n+a - b+c"),
        (r"\def\f(#1,#2){#2-#1}", r"\f(a,{b,c})", "b,c-a"),
        (r"\def\f#1\stop{(#1)}", r"\f a+b\stop", "(a+b)"),
        (r"\def\f#1{\def\g##1{#1+##1}}\f a", r"\g b", "a+b"),
        (r"\def\a{x}\edef\a{\a+y}", r"\a", "x+y"),
        (r"\let\old\sqrt \renewcommand\sqrt[1]{2\old{#1}}", r"\sqrt x", r"2\let\sqrt\relax\sqrt x"),
        (r"\def\a{x}\providecommand\a{y}\providecommand\abs{z}", r"\a\abs", "xz"),
        (
            r"\NewDocumentCommand\f{s O{2} m o}{\IfBooleanT{#1}{-}#3^#2\IfValueT{#4}{+#4}}",
            r"\f{a} = \f*[3]{b}[c]",
            "a^2 = -b^3+c",
        ),
        (r"\NewDocumentCommand\f{e{_} d()}{\IfNoValueTF{#1}{0}{#1}+#2}", r"\f_a((b))", "a+(b)"),
        (r"\DeclarePairedDelimiterX\f[2]{[}{]}{#1\delimsize,#2}", r"\f*{a}{b}", "[a,b]"),
        (r"\DeclarePairedDelimiterXPP\f[1]{g}(){^2}{#1}", r"\f[\big]{a}", "g(a)^2"),
        (r"\newcommand\f[1][]{x\ifx\relax#1\relax\else_#1\fi}", r"\f+\f[\eta]", r"x+x_\eta"),
        (r"\newcommand\f[1]{\if\relax\detokenize{#1}\relax 0\else#1\fi}", r"\f{}+\f{ab}", "0+ab"),
        (r"\newcommand\f[1]{\ifthenelse{\equal{#1}{}}{0}{#1}}", r"\f{}+\f a", "0+a"),
        (r"\def\f{\@ifstar\f@a\f@b}\def\f@a{a}\def\f@b{b}", r"\f*+\f", "a+b"),
        (r"\def\f{\ifmmode a\else$b$\fi}", r"\f", "a"),
        (r"\newif\ifa\atrue \ifa\def\f{1}\else\def\f{2}\fi", r"\f", "1"),
        (r"\def\v{0}\ifnum\v=1 \def\f{1}\else\def\f{2}\fi", r"\f", "2"),
        (r"\newtoggle{t}\toggletrue{t}\iftoggle{t}{\def\f{1}}{\def\f{2}}", r"\f", "1"),
        (r"\def\f{1}\ifdefined\f\else\def\f{2}\fi\@ifundefined{g}{\def\g{3}}{}", r"\f+\g", "1+3"),
        (
            r"\def\each#1{\ifx\each#1\else\one{#1}\expandafter\each\fi}"
            r"\def\one#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\each ABC\each",
            r"\cA+\cC",
            r"\mathcal{A}+\mathcal{C}",
        ),
        (r"\foreach\x in {A,...,D}{\expandafter\xdef\csname v\x\endcsname{2\x}}", r"\vC", "2C"),
        (r"\newenvironment{p}{\left(}{\right)}", r"\begin{p}a\end{p}", "(a)"),
        (r"\def\[{\left[}\def\]{\right]}", r"\[a\]", "[a]"),
        (r"\def\f{1}\begin{proof}\def\f{2}\end{proof}{\def\f{3}}", r"\f", "1"),
        (r"\renewcommand\ln{\@unknown\inside}", r"\ln x", r"\let\ln\relax\ln x"),
        ("", r"\abs{x} + \norm*{y} + \ceil{z}", r"\lvert x\rvert+\lVert y\rVert+\lceil z\rceil"),
        ("", r"\qty(a) \qty{b} \pdv{f}{x}", r"(a)\{b\}\frac{\partial f}{\partial x}"),
        (r"\newcommand\abs{a}", r"\abs{x}", "a{x}"),
    ],
)
def test_a_macro_reads_as_what_it_stands_for(preamble, used, meant):
    assert tokens(f"{preamble}\n$$ {used} $$") == tokens(f"$$ {meant} $$") != []


@pytest.mark.parametrize(
    "text",
    [
        r"\def\[{\begin{equation}}\def\]{\end{equation}} \[ a<b \]",
        r"\def\bal#1\eal{\begin{align}#1\end{align}} \bal a<b \eal",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}}\def\stop{\ee} \be a<b \stop",
        r"\newcommand\eq[2][x]{\begin{equation}\label{#1}#2\end{equation}} \eq[y]{a<b}",
        r"\newenvironment{e}{\equation}{\endequation} \begin{e} a<b \end{e}",
        r"\newenvironment{problem}{\[}{\]} \begin{problem} a<b \end{problem}",
        r"\newenvironment{e}{$$}{$$} \begin{e} a<b \end{e}",
        r"\NewEnviron{e}{\begin{align}\BODY\end{align}} \begin{e} a<b \end{e}",
        r"\NewDocumentEnvironment{e}{o +b}{\[#2\]}{} \begin{e}[x] a<b \end{e}",
        r"\newcommand\new[1]{{\color{red}#1}} \new{\[ a<b \]}",
    ],
)
def test_macros_that_display(text):
    assert latex(text) == "[a<b]"


def test_macros_that_hold_inline_mathematics():
    text = r"\def\a{$x>0$}\newcommand\b{\ensuremath{y}\xspace} Let \a, \b be."
    assert latex(text) == "Let $x>0$, $y$ be."


@pytest.mark.parametrize("use", [r"\a", r"$\a$", r"\[\a\]"])
@pytest.mark.parametrize("body", [r"\a", r"x\a\a", r"\b", r"\csname a\endcsname"])
@pytest.mark.parametrize("markdown", [False, True])
def test_a_macro_without_end_is_refused(body, use, markdown, monkeypatch):
    monkeypatch.setattr("bounds.language.latex.expansion.MAX_EXPANSION", 1000)
    with pytest.raises(FormulaError, match=r"paper, line 2: \\\w+ expands without end"):
        scan_text(rf"\def\a{{{body}}}\def\b{{\a}}" + f"\n{use}", "paper", markdown=markdown)


def test_macros_that_expand_too_far_in_all_are_refused(monkeypatch):
    monkeypatch.setattr("bounds.language.latex.expansion.MAX_TOTAL_EXPANSION", 1000)
    with pytest.raises(FormulaError, match="1,000 symbols in all"):
        scan_text(r"\def\a{xxxxxxxxxx}" + r"$\a$ " * 100)


def test_a_loop_that_only_tex_can_end_is_passed_over(monkeypatch):
    monkeypatch.setattr("bounds.language.latex.expansion.MAX_EXPANSION", 1000)
    assert tokens(r"\def\a{\ifdim\x<\y\a\fi}\a \[a<b\]") == ["a<b"]


def test_a_long_argument_is_no_runaway(monkeypatch):
    monkeypatch.setattr("bounds.language.latex.expansion.MAX_EXPANSION", 1000)
    assert len(tokens(r"\def\new#1{#1}\new{" + r"\[a<b\] " * 500 + "}")) == 500
