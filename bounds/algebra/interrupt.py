"""Gives up on a call into SymPy, which has no time limit of its own, and keeps the step alive."""

import signal
import threading
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_RING_AGAIN = 0.1  # Python drops an exception that is raised in a finaliser

_deadlines: list[float] = []  # of the calls in progress on the main thread, outermost first


class _OutOfTime(BaseException):
    """No `Exception`, since SymPy catches those."""


def _ring(*_: object) -> None:
    raise _OutOfTime


def within(seconds: float, work: Callable[[], T | None]) -> T | None:
    """What `work` returns, or None if it takes too long or SymPy fails. Calls may be nested.

    It runs to its end where the alarm cannot be had: in a thread, or if the program uses it.
    """
    timed = threading.current_thread() is threading.main_thread() and (
        signal.getsignal(signal.SIGALRM) in (signal.SIG_DFL, _ring)
    )
    depth = len(_deadlines)
    try:
        try:
            if timed:
                _deadlines.append(time.monotonic() + seconds)
                _set_alarm()
            return work()
        finally:
            if timed:
                signal.setitimer(signal.ITIMER_REAL, 0)
    except (_OutOfTime, Exception):  # SymPy says "I cannot" with errors of many kinds
        return None
    finally:
        if timed:
            del _deadlines[depth:]
            _set_alarm()  # an outer call that is out of time too is stopped next


def _set_alarm() -> None:
    signal.signal(signal.SIGALRM, _ring if _deadlines else signal.SIG_DFL)
    if _deadlines:
        left = max(min(_deadlines) - time.monotonic(), 0.001)
        signal.setitimer(signal.ITIMER_REAL, left, _RING_AGAIN)
