"""The manual's examples are proved, and their near misses are not, whatever the guesses are."""

import re
import time
from pathlib import Path

import pytest
import sympy

from bounds.checking.declared import judge_declared
from bounds.checking.in_setting import judge_in_setting
from bounds.documents.files import read_files
from bounds.kernel.certificate import replay, store
from bounds.kernel.statement import Claim
from bounds.language.plain import read_derivation
from bounds.prover.attempts import Effort
from bounds.prover.calculus import integrals
from bounds.prover.judgement import Cause, Verdict
from bounds.prover.sums.context import Context

MANUAL = (Path(__file__).parents[3] / "docs" / "calculus.md").read_text(encoding="utf-8")
DERIVED, CLASSICAL = (
    re.findall(r"^\| [^|]+ \| (?:`(.+?)` )?\| `(.+)` \|$", part, re.MULTILINE)
    for part in MANUAL.split("## Classical results")
)


def judged(assume, claim, seconds=120):
    text = f"int n, d\nreal a, q, x\n{assume and 'assume'} {assume}\nshow {claim}"
    *lines, step = read_derivation(text).entries
    facts = tuple(fact for line in lines for fact in line.statement)
    return judge_declared(facts, [Claim((), step.claim)], Effort(time.monotonic() + seconds))


def in_a_paper(text, folder):
    (path := folder / "paper.tex").write_text(text)
    (step,) = read_files([path])[0].entries
    effort = Effort(time.monotonic() + 20)
    return judge_in_setting(step, step.setting, [Claim((), step.claim)], effort)


def test_every_row_of_the_manual_is_read():
    assert len(DERIVED) + len(CLASSICAL) == MANUAL.count("` |\n") > 20


@pytest.mark.slow
@pytest.mark.parametrize(("assume", "claim"), [*DERIVED, *CLASSICAL])
def test_an_example_is_certified(assume, claim):
    judgement = judged(assume, claim)
    assert judgement.verdict is Verdict.PROVED, judgement.reason
    assert replay(store(judgement.proof)).parts
    named = [name for name in judgement.rests_on if not name.endswith("has a value")]
    assert named or (assume, claim) not in CLASSICAL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("assume", "claim"),
    [
        ("", "integral(1/x^2, x, -1, 1) = -2"),  # a pole lies between the limits
        ("a >= 1", "integral(x^(-a), x, 1, oo)*(a - 1) = 1"),
        ("", "integral(x, x, -oo, oo) = 0"),
        ("", "integral(x^2, x, 0, a) <= integral(x^2 + 1, x, 0, a)"),  # it may run backwards
        ("", "diff(abs(x), x, 0) = 0"),
        ("", "lim(abs(x)/x, x, 0) = 1"),
        ("", "lim(sin(x), x, oo) = 0"),
        ("-1 <= q < 1", "lim(q^n, n, oo) = 0"),
        ("", "lim(n*(sqrt(n^2 + 1) - n), n, oo) = 0"),
        ("n >= 0", "prod(1 - 1/k, k, 2, n) = 1/max(n, 1/2)"),  # an empty product is 1
        ("", "n*ln(n) = bigO(n)"),
        ("", "n = littleo(n)"),
        ("", "bigO(n) = littleo(n)"),
        ("", "bigO(n) = bigTheta(n)"),
        ("", "-n = bigTheta(n)"),
        ("", "n = bigO(n - n)"),
        ("", "(-1)^n*n + n = bigOmega(n)"),
        ("", "x^2 = bigO(x)"),  # nothing says where x goes
        ("tends(x, 0)", "abs(x) - x = bigO(x^2)"),
        ("tends(n, oo), d <= n", "d*n = bigO(n)"),
        ("tends(n, oo), d >= 1", "d^2/n = bigO(d/n)"),
        ("tends(n, oo)", "ln(a)/n = bigO(1)"),
    ],
)
def test_a_near_miss_is_not_proved(assume, claim, monkeypatch):
    monkeypatch.setattr(Context, "refutes", lambda *_: False)
    judgement = judged(assume, claim, 1.5)
    assert judgement.verdict is not Verdict.PROVED
    assert "internal error" not in judgement.reason


def test_a_wrong_antiderivative_proves_nothing(monkeypatch):
    monkeypatch.setattr(integrals, "antiderivative", lambda _, x, __: sympy.S(3) * x)
    assert judged("", "integral(x^4, x, 0, 1) = 3", 5).verdict is not Verdict.PROVED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "verdict", "cause"),
    [
        (r"As $x \to 0$,", Verdict.PROVED, None),
        (r"When $x$ tends to infinity,", Verdict.UNDECIDED, Cause.SUSPECT),
        (r"We get", Verdict.UNDECIDED, Cause.OPEN),
    ],
)
def test_the_sentence_says_where_a_letter_goes(words, verdict, cause, tmp_path):
    judgement = in_a_paper(rf"{words} \[ x^2 + x = O(x). \]", tmp_path)
    assert judgement.verdict is verdict and cause in (None, judgement.cause)
    assert ("read as x -> " in judgement.reason) == (cause is not Cause.OPEN)
