"""Gives up on a call into SymPy, which has no time limit of its own, and keeps the step alive."""

import signal
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class _OutOfTime(BaseException):
    """No `Exception`, since SymPy catches those."""


def _ring(*_: object) -> None:
    raise _OutOfTime


def within(seconds: float, work: Callable[[], T]) -> T | None:
    """What `work` returns, or None if it takes too long or SymPy fails.

    It runs to its end where the alarm cannot be had: in a thread, or if the alarm is in use.
    """
    free = threading.current_thread() is threading.main_thread() and (
        signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    )
    try:
        try:
            if free:
                signal.signal(signal.SIGALRM, _ring)
                signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.001))
            return work()
        finally:
            if free:
                signal.setitimer(signal.ITIMER_REAL, 0)
    except _OutOfTime:
        if not free:  # the alarm belongs to an outer call
            raise
        return None
    except Exception:  # SymPy says "I cannot" with errors of many kinds
        return None
    finally:
        if free:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
