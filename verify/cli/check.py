"""`noisypac check`: judge each step of some derivations."""

from pathlib import Path

import click

from verify.cli.options import Seconds, html_option, json_option
from verify.cli.output import Status, emit, warn, write_page


@click.command("check")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@click.option(
    "--assume",
    multiple=True,
    metavar="TEXT",
    help='An assumption or a declaration for every file, such as "0 < eps < 1" or "int m".',
)
@click.option(
    "--macros",
    multiple=True,
    metavar="FILE",
    type=Path,
    help="Take the macros that this file and its inputs define. A book's root file will do.",
)
@click.option("--log-base", metavar="BASE", help=r"The base of a bare \log: e, 2 or 10.")
@click.option(
    "--time-limit", type=Seconds(), default=10, show_default=True, help="Seconds for each step."
)
@click.option(
    "--fail-on",
    type=click.Choice(["refuted", "suspect", "undecided"]),
    default="undecided",
    show_default=True,
    help="The least that gives a status other than 0.",
)
@click.option("--lines", is_flag=True, help="Print file:line: for each step that is not proved.")
@html_option
@json_option
def command(
    files: tuple[Path, ...],
    assume: tuple[str, ...],
    macros: tuple[Path, ...],
    log_base: str | None,
    time_limit: float,
    fail_on: str,
    lines: bool,
    html: Path | None,
    as_json: bool,
) -> Status:
    """Prove or refute each step of a derivation or a paper.

    A FILE is in plain notation (.pac), LaTeX (.tex), Markdown (.md, .qmd) or a notebook. A folder
    stands for the documents in it. Each step is proved, refuted, undefined, contradictory or
    undecided. In a paper, an undecided step may be conditional, or suspect.

    \b
    Example:
      noisypac check proof.pac
      noisypac check paper.tex --fail-on suspect
      noisypac check paper.tex --assume "0 < eps < 1" --log-base e
    """
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from bounds.checking.check import check_derivations
    from bounds.documents.files import read_files
    from verify.reports.proofs import check as report
    from verify.reports.terminal import console

    derivations = read_files(files, assume, log_base, macros)
    for warning in (warning for derivation in derivations for warning in derivation.warnings):
        warn(warning)
    screen = console(stderr=True)
    columns = ("checking", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("")
        result = check_derivations(
            derivations,
            time_limit=time_limit,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if lines and not as_json:
        write_page(result, html)
        for line in report.lines(result):
            click.echo(line)
    else:
        emit(result, as_json=as_json, html=html)
    if result.interrupted:
        warn("interrupted; the steps that were not finished are shown as undecided")
    if any(step.verdict not in ("proved", "undecided") for step in result.steps):
        return Status.FAILED
    if fail_on == "suspect" and any(step.cause == "suspect" for step in result.steps):
        return Status.FAILED
    is_enough = fail_on != "undecided" and not result.interrupted
    return Status.OK if result.established or is_enough else Status.UNDECIDED
