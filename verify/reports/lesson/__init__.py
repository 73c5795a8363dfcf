"""The lesson page: an instance's way down to Theorem 4, drawn so that a student can play it."""

from typing import Any

from reductions.problems import SAT, MinimumDisagreement, ThreeColouring
from reductions.problems.problem import AnyProblem
from reductions.problems.trace import Trace
from verify.reports.html import render
from verify.reports.instances import listing, sizes_text
from verify.reports.lesson.boards import choice_names
from verify.reports.lesson.model import boards_of, model_of
from verify.reports.lesson.panels import MOST_LISTED, Panel, panel_of
from verify.reports.outcome import answer_text, search_text

MOST_NAMES = 40


def lesson(trace: Trace) -> str:
    """One HTML file."""
    origin, boards = trace.instances[0], boards_of(trace)
    panels = [panel_of(board, origin) for board in boards]
    return render(
        "lesson/lesson.html",
        trace=trace,
        panels=panels or [Panel(instance, "summary") for instance in trace.instances],
        model=model_of(trace, boards) if boards else None,
        answer=answer_text(trace),
        search=search_text(trace),
        most_listed=MOST_LISTED,
        sizes=sizes_text,
        written=lambda instance, solution: _written(instance, solution, origin),
    )


def _written(instance: AnyProblem, solution: Any, origin: AnyProblem) -> str:
    """A solution as a student would write it."""
    if isinstance(instance, ThreeColouring):
        solution = set(solution.items())
    words = [
        text if group is None else f"{group}:{text}"
        for name, text, group in choice_names(instance, origin)
        if name in solution
    ]
    if isinstance(instance, MinimumDisagreement):
        product = listing(words, MOST_NAMES, " ∧ ") or "the empty product"
        return f"{product} (F = {instance.disagreements(solution):,})"
    if isinstance(instance, SAT):
        return listing(words, MOST_NAMES) or "the empty assignment"
    return "{" + listing(words, MOST_NAMES) + "}"
