"""3-SAT reduces to 3-Colouring: colours stand for true, false and neither.

A triangle names the colours. A literal and its opposite form a triangle with NEITHER, so one is
true and the other false. An OR gate is a triangle with two corners tied to its inputs: the third
corner must be false if both inputs are, and can be true otherwise. Each clause feeds two gates,
whose last output is forced to be true. FALSE itself pads a short clause.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from reductions.problems import ThreeColouring, ThreeSAT
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand
from reductions.problems.graphs import graph_of
from reductions.problems.problem import Name
from reductions.problems.sat import is_true

SOURCE, TARGET = ThreeSAT, ThreeColouring
SIZE = "3 + 2n + 6m vertices for n variables and m clauses, and 3 + 3n + 12m edges"

FALSE, TRUE, NEITHER = PALETTE = "false", "true", "neither"


class _Gate(NamedTuple):
    inputs: tuple[Name, Name]
    corners: tuple[Name, Name]
    output: Name


def _gates(instance: ThreeSAT) -> Iterator[tuple[_Gate, _Gate]]:
    for i, clause in enumerate(instance.clauses, 1):
        a, b, c, *_ = *clause, FALSE, FALSE, FALSE
        first = _Gate((a, b), ((i, "a"), (i, "b")), (i, "a or b"))
        yield first, _Gate((first.output, c), ((i, "ab"), (i, "c")), (i, "out"))


def reduce(instance: ThreeSAT) -> ThreeColouring:
    graph = graph_of(PALETTE, combinations(PALETTE, 2))
    for x in instance.choices():
        graph.add_edges_from(combinations((x, -x, NEITHER), 2))
    for first, second in _gates(instance):
        for gate in first, second:
            graph.add_edges_from(zip(gate.inputs, gate.corners, strict=True))
            graph.add_edges_from(combinations((*gate.corners, gate.output), 2))
        graph.add_edges_from([(second.output, FALSE), (second.output, NEITHER)])
    return ThreeColouring(graph)


def lift(instance: ThreeSAT, solution: set[int]) -> dict[Name, int]:
    colour: dict[Name, int] = {FALSE: 0, TRUE: 1, NEITHER: 2}
    for x in instance.choices():
        colour[x], colour[-x] = int(is_true(x, solution)), int(is_true(-x, solution))
    for gates in _gates(instance):
        for (a, b), (left, right), output in gates:
            colour[output] = colour[a] | colour[b]
            other = 1 - colour[output]
            colour[left], colour[right] = (other, 2) if colour[a] != other else (2, other)
    return colour


def recover(instance: ThreeSAT, solution: dict[Name, int]) -> set[int]:
    return instance.assemble(x for x in instance.choices() if solution[x] == solution[TRUE])


def explain(instance: ThreeSAT) -> Explanation:
    return Explanation(
        "One triangle names the colours true, false and neither. Each literal is joined to its "
        "opposite and to neither. Each clause feeds two OR gates, whose output is joined to false "
        f"and to neither. That makes {3 + 2 * instance.variables + 6 * len(instance.clauses):,} "
        "vertices.",
        "Take a satisfying assignment, and colour each literal with its value. A gate with a true "
        "input can be coloured with a true output, so every clause's output can be true.",
        "Take any colouring, and make true the literals that share true's colour. A gate with two "
        "false inputs has a false output. No clause's output is false, so each has a true literal.",
    )


def links(instance: ThreeSAT) -> Iterator[Link]:
    for x in instance.choices():
        yield choice(x), choice((x, 1))
        yield choice(-x), choice((-x, 1))
    for position, (_, second) in enumerate(_gates(instance)):
        yield demand(position), choice((second.output, 1))
