"""`verify.check_guarantee`, as a user calls it."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import strategies as st

import verify
from tests.conftest import ROOT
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


SQUARE = Problem([[1, 0, 0], [1, 1, 0], [0, 0, 1]], [1, 1, 1], 1, eps=0.1, delta=0.1)


def ask_all(oracle, task):
    return [oracle.label(point) for point in range(task.rules.points)]


@pytest.mark.parametrize("form", [bool, int, float, lambda label: 2 * label - 1])
@pytest.mark.parametrize("drawn", [SQUARE, problems(eta=0), "monomials:3"])
def test_a_label_for_each_point(form, drawn):
    def learner(oracle, task):
        return np.array([form(label) for label in ask_all(oracle, task)])

    assert verify.check_guarantee(learner, drawn, max_problems=8, trials=10).verdict == "tested"


def test_as_many_flags_as_points_stay_flags():
    def learner(oracle, task):
        return oracle.examples(200).best_rules()

    assert verify.check_guarantee(learner, SQUARE, trials=20).verdict == "tested"


def test_an_output_that_reads_both_ways_is_not_refuted_on_a_guess():
    def three(oracle, task):
        return [oracle.label(0), oracle.label(1), oracle.label(2)]

    with pytest.raises(verify.RequestError, match="could name rules or label the points"):
        verify.check_guarantee(three, SQUARE)
    assert verify.check_guarantee(three, SQUARE, returns="labels").verdict == "tested"
    assert verify.check_guarantee(three, SQUARE, returns="rules").verdict == "refuted"


@pytest.mark.parametrize(
    ("eps", "failure", "verdict"),
    [
        (0.3, "distance", "tested"),
        (0.25, "distance", "refuted"),
        (0.25, "excess", "tested"),
        (0.3, "exact", "refuted"),
    ],
)
def test_a_labelling_outside_the_class(eps, failure, verdict):
    problem = Problem([[0, 0, 0, 0], [1, 1, 1, 1]], [1, 1, 1, 1], 0, eps=eps, delta=0.1)
    result = verify.check_guarantee(
        lambda *_: [True, False, False, False], problem, failure=failure
    )
    assert result.verdict == verdict


def test_a_class_by_its_name():
    options = {"max_problems": 6, "trials": 40, "eps": 0.05}
    assert verify.check_guarantee(enough, "intervals:8", eta=0.2, **options).verdict == "tested"
    found = verify.check_guarantee(five_examples, "thresholds:16", **options).counterexample
    assert len(found.rules) == 17


@pytest.mark.slow
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_script_needs_no_guard_and_leaves_nothing_behind(tmp_path, method):
    (tmp_path / "script.py").write_text(
        f"import multiprocessing, verify\nmultiprocessing.set_start_method({method!r})\n"
        "result = verify.audit(['a2/labels', 'tda/labels'], jobs=2)\n"
        "print([entry.as_expected for entry in result.entries])\n"
        "print(verify.check_guarantee(lambda *_: 0, trials=20).verdict)\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[True, True]\nrefuted\n", "")
    assert [path.name for path in tmp_path.iterdir()] == ["script.py"]
