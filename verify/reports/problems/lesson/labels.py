"""Where the vertices' names go: inside them, beside them, or in a key to numbers."""

import unicodedata
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from reductions.problems.graphs import Graph
from reductions.problems.problem import Name
from verify.reports.problems.lesson.layout import WIDTH, Layout

_SMALLEST_INSIDE = 9.5
_SIZES_BESIDE = (15, 13, 12)
_MOST_BESIDE = 40
_CLEARLY_FURTHER = 10  # from any other vertex than from its own
_ATTEMPTS = 40
_SIDES = (1j, -1j, 1, -1, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j)


@dataclass(frozen=True)
class Label:
    """A text, and where its middle is from the vertex's."""

    text: str
    size: float
    offset: complex = 0


def width(text: str) -> float:
    """In ems, and rather too much for any usual bold face."""

    def of(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%—":
            return 1.1
        if letter in "iljI.,:' -":
            return 0.42
        return 0.52 if letter in "frt" else 0.85 if letter.isupper() or letter == "¬" else 0.72

    return sum(map(of, text))


def inside(text: str, radius: float) -> Label:
    """The text at the largest size that a vertex holds."""
    return Label(text, min(0.9 * radius + 2, 1.85 * radius / max(width(text), 0.1)))


def labelled(
    layout: Layout, graph: Graph, names: dict[Name, str], *, beside: bool
) -> tuple[Layout, dict[Name, Label], bool]:
    """The layout to use, each vertex's label, and whether those are numbers that need a key."""
    own = {v: inside(name, layout.radius) for v, name in names.items()}
    numbers = {v: inside(str(i), layout.radius) for i, v in enumerate(names, 1)}
    enough = min([_SMALLEST_INSIDE, *(0.7 * label.size for label in numbers.values())])
    if all(label.size >= enough or len(label.text) < 3 for label in own.values()):
        return layout, own, False
    small = replace(layout, radius=min(layout.radius, 10))
    for size in _SIZES_BESIDE if beside and len(names) <= _MOST_BESIDE else ():
        if placed := _beside(small, graph, names, size):
            return small, placed, False
    return layout, numbers, True


def _beside(
    layout: Layout, graph: Graph, names: dict[Name, str], size: float
) -> dict[Name, Label] | None:
    """Places that meet no vertex and no other name, and few edges."""
    at, reach = layout.vertices, layout.radius + 2
    half = {v: complex(width(name) * size / 2, 0.62 * size) for v, name in names.items()}
    ink = np.array([at[u] + t * (at[v] - at[u]) for u, v in graph.edges for t in np.r_[0:1:24j]])

    def meet(a: complex, b: complex, room: complex) -> bool:
        return abs((a - b).real) < room.real and abs((a - b).imag) < room.imag

    def places(v: Name) -> list[complex]:
        free = []
        for side in map(complex, _SIDES):
            gap = reach / abs(side)
            x = at[v].real + side.real * (half[v].real + gap)
            y = at[v].imag + side.imag * (half[v].imag + gap)
            if side.real == 0:
                x = min(max(x, half[v].real), WIDTH - half[v].real)
            within = half[v].real <= x <= WIDTH - half[v].real
            within &= half[v].imag <= y <= layout.height - half[v].imag
            room = half[v] + (reach + _CLEARLY_FURTHER) * (1 + 1j)
            if within and not any(meet(complex(x, y), at[u], room) for u in at if u != v):
                free.append(complex(x, y))
        return sorted(free, key=lambda place: sum(meet(place, dot, half[v]) for dot in ink))

    options, rng = {v: places(v) for v in names}, Random(0)
    for attempt in range(_ATTEMPTS):
        taken: dict[Name, complex] = {}
        for v in sorted(names, key=lambda v: len(options[v]) + attempt * rng.random() / 4):
            for place in options[v]:
                if not any(meet(place, taken[u], half[v] + half[u] + 4) for u in taken):
                    taken[v] = place
                    break
        if len(taken) == len(names):
            return {v: Label(names[v], size, taken[v] - at[v]) for v in names}
    return None
