"""A folder's grades, one row for each submission."""

from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Column, Table

from verify.grading.results import Grade, Gradebook
from verify.reports.grading import grade as single
from verify.reports.problems.instances import counted, listing
from verify.reports.terminal import plain


def data(book: Gradebook) -> dict[str, Any]:
    """The JSON object."""
    return {
        "submissions": [single.data(grade) for grade in book.grades],
        "ungraded": list(book.ungraded),
        "left_out": list(book.left_out),
    }


def terminal(book: Gradebook) -> RenderableType:
    """The table, and the totals."""
    table = Table(
        Column("file", max_width=26, overflow="fold"),
        Column("verdict", no_wrap=True),
        Column("instances", justify="right", no_wrap=True),
        "remark",
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for grade in book.grades:
        name, tried = plain(row_name(book, grade.file)), f"{grade.instances:,}"
        table.add_row(name, single.verdict_text(grade), tried, plain(_remark(grade)))
    verdicts = [grade.verdict for grade in book.grades]
    totals = f"{verdicts.count('passed')} passed, {verdicts.count('failed')} failed"
    if "undecided" in verdicts:
        totals += f", {verdicts.count('undecided')} undecided"
    if book.ungraded:
        totals += f"; interrupted with {len(book.ungraded)} to go"
    names = listing((row_name(book, file) for file in book.left_out), single.MOST_PARTS)
    return Group(table, "", totals, *([plain(f"not submissions: {names}", "dim")] if names else []))


def row_name(book: Gradebook, file: str) -> str:
    """A file's path within the class's folder."""
    return str(Path(file).relative_to(book.folder)) if book.folder else Path(file).name


def _remark(grade: Grade) -> str:
    if not grade.failure:
        return grade.obstacle or "; ".join(grade.warnings)
    instance = grade.failure.counterexample
    if instance is None or grade.fault in ("uses-solver", "crash", "wrong-type"):
        return grade.failure.detail.removeprefix(grade.file).lstrip(":, ")
    return ", ".join(
        f"{key} = {value}"
        if not isinstance(value, list | dict)
        else counted(len(value), key.replace("universe", "elements"))
        for key, value in instance.items()
        if key != "problem"
    )
