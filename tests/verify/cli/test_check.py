"""The `check` command: its exit status, its JSON and its terminal output."""

import pytest

from bounds.checking.check import check_derivations
from bounds.documents.reader import read_document


@pytest.fixture
def write(tmp_path):
    def call(text, name="proof.pac"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return call


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("show x^2 >= 0", 0),
        ("show x^2 > 0", 1),
        ("show 1/x = 1/x", 1),
        ("assume x < x\nshow x = x", 1),
        ("solve x: x*y <= 1", 3),
        ("solve x: x*y <= 1\nshow x > 0", 1),
        ("assume x > 0", 2),
        ("show x >", 2),
    ],
)
def test_exit_status(cli, write, lines, status):
    assert cli("check", write(f"real x, y\n{lines}")).status == status


def test_json(cli, write):
    path = write("int n\ngiven positive: n >= 1\nshow n^2 <= 2^n\nsolve n: 2*n > 6")
    report = cli("check", path, "--json").json
    refuted, solved = report["steps"]
    assert report["established"] is False
    assert refuted.pop("reason").startswith("it is false at n = 3")
    assert refuted == {
        "file": str(path),
        "line": 3,
        "text": "n^2 <= 2^n",
        "verdict": "refuted",
        "witness": {"n": "3"},
        "left": "9",
        "right": "8",
        "subterm": None,
        "rests_on": [],
        "result": None,
        "hypotheses": [{"file": str(path), "line": 2, "text": "n >= 1"}],
        "cause": None,
        "conditions": [],
        "repair": None,
        "certified": False,
    }
    assert (solved["result"], solved["rests_on"], solved["witness"]) == (
        "n > 3",
        ["positive"],
        None,
    )


def test_assume_applies_to_each_file_and_files_share_nothing_else(cli, write):
    first = write("real x\nassume x > 1\nshow x^2 > 1", "first.pac")
    second = write("real x\nshow x^2 > 0\nshow x^2 > 1", "second.pac")
    steps = cli("check", first, second, "--assume", "x > 0", "--json").json["steps"]
    assert [step["verdict"] for step in steps] == ["proved", "proved", "refuted"]


def test_the_base_of_a_bare_log(cli, write):
    path = write(r"\[ \log 8 = 3 \]", "paper.tex")
    assert [cli("check", path, "--log-base", base).status for base in "2e"] == [0, 1]


def test_the_terminal_shows_each_formula_and_keeps_text_as_text(cli, write):
    path = write("real x\nshow x^2 >= 0\nshow x > 0", "[red]\x1b.pac")
    out = cli("check", path).out
    assert "[red]\\x1b.pac" in "".join(out.split())
    assert "x^2 >= 0" in out
    assert "1 proved, 1 refuted" in out


PAPER = r"""Let $a$ and $b$ be positive, as in \cite{someone}. Expanding,
\begin{align}
  (a+b)^2 - (a-b)^2 &= (a^2 + 2ab + b^2) - (a^2 + 2ab + b^2) \\
    &= 4ab \\
    &\le 2a^2 + 2b^2 .
\end{align}
For the regret we have \[ 1/\eta + \eta \ge 2 \]
and by the theorem \[ f(a) \le b . \]
"""


def outcomes(report):
    return [(step["line"], step["cause"] or step["verdict"]) for step in report["steps"]]


def test_a_slip_in_the_middle_of_a_chain_is_reported_once(cli, write):
    report = cli("check", write(PAPER, "paper.tex"), "--json").json
    assert outcomes(report) == [
        (3, "suspect"),
        (4, "needs-fact"),
        (5, "proved"),
        (7, "conditional"),
        (8, "needs-fact"),
    ]
    assert report["steps"][0]["repair"].endswith("- (a^2 - 2*a*b + b^2)")
    assert "carries on line 3" in report["steps"][1]["reason"]
    assert report["steps"][3]["conditions"] == ["eta > 0"]


@pytest.mark.slow
def test_a_slip_in_rearranging_an_equation_is_reported_once(cli, write):
    paper = r"""Suppose $F = \frac{R^2/(p - 1)}{(1 - R^2)/(n - p)}$. Then
        \[ F \frac{n - p}{p - 1} = \frac{R^2}{1 - R^2} \]
        and so \[ F \frac{n - p}{p - 1} (1 - R^2) = R^2 . \]"""
    report = cli("check", write(paper, "paper.tex"), "--json").json
    assert outcomes(report) == [(2, "suspect"), (3, "needs-fact")]


def test_a_conclusion_that_sums_up_a_slip_is_no_second_one(cli, write):
    paper = "Let $x > 0$.\n\\[ (x+1)^2 = x^2 + 3x + 1\n = x (x + 3) + 1. \\]\n"
    paper += "So \\[ (x+1)^2 = x (x + 3) + 1 \\]"
    (_, first), *later = outcomes(cli("check", write(paper, "a.tex"), "--json").json)
    assert first in ("refuted", "suspect")
    assert later == [(3, "proved"), (4, "needs-fact")]


def test_two_slips_in_a_chain_are_both_reported(cli, write):
    paper = "Expanding it,\n\\[ (x+1)^2 = x^2 + 3x + 1\n = x (x + 3) + 2 \\]"
    assert outcomes(cli("check", write(paper, "a.tex"), "--json").json) == [
        (2, "suspect"),
        (3, "suspect"),
    ]


@pytest.mark.parametrize(
    ("least", "status", "listed"),
    [("undecided", 3, [3, 4, 7, 8]), ("suspect", 1, [3, 7]), ("refuted", 0, [3, 7])],
)
def test_fail_on_and_lines(cli, write, least, status, listed):
    path = write(PAPER, "paper.tex")
    outcome = cli("check", path, "--fail-on", least, "--lines")
    lines = outcome.out.splitlines()
    assert outcome.status == status
    assert [line.split(": ")[0] for line in lines] == [f"{path}:{n}" for n in listed]
    assert lines[0].split(": ")[1] == "suspect"


@pytest.mark.parametrize(("line", "verdict"), [(3, "refuted"), (5, "proved"), (7, "proved")])
def test_an_extracted_step_is_a_derivation_with_its_hypotheses(cli, write, line, verdict):
    outcome = cli("check", write(PAPER, "paper.tex"), "--extract", f"paper.tex:{line}")
    assert outcome.status == 0
    assert "given line 3" not in outcome.out
    (step,) = cli("check", write(outcome.out), "--json").json["steps"]
    assert step["verdict"] == verdict


def test_extract_names_an_unproved_claim_and_parts_the_uses_of_a_letter(cli, write):
    paper = "Let $n > 1$. We know \\[ x_n \\le x \\log n. \\]\nSo \\[ x_n - 1 < x \\log n \\]"
    text = cli("check", write(paper, "a.tex"), "--extract", 2).out
    (step,) = cli("check", write(text), "--json").json["steps"]
    assert (step["verdict"], step["rests_on"]) == ("proved", ["line 1"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--extract", "1"], "the nearest is on line 3"),
        (["--extract", "x"], "expected a line"),
        (["--extract", "3", "--lines"], "takes no"),
        (["other.tex", "--extract", "3"], "several files"),
    ],
)
def test_extract_refuses(cli, write, arguments, message, monkeypatch):
    monkeypatch.chdir(write(PAPER, "other.tex").parent)
    outcome = cli("check", write(PAPER, "paper.tex"), *arguments)
    assert outcome.status == 2
    assert message in outcome.err


def test_each_step_is_reported_before_the_run_ends():
    events = []
    result = check_derivations(
        [read_document(PAPER)], progress=lambda done, _: events.append(done), found=events.append
    )
    assert [event for event in events if not isinstance(event, int)] == list(result.steps)
    assert any(isinstance(event, int) for event in events[events.index(result.steps[0]) :])


def test_a_chapter_takes_the_macros_of_its_book(cli, write):
    book = write(r"\newcommand{\sq}[1]{(#1)^2} \input{chapter} \[ 1 = 2 \]", "book.tex")
    chapter = write(r"\[ \sq{x} \ge 0 \]", "chapter.tex")
    assert cli("check", chapter, "--macros", book).status == 0
    assert cli("check", chapter).status == 3


def test_a_folder_checks_each_file_once_and_warns_of_one_with_no_step(cli, write):
    write(r"\input{part}\input{part}", "main.tex")
    write(r"\[ 1 < 2 \]", "part.tex")
    outcome = cli("check", write("Only words.", "notes.md").parent, "--json")
    assert (outcome.status, len(outcome.json["steps"])) == (0, 1)
    assert "notes.md: there is no step" in outcome.err


@pytest.mark.parametrize(
    ("text", "established"),
    [
        (r"\documentclass{article}\input{gone}\begin{document}\[ 1 < 2 \]\end{document}", True),
        (r"\documentclass{article}\begin{document}\input{gone}\[ 1 < 2 \]\end{document}", False),
    ],
)
def test_a_missing_input_in_the_text_may_hide_steps(cli, write, text, established):
    outcome = cli("check", write(text, "a.tex"), "--json")
    assert outcome.json["established"] is established
    assert "gone is not read" in outcome.err


@pytest.mark.parametrize(
    ("text", "message"),
    [(r"\input{a} \[ 1 < 2 \]", "cycle"), (r"\def\x{\x\x} \[ \x < 2 \]", "without end")],
)
def test_a_document_that_never_ends_is_bad_input(cli, write, text, message):
    outcome = cli("check", write(text, "a.tex"))
    assert outcome.status == 2
    assert message in outcome.err


def test_an_unbalanced_brace_spoils_one_display(cli, write):
    path = write("\\[ \\frac{1}{2 < 1 \\]\n\n\\[ 1 < 2 \\]", "a.tex")
    assert outcomes(cli("check", path, "--json").json) == [(1, "not-read"), (3, "proved")]


def test_a_missing_file_is_bad_input(cli, tmp_path):
    outcome = cli("check", tmp_path / "absent.pac", "--json")
    assert outcome.status == 2
    assert "absent.pac" in outcome.json["error"]
