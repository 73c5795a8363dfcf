"""What a command shows on standard error while it runs, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from time import monotonic

# Most runs end sooner, and then nothing is imported or drawn.
_DELAY_SECONDS = 0.4


@contextmanager
def waiting(work: str, details: Callable[[], list[tuple[str, str]]] = list) -> Iterator[None]:
    """Show the work's name, its time so far and its latest details, and erase them at the end."""
    if not sys.stderr.isatty():
        yield
        return
    started = monotonic()

    def show() -> None:
        from rich.live import Live

        from verify.reports.terminal import console, fields

        live = Live(
            console=console(stderr=True),
            get_renderable=lambda: fields([(work, f"{monotonic() - started:.0f} s"), *details()]),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.enter_context(live)

    with ExitStack() as display:
        timer = Timer(_DELAY_SECONDS, show)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
