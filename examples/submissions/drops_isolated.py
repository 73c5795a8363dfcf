"""A wrong reduction from Independent Set to Vertex Cover, which tidies the graph first."""

import networkx as nx

from reductions.problems import IndependentSet, VertexCover

SOURCE, TARGET = IndependentSet, VertexCover


def reduce(instance):
    graph = nx.Graph(instance.graph.edges)
    return VertexCover(graph, len(graph) - instance.k)
