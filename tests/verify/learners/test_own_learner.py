"""`verify.check_guarantee`, as a user calls it."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st

import verify
from verify.reports import report_for
from verify.reports.terminal import console
from verify.strategies import Problem, problems


def enough(oracle, task):
    gap = task.eps * (1 - 2 * task.eta)
    m = math.ceil(2 * math.log(2 * len(task.rules) / task.delta) / gap**2)
    return oracle.examples(m).disagreements.argmin()


def five_examples(oracle, task):
    return oracle.examples(5).best_rules()


def test_a_sound_learner_is_tested():
    result = verify.check_guarantee(enough, max_problems=15, trials=50)
    assert (result.verdict, result.counterexample) == ("tested", None)


def test_a_broken_learner_gets_a_shrunken_problem_that_repeats(capsys):
    result = verify.check_guarantee(five_examples, trials=100)
    assert result.verdict == "refuted"
    assert len(result.counterexample.rules) <= 3
    assert result == verify.check_guarantee(five_examples, trials=100)
    again = verify.check_guarantee(five_examples, st.just(result.counterexample), trials=100)
    assert again.failures == result.failures
    console().print(report_for(result).terminal(result))
    assert f"{result.failures} of 100" in capsys.readouterr().out


ONE = st.just(Problem([[0, 0], [1, 0]], [1, 1], 0, eps=0.5, delta=0.1))


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        (0, "tested"),
        ({0}, "tested"),
        (np.array([True, False]), "tested"),
        ([True, False], "tested"),
        (1, "refuted"),
        ([0, 1], "refuted"),
        ([], "refuted"),
    ],
)
def test_forms_of_output(output, verdict):
    assert verify.check_guarantee(lambda *_: output, ONE, trials=20).verdict == verdict


@pytest.mark.parametrize("output", [None, 2, -1, 0.5, "h1", [True]])
def test_an_output_that_is_no_rule(output):
    with pytest.raises(verify.RequestError, match="the learner returned"):
        verify.check_guarantee(lambda *_: output, ONE)


def test_a_learners_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        verify.check_guarantee(lambda *_: 1 // 0, ONE)


@pytest.mark.parametrize(
    "call",
    [
        lambda: verify.check_guarantee("a2"),
        lambda: verify.check_guarantee(enough, [1]),
        lambda: verify.check_guarantee(enough, failure="far"),
        lambda: verify.check_guarantee(enough, trials=0),
        lambda: problems(eta=0.5),
        lambda: problems(eps=[]),
        lambda: problems(noise="loud"),
        lambda: Problem([[0], [0]], [1], 0, 0.1, 0.1),
        lambda: Problem([[0, 1]], [1], 0, 0.1, 0.1),
        lambda: Problem([[0]], [1], 1, 0.1, 0.1),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(ValueError, match=r"expected|out of range"):
        call()
