"""The options with which `solve`, `encode` and `predict` read a table."""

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


class Option(click.Option):
    """An option that the help lists under a heading."""

    def __init__(self, *arguments: Any, heading: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.heading = heading


class WithHeadings(click.Command):
    """A command whose help groups its options. Those with no heading go with the last."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        heading = "Options"
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                heading = getattr(parameter, "heading", heading)
                groups.setdefault(heading, []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records, col_max=24)


def option(heading: str, name: str, help: str, **settings: Any) -> Callable[[F], F]:
    """A decorator that adds one option."""
    return click.option(*name.split(), cls=Option, heading=heading, help=help, **settings)


def options(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """A decorator that adds these options, in this order."""

    def add(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return add


COLUMNS, RULE, MISTAKES, FILE = "Columns", "The rule", "Mistakes", "Reading the file"

# Each of these is a field of `Options`.
column_options = options(
    option(
        COLUMNS,
        "--label",
        "The label: a name, first, last, or a position from 1. "
        "Default: label, class, target, or a last y or sign.",
        metavar="COLUMN",
    ),
    option(COLUMNS, "--positive", "The positive class, unless it is Boolean.", metavar="VALUE"),
    option(COLUMNS, "--ignore", "Leave it out. Repeatable.", metavar="COLUMN", multiple=True),
    option(
        COLUMNS,
        "--categorical",
        "Read it as categories. Repeatable.",
        metavar="COLUMN",
        multiple=True,
    ),
)
condition_options = options(
    option(
        RULE,
        "--conditions",
        'all: also "not x", "x != v", "is missing" and dates.',
        type=click.Choice(["basic", "all"]),
        default="basic",
        metavar="basic|all",
    ),
    option(RULE, "--negations", 'Of those, only "not x".', is_flag=True),
    option(RULE, "--bins", "At most B cut points a column.", type=Whole(1), metavar="B"),
)
mistake_options = options(
    option(MISTAKES, "--weight", "How much each row counts.", metavar="COLUMN"),
    option(MISTAKES, "--cost", "The prices of a miss and of a false alarm.", metavar="FN:FP"),
    option(MISTAKES, "--balanced", "Price them so that both classes count the same.", is_flag=True),
)
file_options = options(
    option(
        FILE,
        "--missing",
        "What stands for a missing cell, in place of ?, NA and the like. Repeatable.",
        metavar="TEXT",
        multiple=True,
    ),
    option(FILE, "--header/--no-header", "Whether the first row has names.", default=None),
    option(FILE, "--separator", "comma, semicolon, tab, blanks, or one character.", metavar="NAME"),
    option(
        FILE,
        "--decimal",
        "The decimal mark, where 1,234 could be either.",
        type=click.Choice(["point", "comma"]),
        metavar="point|comma",
    ),
    option(FILE, "--encoding", "Default: utf-8.", metavar="NAME"),
    option(FILE, "--sheet", "Of a workbook. Default: the first.", metavar="NAME"),
)
table_options = options(
    column_options,
    option(RULE, "--max-size", "At most K conditions a rule.", type=Whole(0), metavar="K"),
    condition_options,
    mistake_options,
    file_options,
)


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Those options that the command line has."""
    return {name: value for name, value in values.items() if value not in (None, ())}


def load(path: str, values: dict[str, Any], hashed: bool = False) -> "Table":
    """Read the table, and pass on the reader's warnings."""
    from reductions.tables.options import Options
    from reductions.tables.table import read_table

    with nullcontext() if path == "-" else waiting("reading"):
        table = read_table(path, Options(**given(values)), hashed)
    for message in table.reading.warnings:
        warn(message)
    return table
