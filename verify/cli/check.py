"""`noisypac check`: judge each step of some derivations."""

from pathlib import Path

import click

from verify.cli.options import Seconds, html_option, json_option
from verify.cli.output import Status, emit, warn


@click.command("check")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@click.option(
    "--assume",
    multiple=True,
    metavar="TEXT",
    help='An assumption or a declaration for every file, such as "0 < eps < 1" or "int m".',
)
@click.option("--log-base", metavar="BASE", help=r"The base of a bare \log: e, 2 or 10.")
@click.option(
    "--time-limit", type=Seconds(), default=10, show_default=True, help="Seconds for each step."
)
@html_option
@json_option
def command(
    files: tuple[Path, ...],
    assume: tuple[str, ...],
    log_base: str | None,
    time_limit: float,
    html: Path | None,
    as_json: bool,
) -> Status:
    """Prove or refute each step of a derivation.

    A FILE is in plain notation (.pac), LaTeX (.tex) or Markdown (.md). Each step is proved,
    refuted, undefined, contradictory or undecided.

    \b
    Example:
      noisypac check proof.pac
      noisypac check paper.tex --assume "0 < eps < 1" --log-base e
    """
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from bounds.checking.check import check_derivations
    from bounds.documents.files import read_file
    from verify.reports.terminal import console

    derivations = [read_file(path, assume, log_base) for path in files]
    screen = console(stderr=True)
    columns = ("checking", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("")
        result = check_derivations(
            derivations,
            time_limit=time_limit,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    emit(result, as_json=as_json, html=html)
    if result.interrupted:
        warn("interrupted; the steps that were not finished are shown as undecided")
    if any(step.verdict not in ("proved", "undecided") for step in result.steps):
        return Status.FAILED
    return Status.OK if result.established else Status.UNDECIDED
