"""Running an engine in a child process, which can be killed whatever its SAT solver is doing.

The child reports its rules and bounds, and a mark after each counted step of work. The parent
reads them one step at a time, so a race against the child has the same winner on every run. Under
a limit on cores, the child also waits for its turn after each step.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from queue import Empty, Queue
from threading import Thread
from typing import Any

from reductions.encoding.formula import Tick
from reductions.engines.task import WAITING, Child, Task

# An engine that cannot yield. It calls its second argument after each step instead.
Blocking = Callable[[Task, Tick], None]

# Steps that pass while Python starts in the child, so that the other engines need not wait.
_START_UP_STEPS = 4
_PATIENCE = 0.05


def in_child(task: Task, engine: Blocking, patience: float = inf) -> Child:
    """Pass on what a child process finds, until it ends. Closing the generator kills the child.

    So do `patience` steps in which it finds nothing, if they are also most of its steps.
    """
    request = pickle.dumps((engine, task))
    messages: Queue[tuple[Any, ...] | None] = Queue()
    turns: Queue[bool] = Queue()
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the parent alone.
    )
    try:
        Thread(target=_tell, args=(child, request, turns), daemon=True).start()
        Thread(target=_listen, args=(child, messages), daemon=True).start()
        yield from [None] * _START_UP_STEPS
        steps = idle = 0
        while idle < max(patience, steps / 2):
            try:
                message = messages.get(timeout=_PATIENCE)
            except Empty:
                yield WAITING
                continue
            match message:
                case ("rule", name, variables):
                    task.offer(name, variables)
                case ("bound", name, bound):
                    task.prove(name, bound)
                case ("error", error):
                    raise RuntimeError(f"an engine failed in its own process: {error}")
                case None:
                    return False
            stepped = message == ("step",)
            steps, idle = steps + stepped, idle + 1 if stepped else 0
            if stepped or task.settled:
                yield None
            if stepped and task.jobs:
                turns.put(True)
        return True
    finally:
        turns.put(False)
        child.kill()
        child.wait()


def _tell(child: Any, request: bytes, turns: Queue[bool]) -> None:
    with suppress(OSError), child.stdin:
        child.stdin.write(request)
        child.stdin.flush()
        while turns.get():
            child.stdin.write(b".")
            child.stdin.flush()


def _listen(child: Any, messages: Queue[tuple[Any, ...] | None]) -> None:
    with suppress(OSError, EOFError, pickle.UnpicklingError), child.stdout:
        while True:
            messages.put(pickle.load(child.stdout))
    messages.put(None)


def _send(*message: object) -> None:
    """If the parent is gone this raises, which ends the child too."""
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


class _ReportingTask(Task):
    def __init__(self, task: Task) -> None:
        vars(self).update(vars(task))

    def offer(self, engine: str, variables: Iterable[int]) -> None:
        super().offer(engine, variables)
        _send("rule", engine, self.best[1])

    def prove(self, engine: str, lower_bound: int) -> None:
        super().prove(engine, lower_bound)
        _send("bound", engine, lower_bound)


def _serve() -> None:
    engine, task = pickle.load(sys.stdin.buffer)

    def tick() -> None:
        _send("step")
        if task.jobs:
            sys.stdin.buffer.read(1)

    try:
        engine(_ReportingTask(task), tick)
    except MemoryError:
        return  # Other engines may still finish.
    except Exception as error:
        _send("error", repr(error))


if __name__ == "__main__":
    _serve()
