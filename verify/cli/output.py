"""How a command ends: its result on standard output, its files, and its exit status."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

import click

from verify.cli.guard import check_inputs
from verify.reports import report_for
from verify.reports.escaping import printable


class Status(IntEnum):
    """What a command returns. `FAILED` outranks `UNDECIDED`."""

    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3


def emit(result: object, *, as_json: bool, html: Path | None = None) -> None:
    """Print a result, after writing its page if one was asked for."""
    report = report_for(result)
    write_page(result, html)
    if as_json:
        click.echo(json.dumps(report.data(result), indent=2))
    else:
        from verify.reports.terminal import Trimmed, console

        console().print(Trimmed(report.terminal(result)))


def write_page(result: object, html: Path | None) -> None:
    """Write the result's page, if one was asked for."""
    if html is not None:
        page = report_for(result).page(result)
        with whole_file(html) as draft:
            draft.write_text(page, encoding="utf-8")


def warn(message: str) -> None:
    """Say something on standard error."""
    click.echo(f"warning: {printable(message)}", err=True)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only if the block ends well."""
    check_inputs()
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
