"""The verdict on a file of proofs, and the statements that it proves."""

from dataclasses import asdict
from typing import Any

from rich.console import Group, RenderableType

from bounds.checking.proof_files import Proved, Replay
from verify.reports.terminal import fields, plain

_VERDICTS = {True: ("valid", "green"), False: ("not valid", "red"), None: ("undecided", "yellow")}


def data(result: Replay) -> dict[str, Any]:
    """The JSON object."""
    return asdict(result)


def terminal(result: Replay) -> RenderableType:
    """Each statement, with only those assumptions that are new, and then the verdict."""
    rows: list[tuple[str, RenderableType]] = []
    before = Proved("", 0, (), (), ())
    for statement in result.statements:
        rows += [("file", plain(statement.file, "bold"))] * (statement.file != before.file)
        kept = len(before.assumptions)
        goes_on = (
            statement.file == before.file and statement.assumptions[:kept] == before.assumptions
        )
        if goes_on and kept:
            heading, new = "assume too", statement.assumptions[kept:]
        else:
            heading, new = "assume", statement.assumptions or ("nothing",) * bool(kept)
        known = before.variables if goes_on else ()
        named = ", ".join(x for x in statement.variables if x not in known)
        rows += [("for all", plain(named, "dim"))] * bool(named)
        rows += [(heading, plain(", ".join(new)))] * bool(new)
        rows += ((f"line {statement.line}", plain(claim, "bold")) for claim in statement.claims)
        before = statement
    word, colour = _VERDICTS[result.valid]
    verdict = [("certificate", plain(word, f"bold {colour}")), ("reason", plain(result.reason))]
    return Group(fields(rows), "", fields(verdict)) if rows else fields(verdict)
