"""Runs an experiment's batches here, in local processes or on a Dask cluster."""

import logging
import multiprocessing
import pickle
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache

from verify.errors import RequestError
from verify.experiments.statistics import Tally
from verify.experiments.trials import Experiment

MAX_JOBS = 256
CONNECT_SECONDS = 5
WORKER_SECONDS = 10
BATCHES_AHEAD = 4


@dataclass(frozen=True)
class Workers:
    """`count` workers behind an executor, or this process alone."""

    executor: Executor | None = None
    count: int = 1

    def tallies(
        self, experiment: Experiment, trials: int, seed: int
    ) -> Generator[Tally, None, None]:
        """Each batch's tally, in order. Only a few batches are under way at a time."""
        batches = experiment.batches(trials)
        if self.executor is None:
            yield from (experiment.run_batch(seed, *batch) for batch in batches)
            return
        packed = pickle.dumps(experiment)
        waiting: deque[Future[Tally]] = deque()
        try:
            for batch in batches:
                waiting.append(self.executor.submit(_run_packed, packed, seed, *batch))
                if len(waiting) >= BATCHES_AHEAD * self.count:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except (BrokenExecutor, CancelledError):
            raise WorkersLost from None
        finally:
            for future in waiting:
                future.cancel()


class WorkersLost(Exception):
    """A local process was killed, or the scheduler went away."""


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
    context = multiprocessing.get_context("spawn")
    deaf = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(jobs, context, initializer=signal.signal, initargs=deaf)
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
    return Workers(client.get_executor(pure=False), sum(client.nthreads().values()))


# A worker keeps the experiment, and with it the arrays that its class has cached.
_unpack = lru_cache(maxsize=1)(pickle.loads)


def _run_packed(packed: bytes, seed: int, number: int, size: int) -> Tally:
    experiment: Experiment = _unpack(packed)
    return experiment.run_batch(seed, number, size)
