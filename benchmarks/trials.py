"""The speed, memory and scaling of simulations.

Speed: min-disagreement on thresholds:1024 at Theorem 2's sample size, for eps = 0.01, delta = 0.05
and eta = 0.1. The peers draw every example, one in plain Python and one with NumPy, and then find
the best thresholds from running totals. Each figure is CPU time a trial, in this process.

Memory: the peak resident size of `noisypac simulate` on that task, at two numbers of trials.

Scaling: the wall-clock time of A² trials with one job, two jobs, and two single-threaded Dask
workers on loopback. Workers are started and warmed up before the clock runs. All three must give
the same result.
"""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

import click
import numpy as np

from bounds.sizes.catalogue.entries import THEOREM_2
from verify.experiments.classes.geometric import Line, Thresholds
from verify.experiments.simulation import simulate
from verify.experiments.task import Task
from verify.experiments.trials import prepare
from verify.experiments.workers import hire
from verify.learners import a2, min_disagreement

POINTS = 1024
TASK = Task(Line(POINTS), eps=Fraction(1, 100), delta=Fraction(1, 20), eta=Fraction(1, 10))
M = TASK.sample_size(THEOREM_2, N=POINTS + 1)
EPS, ETA = float(TASK.eps), float(TASK.eta)


def fails(errors, target):
    """Whether a threshold with the least of these errors is eps or more from the target."""
    best = np.flatnonzero(errors == np.min(errors))
    return np.abs(best - target).max() >= EPS * POINTS


def python_loop(trials):
    coins = random.Random(0)
    failures = 0
    for _ in range(trials):
        target, balance = coins.randrange(POINTS + 1), [0] * POINTS
        for _ in range(M):
            x = int(coins.random() * POINTS)
            balance[x] += 1 if (x >= target) != (coins.random() < ETA) else -1
        failures += fails(list(accumulate(balance, initial=0)), target)
    return failures


def numpy_loop(trials):
    coins = np.random.default_rng(0)
    failures = 0
    for _ in range(trials):
        target, x = coins.integers(POINTS + 1), coins.integers(POINTS, size=M)
        positive = (x >= target) != (coins.random(M) < ETA)
        counts = np.bincount(2 * x + positive, minlength=2 * POINTS)
        failures += fails(np.cumsum(np.append(0, counts[1::2] - counts[::2])), target)
    return failures


def ours(**changes):
    experiment = prepare(min_disagreement.LEARNER, replace(TASK, **changes))
    return lambda trials: simulate(experiment, trials).test.failures


def speed(scale):
    runs = [
        ("noisypac", ours(), 200_000),
        ("noisypac, m = 10^10", ours(samples=10**10), 200_000),
        (
            "noisypac, a count for every point, as on other classes",
            ours(rules=Thresholds(POINTS)),
            10_000,
        ),
        ("a NumPy loop that draws every example", numpy_loop, 500),
        ("a Python loop that draws every example", python_loop, 40),
    ]
    print(
        f"| m = {M:,} | trials | failures | µs a trial | against noisypac |\n|---|--:|--:|--:|--:|"
    )
    first = None
    for name, run, full in runs:
        trials, started = max(full // scale, 2), time.process_time()
        failures = run(trials)
        each = (time.process_time() - started) / trials
        first = first or each
        print(f"| {name} | {trials:,} | {failures} | {each * 1e6:,.1f} | {each / first:,.1f} |")


def memory(scale):
    line = (
        f"min-disagreement --class thresholds:{POINTS} --eps {EPS} --delta {TASK.delta} --eta {ETA}"
    )
    print("\n| trials | peak memory, MB |\n|--:|--:|")
    for trials in (10**5 // scale, 10**6 // scale):
        command = [sys.executable, "-m", "verify", "simulate", *line.split(), f"--trials={trials}"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"| {trials:,} | {usage.ru_maxrss / 1024:.1f} |")


@contextmanager
def two_dask_workers():
    from distributed import LocalCluster

    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        hire(scheduler=cluster.scheduler_address) as workers,
    ):
        yield workers


def scaling(scale):
    task = Task(Thresholds(64), eps=Fraction(1, 50), delta=Fraction(1, 10), eta=Fraction(1, 100))
    experiment, trials = prepare(a2.LEARNER, task), 6000 // scale
    print(f"\n| {trials:,} trials of A² | seconds | speed-up |\n|---|--:|--:|")
    alone = None
    for name, crew in (
        ("one job", hire(1)),
        ("two jobs", hire(2)),
        ("two Dask workers", two_dask_workers()),
    ):
        with crew as workers:
            simulate(experiment, 400, seed=1, workers=workers)
            started = time.perf_counter()
            result = simulate(experiment, trials, workers=workers)
            seconds = time.perf_counter() - started
        alone = alone or (result, seconds)
        assert result == alone[0]
        print(f"| {name} | {seconds:.1f} | {alone[1] / seconds:.2f} |")


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="Run a twentieth of the trials.")
def main(quick):
    for part in (speed, memory, scaling):
        part(20 if quick else 1)


if __name__ == "__main__":
    main()
