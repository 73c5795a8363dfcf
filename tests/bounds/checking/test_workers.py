"""Workers that hang, die or are interrupted, and the places that `check` is called from."""

import signal
import subprocess
import sys

import pytest

from bounds import check
from bounds.algebra.interrupt import within
from bounds.checking import pool
from bounds.checking.check import check_derivations
from bounds.language.plain import read_derivation


@pytest.fixture
def started(monkeypatch):
    """The processes that are handed a job. One on line 1 is first sent the signal `.blow`."""

    class Started(list):
        blow = None

    processes, start = Started(), pool.Worker.start

    def spy(worker, job):
        processes.append(worker._process)
        if processes.blow and job.entry.line == 1:
            worker._process.send_signal(processes.blow)
        start(worker, job)

    monkeypatch.setattr(pool.Worker, "start", spy)
    return processes


def test_a_worker_that_hangs_is_killed_at_the_limit(started):
    started.blow = signal.SIGSTOP
    (step,) = check("show 1 < 2", time_limit=0.2).steps
    assert step.verdict == "undecided"
    assert "time limit" in step.reason
    assert started[0].returncode == -signal.SIGKILL


def test_a_worker_that_dies_costs_only_its_step(started):
    started.blow = signal.SIGKILL
    first, second = check("show 1 < 2\nshow 2 < 3", time_limit=120).steps
    assert (first.verdict, second.verdict) == ("undecided", "proved")
    assert "crashed" in first.reason


def test_later_calls_use_the_same_worker_unless_it_has_died(started):
    assert check("show 1 < 2").established and check("show 1 < 2").established
    assert started[0] is started[1]
    started[0].kill()
    started[0].wait()
    assert check("show 1 < 2").established


def test_an_interrupt_keeps_what_is_known_and_ends_busy_workers(started, monkeypatch):
    monkeypatch.setattr(pool, "capacity", lambda: 2)
    started.blow = signal.SIGSTOP

    def progress(done, total):
        if done:
            raise KeyboardInterrupt

    derivation = read_derivation("show 1 < 2\nshow 2 < 3")
    result = check_derivations([derivation], time_limit=120, progress=progress)
    assert result.interrupted
    assert [step.verdict for step in result.steps] == ["undecided", "proved"]
    assert started[0].returncode == -signal.SIGKILL


SCRIPT = """
import multiprocessing, sys, threading
from bounds import check

def show(text):
    print(check(text).steps[0].verdict, flush=True)

show("show 1 < 2")
for runner in (threading.Thread, multiprocessing.get_context("fork").Process):
    child = runner(target=show, args=("show 2 < 1",), daemon=True)
    child.start()
    child.join()
show("show 1 < 2")
print({"sympy", "z3"} & set(sys.modules))
"""


def test_a_script_without_a_guard_a_thread_and_a_daemon_may_all_call_check(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert (run.stdout.split(), run.stderr) == (
        ["proved", "refuted", "refuted", "proved", "set()"],
        "",
    )


def test_a_call_that_never_ends_is_given_up():
    def stubborn():
        while True:
            try:
                signal.pause()
            except Exception:
                continue

    assert within(0.01, stubborn) is None
    assert within(60, lambda: 5) == 5
    assert within(60, lambda: [within(0.01, stubborn), 5]) == [None, 5]
    assert within(0.01, lambda: [within(60, stubborn), stubborn()]) is None
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL


def test_a_worker_starts_without_sympy():
    script = "import sys, bounds.checking.worker; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
