import random

import pytest

from bounds.documents.parts import Begin, Comment, Display, End, Words
from bounds.documents.scanning import scan_text
from tests.bounds.documents.outlines import displays, latex, written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x>0$, and \(y\)~be real.", "Let $x>0$, and $y$ be real."),
        (r"By \eqref{a}, \lemref{b} and \citep[p.~3]{c}: done", "By REF, REF and CITE: done"),
        (r"\emph{Case 1: $x<0$.} Then", "Case 1: $x<0$. Then"),
        ("one % gone\ntwo\n\nthree % gone\n\nfour", "one two ¶ three ¶ four"),
        (r"\textcolor{red}{Let} \vspace{2mm}$x$\index{x} be 5\%", "Let $x$ be 5%"),
        (r"Let\footnote{Not $x<0$. Ever.} $x>0$.", "Let $x>0$."),
        (r"Let\footnote{See \[a<b\]} $x$ be.\par So", "Let $x$ be. ¶ <footnote> [a<b] </> So"),
        (r"Let \begin{figure}\caption{$x<0$.}\end{figure}$x$ be.", "Let $x$ be."),
        (r"see\footnote{\url{a%20b}} \href{c%20d}{this} $x$", "see this $x$"),
        (r"$a \text{ if $b$} c$ and $d$$e$", "$a if bc$ and $d$$e$"),
        (r"\section*{The \emph{end}}\paragraph{Step 1.} Go", "#2 The end #5 Step 1. Go"),
        (r"\begin{itemize}\item[If $x$:] a \item b\end{itemize}", "<list> • If $x$: a • b </>"),
        (r"\documentclass{a}\title{T} junk \begin{document}Hi\end{document} junk", "Hi"),
    ],
)
def test_running_text(text, expected):
    assert latex(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\begin{lem}[Jensen]\label{a} A \end{lem}", "<lemma a> A </>"),
        (r"\newtheorem{zz}[thm]{Main Theorem}\begin{zz}A\end{zz}", "<theorem> A </>"),
        (r"\newtheorem*{w}{Warning}\begin{w}A\end{w}", "<warning> A </>"),
        (r"\declaretheorem[name=Fact]{f}\begin{f}A\end{f}", "<fact> A </>"),
        (r"\begin{restatable}[T]{lemma}{again}A\end{restatable}", "<lemma> A </>"),
        (r"\begin{proof}[Proof of \Cref{a,b}]A\end{proof}", "<proof ->a ->b> A </>"),
        (r"\begin{proof}\proves{a}\uses{b}A\end{proof}", "<proof ->a> A </>"),
        (r"\begin{theorem}{Let $x$ be.}\end{theorem}", "<theorem> Let $x$ be. </>"),
        (r"\begin{lemma}\[a<b\label{e}\]\end{lemma}", "<lemma> [a<b] </>"),
        (
            r"\newenvironment{proofof}[1]{\textit{Of #1}}{}\begin{proofof}{\ref{a}}A\end{proofof}",
            "<proof ->a> A </>",
        ),
        (
            r"\newenvironment{z}{\par{\bf Claim.}}{}\begin{z}A\end{z}B",
            "<claim> A </> B",
        ),
        (r"\def\bl{\begin{lemma}}\def\el{\end{lemma}}\bl A \el", "<lemma> A </>"),
        (r"\begin{lemma}\begin{itemize}\item A\end{lemma}\end{x}", "<lemma> <list> • A </> </>"),
        (
            "\\noindent\\textbf{Lemma 2.} A\n\n{\\it Proof}. B $\\square$ C",
            "<lemma> A ¶ </> <proof> B </> C",
        ),
        (r"\textbf{Claim: $x>0$.} A \section{S}", "<claim> $x>0$. A </> #2 S"),
        (r"\section{Proof of Lemma~\ref{a}} A", "#2 Proof of Lemma REF <proof ->a> A </>"),
        (r"\textbf{Proof by picture is none} A", "Proof by picture is none A"),
        (r"By \textbf{Lemma 2.} A", "By Lemma 2. A"),
    ],
)
def test_blocks(text, expected):
    assert latex(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"\al{ 2+2 = 5 }",
        r"\eqn{label}{ x \le y }",
        "\\beq\n\\frac{a}{b} = c\n\\eeq",
        r"\begin{myeq} a &= b \\ &< c \end{myeq}",
        r"\begin{align} a < b",
        r"\[ a < b",
        "$$ a < b\n\nAnd then",
        "$$ a < b",
        r"\newcommand\eq[1]{\[#1\]} \eq{ \frac{a{b} < c",
    ],
)
def test_a_formula_that_cannot_be_reached_is_reported_once(text):
    found = latex(f"{text}\n\n$$ c < d $$")
    assert (found.count("?"), found.count("["), found[-5:]) == (1, 1, "[c<d]")


@pytest.mark.parametrize(
    "text",
    [
        r"\includegraphics[width=0.5\textwidth]{a=b.png}",
        r"\mysetup{colour=red, size=2} \other[a=b]{text}",
        r"\parindent=0pt \tolerance = 1000 \setbox0=\hbox{a}",
        r"\note{we take $x = 1$} \note{a value that is = to it}",
        r"\begin{box}[title=A] Some words, $a = b$. \end{box}",
        r"\only<2->{Some words}",
        r"\begin{tikzpicture}\draw ($(a)$$(b)$) node {\[x=y\]};\end{tikzpicture}",
        r"\begin{tabular}{cc} \foo{a = b} & $a$ \\[2mm] $b$$c$ \end{tabular}",
        r"\begin{algorithm}\State $x = 1$ \If{x = y}\end{algorithm}",
        r"\[\begin{tikzcd} A \arrow[r, bend=2] & B \end{tikzcd}\]",
        r"\begin{lstlisting} $$ a = b $$ \end{lstlisting} \lstinline!$$!",
        r"\excludecomment{old}\begin{old} \[a=b\] \end{old}",
        r"\NewEnviron{old}{}\begin{old} \[a=b\] \end{old}",
        r"\newcommand\hide[1]{}\hide{\[a=b\]}",
        r"\newif\iflong \iflong \[a=b\] \ifx ab\fi \fi",
    ],
)
def test_no_false_display_and_no_false_alarm(text):
    found = latex(f"{text}\n\n$$ c < d $$")
    assert (found.count("?"), found.count("[c<d]"), "[a" in found, "[x" in found) == (0, 1, 0, 0)


@pytest.mark.parametrize("broken", [r"\frac{a}{b < c", r"a} < b", r"\text{for a < b"])
@pytest.mark.parametrize("display", ["$$ @ $$", r"\[ @ \]", r"\begin{align} @ \end{align}"])
def test_an_unbalanced_brace_spoils_one_display(broken, display):
    text = "\n".join(display.replace("@", formula) for formula in (broken, "c < d"))
    assert displays(scan_text(text).parts)[1:] == [(2, "c<d")]


def test_parts_stand_at_their_own_lines():
    text = "\\def\\eq#1{\\[#1\\]}one\ntwo \\eq{a\n< b % pac: skip\n}\n% pac: int n"
    one, two, display, comment, *_ = [
        part for part in scan_text(text).parts if not isinstance(part, Words) or part.text.strip()
    ]
    assert [part.line for part in (one, two, display, *display.comments, comment)] == [
        1,
        2,
        2,
        3,
        5,
    ]
    assert [display.source.line(token.start) for token in display.tokens] == [2, 3, 3]


def test_a_comment_is_read_under_the_macros_of_its_place():
    text = "\\def\\v{a}\n% pac: \\v > 0\n\\def\\v{b}\n% pac: \\v > 0"
    comments = [part for part in scan_text(text).parts if isinstance(part, Comment)]
    assert [written(comment.tokens()) for comment in comments] == ["a>0", "b>0"]


@pytest.mark.parametrize("markdown", [False, True])
def test_any_jumble_of_markup_gives_nested_blocks(markdown):
    words = (
        r"$ $$ \[ \] \( \) { } [ ] \begin{lemma} \end{lemma} \begin{align} \end{align} \item \foo "
        r"\begin{itemize} \end{itemize} \footnote{ \textbf{Proof.} {\bf \section{ \def\a#1{ \a \\ "
        r"\iffalse \ifx \else \fi \begin{table} \end{table} \begin \end \label \csname \let \qed "
        r"\newenvironment{e} \begin{e} \end{e} \NewDocumentCommand \expandafter \input \verb| % x "
        r"= ``` ```{prf:lemma} ```math ::: - > # **Lemma.** ` <!-- --> [^1]: pac: \\[ \\] \abs"
    )
    generator, seen = random.Random(1), 0
    for _ in range(400):
        text = "".join(
            w + generator.choice(["", " ", "\n", "\n\n"])
            for w in generator.choices(words.split(), k=25)
        )
        depth = 0
        for part in scan_text(text, markdown=markdown).parts:
            depth += isinstance(part, Begin) - isinstance(part, End)
            seen += isinstance(part, Display)
            assert depth >= 0, text
        assert depth == 0, text
    assert seen > 10
