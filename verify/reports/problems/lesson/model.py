"""What the page's script needs to play a chain: the boards, and the links between their parts."""

from contextlib import suppress
from itertools import islice, pairwise
from math import comb
from typing import Any

from reductions.problems import (
    SAT,
    Clique,
    DominatingSet,
    HamiltonianCycle,
    SubsetSum,
    ThreeColouring,
)
from reductions.problems.selection import Selection
from reductions.problems.solving import Meter, TooHardError
from reductions.problems.trace import Step, Trace
from verify.reports.problems.lesson.best import Best
from verify.reports.problems.lesson.boards import Board, Choice, Demand, board_of, makers

MOST_PARTS = 15_000
MOST_TABULATED = 20_000  # choices, in the solutions that one direction of one step lists


def boards_of(trace: Trace) -> list[Board]:
    """A board for each instance, or none at all if the page would be too heavy."""
    parts = sum(sum(instance.sizes().values()) for instance in trace.instances)
    pairs = sum(comb(len(each.graph), 2) for each in trace.instances if isinstance(each, Clique))
    if parts + pairs > MOST_PARTS:
        return []
    boards: list[Board] = []
    for instance, maker in zip(trace.instances, makers(trace.instances), strict=True):
        boards.append(board_of(instance, maker, boards[-1].next_id if boards else 0))
    # An example is known by the vertex or the edge that it comes from.
    last = trace.steps[-1]
    for source, target in last.gadget.links(last.source) if trace.ends_in_sample else ():
        if isinstance(example := boards[-1].parts[target], Demand):
            example.label = boards[-2].parts[source].label
    return boards


def model_of(trace: Trace, boards: list[Board], best: Best) -> dict[str, Any]:
    """Plain data, in which every part is known by its id."""
    links, tables = [], []
    for i, (step, (old, new)) in enumerate(zip(trace.steps, pairwise(boards), strict=True)):
        linked = step.gadget.links(step.source)
        links.append([[old.parts[a].id, new.parts[b].id] for a, b in linked])
        tables.append(None if is_linked(step) else _table(step, old, new, trace.solutions[i:][:2]))
    found = trace.solutions[-1] if trace.solutions else best.candidates[-1]
    return {
        "labels": [
            part.spoken
            if isinstance(part, Choice) and board.instance is not trace.sample
            else part.label
            for board in boards
            for part in board.parts.values()
        ],
        "boards": [_board(board, size) for board, size in zip(boards, best.sizes, strict=True)],
        "links": links,
        "tables": tables,
        "found": None if found is None else boards[-1].ids(found),
    }


def is_linked(step: Step) -> bool:
    """Whether the links alone carry any candidate across, choice by choice."""
    sides = step.source, step.target
    return not (
        any(isinstance(side, HamiltonianCycle | SubsetSum) for side in sides)
        or isinstance(step.target, DominatingSet | ThreeColouring)
    )


def _table(step: Step, old: Board, new: Board, known: tuple[Any, ...]) -> list[list[list[int]]]:
    """Pairs of solutions that the gadget maps to each other, as many as the page can hold."""
    pairs = [known] if known else []
    most = min(500, MOST_TABULATED // (1 + len(old.choices) + len(new.choices))) if known else 0
    with suppress(TooHardError):
        for solution in islice(step.source.solutions(Meter(1000)), most):
            pairs.append((solution, step.gadget.lift(step.source, solution)))
    with suppress(TooHardError):
        for solution in islice(step.target.solutions(Meter(1000)), most):
            pairs.append((step.gadget.recover(step.source, solution), solution))
    return [[old.ids(source), new.ids(target)] for source, target in pairs]


def _board(board: Board, best: int | None) -> dict[str, Any]:
    instance = board.instance
    bound = sum(instance.bound().values())
    return {
        "problem": "sat" if isinstance(instance, SAT) else instance.name,
        "noun": getattr(instance, "noun", None),
        "choices": [choice.id for choice in board.choices.values()],
        "demands": [[d.id, d.rule, [m.id for m in d.members], d.copies] for d in board.demands],
        "bound": str(bound) if isinstance(instance, SubsetSum) else bound,
        "best": best,
        "minimises": instance.minimises if isinstance(instance, Selection) else None,
        "rivals": 3 if isinstance(instance, ThreeColouring) else 2 * isinstance(instance, SAT),
    }
