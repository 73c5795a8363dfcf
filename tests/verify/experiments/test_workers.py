"""The result depends on the seed alone: not on jobs, on workers, or on a worker's death."""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction

import pytest

from verify.errors import RequestError
from verify.experiments import workers
from verify.experiments.classes.geometric import Thresholds
from verify.experiments.simulation import simulate
from verify.experiments.task import Task
from verify.experiments.trials import prepare
from verify.learners import qbc

TASK = Task(Thresholds(64), Fraction(1, 10), Fraction(1, 10))
# Five trials to a batch, so that a short run has many batches.
EXPERIMENT = replace(prepare(qbc.LEARNER, TASK), trial_seconds=0.04)
TRIALS = 200


def test_jobs_do_not_change_the_result():
    with workers.hire(jobs=2) as two:
        assert simulate(EXPERIMENT, TRIALS, workers=two) == simulate(EXPERIMENT, TRIALS)


def test_ctrl_c_reports_the_finished_trials():
    def progress(done, planned):
        if done == 15:
            raise KeyboardInterrupt

    result = simulate(EXPERIMENT, 10**12, progress=progress)
    assert result == replace(simulate(EXPERIMENT, 15), stopped="interrupted")


def test_a_batch_sent_as_the_connection_drops_is_not_awaited():
    class Silent(Executor):
        connected = True

        def submit(self, *arguments):
            self.connected = False
            return Future()

    executor = Silent()
    crew = workers.Workers(executor, connected=lambda: executor.connected)
    assert simulate(EXPERIMENT, 1, workers=crew).stopped == "workers lost"


@pytest.fixture
def dask(tmp_path):
    """Start a Dask program on loopback. It is killed when the test ends."""
    pytest.importorskip("distributed", reason="needs the cluster extra")
    with ExitStack() as cleanup:

        def start(*arguments):
            line = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
            process = subprocess.Popen(
                [*line, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
                cwd=tmp_path,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            return process

        yield start


def eventually(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


@pytest.mark.slow
def test_a_cluster_survives_the_loss_of_a_worker(dask, tmp_path, monkeypatch):
    file = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", file)
    eventually(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
    address = json.loads(file.read_text())["address"]
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 300)
    monkeypatch.setattr(workers, "WORKER_SECONDS", 0.2)
    with pytest.raises(RequestError, match="has no workers"), workers.hire(scheduler=address):
        pass

    from distributed import Client

    doomed, _ = (dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2))
    with Client(address, timeout=300, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=300)

    def kill(process):
        return lambda done, planned: done == 50 and process.kill()

    with workers.hire(scheduler=address) as cluster:
        result = simulate(EXPERIMENT, TRIALS, workers=cluster, progress=kill(doomed))
        assert doomed.wait(timeout=300) != 0
        assert result == simulate(EXPERIMENT, TRIALS)
        orphaned = simulate(EXPERIMENT, 10**6, workers=cluster, progress=kill(scheduler))
        assert simulate(EXPERIMENT, TRIALS, workers=cluster).verdict == "undecided"
    assert orphaned.stopped == "workers lost"
    assert orphaned.test.trials >= 50


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        line = "simulate qbc --class thresholds:8 --eps 0.1 --delta 0.1 --scheduler"
        outcome = cli(*line.split(), address)
    assert outcome.status == 2
    assert "no Dask scheduler answers" in outcome.err


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(RequestError, match=r"noisypac\[cluster\]"), workers.hire(scheduler="x"):
        pass
