"""A folder's grades, one row for each submission."""

from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Column, Table

from verify.grading.results import Grade, Gradebook
from verify.reports import grade as single
from verify.reports.instances import counted
from verify.reports.terminal import plain


def data(book: Gradebook) -> dict[str, Any]:
    """The JSON object."""
    return {
        "submissions": [single.data(grade) for grade in book.grades],
        "ungraded": list(book.ungraded),
    }


def terminal(book: Gradebook) -> RenderableType:
    """The table, and the totals."""
    table = Table(
        Column("file", max_width=26),
        Column("verdict", no_wrap=True),
        Column("instances", justify="right", no_wrap=True),
        "remark",
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for grade in book.grades:
        name, tried = plain(Path(grade.file).name), f"{grade.instances:,}"
        table.add_row(name, single.verdict_text(grade), tried, plain(_remark(grade)))
    failed = sum(grade.failure is not None for grade in book.grades)
    totals = f"{len(book.grades) - failed} passed, {failed} failed"
    if book.ungraded:
        totals += f"; interrupted with {len(book.ungraded)} to go"
    return Group(table, "", totals)


def _remark(grade: Grade) -> str:
    if not grade.failure:
        return "; ".join(grade.warnings)
    instance = grade.failure.counterexample
    if instance is None:
        return grade.failure.detail.removeprefix(grade.file).lstrip(":, ")
    return ", ".join(
        f"{key} = {value}"
        if isinstance(value, int)
        else counted(len(value), key.replace("universe", "elements"))
        for key, value in instance.items()
        if key != "problem"
    )
