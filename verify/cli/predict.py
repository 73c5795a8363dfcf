"""`noisypac predict`: a saved rule's call on each row of a table."""

import json
from typing import Any

import click

from verify.cli.options import json_option
from verify.cli.output import Status, warn
from verify.cli.table_options import file_options, given


@click.command("predict")
@click.argument("saved", metavar="FILE")
@click.argument("path", metavar="TABLE")
@file_options
@json_option
def command(saved: str, path: str, as_json: bool, **options: Any) -> Status:
    """Apply a rule that `solve --save` wrote to the rows of a table.

    Prints each row's line in TABLE, and true if the rule calls it positive. TABLE needs only the
    rule's columns. It is read as the rule's own table was, unless an option says otherwise.

    \b
    Example:
      noisypac predict loans.json examples/loans.csv
    """
    from reductions.rules.saved import load_rule
    from reductions.tables.strays import warn_of_totals

    rule = load_rule(saved)
    rows = rule.open(path, **given(options))
    calls, lines = rows.flags(rule.terms), rows.grid.lines
    rows.warn_of_twins(rule.terms)
    warn_of_totals(rows.grid)
    for message in rows.grid.warnings:
        warn(message)
    if as_json:
        about = {"rule": str(rule), "label": rule.label, "positive": rule.positive}
        click.echo(json.dumps(about | {"predictions": calls, "lines": list(lines)}))
    else:
        words = ("false", "true")
        printed = (f"{line},{words[call]}" for line, call in zip(lines, calls, strict=True))
        click.echo("\n".join(["line,prediction", *printed]))
    return Status.OK
