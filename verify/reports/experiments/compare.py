"""The result of `compare`."""

from dataclasses import asdict
from fractions import Fraction

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table

from bounds.sizes.probability.digits import brief
from verify.experiments.classes.sphere import Sphere
from verify.experiments.comparison import SLOPE_CELLS, SLOPE_RANGE, Cell, Comparison, Row
from verify.reports.experiments.simulate import described
from verify.reports.terminal import fields, plain

COUNTS = ("points", "labels")


def data(result: Comparison) -> dict[str, object]:
    """The JSON object."""
    return {
        "class": result.name,
        "delta": str(result.delta),
        "seed": result.seed,
        "models": [_row_data(result, row) for row in result.rows],
        "stopped": result.stopped,
        "notes": notes(result),
    }


def terminal(result: Comparison) -> RenderableType:
    """A table for each count, then the formulas and the notes."""
    formulas = [
        (f"{row.model.name} {count}", bound.formula)
        for row in result.rows
        for count in COUNTS
        if (bound := row.model.formulas.get(count))
    ]
    parts: list[RenderableType] = [plain(heading(result)), ""]
    parts += [_table(result, "labels"), "", _table(result, "points")]
    if formulas:
        parts += ["", fields(formulas)]
    return Group(*parts, "", fields(("-", note) for note in notes(result)))


def _table(result: Comparison, count: str) -> Table:
    cited = any(row.model.formulas for row in result.rows)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=0)
    table.add_column("model", overflow="fold", max_width=16)
    for header in ("eps", count, "95% interval", *["formula"] * cited, "failed"):
        table.add_column(header, justify="right", overflow="fold")
    table.add_column("ties with", overflow="fold", max_width=14)
    for row in result.rows:
        for cell in row.cells:
            table.add_row(
                plain(row.model.name if cell is row.cells[0] else ""),
                rate(cell.eps),
                figure(cell.median(count)) or cell.gap,
                interval(cell, count),
                *[figure(cell.by_formula.get(count))] * cited,
                failures(cell),
                plain(", ".join(result.tied(row, cell, count))),
            )
        if fitted := slope(row, count):
            table.add_row("", "slope", fitted, style="bold")
        table.add_section()
    return table


def page(result: Comparison) -> str:
    """The plots, the table and the typeset formulas."""
    from verify.reports.experiments.compare_page import render_page

    return render_page(result)


def heading(result: Comparison) -> str:
    """What was measured."""
    counts = sorted({cell.run.test.trials for row in result.rows for cell in row.cells if cell.run})
    trials = " to ".join(f"{count:,}" for count in dict.fromkeys(counts[:1] + counts[-1:])) or "no"
    return (
        f"Median points and labels for {result.name} ({described(result.rules)}), "
        f"without noise, at delta = {brief(result.delta)}, from {trials} "
        f"trial{'s' * (counts != [1])} a cell with seed {result.seed}."
    )


def notes(result: Comparison) -> list[str]:
    """How to read the table, and why each empty cell is empty."""
    found = [_slope_note(result), _tie_note(result)]
    if any(row.model.formulas for row in result.rows):
        found.append("A formula's unknown constant is taken as 1, so compare growth and not size.")
    found += _class_notes(result)
    for row in result.rows:
        for gap in dict.fromkeys(cell.gap for cell in row.cells if cell.gap):
            first = next(cell for cell in row.cells if cell.gap == gap)
            found.append(f"{row.model.name}, {gap} (eps = {rate(first.eps)}): {first.reason}.")
    return found


def _slope_note(result: Comparison) -> str:
    needs = (
        f"A slope needs {SLOPE_CELLS} measured cells that span a factor of {SLOPE_RANGE} in eps."
    )
    if not any(slope(row, count) for row in result.rows for count in COUNTS):
        return needs
    return (
        "The slope is that of ln(median) against ln(1/eps). Growth like 1/eps has slope 1, and "
        f"the slope of a logarithm falls towards 0 as eps shrinks. {needs}"
    )


def _tie_note(result: Comparison) -> str:
    note = (
        "Each interval holds the true median with 95% confidence. Two learners tie where their "
        "intervals overlap: these trials cannot tell them apart, and more --trials might."
    )
    spreads = [cell.spread("labels") for row in result.rows for cell in row.cells]
    if any(spread and not spread.interval for spread in spreads):
        note += " A cell of under 6 trials has no interval, and ties with all."
    return note


def _class_notes(result: Comparison) -> list[str]:
    names = [row.model.name for row in result.rows]
    if not isinstance(result.rules, Sphere):
        consistent = "The passive learner is any consistent rule, at Theorem 1's sample size."
        return [consistent] if "passive" in names else []
    found = []
    if "TDA" in names:
        found.append("For TDA, N is the bound on an eps/2-cover, and XTD is 2^d/sqrt(d).")
    if listed := [row.model.name for row in result.rows if Sphere not in row.model.learner.classes]:
        found.append(f"On a finite eps/2-cover of the sphere: {', '.join(listed)}.")
    if "passive" in names:
        found.append(
            "The passive learner labels every point, and stops when its separator gets a fresh "
            "sample right."
        )
    return found


def interval(cell: Cell, count: str) -> str:
    """The median's confidence interval, if there is one."""
    spread = cell.spread(count)
    if spread is None or spread.interval is None:
        return ""
    low, high = map(figure, spread.interval)
    return low if low == high else f"{low}-{high}"


def figure(value: float | None) -> str:
    """A count in at most nine characters."""
    if value is None:
        return ""
    return f"{value:,.0f}" if value < 1e7 else f"{value:.1e}".replace("e+0", "e").replace("e+", "e")


def rate(eps: Fraction) -> str:
    """As `1/64` where that is how it was typed, else as a decimal."""
    return str(eps) if eps.numerator == 1 and eps.denominator % 5 else brief(eps)


def failures(cell: Cell) -> str:
    """The failures out of the trials."""
    if cell.run is None:
        return ""
    return f"{cell.run.test.failures}/{cell.run.test.trials}" + " refuted" * cell.refuted


def slope(row: Row, count: str) -> str:
    """The fitted slope, if there is one."""
    value = row.slope(count)
    return "" if value is None else f"{value:z.2f}"


def _row_data(result: Comparison, row: Row) -> dict[str, object]:
    return {
        "name": row.model.name,
        "learner": row.model.learner.name,
        "formulas": {count: bound.formula for count, bound in row.model.formulas.items()},
        "slopes": {count: row.slope(count) for count in COUNTS},
        "cells": [
            _cell_data(cell) | {"ties": {count: result.tied(row, cell, count) for count in COUNTS}}
            for cell in row.cells
        ],
    }


def _cell_data(cell: Cell) -> dict[str, object]:
    run = cell.run
    return {
        "eps": str(cell.eps),
        "trials": run.test.trials if run else 0,
        "failures": run and run.test.failures,
        "verdict": run and run.verdict,
        "points": run and run.points and asdict(run.points),
        "labels": run and run.labels and asdict(run.labels),
        "by_formula": cell.by_formula,
        "reason": cell.reason,
    }
