"""The result of `verify.check_guarantee`."""

from textwrap import shorten

from rich.console import RenderableType

from verify.experiments.guarantee import GuaranteeCheck
from verify.experiments.problem import Problem
from verify.reports.terminal import fields, verdict


def data(result: GuaranteeCheck) -> dict[str, object]:
    """The JSON object."""
    problem = result.counterexample
    return vars(result) | {"counterexample": problem and dict(_spelled(problem))}


def terminal(result: GuaranteeCheck) -> RenderableType:
    """The verdict, and the shrunken problem if there is one."""
    rows: list[tuple[str, RenderableType]] = [
        ("verdict", verdict(result.verdict)),
        ("failure", result.failure),
        ("problems", f"{result.problems:,}, with {result.trials:,} trials each"),
        ("false alarm", f"at most {result.false_alarm:g}"),
    ]
    if result.counterexample:
        rows.append(("failures", f"{result.failures} of {result.trials:,} on this problem:"))
        rows += [(name, shorten(text, 600)) for name, text in _spelled(result.counterexample)]
    return fields(rows)


def _spelled(problem: Problem) -> list[tuple[str, str]]:
    rules = ("".join(str(int(label)) for label in rule) for rule in problem.rules)
    return [
        ("rules", " ".join(rules)),
        ("weights", " ".join(map(str, problem.weights))),
        ("target", "drawn" if problem.target is None else str(problem.target)),
        *((name, str(getattr(problem, name))) for name in ("eps", "delta", "eta", "noise")),
    ]
