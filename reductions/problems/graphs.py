"""What the problems on graphs share, and the graphs that they are tested on."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import networkx as nx

from reductions.problems.fields import InstanceError, brief, integer
from reductions.problems.problem import Name, Problem, Solution
from reductions.problems.selection import Selection

if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Name]
else:
    Graph = nx.Graph

_DENSITIES = (0, 0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 1)


def graph_of(vertices: Iterable[Name], edges: Iterable[tuple[Name, Name]] = ()) -> Graph:
    """A graph whose vertices keep the order given."""
    graph = Graph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from(edges)
    return graph


def labelled_graphs(n: int) -> Iterator[Graph]:
    """Every simple graph on 0..n-1, fewest edges first."""
    pairs = list(combinations(range(n), 2))
    for m in range(len(pairs) + 1):
        for edges in combinations(pairs, m):
            yield graph_of(range(n), edges)


@cache
def _atlas() -> list[Graph]:
    return list(nx.graph_atlas_g())


def unlabelled_graphs(*orders: int) -> Iterator[Graph]:
    """One graph of each isomorphism class, with its vertices numbered at random."""
    rng = Random(0)
    for graph in _atlas():
        if len(graph) in orders:
            number = rng.sample(range(len(graph)), len(graph))
            edges = sorted(sorted((number[u], number[v])) for u, v in graph.edges)
            yield graph_of(range(len(graph)), ((u, v) for u, v in edges))


def random_graph(n: int, rng: Random) -> Graph:
    """A graph on 0..n-1 of two random parts, with a density within each and one between them.

    So it is often disconnected or bipartite, or has a large clique or isolated vertices.
    """
    part = rng.getrandbits(n) * rng.choice((0, 1, 1))
    densities = [rng.choice(_DENSITIES) for _ in range(3)]
    toss = Random(rng.getrandbits(16)).random
    pairs = combinations(range(n), 2)
    edges = [(u, v) for u, v in pairs if toss() < densities[(part >> u & 1) + (part >> v & 1)]]
    return graph_of(range(n), edges)


def landmark_graphs(n: int) -> Iterator[Graph]:
    """The graphs of a first course, on 0..n-1."""
    yield nx.path_graph(n)
    yield nx.star_graph(n - 1)
    yield nx.empty_graph(n)
    yield nx.complete_graph(n)
    yield nx.cycle_graph(n)
    yield graph_of(range(n), ((v - 1, v) for v in range(1, n, 2)))
    yield nx.complete_bipartite_graph(n // 2, n - n // 2)
    yield nx.wheel_graph(n)
    yield nx.full_rary_tree(2, n)
    yield graph_of(range(n), ((u, v) for u, v in combinations(range(n), 2) if u // 3 == v // 3))
    yield nx.turan_graph(n, 3)
    yield nx.lollipop_graph(n // 2, n - n // 2)
    yield nx.complement(nx.cycle_graph(n))
    yield nx.circulant_graph(n, [1, 2])
    if n % 2 == 0:
        yield nx.circular_ladder_graph(n // 2)
    if n == 10:
        yield nx.petersen_graph()
    if n == 11:
        yield nx.mycielski_graph(4)


class OnGraph(Problem[Solution]):
    """A problem on an undirected networkx graph, which may have self-loops."""

    graph: Graph

    def __post_init__(self) -> None:
        if not isinstance(self.graph, nx.Graph) or self.graph.is_directed():
            raise InstanceError(f"graph is {brief(self.graph)}; expected an undirected nx.Graph")
        if self.graph.is_multigraph():
            self.graph = Graph(self.graph)

    @classmethod
    @abstractmethod
    def on(cls, graph: Graph) -> Self:
        """An instance on this graph, at any bound."""

    def sizes(self) -> dict[str, int]:
        ends = sum([len(near) + (v in near) for v, near in self.graph.adjacency()])
        return {"vertices": len(self.graph), "edges": ends // 2}

    def data(self) -> dict[str, Any]:
        edges = [[u, v] for u, v in self.graph.edges]
        return {"vertices": list(self.graph), "edges": edges, **self.bound()}

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        """Every graph of up to 4 vertices, then those of 5 and 6 up to isomorphism."""
        return map(cls.on, chain(*map(labelled_graphs, range(5)), unlabelled_graphs(5, 6)))

    @classmethod
    def further_shapes(cls) -> Iterator[Self]:
        """Every graph of 5 vertices, then those of 7 up to isomorphism."""
        return map(cls.on, chain(labelled_graphs(5), unlabelled_graphs(7)))

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        return cls.on(random_graph(size, rng))

    @classmethod
    def landmarks(cls, size: int) -> Iterator[Self]:
        return map(cls.on, landmark_graphs(size))

    def smaller(self) -> Iterator[Self]:
        for gone in reversed(list(self.graph)):
            number = {v: i for i, v in enumerate(v for v in self.graph if v != gone)}
            edges = ((number[u], number[v]) for u, v in self.graph.edges if gone not in (u, v))
            yield self._moved_to(graph_of(number.values(), edges))
        for edge in self.graph.edges:
            yield self._moved_to(graph_of(self.graph, (e for e in self.graph.edges if e != edge)))

    def _moved_to(self, graph: Graph) -> Self:
        other = copy(self)
        other.graph = graph
        return other


@dataclass
class VertexSelection(OnGraph[set[Name]], Selection):
    """A problem that asks for a set of vertices. `k` is any integer."""

    graph: Graph
    k: int

    unit = ("vertex", "vertices")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.k = integer("k", self.k)

    @classmethod
    def on(cls, graph: Graph) -> Self:
        return cls(graph, 0)

    def choices(self) -> Sequence[Name]:
        return list(self.graph)
