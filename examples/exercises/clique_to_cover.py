"""Exercise: reduce Clique to Vertex Cover. Run `noisypac grade` on this file until it passes."""

from reductions.problems import Clique, VertexCover

SOURCE, TARGET = Clique, VertexCover


def reduce(instance):
    # instance.graph is a networkx graph, and instance.k an integer.
    return VertexCover(instance.graph, instance.k)


def recover(instance, solution):
    # solution is a cover of the graph that reduce returned. Return a clique of instance.graph.
    return solution
