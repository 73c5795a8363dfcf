"""`noisypac solve`: the conjunction with the fewest disagreements on a table."""

import json
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify.cli.live import waiting
from verify.cli.options import Seconds, Whole, json_option
from verify.cli.output import Status, emit, warn
from verify.cli.table_options import load, table_options

if TYPE_CHECKING:
    from reductions.results import Optimum
    from reductions.tables.table import Table


@click.command("solve")
@click.argument("path", metavar="TABLE")
@table_options
@click.option(
    "--below", type=Whole(), metavar="C", help="Only ask if a rule has fewer than C disagreements."
)
@click.option(
    "--engine",
    type=click.Choice(["auto", "search", "maxsat", "sat"]),
    default="auto",
    help="Default: auto.",
)
@click.option("--time-limit", type=Seconds(), help="Stop searching, and print the best so far.")
@click.option(
    "--certificate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write a proof of the answer, which `noisypac certify` checks.",
)
@json_option
def command(
    path: str,
    max_size: int | None,
    below: int | None,
    engine: str,
    time_limit: float | None,
    certificate: Path | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Find the rule "A and B and C" that gets the fewest rows wrong.

    TABLE is delimited text, or - for standard input. Out of time, or on Ctrl-C, the best rule so
    far is printed with a lower bound, and the exit status is 3.

    \b
    Example:
      noisypac solve examples/loans.csv --label repaid --ignore id
    """
    from reductions.tables.solution import describe, search
    from verify.reports.solve import data, progress

    if certificate is not None:
        from reductions.certificates.writing import check_folder

        check_folder(certificate)
    table = load(path, options)
    latest: deque[Optimum] = deque(maxlen=1)
    with waiting("searching", lambda: progress(table, latest[0]) if latest else []):
        best = search(table, below, max_size, engine, time_limit, latest.append)
    solution = describe(table, best, max_size)
    settled = solution.optimal if below is None else solution.answer is not None
    status = Status.OK if settled else Status.UNDECIDED
    if certificate is None or not as_json:
        emit(solution, as_json=as_json)
    if certificate is None:
        return status
    try:
        reason = _write_certificate(certificate, table, best, max_size)
    except KeyboardInterrupt:
        reason, status = "it was interrupted", Status.UNDECIDED
    if reason:
        warn(f"no certificate was written: {reason}")
    if as_json:
        outcome = {"folder": str(certificate), "written": not reason, "reason": reason}
        click.echo(json.dumps(data(solution) | {"certificate": outcome}, indent=2))
    elif not reason:
        _announce(certificate)
    return status


def _write_certificate(
    folder: Path, table: "Table", best: "Optimum", max_size: int | None
) -> str | None:
    """Why there is no certificate, or None once it is written. The answer stands either way."""
    from reductions.certificates.writing import NoCertificate, write_certificate

    try:
        with waiting("writing the certificate"):
            write_certificate(folder, table, best, max_size)
    except (NoCertificate, OSError) as error:
        return str(error)
    return None


def _announce(folder: Path) -> None:
    from shlex import quote

    from verify.reports.escaping import printable

    check = f"noisypac certify {quote(str(folder))}"
    click.echo("\n" + printable(f"The certificate is written. To check it: {check}"))
