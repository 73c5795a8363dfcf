"""Proved steps help later ones, in the same way whatever order the workers finish in."""

import math
import time

import pytest

from bounds import check
from bounds.checking.jobs import Answer
from bounds.checking.lemmas import choose
from bounds.checking.plan import Plan
from bounds.checking.task import undecided
from bounds.documents.reader import read_document
from bounds.language.plain import read_derivation
from bounds.prover import attempts
from bounds.prover.abstraction import prove_abstractly
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Judgement, Lemma, Verdict
from bounds.prover.questions import Question
from bounds.sizes.derivations import FOLDER
from tests.bounds.judging import statement


def lemma(line, conclusion, premise=""):
    return Lemma(statement(premise), statement(conclusion), (line,), frozenset([f"given {line}"]))


def test_a_long_chain_is_offered_as_one_lemma():
    chain = [lemma(i, f"x + {i} {'<' if i == 7 else '<='} x + {i + 1}") for i in range(30)]
    claim = statement("x + 0 < x + 30")
    (whole,) = (offer for offer in choose(chain, claim) if offer.conclusion == claim)
    assert whole.lines == tuple(range(30))
    assert len(whole.rests_on) == 30


@pytest.mark.parametrize("second", ["y >= z", "y != z"])
def test_a_chain_that_turns_is_not_joined(second):
    proved = (lemma(1, "x <= y"), lemma(2, second))
    assert choose(proved, statement("x <= z")) == proved


def test_only_the_lemmas_that_were_used_are_named_and_inherited(monkeypatch):
    monkeypatch.setattr(attempts, "_proved", {})
    monkeypatch.setattr(attempts, "prove", lambda goal, seconds: None)
    lemmas = (
        lemma(1, "x^2 >= 0"),
        lemma(2, "x^4 >= 0"),
        lemma(3, "x^6 >= 0", premise="x^2 >= 0"),
        lemma(4, "x^6 >= 0", premise="x > 1"),
    )
    proof = Question((), (), *statement("x^6 >= 0")).settle(Effort(math.inf, True, lemmas))
    assert proof.argument == "from lines 1 and 3: as shown there"
    assert proof.rests_on == {"given 1", "given 3"}
    assert proof.theorem.hypotheses == {*lemmas[0].formulas(), *lemmas[2].formulas()}


HARD, HARDER = "sum(binomial(n, k)/(k + 1), k, 0, 9)", "exp(floor(x))"


@pytest.mark.parametrize(
    ("claim", "proved"),
    [
        (f"y^2*{HARD} - 1 < y^2*{HARDER}", True),
        (f"{HARD} + ln({HARDER}) <= {HARDER} + ln({HARDER})", True),
        (f"y*{HARD} <= y*{HARDER}", False),
        (f"{HARD} + 0*ln({HARDER} + 1 - exp(0 + floor(x))) <= {HARDER}", False),
    ],
)
def test_the_sides_of_a_lemma_are_treated_as_unknowns(claim, proved):
    known, effort = statement(f"{HARD} <= {HARDER}"), Effort(time.monotonic() + 120)
    assert bool(prove_abstractly(statement("n >= 1"), known, *statement(claim), effort)) == proved


def end(plan, task, verdict):
    claims = (Implication((), task.entry.claim),)
    task.answer = Answer(Judgement(Verdict(verdict), ""), claims)
    plan.end_pass(task, 0.0)


@pytest.mark.parametrize("earlier", ["proved", "refuted"])
def test_a_pass_that_ran_ahead_is_repeated_only_if_it_missed_a_lemma(earlier):
    plan = Plan([read_derivation("real x\nshow x^2 >= 0\nshow x^2 >= -1")], 10)
    first, second = plan.next_task(), plan.next_task()
    end(plan, second, "undecided")
    assert plan.next_task() is second
    assert (second.job.thorough, second.job.lemmas) == (True, ())
    end(plan, second, "undecided")
    assert not second.final

    end(plan, first, earlier)
    if earlier == "proved":
        assert plan.next_task() is second
        assert [offer.lines for offer in second.job.lemmas] == [(2,)]
    else:
        assert (plan.next_task(), plan.unfinished) == (None, 0)


@pytest.mark.parametrize(
    ("middle", "summary", "verdict"),
    [("<", "<", "proved"), ("<=", "<=", "proved"), ("<", ">", "refuted"), (">", "<", "proved")],
)
def test_a_step_that_sums_up_a_chain_is_judged_like_any_other(middle, summary, verdict):
    text = f"real x\nshow x < x + 1\n {middle} x + 2\nshow x {summary} x + 2"
    assert check(text, time_limit=120).steps[-1].verdict == verdict


def test_the_two_passes_share_the_time_limit():
    plan = Plan([read_derivation("real x\nshow x^2 >= 0")], 10)
    task = plan.next_task()
    task.answer = undecided("")
    plan.end_pass(task, 3.0)
    assert plan.next_task().job.seconds == 7


@pytest.mark.slow
def test_a_step_for_all_indices_helps_a_sum_and_its_certificate_replays(cli, tmp_path):
    path, proofs = tmp_path / "steps.pac", tmp_path / "proofs.json"
    path.write_text(
        "int n, i\nsequence a, b, c\n"
        "assume n >= 1\n"
        "assume for all i: a[i] <= b[i]^2 - c[i]^2\n"
        "assume for all i: abs(b[i]) <= 1\n"
        "show for all i: a[i] <= 1\n"
        "show sum(a[i], i, 1, n) <= n\n"
        "show for all i: a[i] <= 0\n"
        "show sum(a[i], i, 1, n) <= 0\n"
    )
    steps = cli("check", path, "--json", "--certificate", proofs).json["steps"]
    assert [step["verdict"] == "proved" for step in steps] == [True, True, False, False]
    assert cli("certify", proofs).status == 0

    path = FOLDER / "theorem-1.pac"
    steps = cli("check", path, "--json", "--certificate", proofs, "--time-limit", 60).json["steps"]
    assert steps[-2]["reason"].startswith(f"from line {steps[-4]['line']}:")
    assert cli("certify", proofs).status == 0


def test_a_chain_goes_on_from_a_side_with_a_comparison_inside():
    text = "random X\nshow 0 <= Pr(X > 1)\n<= 1"
    assert read_derivation(text).entries[-1].text == "Pr(X > 1) <= 1"


@pytest.mark.parametrize("earlier", ["proved", "undecided"])
def test_a_step_of_a_paper_that_ran_ahead_is_repeated_only_if_its_premises_changed(earlier):
    plan = Plan([read_document(r"We have \[ f(x) \le g(x) \le f(x) + 1 . \]")], 10)
    first, second = plan.next_task(), plan.next_task()
    end(plan, second, "undecided")
    assert not second.final

    end(plan, first, earlier)
    if earlier == "proved":
        assert plan.next_task() is second
        assert [premise.standing for premise in second.job.entry.setting.premises] == ["proved"]
    else:
        assert (plan.next_task(), plan.unfinished) == (None, 0)
