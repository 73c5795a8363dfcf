"""Where the vertices of a graph go on the page, and how its edges avoid them."""

from cmath import pi, rect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from reductions.problems.graphs import Graph
from reductions.problems.problem import Name

Points: TypeAlias = NDArray[np.complex128]  # x + iy

WIDTH = 560
_LARGEST_RADIUS = 19
_BENDS = (0, 0.12, -0.12, 0.22, -0.22, 0.35, -0.35)


@dataclass(frozen=True)
class Layout:
    """Centres of the vertices and, for a graph made of triangles, of those."""

    height: int
    radius: float
    vertices: dict[Name, complex]
    triangles: dict[Name, tuple[complex, complex]]  # the centre, and the label's place
    spread: float = 0  # from a triangle's centre to its corners

    def path(self, u: Name, v: Name) -> str:
        """The SVG path of an edge, bent if it would run through another vertex."""
        a, b = self.vertices[u], self.vertices[v]
        if u == v:
            left, right = (a + self.radius * complex(side, -3.4) for side in (-2.6, 2.6))
            return f"M{_xy(a)}C{_xy(left)} {_xy(right)} {_xy(a)}"
        others = np.array([point for w, point in self.vertices.items() if w not in (u, v)])
        t = np.linspace(0, 1, 33)[:, None]

        def clearance(control: complex) -> float:
            curve = (1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b
            return float(np.abs(curve - others).min(initial=1.35 * self.radius))

        controls = [(a + b) / 2 + 1j * bend * (b - a) for bend in _BENDS]
        controls = [c for c in controls if 0 <= (c + (a + b) / 2).imag / 2 <= self.height]
        return f"M{_xy(a)}Q{_xy(max(controls, key=clearance))} {_xy(b)}"


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def plain_layout(graph: Graph) -> Layout:
    """Distances on the page follow distances in the graph."""
    height = _height(len(graph))
    margin = 52 if len(graph) <= 12 else 36 if len(graph) <= 30 else 20
    points = _fit(_natural(graph), height, margin)
    points = _loosen(points, min(60, 300 / max(len(graph), 1) ** 0.5), height)
    radius = min(_LARGEST_RADIUS, max(7, 0.42 * _closest(points)))
    return Layout(height, radius, dict(zip(graph, map(complex, points), strict=True)), {})


def triangle_layout(corners: Sequence[tuple[Name, Name]], around: Graph | None) -> Layout:
    """Vertices `(group, corner)`, with the groups on a ring or placed like another graph."""
    groups: dict[Name, list[Name]] = {}
    for corner in corners:
        groups.setdefault(corner[0], []).append(corner)
    height = _height(len(corners))
    ring = np.exp(1j * (2 * pi * (np.arange(len(groups)) - 0.5) / len(groups) - pi / 2))
    centres = _fit(ring if around is None else _natural(around), height, margin=62)
    if around is not None:
        centres = _loosen(centres, min(130, 370 / len(centres) ** 0.5), height, margin=50)
    spread = min(38, 0.29 * _closest(centres))
    vertices, triangles = {}, {}
    for centre, direction, (group, members) in zip(centres, ring, groups.items(), strict=True):
        # The label stands beside a side: on a ring, the one that faces away from the other edges.
        outward = complex(direction) if around is None else 1j
        triangles[group] = complex(centre), complex(centre) + 1.05 * spread * outward
        offsets = [rect(spread, turn * pi / 3) * outward for turn in (-1, 1, 3)[: len(members)]]
        for corner, offset in zip(members, offsets, strict=True):
            vertices[corner] = complex(centre) + offset - sum(offsets) / len(offsets)
    return Layout(height, min(_LARGEST_RADIUS - 2, 0.52 * spread), vertices, triangles, spread)


def ladder_layout(ladders: Sequence[Sequence[Sequence[Name]]], others: Sequence[Name]) -> Layout:
    """Ladders, each given by its rails, in a grid under a row of other vertices."""
    columns = 2 if len(ladders) <= 4 else 3
    rows = -(-len(ladders) // columns)
    gap, pitch = WIDTH / (6.6 * columns), min(140, 350 / rows)
    vertices = {v: complex(WIDTH * (i + 1) / (len(others) + 1), 20) for i, v in enumerate(others)}
    for i, rails in enumerate(ladders):
        corner = complex((6.6 * (i % columns) + 0.8) * gap, 85 + i // columns * pitch)
        for j, rail in enumerate(rails):
            vertices |= {v: corner + complex(k * gap, 0.45 * j * pitch) for k, v in enumerate(rail)}
    return Layout(int(85 + (rows - 0.55) * pitch + 25), 0.35 * gap, vertices, {})


def _height(vertices: int) -> int:
    return 310 if vertices <= 8 else 360 if vertices <= 30 else 400


def _natural(graph: Graph) -> Points:
    """The tidiest of a few Kamada-Kawai layouts, with its long axis across the page."""
    if len(graph) < 3:
        return np.arange(len(graph)).astype(complex)
    hops = dict(nx.shortest_path_length(graph))
    apart = 1 + 0.6 * max(max(row.values()) for row in hops.values())
    distances: Any = {u: {v: hops[u].get(v, apart) for v in graph} for u in graph}
    small = len(graph) <= 30 and graph.number_of_edges() <= 60
    starts = [nx.circular_layout(graph)]
    starts += [nx.spring_layout(graph, seed=seed) for seed in range(5 if small else 1)]
    layouts = [nx.kamada_kawai_layout(graph, distances, start) for start in starts]
    candidates = [np.array([complex(*layout[v]) for v in graph]) for layout in layouts]
    points = min(candidates, key=lambda p: (_crossings(graph, p) if small else 0, -_closest(p)))
    points = points - points.mean()
    turned: Points = points * np.exp(-0.5j * np.angle((points**2).sum()))
    return turned


def _crossings(graph: Graph, points: Points) -> int:
    at = dict(zip(graph, map(complex, points), strict=True))

    def parts(a: Name, b: Name, c: Name, d: Name) -> bool:
        turns = [((at[b] - at[a]).conjugate() * (at[x] - at[a])).imag for x in (c, d)]
        return turns[0] * turns[1] < -1e-9

    return sum(parts(*e, *f) and parts(*f, *e) for e, f in combinations(graph.edges, 2))


def _fit(points: Points, height: int, margin: int) -> Points:
    def stretch(values: NDArray[np.float64], length: int) -> NDArray[np.float64]:
        if not len(values):
            return values
        middle, span = (values.max() + values.min()) / 2, max(np.ptp(values), 0.5)
        return np.asarray(length / 2 + (values - middle) * (length - 2 * margin) / span)

    return np.asarray(stretch(points.real, WIDTH) + 1j * stretch(points.imag, height))


def _loosen(points: Points, gap: float, height: int, margin: int = 20) -> Points:
    """Push apart the vertices that are closer than the gap, or in one place."""
    points = points + 0.01 * np.exp(1j * np.arange(len(points)))
    for _ in range(200):
        apart = points[:, None] - points[None, :]
        distance = np.maximum(np.abs(apart), 1e-9)
        points = points + (apart / distance * np.maximum(gap - distance, 0)).sum(axis=1) / 3
        across, down = points.real.clip(margin, WIDTH - margin), points.imag
        points = across + 1j * down.clip(margin, height - margin)
    return np.asarray(points)


def _closest(points: Points) -> float:
    return min((float(abs(a - b)) for a, b in combinations(points, 2)), default=WIDTH)
