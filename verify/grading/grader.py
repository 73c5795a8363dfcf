"""Grades a file or a folder. Each submission gets a process of its own, which may die freely."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from verify.errors import RequestError
from verify.grading.job import JOB, LAST_WORDS, OUTCOME, Job, Limits
from verify.grading.results import Failure, Fault, Grade, Gradebook

MAX_BYTES = 1_000_000
# The child keeps its own time. This is for one whose timers the student's code has switched off.
_PATIENCE_IN_CALLS = 40
# Sets of strings keep one order, and NumPy's threads do not reserve the memory that is allowed.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


def grade_file(path: Path, limits: Limits, seed: int = 0) -> Grade:
    """Test the reduction in a Python file."""
    if os.name != "posix":
        raise RequestError("grade needs Linux or macOS, to limit the submission; try WSL")
    with path.open("rb") as stream:
        if len(stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise RequestError(f"{path}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    job = Job(path.resolve(), str(path), limits, seed)
    with TemporaryDirectory(prefix="noisypac-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / JOB).write_bytes(pickle.dumps(job))
        status = _run_child(folder, _PATIENCE_IN_CALLS * max(limits.wall_seconds, 6))
        if status != 0 or not (folder / OUTCOME).exists():
            return _post_mortem(job, folder / LAST_WORDS, status)
        outcome: Grade | RequestError = pickle.loads((folder / OUTCOME).read_bytes())
    if isinstance(outcome, RequestError):
        raise outcome
    return outcome


def grade_folder(
    folder: Path,
    limits: Limits,
    seed: int = 0,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Gradebook:
    """Test each Python file in a folder. One that is no submission fails, and the rest go on."""
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".py" and not path.name.startswith((".", "__")) and path.is_file()
    )
    if not paths:
        raise RequestError(f"{folder}: the folder holds no .py file")
    grades: list[Grade] = []
    with suppress(KeyboardInterrupt):
        for path in paths:
            progress(len(grades), len(paths))
            try:
                grades.append(grade_file(path, limits, seed))
            except (RequestError, OSError) as error:
                grades.append(Grade(str(path), failure=Failure(None, str(error))))
    return Gradebook(tuple(grades), tuple(map(str, paths[len(grades) :])))


def _run_child(folder: Path, seconds: float) -> int:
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
            return child.wait(seconds)
        except subprocess.TimeoutExpired:
            return -signal.SIGALRM
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)  # with any process that it started


def _post_mortem(job: Job, last_words: Path, status: int) -> Grade:
    from verify.grading.evidence import instance_data

    fault: Fault = "crash"
    if status == -signal.SIGALRM:
        fault, detail = "timeout", f"a call had not returned after {job.limits.wall_seconds:g} s"
    elif status < 0:
        detail = f"the process was killed: {signal.strsignal(-status)}"
    else:
        detail = f"the process ended with status {status}"
    if not last_words.exists() or not last_words.stat().st_size:
        return Grade(job.name, failure=Failure(fault, f"{detail}, while loading the file"))
    source, target, instances, frozen = pickle.loads(last_words.read_bytes())
    failure = Failure(fault, detail, instance_data(pickle.loads(frozen)))
    return Grade(job.name, source, target, failure, instances + 1)
