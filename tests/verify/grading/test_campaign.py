"""Which reductions pass, and where the others fail. These run in this process, to be quick.

Allowances are cut here. `python -m benchmarks.grading` grades the same files in full.
"""

import inspect
import signal
import sys

import pytest

import verify
from reductions.problems.gadgets import GADGETS
from tests.conftest import ROOT
from tests.verify.grading.submissions import (
    EXPONENTIAL,
    IS_VC,
    UNUSUAL,
    VC_VC,
    WRONG_EARLY,
    WRONG_LATE,
    submission,
)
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
        return grade_here(Job(tmp_path / "it.py", "it.py", Limits(seconds=600)), tmp_path)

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
def test_a_failure_on_a_larger_instance_is_shrunk(grade, name):
    text, fault, size = WRONG_LATE[name]
    failure = grade(text, (14,), _SMALL_EFFORT=0, LARGER=(14,)).failure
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
    allowances = {"_SMALL_EFFORT": 0, "LARGER": (size or 8,)}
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
    result = grade((SHIPPED | UNUSUAL)[name], _SMALL_EFFORT=30_000, LARGER=())
    assert result.failure is None
    assert 0 < result.yes_instances <= result.instances
    assert not any("polynomial" in warning for warning in result.warnings)


LONG_NUMBERS = submission(
    "SubsetSum, SubsetSum",
    "scale = 2 ** (GROWTH)\n"
    "return SubsetSum([scale * x for x in instance.numbers], scale * instance.target)",
)
UNARY = submission(
    "SubsetSum, SubsetSum",
    "return SubsetSum([*instance.numbers, *[0] * instance.target], instance.target)",
)
BRUTE_FORCE = submission(
    VC_VC,
    "size = n - nx.max_weight_clique(nx.complement(G), None)[1]\n"
    "return VertexCover(nx.Graph(), 0 if size <= k else -1)",
)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (EXPONENTIAL, "the output seems to grow faster than a polynomial"),
        (UNUSUAL["pads with a cube"], None),
        (LONG_NUMBERS.replace("GROWTH", "2 ** len(instance.numbers)"), "numbers seem to grow"),
        (LONG_NUMBERS.replace("GROWTH", "len(instance.numbers) ** 3"), None),
        (UNARY, "the output seems to grow faster than a polynomial"),
        (BRUTE_FORCE, "reduce finds the answer itself"),
    ],
    ids=["2^n", "n^3", "2^n bits", "n^3 bits", "unary", "brute force"],
)
def test_only_growth_that_no_polynomial_reduction_has_is_remarked_on(grade, text, warning):
    sizes = [size for size in growth.SIZES if size <= 32]
    result = grade(text, sizes, _SMALL_EFFORT=1000, LARGER=())
    assert result.verdict == "passed"
    remarks = [remark for remark in result.warnings if "polynomial" in remark]
    assert [warning in remark for remark in remarks] == [True] * (warning is not None)


def test_a_reduction_whose_outputs_cannot_be_decided_does_not_pass(grade):
    text = submission(IS_VC, "G.add_nodes_from(range(9, 2000 * n))\nreturn VertexCover(G, n - k)")
    result = grade(text, _SMALL_EFFORT=100_000, LARGER=())
    assert (result.verdict, result.fault) == ("undecided", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG_LATE)
def test_every_late_failure_is_found_at_the_full_allowances(tmp_path, name):
    (tmp_path / "it.py").write_text(WRONG_LATE[name][0], encoding="utf-8")
    assert verify.grade(tmp_path / "it.py", time_limit=20).verdict == "failed"
