"""`noisypac audit`"""

from pathlib import Path

import click

from verify.cli.options import Whole, html_option, json_option
from verify.cli.output import Status, emit


@click.command("audit")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--jobs", type=Whole(1), help="Processes to use. Default: one a core, up to four.")
@click.option("--coq", is_flag=True, help="Also compile the formal proofs. Needs Coq.")
@html_option
@json_option
def command(
    ids: tuple[str, ...], jobs: int | None, coq: bool, html: Path | None, as_json: bool
) -> Status:
    """Judge the theorems, their lemmas and their known misprints.

    Every verdict is computed on this run. An ID selects that claim and all that start with ID/.
    The exit status is 0 if each verdict is the expected one, which for a misprint is "refuted".

    \b
    Example:
      noisypac audit theorem-2 a2/points
    """
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from verify.claims.audit import audit
    from verify.reports.terminal import console

    errors = console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn())
    # A refreshing thread would not be safe while the workers are forked.
    with Progress(
        *columns, console=errors, auto_refresh=False, transient=True, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("Judging claims", total=None)
        result = audit(
            ids,
            jobs=jobs,
            coq=coq,
            progress=lambda done, total: bar.update(
                task,
                completed=done,
                total=total,
                refresh=True,
                description="Running Coq" if coq and done == total else "Judging claims",
            ),
        )
    emit(result, as_json=as_json, html=html)
    if any(entry.failed for entry in result.entries):
        return Status.FAILED
    finished = not result.interrupted and all(entry.as_expected for entry in result.entries)
    return Status.OK if finished else Status.UNDECIDED
