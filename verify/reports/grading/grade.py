"""One submission's grade, with the counterexample if it failed."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from verify.grading.results import Failure, Grade
from verify.reports.problems.instances import counted, listing
from verify.reports.terminal import fields, plain, verdict

MOST_PARTS = 40


def data(grade: Grade) -> dict[str, Any]:
    """The JSON object."""
    failure = grade.failure or Failure(None, "")
    return {
        "file": grade.file,
        "source": grade.source,
        "target": grade.target,
        "verdict": grade.verdict,
        "fault": failure.fault,
        "detail": failure.detail or grade.obstacle,
        "counterexample": failure.counterexample,
        "mapped_to": failure.mapped_to,
        "solution": failure.solution,
        "recovered": failure.recovered,
        "instances": grade.instances,
        "warnings": list(grade.warnings),
    }


def terminal(grade: Grade) -> RenderableType:
    """The verdict, and what shows it."""
    rows: list[tuple[str, RenderableType]] = [("file", grade.file)]
    if grade.source:
        rows.append(("reduction", f"{grade.source} → {grade.target}"))
    rows.append(("verdict", verdict_text(grade)))
    if grade.failure:
        rows += _failure(grade.failure, grade.instances)
    else:
        rows += [("cause", grade.obstacle)] if grade.obstacle else _evidence(grade)
    return fields(rows + [("warning", plain(warning, "yellow")) for warning in grade.warnings])


def verdict_text(grade: Grade) -> Text:
    """`passed`, or `failed: yes-to-no`."""
    return Text.assemble(verdict(grade.verdict), f": {grade.fault}" if grade.fault else "")


def _evidence(grade: Grade) -> list[tuple[str, str]]:
    answers = f"{grade.yes_instances:,} yes, {grade.instances - grade.yes_instances:,} no"
    mapped = f"{grade.solutions:,} solutions" if grade.solutions else "nothing: there is no recover"
    return [
        ("tried", f"{grade.instances:,} instances ({answers}) of up to {grade.largest}"),
        ("mapped back", mapped),
        ("note", "tests are evidence, not a proof"),
    ]


def _failure(failure: Failure, instances: int) -> list[tuple[str, str]]:
    rows = [("cause", failure.detail)]
    if failure.counterexample:
        rows += _instance("counterexample", failure.counterexample)
    solves_source = failure.fault == "yes-to-no"
    if failure.solution is not None and solves_source:
        rows.append(("  solved by", _solution(failure.solution, failure.counterexample)))
    if failure.mapped_to:
        rows += _instance("mapped to", failure.mapped_to)
    if failure.solution is not None and not solves_source:
        rows.append(("  solved by", _solution(failure.solution, failure.mapped_to)))
    if failure.recovered is not None:
        rows.append(("recovered as", _solution(failure.recovered, failure.counterexample)))
    if instances:
        order = ", smallest first" if failure.smallest else ""
        rows.append(("tried", counted(instances, "instances") + order))
    return rows


def _instance(heading: str, instance: dict[str, Any]) -> list[tuple[str, str]]:
    problem, *parts = instance.items()
    single = [f"{key} = {value}" for key, value in parts if not isinstance(value, list | dict)]
    rows = [(heading, ", ".join([problem[1], *single]))]
    for key, value in parts:
        if isinstance(value, dict):
            sets = (f"{name} = {_solution(members)}" for name, members in value.items())
            rows.append((f"  {key}", listing(sets, MOST_PARTS) or "none"))
        elif isinstance(value, list):
            items = (_part(problem[1], key, part) for part in value)
            rows.append((f"  {key}", listing(items, MOST_PARTS) or "none"))
    return rows


def _part(problem: str, kind: str, part: Any) -> str:
    if kind.endswith("edges") and isinstance(part, list) and len(part) == 2:
        return f"{part[0]}–{part[1]}"
    if (problem, kind) == ("minimum-disagreement", "examples"):
        zeros, positive, copies = part
        return f"{copies} × {'positive' if positive else 'negative'} with 0 at {_solution(zeros)}"
    return str(part)


def _solution(solution: Any, instance: dict[str, Any] | None = None) -> str:
    if isinstance(solution, dict):
        solution = [f"{vertex}: {colour}" for vertex, colour in solution.items()]
    if not isinstance(solution, list):
        return str(solution)
    problem = instance and instance["problem"]
    if problem == "hamiltonian-cycle":
        return listing(map(str, solution), MOST_PARTS, " → ") or "an empty list"
    members = "{" + listing(map(str, solution), MOST_PARTS) + "}"
    return f"the positions {members}" if problem == "subset-sum" else members
