"""The result of `compare`."""

from dataclasses import asdict
from fractions import Fraction

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table

from bounds.sizes.probability.digits import brief
from verify.experiments.classes.sphere import Sphere
from verify.experiments.comparison import Cell, Comparison, Row
from verify.reports.simulate import described
from verify.reports.terminal import fields, plain

COUNTS = ("points", "labels")


def data(result: Comparison) -> dict[str, object]:
    """The JSON object."""
    return {
        "class": result.name,
        "delta": str(result.delta),
        "seed": result.seed,
        "models": [_row_data(row) for row in result.rows],
        "stopped": result.stopped,
        "notes": notes(result),
    }


def terminal(result: Comparison) -> RenderableType:
    """A line for each model and eps, then the formulas and the notes."""
    with_formulas = isinstance(result.rules, Sphere)
    headers = ["points", "formula", "labels", "formula"] if with_formulas else list(COUNTS)
    table = Table(
        "model", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0)
    )
    for header in ("eps", *headers, "failures"):
        table.add_column(header, justify="right", overflow="fold")
    for row in result.rows:
        for cell in row.cells:
            figures = []
            for count in COUNTS:
                figures.append(figure(cell.median(count)) or cell.gap)
                if with_formulas:
                    figures.append(figure(cell.by_formula.get(count)))
            name = row.model.name if cell is row.cells[0] else ""
            table.add_row(name, rate(cell.eps), *figures, failures(cell))
        slopes = [[slope(row, count), ""][: 1 + with_formulas] for count in COUNTS]
        table.add_row("", "slope", *slopes[0], *slopes[1], style="bold", end_section=True)
    formulas = [
        (f"{row.model.name} {count}", bound.formula)
        for row in result.rows
        for count in COUNTS
        if (bound := row.model.formulas.get(count))
    ]
    parts: list[RenderableType] = [plain(heading(result)), "", table]
    if formulas:
        parts += ["", fields(formulas)]
    return Group(*parts, "", fields(("-", note) for note in notes(result)))


def page(result: Comparison) -> str:
    """The plots, the table and the typeset formulas."""
    from verify.reports.compare_page import render_page

    return render_page(result)


def heading(result: Comparison) -> str:
    """What was measured."""
    return (
        f"Median points and labels for {result.name} ({described(result.rules)}), "
        f"without noise, at delta = {brief(result.delta)}."
    )


def notes(result: Comparison) -> list[str]:
    """How to read the table, and why each empty cell is empty."""
    found = [
        "The slope is that of ln(median) against ln(1/eps). Growth like 1/eps has slope 1, and "
        "the slope of a logarithm falls towards 0 as eps shrinks."
    ]
    if isinstance(result.rules, Sphere):
        found += [
            "A formula's unknown constant is taken as 1, so compare growth and not size. For TDA, "
            "N is the bound on an eps/2-cover, and XTD is 2^d/sqrt(d).",
            "A² and TDA run on a finite eps/2-cover of the sphere.",
            "The passive learner labels every point, and stops when its separator gets a fresh "
            "sample right.",
        ]
    else:
        found += [
            "The passive learner is any consistent rule, at Theorem 1's sample size.",
            "Counts level off once eps is below the mass of one point.",
        ]
    for row in result.rows:
        for gap in dict.fromkeys(cell.gap for cell in row.cells if cell.gap):
            first = next(cell for cell in row.cells if cell.gap == gap)
            found.append(f"{row.model.name}, {gap} (eps = {rate(first.eps)}): {first.reason}.")
    return found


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


def _row_data(row: Row) -> dict[str, object]:
    return {
        "name": row.model.name,
        "learner": row.model.learner.name,
        "formulas": {count: bound.formula for count, bound in row.model.formulas.items()},
        "slopes": {count: row.slope(count) for count in COUNTS},
        "cells": [_cell_data(cell) for cell in row.cells],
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
