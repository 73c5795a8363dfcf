"""What `simulate` and `compare` share: where their trials run, and how they show progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from verify.cli.live import waiting
from verify.cli.options import Whole

jobs_option = click.option(
    "--jobs", type=Whole(1), default=1, show_default=True, help="Local processes to run trials in."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the trials to this Dask scheduler."
)


@contextmanager
def counting(work: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function of (done, planned), whose last call is shown while the block runs."""
    latest: list[tuple[str, str]] = []

    def progress(done: int, planned: int) -> None:
        latest[:] = [(unit, f"{done:,} of {planned:,}")]

    with waiting(work, latest.copy):
        yield progress
