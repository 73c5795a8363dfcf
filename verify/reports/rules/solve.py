"""The best rule for a table: the JSON object, and the progress of a search."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from reductions.rules.outlook import CONFIDENCE
from reductions.rules.rule import rule_text
from reductions.rules.shapes import Found
from reductions.rules.solution import TableSolution
from reductions.tables.cells import spelled
from reductions.tables.conditions import Condition
from reductions.tables.table import Table
from verify.reports.rules.optimum import EMPTY_RULE, gap, gap_text
from verify.reports.rules.reading import reading_data

if TYPE_CHECKING:
    from rich.console import RenderableType


def data(solution: TableSolution) -> dict[str, Any]:
    """The JSON object."""
    asked = {} if solution.below is None else {"below": solution.below, "answer": solution.answer}
    notes, rule = solution.notes, solution.rule
    terms = [list(map(_condition, term)) for term in solution.model.terms]
    calls, disagreements, cost = best_constant(solution)
    found: dict[str, Any] = {
        **asked,
        "rule": None if rule is None else list(rule),
        "conditions": None if rule is None else terms[0],
        **({} if rule is not None else {"terms": terms, "max_terms": solution.max_terms}),
        "text": rule_text(solution.model.terms),
        "disagreements": solution.disagreements,
        "lower_bound": _number(solution.lower_bound),
        "gap": float(gap(solution.minimized, solution.lower_bound)),
        "optimal": solution.optimal,
        "engine": solution.engine,
        "interrupted": solution.interrupted,
        "max_size": solution.max_size,
        "confusion": solution.confusion._asdict(),
        "best_constant": {"calls": calls, "disagreements": disagreements},
        "without": [list(map(_number, term)) for term in notes.additions],
        "likely_overfit": notes.likely_overfit,
        "guarantee": notes.guarantee and {"rate": notes.guarantee, "confidence": CONFIDENCE},
    }
    if solution.cost is not None:
        found["cost"] = _number(solution.cost)
        found["best_constant"]["cost"] = _number(cost)
    if (held_out := solution.held_out) is not None:
        found["held_out"] = held_out._asdict() | {
            "confusion": held_out.confusion._asdict(),
            "cost": None if held_out.cost is None else _number(held_out.cost),
        }
    if solution.by_size:
        found["by_size"] = [row._asdict() for row in solution.by_size]
    return found | reading_data(solution.reading)


def _condition(condition: Condition) -> dict[str, Any]:
    return {"column": condition.column, "op": condition.op, "value": _value(condition.value)}


def _value(value: str | Decimal | None) -> str | int | float | None:
    """A threshold is a JSON number, unless a reader's floats would change it."""
    if not isinstance(value, Decimal):
        return value
    nearest = float(value)
    if not math.isfinite(nearest) or Decimal(repr(nearest)) != value:
        return spelled(value)
    return int(value) if nearest.is_integer() else nearest


def _number(value: int | Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def amount(value: int | Fraction) -> str:
    """A count or a cost, for people."""
    return f"{int(value):,}" if value.denominator == 1 or value >= 1e5 else f"{float(value):,.6g}"


def best_constant(solution: TableSolution) -> tuple[str, int, Fraction]:
    """What it calls every row, its disagreements and its cost."""
    confusion, (no, yes) = solution.confusion, solution.notes.constants
    positives = confusion.true_positives + confusion.false_negatives
    if yes <= no:
        return "positive", sum(confusion) - positives, yes
    return "negative", positives, no


def terminal(solution: TableSolution) -> "RenderableType":
    """The summary for people."""
    from rich.text import Text

    from verify.reports.rules.solve_summary import summary
    from verify.reports.terminal import console

    return Text.from_ansi(summary(solution, console().width))


def progress(table: Table, best: Found) -> list[tuple[str, str]]:
    """Where a running search stands."""
    shown = rule_text(table.conditions(term[:8] for term in best.terms[:4]))
    cut = len(best.terms) > 4 or any(len(term) > 8 for term in best.terms)
    measure = "disagreements" if table.data.prices is None else "cost"
    return [
        ("best so far", EMPTY_RULE if best.terms == ((),) else shown + " ..." * cut),
        (measure, amount(best.disagreements * table.unit)),
        ("lower bound", amount(best.lower_bound * table.unit)),
        ("gap", gap_text(best.disagreements, best.lower_bound)),
        ("", "Ctrl-C stops, and prints the best so far"),
    ]
