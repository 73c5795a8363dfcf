"""Runs an experiment's batches here, in local processes or on a Dask cluster."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache

from verify.errors import RequestError
from verify.experiments.processes import LocalPool
from verify.experiments.statistics import Tally
from verify.experiments.trials import Experiment

MAX_JOBS = 256
CONNECT_SECONDS = 5
WORKER_SECONDS = 10
POLL_SECONDS = 0.5
BATCHES_AHEAD = 4


class WorkersLost(Exception):
    """A local process was killed, or the scheduler went away."""


@dataclass(frozen=True)
class Workers:
    """`count` workers behind an executor, or this process alone."""

    executor: Executor | None = None
    count: int = 1
    connected: Callable[[], bool] = lambda: True

    def tallies(self, experiment: Experiment, trials: int, seed: int) -> Iterator[Tally]:
        """Each batch's tally, in order. Only a few batches are under way at a time."""
        batches = experiment.batches(trials)
        if self.executor is None:
            yield from (experiment.run_batch(seed, *batch) for batch in batches)
            return
        packed = pickle.dumps(experiment)
        waiting: deque[Future[Tally]] = deque()
        try:
            for batch in batches:
                self._check_connection()
                waiting.append(self.executor.submit(_run_packed, packed, seed, *batch))
                if len(waiting) >= BATCHES_AHEAD * self.count:
                    yield self._result(waiting.popleft())
            yield from map(self._result, waiting)
        except (BrokenExecutor, CancelledError):
            raise WorkersLost from None

    def _result(self, future: Future[Tally]) -> Tally:
        # Dask never settles a future that was submitted just as its scheduler went away.
        while not wait([future], timeout=POLL_SECONDS).done:
            self._check_connection()
        return future.result()

    def _check_connection(self) -> None:
        if not self.connected():
            raise WorkersLost


@contextmanager
def hire(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """The workers of the Dask `scheduler` if it is given, else `jobs` processes."""
    if not 1 <= jobs <= MAX_JOBS:
        raise RequestError(f"jobs is {jobs}; expected 1 to {MAX_JOBS}")
    if scheduler is not None and jobs > 1:
        raise RequestError("--jobs and --scheduler each say where to run; give one of them")
    with ExitStack() as cleanup:
        if scheduler is not None:
            yield _cluster(scheduler, cleanup)
        else:
            yield _processes(jobs, cleanup) if jobs > 1 else Workers()


def _processes(jobs: int, cleanup: ExitStack) -> Workers:
    pool = LocalPool(jobs, "spawn")
    cleanup.callback(pool.shutdown, cancel_futures=True)
    return Workers(pool, jobs)


def _cluster(address: str, cleanup: ExitStack) -> Workers:
    try:
        from distributed import Client
    except ImportError:
        raise RequestError("--scheduler needs Dask: pip install 'noisypac[cluster]'") from None
    # Dask logs a traceback for each failure that it also raises.
    log = logging.getLogger("distributed")
    cleanup.callback(log.setLevel, log.level)
    log.setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        raise RequestError(
            f"no Dask scheduler answers at {address!r}; start one with `dask scheduler` and give "
            "its address, such as tcp://127.0.0.1:8786, or use --jobs"
        ) from None
    cleanup.callback(client.close)
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise RequestError(
            f"the scheduler at {address} has no workers; start one with `dask worker {address}`"
        ) from None
    threads = sum(client.nthreads().values())
    return Workers(client.get_executor(pure=False), threads, lambda: client.status == "running")


# A worker keeps the experiment, and with it the arrays that its class has cached.
_unpack = lru_cache(maxsize=1)(pickle.loads)


def _run_packed(packed: bytes, seed: int, number: int, size: int) -> Tally:
    experiment: Experiment = _unpack(packed)
    return experiment.run_batch(seed, number, size)
