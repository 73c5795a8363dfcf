"""The lesson page: an instance's way down to Theorem 4, drawn so that a student can play it."""

from typing import Any

from reductions.problems import SAT, HamiltonianCycle, MinimumDisagreement, SubsetSum
from reductions.problems.problem import AnyProblem
from reductions.problems.trace import Trace
from verify.reports.html import render
from verify.reports.problems.instances import listing, sizes_text
from verify.reports.problems.lesson.best import best_of, why_not
from verify.reports.problems.lesson.boards import choices_made, choices_of, makers, spelled
from verify.reports.problems.lesson.model import boards_of, is_linked, model_of
from verify.reports.problems.lesson.panels import MOST_LISTED, Panel, panels_of
from verify.reports.problems.outcome import answer_text, search_text

MOST_NAMES = 40


def lesson(trace: Trace) -> str:
    """One HTML file."""
    boards, best, instances = boards_of(trace), best_of(trace), trace.instances
    nearest = best.candidates if best.optimal and trace.answer is False else [None] * len(instances)
    shown = zip(instances, makers(instances), trace.solutions or nearest, strict=True)
    return render(
        "lesson/lesson.html",
        trace=trace,
        panels=panels_of(boards) or [Panel(instance, "summary") for instance in instances],
        model=model_of(trace, boards, best) if boards else None,
        answer=answer_text(trace),
        search=search_text(trace),
        written=[_written(*entry) for entry in shown],
        reasons=list(map(why_not, instances, nearest)),
        most_listed=MOST_LISTED,
        sizes=sizes_text,
        is_linked=is_linked,
    )


def _written(instance: AnyProblem, maker: AnyProblem | None, solution: Any) -> str | None:
    """A candidate as a student would write it."""
    if solution is None:
        return None
    if isinstance(instance, HamiltonianCycle):
        return listing((spelled(v, maker) for v in solution), MOST_NAMES, " → ")
    made = choices_made(instance, solution)
    chosen = [held for name, held in choices_of(instance, maker, 0).items() if name in made]
    if isinstance(instance, MinimumDisagreement):
        product = listing((held.label for held in chosen), MOST_NAMES, " ∧ ") or "the empty product"
        return f"{product} (F = {instance.disagreements(solution):,})"
    words = [held.spoken for held in chosen]
    if isinstance(instance, SAT):
        return listing(words, MOST_NAMES) or "the empty assignment"
    if isinstance(instance, SubsetSum):
        return listing(words, MOST_NAMES, " + ") or "the empty sum"
    return "{" + listing(words, MOST_NAMES) + "}"
