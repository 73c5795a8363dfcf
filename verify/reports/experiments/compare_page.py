"""The page of `compare`: medians against eps, beside the formulas."""

from itertools import cycle

from markupsafe import Markup

from bounds.language.printing import to_mathml
from verify.experiments.comparison import Comparison
from verify.reports.experiments import compare
from verify.reports.html import render
from verify.reports.plots import PALETTE, inline_svg, new_axes

MARKERS = "os^Dv"


def render_page(result: Comparison) -> str:
    """The whole page."""
    return render(
        "compare.html",
        result=result,
        report=compare,
        plots={count: _plot(result, count) for count in ("labels", "points")},
        typeset=lambda bound: Markup(to_mathml(bound.tree)),
    )


def _plot(result: Comparison, count: str) -> Markup:
    """Each model's medians and intervals. Its formula is dashed, and meets the first median."""
    figure, axes = new_axes(4.8, 4.4)
    legend = {}
    for row, colour, marker in zip(result.rows, cycle(PALETTE), cycle(MARKERS)):
        medians = row.measured(count)
        if not medians:
            continue
        eps = [float(value) for value in medians]
        (line,) = axes.plot(eps, list(medians.values()), marker=marker, color=colour)
        # A file's name is neither mathematics nor, with a leading underscore, hidden.
        legend[row.model.name.replace("$", r"\$")] = line
        for cell in row.cells:
            if (spread := cell.spread(count)) and spread.interval and spread.interval[0]:
                axes.plot([float(cell.eps)] * 2, spread.interval, marker="_", color=colour)
        if count in row.model.formulas:
            values = [cell.by_formula[count] for cell in row.cells if cell.eps in medians]
            scale = next(iter(medians.values())) / values[0]
            axes.plot(eps, [scale * value for value in values], "--", color=colour, linewidth=1)
    axes.set(xscale="log", yscale="log", xlabel="eps", ylabel=f"median {count}")
    axes.set_xticks([float(eps) for eps in result.eps], list(map(compare.rate, result.eps)))
    axes.set_xticks([], minor=True)
    axes.invert_xaxis()
    if legend:
        figure.legend(
            legend.values(), legend.keys(), loc="outside upper center", ncols=3, frameon=False
        )
    return inline_svg(figure, f"Median {count} against eps, for each model")
