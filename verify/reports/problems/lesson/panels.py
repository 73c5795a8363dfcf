"""Decides how each instance of a chain is shown, and prepares what its picture needs."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from reductions.problems import (
    SAT,
    Clique,
    HamiltonianCycle,
    MinimumDisagreement,
    SubsetSum,
    ThreeColouring,
)
from reductions.problems.gadgets.gadget import Made, demand, edge
from reductions.problems.graphs import Graph, OnGraph
from reductions.problems.problem import AnyProblem, Name
from reductions.problems.three_colouring import COLOURS
from verify.reports.problems.lesson.boards import Board, Choice, Demand, spelled
from verify.reports.problems.lesson.labels import Label, inside, labelled
from verify.reports.problems.lesson.layout import (
    Layout,
    ladder_layout,
    plain_layout,
    triangle_layout,
)

MOST_VERTICES, MOST_EDGES, MOST_TRIANGLES = 130, 800, 14
MOST_COLUMNS, MOST_ROWS = 48, 320
MOST_LISTED = 300  # switches, clauses, sets or numbers
_LONGEST_GROUP = 3  # letters beside a triangle


@dataclass(frozen=True)
class Vertex:
    """It holds one choice, its three colours, or none. `need` is what is demanded of it."""

    point: complex
    name: str
    label: Label
    held: list[Choice]
    need: Choice | Demand | None


@dataclass(frozen=True)
class Drawing:
    """A graph's shapes. `key` has the name for each number that stands in for one."""

    layout: Layout
    vertices: list[Vertex]
    edges: list[tuple[str, str, Choice | Demand]]
    triangles: list[tuple[complex, complex, str]]
    key: list[tuple[str, str, list[int]]]


@dataclass(frozen=True)
class Panel:
    """An instance and its view. A summary lists the switches, if there are few enough."""

    instance: AnyProblem
    view: Literal["graph", "formula", "sets", "numbers", "matrix", "switches", "summary"]
    board: Board | None = None
    drawing: Drawing | None = None


def panels_of(boards: list[Board]) -> list[Panel]:
    """A vertex keeps its place from one picture to the next."""
    layouts: dict[frozenset[Name], Layout] = {}
    return [_panel(board, layouts) for board in boards]


def _panel(board: Board, layouts: dict[frozenset[Name], Layout]) -> Panel:
    """The fullest view that a reader could still take in."""
    instance, choices, demands = board.instance, len(board.choices), len(board.demands)
    if isinstance(instance, OnGraph):
        if drawing := _drawing(board, instance, layouts):
            return Panel(instance, "graph", board, drawing)
    elif isinstance(instance, MinimumDisagreement):
        if choices <= MOST_COLUMNS and demands <= MOST_ROWS:
            return Panel(instance, "matrix", board)
    elif max(choices, demands) <= MOST_LISTED:
        if isinstance(instance, SubsetSum):
            return Panel(instance, "numbers", board)
        return Panel(instance, "formula" if isinstance(instance, SAT) else "sets", board)
    listed = choices <= MOST_LISTED and not isinstance(instance, SAT)
    return Panel(instance, "switches" if listed else "summary", board)


def _drawing(
    board: Board, instance: OnGraph[object], layouts: dict[frozenset[Name], Layout]
) -> Drawing | None:
    graph, maker = instance.graph, board.maker
    in_triangles = (
        isinstance(maker, SAT | ThreeColouring)
        and len(graph) > 0
        and all(v in board.choices and board.choices[v].group for v in graph)
    )
    groups = {v[0]: str(board.choices[v].group) for v in graph} if in_triangles else {}
    edges = _edges(board)
    if len(graph) > MOST_VERTICES or len(edges) > MOST_EDGES or len(groups) > MOST_TRIANGLES:
        return None
    names = {v: spelled(v, maker) for v in graph}
    held = {v: _held(board, v) for v in graph}
    needs = {v: board.parts.get(demand(v)) for v in graph}
    if groups:
        layout = triangle_layout(list(graph), maker.graph if isinstance(maker, OnGraph) else None)
        names = {v: board.choices[v].spoken for v in graph}
        labels = {v: inside(board.choices[v].text, layout.radius) for v in graph}
        keyed = isinstance(maker, OnGraph) and max(map(len, groups.values())) > _LONGEST_GROUP
        marks = {g: str(i) if keyed else groups[g] for i, g in enumerate(groups, 1)}
        key = [(marks[g], groups[g], [held[v][0].id for v in graph if v[0] == g]) for g in groups]
    else:
        if frozenset(graph) not in layouts:
            layouts[frozenset(graph)] = _layout(graph)
        beside = not isinstance(instance, ThreeColouring)  # its colours' numbers stand there
        short = {v: _short(v, names[v]) for v in graph}
        layout, labels, keyed = labelled(layouts[frozenset(graph)], graph, short, beside=beside)
        parts = {v: [part.id for part in (*held[v], needs[v]) if part] for v in graph}
        marks, key = {}, [(labels[v].text, names[v], parts[v]) for v in graph]
    return Drawing(
        layout,
        [Vertex(layout.vertices[v], names[v], labels[v], held[v], needs[v]) for v in graph],
        [(layout.path(u, v), f"{names[u]} – {names[v]}", part) for u, v, part in edges],
        [(*points, marks[group]) for group, points in layout.triangles.items()],
        key if keyed else [],
    )


def _layout(graph: Graph) -> Layout:
    """The widgets of a reduction to Hamiltonian Cycle are drawn as the ladders that they are."""
    if not graph or not all(isinstance(v, Made) for v in graph):
        return plain_layout(graph)
    ladders: dict[frozenset[Name], dict[Name, list[Made]]] = {}
    for v in graph:
        if isinstance(v.key, tuple):
            ladders.setdefault(frozenset(v.key[:2]), {}).setdefault(v.key[0], []).append(v)
    selectors = [v for v in graph if not isinstance(v.key, tuple)]
    return ladder_layout([list(rails.values()) for rails in ladders.values()], selectors)


def _short(v: Name, name: str) -> str:
    """On a ladder's rail, its vertex and the place are enough."""
    on_rail = isinstance(v, Made) and isinstance(v.key, tuple) and len(v.key) == 3
    return f"{v.key[0]}{v.key[2]}" if on_rail else name


def _held(board: Board, v: Name) -> list[Choice]:
    if isinstance(board.instance, ThreeColouring):
        return [board.choices[v, colour] for colour in COLOURS]
    return [] if isinstance(board.instance, HamiltonianCycle) else [board.choices[v]]


def _edges(board: Board) -> list[tuple[Name, Name, Choice | Demand]]:
    """The parts that are edges, after their two ends."""
    assert isinstance(board.instance, OnGraph)
    graph = board.instance.graph
    pairs = combinations(graph, 2) if isinstance(board.instance, Clique) else graph.edges
    found = ((u, v, board.choices.get(edge(u, v)) or board.parts.get(edge(u, v))) for u, v in pairs)
    return [(u, v, part) for u, v, part in found if part]
