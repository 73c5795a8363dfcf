"""The best rule for a table."""

import math
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from reductions.results import Optimum
from reductions.tables.cells import spelled
from reductions.tables.solution import Confusion, TableSolution
from reductions.tables.table import Table
from verify.reports.optimum import EMPTY_RULE, answer_text, counted, counts, standing
from verify.reports.reading import reading_data, reading_fields

if TYPE_CHECKING:
    from rich.console import RenderableType


def data(solution: TableSolution) -> dict[str, Any]:
    """The JSON object."""
    asked = {} if solution.below is None else {"below": solution.below, "answer": solution.answer}
    calls, disagreements = _best_constant(solution.confusion)
    return {
        **asked,
        "rule": list(solution.rule),
        "conditions": [
            {"column": condition.column, "op": condition.op, "value": _value(condition.value)}
            for condition in solution.conditions
        ],
        **counts(solution),
        "max_size": solution.max_size,
        "confusion": solution.confusion._asdict(),
        "best_constant": {"calls": calls, "disagreements": disagreements},
        **reading_data(solution.reading),
    }


def _value(value: str | Decimal) -> str | int | float:
    """A threshold is a JSON number, unless a reader's floats would change it."""
    if isinstance(value, str):
        return value
    nearest = float(value)
    if not math.isfinite(nearest) or Decimal(repr(nearest)) != value:
        return spelled(value)
    return int(value) if nearest.is_integer() else nearest


def _best_constant(confusion: Confusion) -> tuple[str, int]:
    positives = confusion.true_positives + confusion.false_negatives
    negatives = sum(confusion) - positives
    return ("positive", negatives) if negatives <= positives else ("negative", positives)


def terminal(solution: TableSolution) -> "RenderableType":
    """The answer first, then the confusion matrix, then how the table was read."""
    from verify.reports.terminal import fields, plain

    rows: list[tuple[str, RenderableType]] = []
    if solution.below is not None:
        rows.append(("answer", answer_text(solution, solution.below, solution.answer)))
    total = sum(solution.confusion)
    share = f" ({solution.disagreements / total:.1%})" if total else ""
    unit = "" if solution.reading.weight is None else ", by weight"
    calls, constant = _best_constant(solution.confusion)
    rows += [
        ("rule", plain(" and ".join(solution.rule) or EMPTY_RULE, "bold")),
        ("disagreements", f"{solution.disagreements:,} of {total:,}{share}{unit}"),
        ("optimal", standing(solution, solution.answer)),
    ]
    if solution.max_size is not None:
        rows.append(("among", f"rules of at most {counted(solution.max_size, 'condition')}"))
    rows += [
        ("best constant", f"{constant:,}, by calling every row {calls}"),
        ("", ""),
        *_matrix(solution.confusion),
        ("", ""),
        *reading_fields(solution.reading),
        ("engine", solution.engine),
    ]
    return fields(rows)


def _matrix(confusion: Confusion) -> list[tuple[str, str]]:
    width = max(len("rule accepts"), len(f"{max(confusion):,}"))
    rows = [
        ("", "rule accepts", "rule rejects"),
        ("positive rows", f"{confusion.true_positives:,}", f"{confusion.false_negatives:,}"),
        ("negative rows", f"{confusion.false_positives:,}", f"{confusion.true_negatives:,}"),
    ]
    return [(name, f"{accepts:>{width}}  {rejects:>{width}}") for name, accepts, rejects in rows]


def progress(table: Table, best: Optimum) -> list[tuple[str, str]]:
    """Where a running search stands."""
    shown = table.names(best.variables[:8]) + ["..."] * (len(best.variables) > 8)
    return [
        ("best so far", " and ".join(shown) or EMPTY_RULE),
        ("disagreements", f"{best.disagreements:,}"),
        ("lower bound", f"{best.lower_bound:,}"),
        ("", "Ctrl-C stops, and prints the best so far"),
    ]
