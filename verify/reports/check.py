"""The steps of a derivation and their verdicts, as JSON and for the terminal."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table

from bounds.checking.results import CheckResult, Step
from bounds.language.printing import to_text
from bounds.prover.judgement import Verdict
from verify.reports.check_page import page as page
from verify.reports.terminal import plain, verdict


def data(result: CheckResult) -> dict[str, object]:
    """The JSON object."""
    return {
        "steps": [_step_data(step) for step in result.steps],
        "established": result.established,
        "interrupted": result.interrupted,
    }


def _step_data(step: Step) -> dict[str, object]:
    witness = step.witness
    return {
        "file": step.file,
        "line": step.line,
        "text": step.text,
        "verdict": step.verdict.value,
        "reason": step.reason,
        "witness": witness and witness.values,
        "left": witness and witness.left,
        "right": witness and witness.right,
        "subterm": witness and witness.subterm and to_text(witness.subterm),
        "rests_on": list(step.rests_on),
        "result": step.result,
    }


def terminal(result: CheckResult) -> RenderableType:
    """Each file's steps as they were read, and then the count of each verdict."""
    parts: list[RenderableType] = []
    for file, steps in groupby(result.steps, key=lambda step: step.file):
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="dim", no_wrap=True)
        table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        for step in steps:
            table.add_row(str(step.line), verdict(step.verdict), Group(*_details(step)))
        parts += [plain(file, "bold"), table, ""]
    return Group(*parts, *map(plain, _summary(result)))


def _details(step: Step) -> Iterator[RenderableType]:
    yield plain(step.text, "bold")
    if step.result:
        yield plain(f"result: {step.result}", "bold")
    for line in step.reason.splitlines():
        yield plain(line, "dim" if step.verdict is Verdict.PROVED else "")
    if step.rests_on:
        yield plain(f"rests on: {', '.join(step.rests_on)}", "dim")


def _summary(result: CheckResult) -> Iterator[str]:
    counts = Counter(step.verdict for step in result.steps)
    tally = ", ".join(f"{counts[kind]} {kind}" for kind in Verdict if counts[kind])
    yield f"{'Established' if result.established else 'Not established'}: {tally}."
    if trusted := sorted({name for step in result.steps for name in step.rests_on}):
        yield f"Taken on trust: {', '.join(trusted)}."
