"""The verdict on a certificate."""

from dataclasses import asdict
from typing import Any

from rich.console import RenderableType

from reductions.certificates.checking import Certification
from verify.reports.rules.optimum import EMPTY_RULE, counted
from verify.reports.terminal import fields, plain

_VERDICTS = {True: ("valid", "green"), False: ("not valid", "red"), None: ("undecided", "yellow")}


def data(result: Certification) -> dict[str, Any]:
    """The JSON object. It repeats a certificate's claim only if that is true."""
    return asdict(result) if result.valid else {"valid": result.valid, "reason": result.reason}


def terminal(result: Certification) -> RenderableType:
    """The verdict, and what is proved or else what is wrong."""
    word, colour = _VERDICTS[result.valid]
    verdict = ("certificate", plain(word, f"bold {colour}"))
    if result.rows is None:
        return fields([verdict, ("reason", result.reason)])
    source = "which are the table's" if result.table_checked else "not compared with a --table"
    return fields(
        [
            verdict,
            ("rule", " and ".join(result.rule) or EMPTY_RULE),
            ("proved", result.reason),
            ("sample", f"{counted(result.rows, 'row')}, {source}"),
        ]
    )
