"""The trace of a chain of reductions."""

from typing import Any

from rich.console import Group, RenderableType

from reductions.problems import SAT, HamiltonianCycle, SubsetSum
from reductions.problems.selection import Selection
from reductions.problems.trace import Trace
from verify.reports.problems.instances import listing, sizes_text, solution_data
from verify.reports.problems.outcome import answer_text, search_text
from verify.reports.terminal import fields, plain

MOST_NAMES = 500


def data(trace: Trace) -> dict[str, Any]:
    """The JSON object."""
    instance = trace.instances[0]
    lower, upper = trace.bounds or (None, None)
    return {
        "problem": instance.name,
        "steps": [
            {
                "from": step.source.name,
                "to": step.target.name,
                "before": step.source.sizes() | step.source.bound(),
                "after": step.target.sizes() | step.target.bound(),
            }
            for step in trace.steps
        ],
        "answer": trace.answer,
        "solution": solution_data(instance, trace.solutions[0]) if trace.solutions else None,
        "lower_bound": lower,
        "upper_bound": upper,
        "engine": trace.search.engine,
    }


def terminal(trace: Trace) -> RenderableType:
    """Each problem with its sizes, then the answer."""
    instance = trace.instances[0]
    chain: list[tuple[str, RenderableType]] = [(instance.title, sizes_text(instance))]
    for step in trace.steps:
        size = plain(step.gadget.SIZE, "dim")
        chain.append((f"→ {step.target.title}", Group(plain(sizes_text(step.target)), size)))
    colour = {True: "green", False: "", None: "yellow"}[trace.answer]
    ending: list[tuple[str, RenderableType]] = [
        ("solver", ("" if trace.ends_in_sample else "by Theorem 4, ") + search_text(trace)),
        ("answer", plain(answer_text(trace), f"bold {colour}")),
    ]
    if trace.solutions:
        ending += _solution(trace)
        ending.append(("checked", f"on {trace.name or 'the original instance'}"))
    return Group(fields(chain), "", fields(ending))


def page(trace: Trace) -> str:
    """The interactive lesson on this instance."""
    from verify.reports.problems.lesson import lesson

    return lesson(trace)


def _solution(trace: Trace) -> list[tuple[str, RenderableType]]:
    instance = trace.instances[0]
    shown = solution_data(instance, trace.solutions[0])
    if isinstance(instance, Selection):
        return [(instance.noun, listing(map(str, shown), MOST_NAMES) or "(empty)")]
    if isinstance(instance, SAT):
        return [("assignment", listing(map(str, shown), MOST_NAMES, " ") or "(empty)")]
    if isinstance(instance, HamiltonianCycle):
        return [("cycle", listing(map(str, shown), MOST_NAMES, " → "))]
    if isinstance(instance, SubsetSum):
        numbers = (str(instance.numbers[i]) for i in shown)
        return [("numbers", listing(numbers, MOST_NAMES, " + ") or "(none)")]
    return [
        (f"colour {colour}", listing((str(v) for v in shown if shown[v] == colour), MOST_NAMES))
        for colour in sorted(set(shown.values()))
    ]
