"""The best rule and the lower bound on standard error, while a long search runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from time import monotonic

from reductions.results import Optimum
from reductions.tables.table import Table

# Most searches end sooner, and then nothing is imported or drawn.
_DELAY_SECONDS = 0.4


@contextmanager
def watching(table: Table) -> Iterator[Callable[[Optimum], object] | None]:
    """The `progress` function for a search, or None if standard error is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = monotonic()
    latest: Optimum | None = None

    def note(best: Optimum) -> None:
        nonlocal latest
        latest = best

    def show() -> None:
        from rich.live import Live

        from verify.reports.solve import progress
        from verify.reports.terminal import console

        live = Live(
            console=console(stderr=True),
            get_renderable=lambda: progress(table, latest, monotonic() - started),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.enter_context(live)

    with ExitStack() as display:
        timer = Timer(_DELAY_SECONDS, show)
        timer.start()
        try:
            yield note
        finally:
            timer.cancel()
            timer.join()
