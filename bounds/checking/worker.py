"""The program of a worker process: answer jobs until the checker hangs up."""

import gc
import os
import resource
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from bounds.checking.jobs import Job
from bounds.checking.steps import answers
from bounds.numeric.expert import consulting
from bounds.prover.expert import Prover

MEMORY_CAP = 1 << 30
_SPARE_SECONDS = 10
_YOUNG_OBJECTS = 50_000


def serve(descriptor: int) -> None:
    """Send None when ready, and for each job its answers followed by None."""
    with suppress(ValueError, OSError):  # the limit is lower already, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())  # past the imports, it has nothing to say
    sys.setrecursionlimit(5000)
    gc.freeze()  # the search makes many small terms and few cycles, so full collections are waste
    gc.set_threshold(_YOUNG_OBJECTS)
    connection = Connection(descriptor)
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(connection, jobs), daemon=True).start()
    while True:
        connection.send(None)
        job = jobs.get()
        # If the checker is killed while native code holds the interpreter, this signal ends us.
        signal.setitimer(signal.ITIMER_PROF, job.seconds + _SPARE_SECONDS)
        with consulting(Prover()):
            for answer in answers(job):
                connection.send(answer)


def _listen(connection: Connection, jobs: SimpleQueue[Job]) -> None:
    try:
        while True:
            jobs.put(connection.recv())
    finally:
        os._exit(0)
