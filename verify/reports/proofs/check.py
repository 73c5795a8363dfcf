"""The steps of a derivation and their verdicts, as JSON and for the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.console import Group, RenderableType
from rich.table import Table

from bounds.checking.results import CheckResult, Step
from bounds.language.derivation import Derivation
from bounds.language.printing import to_text
from bounds.prover.judgement import Verdict
from verify.reports.escaping import printable
from verify.reports.proofs import check_counts as counts
from verify.reports.proofs.check_page import page as page
from verify.reports.terminal import plain, verdict

_SHORT = 12  # steps, which are all in view at once


def data(result: CheckResult) -> dict[str, object]:
    """The JSON object."""
    return {
        "steps": [_step_data(step) for step in result.steps],
        "established": result.established,
        "interrupted": result.interrupted,
        "displays": [asdict(display) for display in result.displays],
        "warnings": list(result.warnings),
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
        "hypotheses": [asdict(hypothesis) for hypothesis in step.hypotheses],
        "cause": step.cause and step.cause.value,
        "conditions": list(step.conditions),
        "repair": step.repair,
        "certified": step.certified,
    }


def terminal(result: CheckResult) -> RenderableType:
    """Each file's steps as they were read, and then the count of each verdict."""
    listing = Listing(result.derivations)
    return Group(*map(listing.row, result.steps), summary(result))


class Listing:
    """Lays the steps out one at a time, so that each can be shown as soon as it is known."""

    def __init__(self, derivations: Sequence[Derivation]) -> None:
        entries = [entry for derivation in derivations for entry in derivation.entries]
        is_prose = any(getattr(entry, "setting", None) for entry in entries)
        self._digits = len(str(max((entry.line for entry in entries), default=0)))
        self._letters = len("conditional" if is_prose else "refuted")
        self._file: str | None = None

    def row(self, step: Step) -> RenderableType:
        """The step, under the name of its file if that is new."""
        heading: list[RenderableType] = [""] * (self._file not in (None, step.file))
        heading += [plain(step.file, "bold")] * (self._file != step.file)
        self._file = step.file
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="dim", no_wrap=True)
        table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        label = verdict(counts.label(step))
        label.pad_right(max(0, self._letters - len(label)))
        table.add_row(str(step.line).rjust(self._digits), label, Group(*_details(step)))
        return Group(*heading, table)


def summary(result: CheckResult) -> RenderableType:
    """What follows the last step."""
    return Group("", *map(plain, _summary(result)))


def _details(step: Step) -> Iterator[RenderableType]:
    yield plain(step.text, "bold")
    if step.result:
        yield plain(f"result: {step.result}", "bold")
    for line in step.reason.splitlines():
        yield plain(line, "dim" if step.verdict is Verdict.PROVED else "")
    for heading, text in counts.grounds(step):
        is_news = heading in ("did you mean", "if")
        yield plain(f"{heading}: {text}", "bold" if is_news else "dim")


def _summary(result: CheckResult) -> Iterator[str]:
    if shown := counts.displays(result):
        yield shown
    tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.outcomes(result))
    yield f"{'Established' if result.established else 'Not established'}: {tally}."
    if trusted := counts.trusted(result):
        yield f"Taken on trust: {', '.join(trusted)}."
    slips = [step for step in counts.worth_a_look(result) if step.cause != "conditional"]
    if slips and len(result.steps) > _SHORT:
        is_one_file = len({step.file for step in result.steps}) == 1
        places = (f"line {s.line}" if is_one_file else f"{s.file}:{s.line}" for s in slips)
        yield f"Look at {', '.join(dict.fromkeys(places))}."


def line(step: Step) -> str:
    """A step on one line, as editors and CI logs read it."""
    notes = [f"{h}: {text}" for h, text in counts.grounds(step) if h in ("did you mean", "if")]
    if step.witness or step.cause == "not-read":
        notes.insert(0, step.reason)
    text = " ".join(" -- ".join((step.text, *notes)).split())
    return printable(f"{step.file}:{step.line}: {counts.label(step)}: {text}")
