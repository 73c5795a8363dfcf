"""Decides how each instance of a chain is shown, and prepares what its picture needs."""

from dataclasses import dataclass
from typing import Literal

from reductions.problems import SAT, MinimumDisagreement, ThreeColouring
from reductions.problems.graphs import OnGraph
from reductions.problems.problem import AnyProblem
from reductions.problems.three_colouring import COLOURS
from verify.reports.lesson.boards import Board, Choice, Demand
from verify.reports.lesson.layout import Layout, plain_layout, triangle_layout

MOST_VERTICES, MOST_EDGES, MOST_TRIANGLES = 130, 800, 14
MOST_COLUMNS, MOST_ROWS = 48, 320
MOST_LISTED = 300  # switches, clauses or sets


@dataclass(frozen=True)
class Drawing:
    """A graph's shapes. A vertex holds one choice, or its three colours."""

    layout: Layout
    vertices: list[tuple[complex, str, list[Choice]]]
    edges: list[tuple[str, Demand]]
    triangles: list[tuple[complex, complex, str]]


@dataclass(frozen=True)
class Panel:
    """An instance and its view. A summary lists the switches, if there are few enough."""

    instance: AnyProblem
    view: Literal["graph", "formula", "sets", "matrix", "switches", "summary"]
    board: Board | None = None
    drawing: Drawing | None = None


def panel_of(board: Board, origin: AnyProblem) -> Panel:
    """The fullest view that a reader could still take in."""
    instance, choices, demands = board.instance, len(board.choices), len(board.demands)
    if isinstance(instance, OnGraph):
        if drawing := _drawing(board, instance, origin):
            return Panel(instance, "graph", board, drawing)
    elif isinstance(instance, MinimumDisagreement):
        if choices <= MOST_COLUMNS and demands <= MOST_ROWS:
            return Panel(instance, "matrix", board)
    elif max(choices, demands) <= MOST_LISTED:
        return Panel(instance, "formula" if isinstance(instance, SAT) else "sets", board)
    listed = choices <= MOST_LISTED and not isinstance(instance, SAT)
    return Panel(instance, "switches" if listed else "summary", board)


def _drawing(board: Board, instance: OnGraph[object], origin: AnyProblem) -> Drawing | None:
    graph, colouring = instance.graph, isinstance(instance, ThreeColouring)
    groups = {name[0]: c.group for name, c in board.choices.items() if c.group and not colouring}
    if (
        len(graph) > MOST_VERTICES
        or len(board.demands) > MOST_EDGES
        or len(groups) > MOST_TRIANGLES
    ):
        return None
    # A vertex keeps the place that it has in the first picture.
    first = origin.graph if isinstance(origin, OnGraph) else None
    layout = triangle_layout(list(graph), first) if groups else plain_layout(first or graph)
    vertices = [
        (point, str(v), [board.choices[v, colour] for colour in COLOURS])
        if colouring
        else (point, board.choices[v].text, [board.choices[v]])
        for v, point in layout.vertices.items()
    ]
    vertex_of = {
        c.id: v for v, (*_, held) in zip(layout.vertices, vertices, strict=True) for c in held
    }
    edges = [
        (layout.path(vertex_of[d.members[0].id], vertex_of[d.members[-1].id]), d)
        for d in board.demands
    ]
    triangles = [(*points, groups[group]) for group, points in layout.triangles.items()]
    return Drawing(layout, vertices, edges, triangles)
