"""Exercise: Theorem 4's reduction with one copy of each edge's example, not n + 1.

`reduce` is right as it stands: why? Mend `recover`, which must work for every product with F < c.
"""

from reductions.problems import MinimumDisagreement, VertexCover

SOURCE, TARGET = VertexCover, MinimumDisagreement


def reduce(instance):
    # An example is (the variables that are 0 in it, its label).
    positives = [({v}, True) for v in instance.graph]
    negatives = [({u, v}, False) for u, v in instance.graph.edges]
    return MinimumDisagreement(instance.graph, positives + negatives, instance.k + 1)


def recover(instance, solution):
    return solution
