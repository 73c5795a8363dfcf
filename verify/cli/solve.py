"""`noisypac solve`: the rule with the fewest disagreements on a table."""

import json
import os
import sys
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify.cli import table_options as reading
from verify.cli.guard import OutputFile
from verify.cli.live import waiting
from verify.cli.options import Seconds, Whole, json_option
from verify.cli.output import Status, warn, whole_file
from verify.cli.table_options import RULE, WithHeadings, option
from verify.errors import RequestError

if TYPE_CHECKING:
    from reductions.rules.shapes import Found
    from reductions.rules.solution import TableSolution
    from reductions.tables.table import Table

NEW_ROWS, SEARCH, OUTPUT = "The error on new rows", "The search", "Output"
PICTURES = (".png", ".svg", ".pdf")


class WholeOrAuto(Whole):
    """A count, or `auto`."""

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> Any:
        return "auto" if str(value).lower() == "auto" else super().convert(value, param, ctx)


@click.command("solve", cls=WithHeadings)
@click.argument("path", metavar="TABLE")
@reading.column_options
@option(RULE, "--max-size", "At most K conditions a term.", type=WholeOrAuto(0), metavar="K|auto")
@option(RULE, "--terms", 'An "or" of at most T terms.', type=WholeOrAuto(0), metavar="T|auto")
@reading.condition_options
@option(NEW_ROWS, "--cv", "Cross-validate in K folds.", type=Whole(2), metavar="K")
@option(NEW_ROWS, "--test", "Measure the rule on this table.", metavar="FILE")
@option(NEW_ROWS, "--seed", "For the folds. Default: 0.", type=Whole(0), default=0, metavar="N")
@reading.mistake_options
@reading.file_options
@option(SEARCH, "--time-limit", "Then print the best so far.", type=Seconds())
@option(SEARCH, "--below", "Only ask if a rule has fewer than C wrong.", type=Whole(), metavar="C")
@option(SEARCH, "--jobs", "The most cores to use.", type=Whole(1), metavar="J")
@option(
    SEARCH,
    "--engine",
    "auto (the default), search, maxsat or sat.",
    type=click.Choice(["auto", "search", "maxsat", "sat"]),
    default="auto",
    metavar="NAME",
)
@option(OUTPUT, "--save", "Store the rule for `noisypac predict`.", type=OutputFile())
@option(
    OUTPUT,
    "--as language",
    "Also give the rule as a query.",
    type=click.Choice(["sql", "pandas"], case_sensitive=False),
    metavar="sql|pandas",
)
@option(OUTPUT, "--plot", "Draw the rule, as .png, .svg or .pdf.", type=OutputFile())
@option(
    OUTPUT,
    "--certificate",
    "Write a proof, which `noisypac certify` checks.",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
)
@option(
    OUTPUT,
    "--proof",
    "Its kind. A tree is far quicker. Default: drat, or else tree.",
    type=click.Choice(["drat", "tree"], case_sensitive=False),
    metavar="drat|tree",
)
@json_option
def command(
    path: str,
    save: Path | None,
    language: str | None,
    plot: Path | None,
    certificate: Path | None,
    proof: str | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Find the rule "A and B and C" that gets the fewest rows wrong.

    TABLE is delimited text, which may be .gz, or .xlsx, .parquet or .arff; - is standard input.
    Out of time, or on Ctrl-C, the best rule so far is printed with a lower bound, and the exit
    status is 3. With "auto", cross-validation chooses.

    \b
    Examples:
      noisypac solve examples/loans.csv --label repaid --ignore id
      noisypac solve table.csv --max-size auto --terms auto --cv 5
    """
    from reductions.rules.solution import Request, solve
    from verify.reports.rules.solve import data, progress

    request = Request(**{name: options.pop(name) for name in Request._fields})
    if plot is not None and plot.suffix.lower() not in PICTURES:
        raise RequestError(f"{plot}: the name of a plot must end in {', '.join(PICTURES)}")
    if proof is not None and certificate is None:
        raise RequestError("--proof is the kind of a certificate. Add --certificate DIR")
    if certificate is not None:
        from reductions.certificates.writing import check_folder

        if request.terms is not None:
            raise RequestError("a certificate is for one conjunction. Leave out --terms")
        check_folder(certificate)
    table = reading.load(path, options, hashed=certificate is not None)
    latest: deque[Found] = deque(maxlen=1)
    with waiting("searching", lambda: progress(table, latest[0]) if latest else []):
        solution, found = solve(table, request, latest.append)
    for message in solution.reading.warnings[len(table.reading.warnings) :]:
        warn(message)
    settled = solution.optimal if request.below is None else solution.answer is not None
    measured = solution.held_out is not None or (request.cv is None and request.test is None)
    status = Status.OK if settled and measured else Status.UNDECIDED
    _write_files(table, solution, save, plot)
    more: dict[str, Any] = {} if language is None else {"query": solution.query(language)}
    if not as_json:
        _print(solution)
        if language is not None:
            _say(more["query"])
    if certificate is not None:
        try:
            version, reason = _write_certificate(certificate, proof, table, solution, found)
        except KeyboardInterrupt:
            version, reason, status = None, "it was interrupted", Status.UNDECIDED
        outcome = {"written": not reason, "reason": reason, "format": version}
        more["certificate"] = {"folder": str(certificate), **outcome}
        if reason:
            warn(f"no certificate was written: {reason}")
        elif not as_json:
            _announce(certificate)
    if as_json:
        click.echo(json.dumps(data(solution) | more, indent=2))
    return status


def _print(solution: "TableSolution") -> None:
    from verify.reports.rules.solve_summary import summary

    on_screen = sys.stdout.isatty()
    width = min(80, os.get_terminal_size().columns or 80) if on_screen else 80
    click.echo(summary(solution, width), color=on_screen and not os.environ.get("NO_COLOR"))


def _write_files(
    table: "Table", solution: "TableSolution", save: Path | None, plot: Path | None
) -> None:
    if save is not None:
        with whole_file(save) as draft:
            solution.save(draft)
    if plot is not None:
        from verify.reports.rules.solve_plot import draw

        with whole_file(plot) as draft:
            draw(table, solution, draft, plot.suffix[1:].lower())


def _write_certificate(
    folder: Path, proof: str | None, table: "Table", solution: "TableSolution", found: "Found"
) -> tuple[int | None, str | None]:
    """The certificate's format, or else why there is none. The answer stands either way."""
    from reductions.certificates.writing import NoCertificate, write_certificate
    from reductions.results import Decision, Optimum

    best = Optimum(found.terms[0], *found[1:])
    if solution.below is not None:
        best = Decision(**vars(best), below=table.in_units(solution.below))
    try:
        with waiting("writing the certificate"):
            return write_certificate(folder, table, best, solution.max_size, proof=proof), None
    except (NoCertificate, OSError) as error:
        return None, str(error)


def _announce(folder: Path) -> None:
    from shlex import quote

    _say(f"The certificate is written. To check it: noisypac certify {quote(str(folder))}")


def _say(text: str) -> None:
    """One line that is never wrapped, so that it can be copied."""
    from verify.reports.escaping import printable

    click.echo("\n" + printable(text))
