"""The rows of a table on the two columns that matter most to its rule, with the rule's boxes."""

import textwrap
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import dates
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch, Rectangle

from reductions.bitsets import to_flags
from reductions.rules.rule import rule_text
from reductions.rules.solution import TableSolution
from reductions.tables.conditions import Condition
from reductions.tables.table import Table
from reductions.tables.typed import NO_PLACE, Typed, moment
from verify.reports.escaping import printable
from verify.reports.plots import PALETTE, new_axes

_MOST_POINTS = 4000
_MOST_TICKS = 20
_BATCHES = 10
_CLASSES = ((True, "positive", PALETTE[0], "o"), (False, "negative", PALETTE[1], "x"))


class _Axis:
    """Where a column's rows lie. Missing cells get a strip of their own, below all values."""

    def __init__(self, column: Typed, random: np.random.Generator) -> None:
        self.column = column
        self.is_scale = column.kind == "numeric" or column.dated
        count = len(column.values)
        at = np.arange(count, dtype=float)
        if column.kind == "boolean":
            at = at[::-1]
        elif self.is_scale:
            cells = column.values
            at = (
                dates.date2num(list(map(moment, cells)))
                if column.dated
                else np.array([float(v) for v in cells])
            )
            finite = at[np.abs(at) < 1e150]
            at = at.clip(*((finite.min(), finite.max()) if len(finite) else (0, 0)))
        span = float(np.ptp(at)) or 1.0
        gaps = np.diff(np.unique(at))
        self.pad = (
            span / 25 if count > _MOST_TICKS or not len(gaps) else max(gaps.min() / 2, span / 25)
        )
        self.at = np.append(at, at.min() - 3 * self.pad)
        self.places = np.array(column.places)[list(column.codes)]
        self.rows = self.at[self.places]
        if count <= _MOST_TICKS:
            self.rows = self.rows + random.uniform(-0.7, 0.7, len(self.rows)) * self.pad

    def spans(self, term: tuple[Condition, ...]) -> list[tuple[float, float]]:
        """The stretches of the axis that meet the term's conditions on this column."""
        rows = (1 << len(self.rows)) - 1
        for condition in term:
            if condition.column == self.column.name:
                rows &= self.column.satisfying(condition)
        places = set(self.places[_flags(rows, len(self.rows))].tolist())
        order = sorted(set(self.places.tolist()), key=lambda place: self.at[place])
        at = self.at[order]
        middles = (at[1:] + at[:-1]) / 2
        lows, highs = [at[0] - self.pad, *middles], [*middles, at[-1] + self.pad]
        spans: list[tuple[float, float]] = []
        for place, low, high in zip(order, lows, highs, strict=True):
            if place in places:
                spans.append((spans.pop()[0] if spans and spans[-1][1] == low else low, high))
        return spans

    def label(self, axis: Any) -> None:
        """Name the axis and its ticks."""
        column = self.column
        note = f" (missing: {'far left' if axis.axis_name == 'x' else 'bottom'})"
        axis.set_label_text(_short(column.name, 50) + note * bool(column.gaps and self.is_scale))
        if column.dated:
            axis.set_major_formatter(dates.ConciseDateFormatter(locator := dates.AutoDateLocator()))
            axis.set_major_locator(locator)
        elif not self.is_scale:
            step = len(column.values) // _MOST_TICKS + 1
            places = [*range(0, len(column.values), step), *[NO_PLACE] * bool(column.gaps)]
            names = ["missing" if j == NO_PLACE else _short(column.values[j], 18) for j in places]
            tilted = axis.axis_name == "x" and sum(map(len, names)) > 50
            axis.set_ticks(
                self.at[places], names, **({"rotation": 40, "ha": "right"} if tilted else {})
            )


def draw(table: Table, solution: TableSolution, path: Path, form: str) -> None:
    """Write the picture. Rows that a condition on another column rejects are faint."""
    # Names and values are text, whatever dollar signs they hold.
    with mpl.rc_context({"text.parse_math": False}):
        figure, axes = new_axes(7.0, 5.4)
        random, data, terms = np.random.default_rng(0), table.data, solution.model.terms
        rows = data.truth.rows
        x, y = (_Axis(column, random) for column in _columns(table, solution))
        shown = (x.column.name, y.column.name)
        rest = data.accepted([each for each in term if each.column not in shown] for term in terms)
        faint = ~_flags(rest, rows) & bool(terms)
        drawn = random.permutation(rows)[:_MOST_POINTS]
        positive = _flags(data.truth.labels, rows)[drawn]
        size = 22 if len(drawn) < 500 else 8
        # The classes take turns, so that neither hides the other.
        for batch, (its, name, colour, marker) in product(range(_BATCHES), _CLASSES):
            own = drawn[positive == its][batch::_BATCHES]
            shades = to_rgba_array([colour] * len(own), np.where(faint[own], 0.2, 0.85))
            axes.scatter(x.rows[own], y.rows[own], size, shades, marker=marker, linewidths=1)
            if not batch:
                axes.scatter([], [], 22, colour, marker=marker, label=name)
        style: dict[str, Any] = {"facecolor": (PALETTE[2], 0.12), "edgecolor": PALETTE[2]}
        for term in terms:
            for left, right in (
                x.spans(term) if any(c.column in shown for c in term) or not term else ()
            ):
                for bottom, top in y.spans(term):
                    axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, **style))
        x.label(axes.xaxis)
        y.label(axes.yaxis)
        if faint.any():
            axes.scatter([], [], 22, PALETTE[4], alpha=0.3, label="fails on another column")
        handles = [*axes.get_legend_handles_labels()[0], Patch(label="the rule", **style)]
        figure.legend(handles=handles, loc="outside lower center", ncols=4, frameon=False)
        title = textwrap.fill(printable(rule_text(terms)), 80, max_lines=4, placeholder=" ...")
        axes.set_title(title, fontsize=10)
        figure.savefig(path, format=form, dpi=130)


def _columns(table: Table, solution: TableSolution) -> list[Typed]:
    """The two whose conditions add the most. A rule on one column is drawn against the label."""
    adds: dict[str, float] = defaultdict(float)
    for term, its in zip(solution.model.terms, solution.notes.additions, strict=True):
        for condition, more in zip(term, its, strict=True):
            adds[condition.column] += float(more)
    columns, reading = table.data.columns, solution.reading
    names = sorted(adds, key=adds.__getitem__, reverse=True) or list(columns)
    found = [columns[name] for name in names if columns[name].values][: 2 if adds else 1]
    labels = to_flags(table.data.truth.labels, reading.rows)
    classes = [reading.positive, reading.negatives[0] if len(reading.negatives) == 1 else "other"]
    label = Typed(reading.label, "boolean", classes, [1, 0], labels, {})
    return [*found, label, label][:2]


def _flags(bits: int, rows: int) -> Any:
    return np.frombuffer(to_flags(bits, rows), bool)


def _short(text: str, most: int) -> str:
    return printable(text if len(text) <= most else text[: most - 3] + "...")
