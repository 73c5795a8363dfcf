"""The look that all plots share, and their inlining in a page."""

import io

import matplotlib as mpl
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Chosen to read on both light and dark paper, and apart under colour blindness.
PALETTE = ("#2f7fd1", "#d9731a", "#1f9e78", "#b968b0", "#8c8c8c", "#c4a000")


def new_axes(width: float = 6.0, height: float = 3.4) -> tuple[Figure, Axes]:
    """A figure with one pair of axes, sized in inches."""
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.set_prop_cycle(color=PALETTE)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#888888", alpha=0.2)
    return figure, axes


def inline_svg(figure: Figure, description: str) -> Markup:
    """The figure as an element whose black ink follows the page's text colour."""
    buffer = io.StringIO()
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with mpl.rc_context({"svg.hashsalt": description}):
        figure.savefig(buffer, format="svg", transparent=True, metadata=metadata)
    svg = buffer.getvalue()
    svg = svg[svg.index("<svg") :].replace("#000000", "currentColor")
    frame = Markup('<div class="plot" role="img" aria-label="{}">{}</div>')
    return frame.format(description, Markup(svg))
