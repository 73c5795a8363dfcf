"""Worker processes that can be killed in mid-step, and that wait between calls.

They are fresh interpreters, not `multiprocessing` children. So they import nothing of the
caller's, and may be started from a script with no `__main__` guard, a notebook or a daemon.
"""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from multiprocessing import Pipe

from bounds.checking.jobs import Answer, Job

_PROGRAM = "import sys; sys.path[:] = sys.argv[2:]; from {} import serve; serve(int(sys.argv[1]))"
_MOST_WORKERS = 4
_JOBS_PER_WORKER = 2000  # then it is replaced, and its caches go with it

_idle: list["Worker"] = []


class Worker:
    """One process. It is `ready` once it has loaded the prover, and again after each job."""

    def __init__(self, module: str = "bounds.checking.worker") -> None:
        program = _PROGRAM.format(module)
        self.connection, theirs = Pipe()
        self.ready = False
        self._jobs = 0
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", program, str(theirs.fileno()), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is the checker's to handle
            )

    def start(self, job: Job) -> None:
        """Hand over a job. If the process has died, `receive` will say so."""
        self.ready = False
        self._jobs += 1
        with suppress(OSError):
            self.connection.send(job)

    def receive(self) -> Answer | None:
        """The next answer, or None when it is ready. Raises EOFError if the process has died."""
        try:
            answer: Answer | None = self.connection.recv()
        except OSError as error:
            raise EOFError from error
        self.ready = answer is None
        return answer

    def kill(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        self._process.wait()
        self.connection.close()

    def is_alive(self) -> bool:
        """Whether the process is still there."""
        return self._process.poll() is None

    def release(self) -> None:
        """Keep the process for a later call, unless it is busy, old or one too many."""
        busy = self._jobs > 0 and not self.ready
        if busy or self._jobs >= _JOBS_PER_WORKER or len(_idle) >= capacity():
            self.kill()
        else:
            _idle.append(self)
            _idle.sort(key=lambda worker: worker._jobs)  # the warmest goes out first


def capacity() -> int:
    """How many workers one call uses."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def acquire() -> Worker:
    """A waiting worker that is still alive, or else a new one."""
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive():
            worker.kill()
        return worker
    return Worker()


@atexit.register
def shut_down() -> None:
    """End the waiting workers."""
    with suppress(IndexError):
        while True:
            _idle.pop().kill()


def _disown() -> None:
    while _idle:
        _idle.pop().connection.close()


os.register_at_fork(after_in_child=_disown)
