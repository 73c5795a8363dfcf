"""Exercise: reduce 3-Colouring to SAT. One group of clauses is missing."""

from reductions.problems import SAT, ThreeColouring

SOURCE, TARGET = ThreeColouring, SAT


def has(vertex, colour):
    """The variable that says that this vertex, one of 0..n-1, has this colour, one of 0..2."""
    return 3 * vertex + colour + 1


def reduce(instance):
    graph = instance.graph
    clauses = [[has(v, 0), has(v, 1), has(v, 2)] for v in graph]
    return SAT(3 * len(graph), clauses)


def recover(instance, solution):
    # solution is the set of true literals.
    return {v: c for v in instance.graph for c in range(3) if has(v, c) in solution}
