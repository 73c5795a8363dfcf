"""What `simulate` and `compare` share: their learners, their workers and their progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from verify.cli.live import waiting
from verify.cli.options import Whole
from verify.learners import NAMES, learner_named

if TYPE_CHECKING:
    from verify.experiments.task import Learner

jobs_option = click.option(
    "--jobs", type=Whole(1), default=1, show_default=True, help="Local processes to run trials in."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the trials to this Dask scheduler."
)


def chosen_learner(typed: str, *others: str) -> "Learner":
    """A built-in learner, or the one in a Python file. `others` are names taken elsewhere."""
    if typed.lower().endswith(".py"):
        from verify.experiments.own_learner import learner_in

        return learner_in(typed)
    name = typed.strip().lower()
    if name not in NAMES:
        known = ", ".join((*NAMES, *others))
        raise click.UsageError(f"there is no learner {typed!r}; {known} or a .py file would work")
    return learner_named(name)


@contextmanager
def counting(work: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function of (done, planned), whose last call is shown while the block runs."""
    latest: list[tuple[str, str]] = []

    def progress(done: int, planned: int) -> None:
        latest[:] = [(unit, f"{done:,} of {planned:,}")]

    with waiting(work, latest.copy):
        yield progress
