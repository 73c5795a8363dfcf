"""Local worker processes, for the audit's claims and for batches of trials."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from threading import Thread
from types import ModuleType
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class LocalPool(ProcessPoolExecutor):
    """Workers that never run the caller's script, so that it needs no `__main__` guard."""

    def __init__(self, jobs: int, start_method: str | None = None) -> None:
        super().__init__(jobs, multiprocessing.get_context(start_method), _follow_parent)
        self._others = set(multiprocessing.active_children())

    def submit(
        self, job: Callable[Arguments, Result], /, *args: Arguments.args, **named: Arguments.kwargs
    ) -> Future[Result]:
        # Workers start here, and one that is not forked imports whatever `__main__` names.
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            return super().submit(job, *args, **named)
        finally:
            sys.modules["__main__"] = script

    def terminate(self) -> None:
        """End the workers now. `shutdown` can only wait for the jobs that have started."""
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.terminate()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, even if it is killed."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, args=(multiprocessing.parent_process(),), daemon=True).start()
