"""What the page's script needs to play a chain: the boards, and the links between their parts."""

from itertools import pairwise
from math import comb
from typing import Any

from reductions.problems import SAT, Clique, ThreeColouring
from reductions.problems.selection import Selection
from reductions.problems.trace import Trace
from verify.reports.lesson.boards import Board, Demand, board_of

MOST_PARTS = 15_000


def boards_of(trace: Trace) -> list[Board]:
    """A board for each instance, or none at all if the page would be too heavy."""
    origin = trace.instances[0]
    parts = sum(sum(instance.sizes().values()) for instance in trace.instances)
    if parts + (comb(len(origin.graph), 2) if isinstance(origin, Clique) else 0) > MOST_PARTS:
        return []
    boards: list[Board] = []
    for instance in trace.instances:
        boards.append(board_of(instance, origin, boards[-1].next_id if boards else 0))
    # An example is known by the vertex or the edge that it comes from.
    last = trace.steps[-1]
    for source, target in last.gadget.links(last.source):
        if isinstance(example := boards[-1].parts[target], Demand):
            example.label = boards[-2].parts[source].label
    return boards


def model_of(trace: Trace, boards: list[Board]) -> dict[str, Any]:
    """Plain data, in which every part is known by its id."""
    links = [
        [[old.parts[a].id, new.parts[b].id] for a, b in step.gadget.links(step.source)]
        for step, (old, new) in zip(trace.steps, pairwise(boards), strict=True)
    ]
    product = trace.solutions[-1] if trace.solutions else _best_product(trace)
    return {
        "labels": [part.label for board in boards for part in board.parts.values()],
        "boards": list(map(_board, boards)),
        "links": links,
        "found": [boards[-1].choices[variable].id for variable in product],
    }


def _best_product(trace: Trace) -> list[Any]:
    variables = trace.sample.choices()
    return [variables[column] for column in trace.search.variables]


def _board(board: Board) -> dict[str, Any]:
    instance = board.instance
    return {
        "problem": "sat" if isinstance(instance, SAT) else instance.name,
        "choices": [choice.id for choice in board.choices.values()],
        "demands": [[d.id, d.rule, [m.id for m in d.members], d.copies] for d in board.demands],
        "bound": sum(instance.bound().values()),
        "minimises": instance.minimises if isinstance(instance, Selection) else None,
        "rivals": 3 if isinstance(instance, ThreeColouring) else 2 * isinstance(instance, SAT),
    }
