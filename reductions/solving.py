"""The two questions about a sample: the least F, and whether some rule has F < c."""

from collections.abc import Callable
from time import monotonic

from reductions.arrays import whole_number
from reductions.engines.portfolio import start
from reductions.engines.task import Task
from reductions.errors import DataError
from reductions.results import Decision, Optimum
from reductions.sample import Sample

ENGINES = ("auto", "search", "maxsat", "sat")

Progress = Callable[[Optimum], object]


def minimize(
    sample: Sample,
    engine: str = "auto",
    time_limit: float | None = None,
    *,
    max_size: int | None = None,
    progress: Progress | None = None,
    jobs: int | None = None,
) -> Optimum:
    """The conjunction of at most `max_size` variables with the fewest disagreements.

    After `time_limit` seconds, or on Ctrl-C, the best rule so far is returned with a lower bound.
    `progress` is called with such a result whenever the rule or the bound improves.
    `jobs` is the most cores to use: by default all, up to eight.
    """
    return _solve(sample, None, engine, time_limit, max_size, progress, jobs)


def decide(
    sample: Sample,
    below: int,
    engine: str = "auto",
    time_limit: float | None = None,
    *,
    max_size: int | None = None,
    progress: Progress | None = None,
    jobs: int | None = None,
) -> Decision:
    """Whether some conjunction has fewer than `below` disagreements.

    It stops as soon as that is known. The other arguments are those of `minimize`.
    """
    below = whole_number(below, "below", least=None)
    best = _solve(sample, below, engine, time_limit, max_size, progress, jobs)
    return Decision(**vars(best), below=below)


def _solve(
    sample: Sample,
    below: int | None,
    engine: str,
    time_limit: float | None,
    max_size: int | None,
    progress: Progress | None,
    jobs: int | None,
) -> Optimum:
    if not isinstance(sample, Sample):
        raise DataError(f"sample is a {type(sample).__name__}: build one with Sample.from_arrays")
    if engine not in ENGINES:
        raise DataError(f"engine is {engine!r}, but must be one of {', '.join(ENGINES)}")
    deadline = monotonic() + _seconds(time_limit)
    max_size = None if max_size is None else whole_number(max_size, "max_size")
    jobs = None if jobs is None else whole_number(jobs, "jobs", least=1)
    task = Task(sample, below, max_size, jobs)
    steps = start(task, engine)
    shown = None
    try:
        for _ in () if task.settled else steps:
            if task.settled or monotonic() >= deadline:
                break
            if progress and shown != (shown := (task.best[0], task.lower_bound)):
                progress(_result(task))
        if progress and shown != (task.best[0], task.lower_bound):
            progress(_result(task))
    except KeyboardInterrupt:
        return _result(task, interrupted=True)
    finally:
        steps.close()
    return _result(task)


def _seconds(time_limit: float | None) -> float:
    try:
        if time_limit is None or time_limit >= 1e9:
            return float("inf")
        if time_limit >= 0:
            return float(time_limit)
    except TypeError:
        pass
    raise DataError(f"time_limit is {time_limit!r}, but must be None or seconds >= 0")


def _result(task: Task, interrupted: bool = False) -> Optimum:
    count, rule = task.best
    return Optimum(rule, count, task.lower_bound, task.engine, interrupted)
