"""Grades a file or a folder. Each submission gets a process of its own, which may die freely."""

import inspect
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic

from verify.errors import RequestError
from verify.grading.job import JOB, LAST_WORDS, OUTCOME, OWN_SIGNAL, Assignment, Job, Limits
from verify.grading.results import Failure, Fault, Grade, Gradebook, NoSubmissionError
from verify.grading.roster import MAX_BYTES, roster

# The child keeps its own time. This is for one whose timers the student's code has switched off.
_PATIENCE_IN_CALLS = 40
# Sets of strings keep one order, and NumPy's threads do not reserve the memory that is allowed.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT")


def grade(
    path: str | os.PathLike[str],
    source: str | type | None = None,
    target: str | type | None = None,
    *,
    require_recover: bool = False,
    problems: str | os.PathLike[str] | None = None,
    time_limit: float = Limits.seconds,
    memory: int = Limits.megabytes,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Grade | Gradebook:
    """Test the reduction in a Python file, or each one in a folder.

    `source` and `target` set the assignment, by name or as classes. `problems` is the file of the
    teacher's own. A submission runs with your rights: this is no security sandbox.
    """
    if os.name != "posix":
        raise RequestError("grade needs Linux or macOS, to limit the submission; try WSL")
    path = Path(path)
    if not path.exists():
        raise RequestError(f"{path}: there is no such file or folder")
    for kind in source, target:
        if isinstance(kind, type) and not kind.__module__.startswith("reductions."):
            problems = problems or _home(kind)
    names = (kind.__name__ if isinstance(kind, type) else kind for kind in (source, target))
    own = Path(problems).resolve() if problems else None
    assignment = Assignment(next(names), next(names), require_recover, own)
    job = Job(None, str(problems or "the assignment"), Limits(time_limit, memory), seed, assignment)
    if problems:
        checked = _graded(job, Event())
        if trouble := checked.failure.detail if checked.failure else checked.obstacle:
            raise RequestError(f"{job.name}: {trouble}")
    if path.is_dir():
        return _grade_folder(path, job, jobs or min(os.cpu_count() or 1, 4), progress)
    return _grade_file(path, job, Event())


def _home(kind: type) -> str:
    with suppress(TypeError, OSError):
        return inspect.getfile(kind)
    raise RequestError(f"{kind.__name__} must be defined in a file that submissions can import")


def _grade_file(path: Path, job: Job, stop: Event) -> Grade:
    if not path.is_file():
        raise NoSubmissionError(f"{path}: it holds no reduction in a .py file")
    with path.open("rb") as stream:
        if len(stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            limit = f"the limit of {MAX_BYTES:,} bytes"
            raise NoSubmissionError(f"{path}: the file is larger than {limit}")
    return _graded(replace(job, path=path.parent.resolve() / path.name, name=str(path)), stop)


def _grade_folder(
    folder: Path, job: Job, jobs: int, progress: Callable[[int, int], object]
) -> Gradebook:
    """One that is no submission fails, and the rest go on."""
    found, stop = roster(folder, job.assignment.problems), Event()
    if not found.entries:
        raise NoSubmissionError(f"{folder}: the folder holds no .py file with a reduction")
    job = replace(job, root=folder.resolve())
    grades: dict[Path, Grade] = {}

    def row(path: Path) -> None:
        try:
            grades[path] = _grade_file(path, job, stop)
        except NoSubmissionError as error:
            grades[path] = Grade(str(path), failure=Failure(None, str(error)))
        except OSError as error:
            grades[path] = Grade(str(path), obstacle=str(error))

    pool = ThreadPoolExecutor(jobs)
    try:
        with suppress(KeyboardInterrupt):
            progress(0, len(found.entries))
            for future in as_completed([pool.submit(row, path) for path in found.entries]):
                future.result()
                progress(len(grades), len(found.entries))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return Gradebook(
        tuple(grades[path] for path in found.entries if path in grades),
        tuple(str(path) for path in found.entries if path not in grades),
        tuple(map(str, found.left_out)),
        str(folder),
    )


def _graded(job: Job, stop: Event, *, retry: bool = True) -> Grade:
    with TemporaryDirectory(prefix="noisypac-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / JOB).write_bytes(pickle.dumps(job))
        status = _run_child(folder, _PATIENCE_IN_CALLS * max(job.limits.wall_seconds, 6), stop)
        if status == 0 and (folder / OUTCOME).exists():
            outcome: Grade | RequestError = pickle.loads((folder / OUTCOME).read_bytes())
            if isinstance(outcome, RequestError):
                raise outcome
            return outcome
        killed = -status in (getattr(signal, name) for name in _FROM_OUTSIDE)
        if (folder / LAST_WORDS).exists() and (not killed or (folder / OWN_SIGNAL).exists()):
            return _post_mortem(job, (folder / LAST_WORDS).read_bytes(), status)
    if retry:
        return _graded(job, stop, retry=False)
    ending = "was killed from outside" if killed else "ended before it read the file"
    return Grade(job.name, obstacle=f"the grading process {ending}, twice: {_ending(status)}")


def _run_child(folder: Path, seconds: float, stop: Event) -> int:
    deadline = monotonic() + seconds
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "verify.grading.child"],
        cwd=folder,
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as child:
        try:
            while monotonic() < deadline:
                if stop.is_set():
                    raise KeyboardInterrupt
                with suppress(subprocess.TimeoutExpired):
                    return child.wait(0.1)
            return -signal.SIGALRM
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)  # with any process that it started


def _ending(status: int) -> str:
    return str(signal.strsignal(-status)) if status < 0 else f"status {status}"


def _post_mortem(job: Job, last_words: bytes, status: int) -> Grade:
    from verify.grading.evidence import instance_data

    fault: Fault = "crash"
    if status == -signal.SIGALRM:
        fault, detail = "timeout", f"a call had not returned after {job.limits.wall_seconds:g} s"
    else:
        detail = f"the process {'was killed:' if status < 0 else 'ended with'} {_ending(status)}"
    if not last_words:
        return Grade(job.name, failure=Failure(fault, f"{detail}, while loading the file"))
    source, target, instances, frozen = pickle.loads(last_words)
    instance = pickle.loads(frozen)
    shown = instance if isinstance(instance, dict) else instance_data(instance)
    return Grade(job.name, source, target, Failure(fault, detail, shown), instances + 1)
