"""The formula that `encode` wrote."""

from typing import Any

from rich.console import RenderableType

from reductions.tables.dimacs import Encoding
from verify.reports.rules.optimum import counted
from verify.reports.rules.reading import reading_data, reading_fields
from verify.reports.terminal import fields


def data(encoding: Encoding) -> dict[str, Any]:
    """The JSON object."""
    return {
        "file": encoding.file,
        "format": _format(encoding),
        "below": encoding.below,
        "max_size": encoding.max_size,
        "formula": {"variables": encoding.variables, "clauses": encoding.clauses},
        **reading_data(encoding.reading),
    }


def terminal(encoding: Encoding) -> RenderableType:
    """The file and its size, then how the table was read."""
    size = f"{counted(encoding.variables, 'variable')} and {counted(encoding.clauses, 'clause')}"
    return fields(
        [
            ("wrote", encoding.file),
            ("formula", f"{_format(encoding).upper()} with {size}"),
            ("meaning", encoding.meaning),
            ("", ""),
            *reading_fields(encoding.reading),
        ]
    )


def _format(encoding: Encoding) -> str:
    return "wcnf" if encoding.below is None else "cnf"
