"""A wrong reduction from Vertex Cover to Minimum Disagreement. Where is the slip?"""

from reductions.problems import MinimumDisagreement, VertexCover

SOURCE, TARGET = VertexCover, MinimumDisagreement


def reduce(instance):
    graph, n = instance.graph, len(instance.graph)
    positives = [({v}, True) for v in graph]
    negatives = [({u, v}, False, n + 1) for u, v in graph.edges]
    return MinimumDisagreement(graph, positives + negatives, min(instance.k, n))
