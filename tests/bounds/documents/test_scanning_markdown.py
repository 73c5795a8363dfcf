import json

import pytest

from bounds.documents.scanning import scan_file, scan_text
from bounds.errors import FormulaError
from tests.bounds.documents.outlines import displays, latex, markdown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Let *a* [real](/a_(b)) $x>0$ <b>be</b> a_b.", "Let a real $x>0$ be a_b."),
        ("It costs $5 or $6, and $ x $ \\$7.", "It costs $5 or $6, and $x$ $7."),
        (r"As in \[12\], \[Kim 2020\], [@kim] and @eq-one.", "As in CITE, CITE, CITE and REF."),
        ("By {eq}`a`, {cite}`b`: {math}`x>0`, $`y`$.", "By REF, CITE: $x>0$, $y$."),
        (r"Let \(x\), \\(y\_1\\) and \\\(z\\\).", "Let $x$, $y_{1}$ and $z$."),
        ("Let[^1] $x$.\n\n[^1]: Not $y$.\n\nSo", "Let $x$. ¶ So"),
        ("# One {#a}\nA\n\nTwo\n---\nB", "#1 One A ¶ #2 Two B"),
        ("- a\n  1. b\n- c\n\nD", "<list> • a <list> • b </> • c ¶ </> D"),
        ("| $a$ | b |\n|---|---|\n\nA", "A"),
        ("---\ntitle: $$a=b$$\n---\nA", "A"),
        ("<pre>$$a=b$$</pre>A\n~~~python\n$$a=b$$\n~~~", "A"),
        ("Let $$x$$ be $$x>0$$:\n\n$$a<b$$\n\n\\$$y$$ is", "Let $x$ be $x>0$: ¶ [a<b] ¶ $y$ is"),
        ("Let $x$ be $$x>0$$ so", "Let $x$ be [x>0] so"),
    ],
)
def test_running_text(text, expected):
    assert markdown(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Theorem:** A\n\n*Proof.* B ∎\n\nC", "<theorem> A ¶ </> <proof> B </> C"),
        ("> **Lemma 2 (Jensen)**. A\n# H", "<lemma> A </> #1 H"),
        ("__Claim 1.5__ (easy). A", "<claim> A ¶ </>"),
        ("**Proof**. $$a<b \\quad\\blacksquare$$ C", "<proof> [a<b\\quad] </> C"),
        ("**Lemmas are good** A", "Lemmas are good A"),
        ("````{prf:lemma} T\n:label: a\n\nA\n```\ncode\n```\n````\nB", "<lemma a> A </> B"),
        (":::{prf:proof}\nA\n:::\n```{note}\nB\n```", "<proof> A </> B"),
        (
            "::: {#thm-a}\n## Title\nA\n:::\n::: {.proof}\nB\n:::",
            "<theorem thm-a> A </> <proof> B </>",
        ),
        ("::: {unknown}\n$$a<b$$\n:::", "[a<b]"),
        ("```{code-cell} python\n$$a=b$$\n```\n```{r}\nx\n```", ""),
    ],
)
def test_blocks(text, expected):
    assert markdown(text) == expected


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("$$a<b$$ {#eq-one}", "a<b"),
        ("$$\na\n- c\n> b\n$$", "a-c>b"),
        ("$$\n\na<b\n\n$$", "a<b"),
        ("```{math}\n:label: one\n\na<b\n\nc<d\n```", r"a<b\\c<d"),
        ("```{math} a<b\n```", "a<b"),
        (":::{math}\na<b\n:::", "a<b"),
        (r"\\[ a\_1 &lt; \\frac{b}{c} \\]", r"a_1<\frac{b}{c}"),
        (r"\\\[ f\(a\) \\le \\\| b \\\| \\\]", r"f(a)\le\|b\|"),
        (r"$$ \\{a\\} = b^\* $$", r"\{a\}=b^*"),
        ("> $$\\begin{align}\na&<b \\\\\\\n&<c\\end{align}$$", r"a&<b\\&<c"),
        ("\\begin{align}\na&<b \\\\\\\\\n&<c\\end{align}", r"a&<b\\&<c"),
        ("---\nmath:\n  '\\f': '#1+1'\n---\n$$\\f a<b$$", "a+1<b"),
        ("---\nmathjax:\n  macros:\n    f: ['\\ln #1', 1]\n---\n$$\\f a<b$$", r"\ln a<b"),
        ("---\nheader-includes:\n- \\newcommand{\\f}{a}\n---\n$$\\f<b$$", "a<b"),
        ("$\\newcommand{\\f}{a}$\n$$\\f<b$$", "a<b"),
    ],
)
def test_displays(text, meant):
    assert markdown(text) == latex(f"$${meant}$$")


@pytest.mark.parametrize("opener", ["$$", r"\[", r"\begin{align}"])
def test_an_unclosed_display_spoils_no_other(opener):
    found = markdown(f"{opener} a < b\n\nAnd then\n\n$$\nc < d\n$$")
    assert (found[0], found.count("["), found[-5:]) == ("?", 1, "[c<d]")


def test_tokens_keep_their_lines_among_escapes():
    (display, _) = scan_text("> \\\\[ a\\_1\n> \\\\le b \\\\]", markdown=True).parts
    assert [display.source.line(t.start) for t in display.tokens if t.text == "<="] == [2]


CELLS = [
    {"cell_type": "markdown", "source": ["# é\n", "```\n", "left open"]},
    {"cell_type": "code", "source": ["'$$x<y$$'"], "outputs": [{"text": "$$x<y$$"}]},
    {"source": ["So\n", "$$\n", "a<b\n", "$$"], "cell_type": "markdown"},
    {"cell_type": "markdown", "source": "And\n$$c<d$$"},
]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_notebooks_displays_point_into_its_file(tmp_path, indent):
    text = json.dumps({"cells": CELLS, "nbformat": 4}, indent=indent)
    (tmp_path / "a.ipynb").write_text(text)
    lines = [text[: text.index(mark)].count("\n") + 1 for mark in ('"$$\\n', '"And')]
    found = displays(scan_file(tmp_path / "a.ipynb").parts)
    assert found == [(lines[0], "a<b"), (lines[1], "c<d")]


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": 1}]}'])
def test_a_broken_notebook_is_refused(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text)
    with pytest.raises(FormulaError, match="this is no notebook"):
        scan_file(tmp_path / "a.ipynb")
