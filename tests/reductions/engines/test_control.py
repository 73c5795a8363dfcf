"""Time limits, Ctrl-C, progress, child processes and the checks on what engines report."""

import random
import subprocess
import sys

import pytest

from reductions import DataError, Sample, decide, minimize, native
from reductions.engines import crew
from reductions.engines.chains import Chains
from reductions.engines.child import in_child
from reductions.engines.ladder import ladder
from reductions.engines.racing import race
from reductions.engines.sweep import sweep_search
from reductions.engines.task import WAITING, Task
from reductions.solving import ENGINES
from tests.reductions.engines.support import least_count, needs_kernel, noisy_sample

SMALL = noisy_sample(3, 60, [1] * 9)


@pytest.fixture(scope="module")
def hopeless():
    """Random labels on many nearly full columns: no engine finishes."""
    rng = random.Random(0)
    columns = [0] * 120
    for _ in range(4):
        columns = [column | rng.getrandbits(1500) for column in columns]
    return Sample.from_columns(columns, rng.getrandbits(1500), 1500)


@pytest.fixture
def children(monkeypatch):
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


@pytest.mark.parametrize("engine", ["maxsat", "sat"])
def test_clause_engines_answer_from_a_child_process(engine, children):
    best = minimize(SMALL, engine)
    assert (best.disagreements, best.optimal, best.engine) == (least_count(SMALL), True, engine)
    assert [child.returncode is not None for child in children] == [True]


def test_a_child_that_waits_for_its_turns_gives_the_same_answer():
    sample = noisy_sample(3, 150, [1] * 12)
    assert minimize(sample, "maxsat", jobs=1) == minimize(sample, "maxsat")


def stalling(task, tick):
    task.prove("maxsat", 1)
    while True:
        tick()


def test_a_child_that_does_not_help_is_stopped(hopeless, children):
    task = Task(hopeless, None, None)
    turns = [signal for signal in in_child(task, stalling, patience=30) if signal is None]
    assert (len(turns), task.lower_bound) == (34, 1)
    assert [child.returncode is not None for child in children] == [True]


@needs_kernel
def test_one_job_starts_no_thread(hopeless, monkeypatch):
    monkeypatch.setattr(crew, "Thread", None)
    assert not minimize(hopeless, "search", time_limit=0.1, jobs=1).optimal


@needs_kernel
def test_the_ladder_climbs_to_the_optimum_and_no_further():
    sample = noisy_sample(2, 500, [40] * 8, 0.6)
    task, rungs = Task(sample, None, None), []
    list(ladder(task, lambda rung: rungs.append(rung.target) or sweep_search(rung)))
    assert task.best[0] == task.lower_bound == minimize(sample).disagreements
    assert len(rungs) > 2
    assert rungs == sorted(set(rungs))


@needs_kernel
def test_categories_of_one_row_are_dropped():
    sample = noisy_sample(2, 300, [200, 200], 1)
    columns = [*sample.chains.values(), *(1 << row for row in range(300))]
    task = Task(Sample.from_columns(columns, sample.labels, 300), None, None)
    chains = Chains(task)
    list(chains.drop_dear())
    assert chains.plain == []
    least = min(minimize(sample).disagreements, sample.labels.bit_count() - 1)
    assert minimize(task.sample).disagreements == least


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_limit_leaves_a_recounted_rule_and_no_process(engine, hopeless, children):
    best = minimize(hopeless, engine, time_limit=0.1)
    assert not best.optimal
    assert not best.interrupted
    assert best.lower_bound < best.disagreements == hopeless.disagreements(best.variables)
    assert all(child.returncode is not None for child in children)


def test_a_decision_that_runs_out_of_time_has_no_answer(hopeless):
    assert decide(hopeless, below=560, time_limit=0).answer is None


@pytest.mark.parametrize("engine", ["auto", "maxsat"])
def test_ctrl_c_returns_the_best_so_far(engine, hopeless, children):
    seen = []

    def interrupt(result):
        seen.append(result)
        if result.lower_bound:
            raise KeyboardInterrupt

    best = minimize(hopeless, engine, progress=interrupt)
    assert best.interrupted
    assert (best.variables, best.lower_bound) == (seen[-1].variables, seen[-1].lower_bound)
    assert all(child.returncode is not None for child in children)


def test_progress_closes_in_on_the_answer():
    seen = []
    best = minimize(noisy_sample(1, 300, [1] * 20), progress=seen.append)
    assert seen[-1] == best
    bounds = [result.lower_bound for result in seen]
    counts = [result.disagreements for result in reversed(seen)]
    assert bounds + counts == sorted(bounds + counts)


def test_a_race_gives_no_extra_turns_while_an_engine_waits():
    turns = []

    def engine(name, signals):
        for signal in signals:
            turns.append(name if signal is None else "wait")
            yield signal

    list(race([engine("a", [None] * 3), engine("b", [WAITING, WAITING, None])]))
    assert turns == ["a", "wait", "wait", "b", "a", "a"]


def test_reports_that_contradict_a_recount_are_errors():
    task = Task(SMALL, None, 0)
    with pytest.raises(RuntimeError, match="exceeds a known rule"):
        task.prove("search", task.best[0] + 1)
    with pytest.raises(RuntimeError, match="contradicts a bound"):
        task.offer("search", minimize(SMALL).variables)


@needs_kernel
def test_the_result_names_the_search_that_ran(monkeypatch):
    assert minimize(SMALL).engine == "search"
    assert minimize(Sample.from_arrays([[0], [0]], [0, 1], [2**70, 1])).engine == "search-python"
    monkeypatch.setattr(native, "kernel", None)
    assert minimize(SMALL).engine == "search-python"


def test_a_small_solve_imports_nothing_heavy():
    program = (
        "import sys; from reductions import Sample, minimize\n"
        "minimize(Sample.from_arrays([[0, 1], [1, 1]], [0, 1]))\n"
        "print(*{'numpy', 'pysat', 'networkx', 'subprocess'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert run.stdout.split() == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "fast"}, "engine is 'fast'"),
        ({"time_limit": -1}, "time_limit is -1"),
        ({"time_limit": float("nan")}, "time_limit is nan"),
        ({"time_limit": "3"}, "time_limit is '3'"),
        ({"max_size": -1}, "max_size is -1"),
        ({"jobs": 0}, "jobs is 0"),
        ({"below": 1.5}, "below is 1.5"),
        ({"sample": [[0]]}, "sample is a list"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(DataError, match=message):
        decide(**{"sample": SMALL, "below": 1} | options)
