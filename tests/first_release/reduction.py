"""Independent Set to Vertex Cover: a set is independent exactly when the rest is a cover."""

from reductions.problems import IndependentSet, VertexCover

SOURCE, TARGET = IndependentSet, VertexCover


def reduce(instance):
    return VertexCover(instance.graph, len(instance.graph) - instance.k)


def recover(instance, solution):
    return set(instance.graph) - solution
