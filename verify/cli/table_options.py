"""The options with which `solve` and `encode` read a table and choose among rules."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

import click

from verify.cli.live import waiting
from verify.cli.options import Whole
from verify.cli.output import warn

if TYPE_CHECKING:
    from reductions.tables.table import Table

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option(
        "--label",
        metavar="COLUMN",
        help="The label: a name, first, last, or a position from 1. "
        "Default: the column called label, class or target, or a last one called y or sign.",
    ),
    click.option(
        "--positive", metavar="VALUE", help="The positive class, unless the label is Boolean."
    ),
    click.option("--ignore", metavar="COLUMN", multiple=True, help="Leave it out. Repeatable."),
    click.option(
        "--categorical", metavar="COLUMN", multiple=True, help="Read it as categories. Repeatable."
    ),
    click.option("--weight", metavar="COLUMN", help="How many times each row counts."),
    click.option("--negations", is_flag=True, help='Also offer "not x" for each Boolean column.'),
    click.option("--bins", type=Whole(1), metavar="B", help="At most B cut points a column."),
    click.option("--max-size", type=Whole(0), metavar="K", help="At most K conditions a rule."),
    click.option("--header/--no-header", default=None, help="Whether the first row has names."),
    click.option(
        "--separator", metavar="NAME", help="comma, semicolon, tab, blanks, or one character."
    ),
    click.option(
        "--decimal",
        type=click.Choice(["point", "comma"]),
        help="The decimal mark, where 1,234 could be read in two ways.",
    ),
    click.option("--encoding", metavar="NAME", default="utf-8", help="Default: utf-8."),
)


def table_options(command: F) -> F:
    """Add the options. All but `max_size` are fields of `Options`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def load(path: str, options: dict[str, Any]) -> "Table":
    """Read the table, and pass on the reader's warnings."""
    from reductions.tables.options import Options
    from reductions.tables.table import read_table

    with nullcontext() if path == "-" else waiting("reading"):
        table = read_table(path, Options(**options))
    for message in table.reading.warnings:
        warn(message)
    return table
