"""Which reductions pass, and where the others fail. These run in this process, to be quick.

Allowances are cut here. `python -m benchmarks.grading` grades the same files in full.
"""

import inspect
import signal
import sys

import pytest

from reductions.problems.gadgets import GADGETS
from tests.conftest import ROOT
from tests.verify.grading.submissions import EXPONENTIAL, UNUSUAL, WRONG_EARLY, WRONG_LATE
from verify.grading import campaign, growth
from verify.grading.child import grade_here
from verify.grading.job import Job, Limits

SHIPPED = {gadget.__name__.split(".")[-1]: inspect.getsource(gadget) for gadget in GADGETS}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def call(text, sizes=(3, 4), **allowances):
        for name, value in allowances.items():
            monkeypatch.setattr(campaign, name, value)
        monkeypatch.setattr(growth, "SIZES", sizes)
        (tmp_path / "it.py").write_text(text, encoding="utf-8")
        with (tmp_path / "last-words").open("wb") as stream:
            job = Job(tmp_path / "it.py", "it.py", Limits(seconds=600), seed=0)
            return grade_here(job, stream.fileno())

    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(campaign, "_EFFORT_AT_A_SIZE", 8000)
    monkeypatch.setattr("verify.grading.trial._EFFORT_OF_A_SECOND", 1)  # the clock plays no part
    handler = signal.getsignal(signal.SIGPROF)
    yield call
    signal.signal(signal.SIGPROF, handler)


def order(counterexample):
    _, first, *_ = counterexample.values()
    return first if isinstance(first, int) else len(first)


@pytest.mark.parametrize("name", WRONG_EARLY)
def test_a_wrong_reduction_fails_on_its_smallest_instance(grade, name):
    text, fault, size = WRONG_EARLY[name]
    failure = grade(text).failure
    assert (failure.fault, failure.smallest) == (fault, True)
    assert order(failure.counterexample) == size


@pytest.mark.parametrize(
    "name", ["eight vertices", "k above n, late", "large k", "one-digit names", "crashes late"]
)
def test_a_failure_from_hypothesis_is_shrunk(grade, name):
    text, fault, size = WRONG_LATE[name]
    failure = grade(text, (14,), _SMALL_EFFORT=0, _DRAWN_EFFORT=150_000, LARGER=()).failure
    assert (failure.fault, order(failure.counterexample)) == (fault, size)


@pytest.mark.parametrize(
    "name",
    [
        "high degree",
        "many edges",
        "cubic, late",
        "seven-cycle",
        "cuts long clauses short",
        "shares the new variables",
    ],
)
def test_a_rare_instance_is_among_the_landmarks(grade, name):
    text, fault, size = WRONG_LATE[name]
    allowances = {"_SMALL_EFFORT": 0, "_DRAWN_EFFORT": 0, "LARGER": (size or 8,)}
    assert grade(text, (14,), **allowances).failure.fault == fault


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("submissions/off_by_one", "yes-to-no"),
        ("exercises/clique_to_cover", "no-to-yes"),
        ("exercises/colouring_to_sat", "bad-recovery"),
        ("exercises/one_copy", "bad-recovery"),
    ],
)
def test_the_exercises_leave_something_to_do(grade, name, fault):
    assert grade((ROOT / "examples" / f"{name}.py").read_text("utf-8")).failure.fault == fault


@pytest.mark.parametrize("name", SHIPPED | UNUSUAL)
def test_a_right_reduction_passes(grade, name):
    result = grade((SHIPPED | UNUSUAL)[name], _SMALL_EFFORT=30_000, _DRAWN_EFFORT=3000, LARGER=())
    assert result.failure is None
    assert 0 < result.yes_instances <= result.instances
    assert not any("polynomial" in warning for warning in result.warnings)


@pytest.mark.parametrize(
    ("text", "warned"),
    [(EXPONENTIAL, True), (UNUSUAL["pads with a cube"], False)],
    ids=["2^n", "n^3"],
)
def test_only_exponential_growth_is_remarked_on(grade, text, warned):
    result = grade(text, growth.SIZES, _SMALL_EFFORT=1000, _DRAWN_EFFORT=0, LARGER=())
    assert result.verdict == "passed"
    assert any("faster than a polynomial" in warning for warning in result.warnings) == warned
