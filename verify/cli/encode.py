"""`noisypac encode`: a table as a SAT or MaxSAT instance."""

from pathlib import Path
from typing import Any

import click

from verify.cli.guard import OutputFile
from verify.cli.options import Whole, json_option
from verify.cli.output import Status, emit, whole_file
from verify.cli.table_options import load, table_options
from verify.errors import RequestError


@click.command("encode")
@click.argument("path", metavar="TABLE")
@click.option("-o", "--output", type=OutputFile(".cnf"), required=True, help="The file to write.")
@click.option(
    "--below",
    type=Whole(),
    metavar="C",
    help="Write CNF that is satisfiable iff a rule has fewer than C disagreements.",
)
@click.option(
    "--wcnf",
    type=click.Choice(["classic", "2022"]),
    help="classic, the default, has a p line. 2022 has h lines, as in the MaxSAT Evaluation.",
)
@table_options
@json_option
def command(
    path: str,
    output: Path,
    below: int | None,
    wcnf: str | None,
    max_size: int | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Write a table as CNF or WCNF, for any SAT or MaxSAT solver.

    Without --below the file is WCNF, and its least cost is the fewest disagreements. Comments name
    the variables: those that are true in a model make up the rule.

    \b
    Example:
      noisypac encode examples/loans.csv --label repaid --ignore id -o loans.wcnf
    """
    from reductions.tables.dimacs import encode_table

    if wcnf is not None and below is not None:
        raise RequestError("--below writes CNF, so --wcnf does not apply. Leave one of them out")
    table = load(path, options)
    encoding, lines = encode_table(table, below, max_size, str(output), wcnf or "classic")
    with whole_file(output) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"{line}\n" for line in lines)
    emit(encoding, as_json=as_json)
    return Status.OK
