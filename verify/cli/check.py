"""`noisypac check`: judge each step of some derivations."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_cache_path

from verify.cli.guard import OutputFile
from verify.cli.live import waiting
from verify.cli.options import Seconds, html_option, json_option
from verify.cli.output import Status, emit, warn, whole_file, write_page
from verify.reports.escaping import printable

if TYPE_CHECKING:
    from bounds.checking.jobs import Care
    from bounds.checking.results import CheckResult, Step
    from bounds.language.derivation import Derivation


def _place(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    file, _colon, line = text.rpartition(":")
    if not (line.isascii() and line.isdigit() and len(line) < 10):
        raise click.BadParameter("expected a line, such as 85 or chapter2.tex:85")
    return file, int(line)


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
@click.option("--lines", is_flag=True, help="Print file:line: for each step that needs a look.")
@click.option(
    "--extract",
    metavar="[FILE:]LINE",
    callback=_place,
    help="Print that line's step with its hypotheses, as a .pac file.",
)
@click.option(
    "--certified",
    is_flag=True,
    expose_value=False,
    help="Accept only proofs that the kernel checked. That is always so.",
)
@click.option("--certificate", type=OutputFile(), help="Write the proofs, for `certify` to replay.")
@click.option("--coq", type=OutputFile(), help="Write the certified steps as theorems for Coq.")
@click.option("--no-cache", is_flag=True, help="Prove every step afresh.")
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
    extract: tuple[str, int] | None,
    certificate: Path | None,
    coq: Path | None,
    no_cache: bool,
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
      noisypac check paper.tex --fail-on suspect --lines
      noisypac check paper.tex --extract 85 > step.pac
      noisypac check paper.tex --assume "0 < eps < 1" --log-base e
    """
    from bounds.checking.jobs import Care
    from bounds.documents.files import read_files

    if extract and (html or lines or as_json):
        raise click.UsageError("--extract prints a file, so it takes no --html, --lines or --json")
    with waiting("reading"):
        derivations = read_files(files, assume, log_base, macros)
    for warning in (warning for derivation in derivations for warning in derivation.warnings):
        warn(warning)
    if extract:
        from bounds.checking.extract import extract as cut_out

        text = cut_out(derivations, extract[1], extract[0], time_limit=time_limit)
        click.echo("\n".join(map(printable, text.splitlines())))
        return Status.OK
    form = "json" if as_json else "lines" if lines else "listing"
    care = Care(bool(html or certificate or coq), None if no_cache else _cache())
    result = _check_aloud(derivations, time_limit, care, form, all_unproved=fail_on == "undecided")
    if certificate:
        _write_proofs(result, certificate)
    if coq:
        _write_theorems(result, coq)
    if as_json:
        emit(result, as_json=True, html=html)
    else:
        write_page(result, html)
    if result.interrupted:
        warn("interrupted; the steps that were not finished are shown as undecided")
    if any(step.verdict not in ("proved", "undecided") for step in result.steps):
        return Status.FAILED
    if fail_on == "suspect" and any(step.cause == "suspect" for step in result.steps):
        return Status.FAILED
    is_enough = fail_on != "undecided" and not result.interrupted
    return Status.OK if result.established or is_enough else Status.UNDECIDED


def _cache() -> Path:
    return Path(os.environ.get("NOISYPAC_CACHE") or user_cache_path("noisypac"))


def _write_proofs(result: "CheckResult", path: Path) -> None:
    from bounds.checking.proof_files import proofs_text

    if not any(step.certified for step in result.steps):
        warn(f"no step is certified, so {path} is not written")
        return
    with whole_file(path) as draft:
        draft.write_text(proofs_text(result), encoding="utf-8")


def _write_theorems(result: "CheckResult", path: Path) -> None:
    from bounds.export.theorems import Source, export

    steps = [
        Source(f"{step.file}:{step.line}, {step.cause or step.verdict}", step.text, step.stored)
        for step in result.steps
        if step.certified and step.stored
    ]
    if not steps:
        warn(f"no step is certified, so {path} is not written")
        return
    with waiting("writing for Coq"):
        exported = export(steps)
    with whole_file(path) as draft:
        draft.write_text(exported.text, encoding="utf-8")
    if left := len(exported.missing):
        warn(f"{path} leaves out {left} of the {len(steps)} certified steps; its top says why")
    if not re.fullmatch(r"[^\W\d]\w*\.v", path.name):
        warn(f"coqc takes only names such as my_proof.v, so it needs another name for {path.name}")


def _check_aloud(
    derivations: "Sequence[Derivation]",
    time_limit: float,
    care: "Care",
    form: str,
    *,
    all_unproved: bool,
) -> "CheckResult":
    """Print each step as soon as it is known, above a progress bar on a terminal."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from bounds.checking.check import check_derivations
    from verify.reports.proofs import check as report
    from verify.reports.proofs.check_counts import WORTH_A_LOOK, label
    from verify.reports.terminal import Trimmed, console

    screen, output, listing = console(stderr=True), console(), report.Listing(derivations)
    bar = Progress(
        *("checking", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
        redirect_stdout=False,
    )
    # On one terminal, only the bar's own console can print without breaking it.
    above = screen if screen.is_terminal and sys.stdout.isatty() else output

    def is_listed(outcome: str) -> bool:
        return outcome in WORTH_A_LOOK or (all_unproved and outcome != "proved")

    def show(step: "Step") -> None:
        if form == "listing":
            above.print(Trimmed(listing.row(step)))
        elif form == "lines" and is_listed(label(step)):
            above.print(report.line(step), soft_wrap=True)

    with bar:
        task = bar.add_task("", total=None)
        result = check_derivations(
            derivations,
            time_limit=time_limit,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            found=show,
            care=care,
        )
    if form == "listing":
        output.print(Trimmed(report.summary(result)))
    return result
