"""The look that all terminal output shares."""

import errno
import os
from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from verify.reports.escaping import printable

WIDTH = 80

_COLOURS = {
    "proved": "green",
    "passed": "green",
    "tested": "cyan",
    "refuted": "red",
    "failed": "red",
    "undefined": "magenta",
    "contradictory": "magenta",
    "undecided": "yellow",
    "suspect": "red",
    "conditional": "cyan",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means "refuted".
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def console(*, stderr: bool = False) -> Console:
    """A console of at most 80 columns that reads no markup in what it prints."""
    terminal = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    terminal.width = min(terminal.width, WIDTH)
    return terminal


class Trimmed:
    """A renderable without the blanks that tables pad their lines with."""

    def __init__(self, inner: RenderableType) -> None:
        self.inner = inner

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in console.render_lines(self.inner, options, pad=False):
            text = Text.assemble(*((part.text, part.style or "") for part in line))
            text.rstrip()
            yield text


def plain(text: str, style: str = "") -> Text:
    """Text that may come from a user: shown as it is, and folded rather than cut."""
    return Text(printable(text), style=style, overflow="fold")


def verdict(word: str) -> Text:
    """A verdict in its colour."""
    return Text(word, style=f"bold {_COLOURS.get(word, '')}".strip())


def fields(rows: Iterable[tuple[str, RenderableType]]) -> Table:
    """Names beside their values, which wrap under themselves."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, value in rows:
        grid.add_row(plain(name), plain(value) if isinstance(value, str) else value)
    return grid
