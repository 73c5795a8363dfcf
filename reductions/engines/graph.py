"""Samples that are Vertex Cover in disguise, such as those that Theorem 4's reduction makes."""

from dataclasses import dataclass

from reductions.encoding.disagreement import merged_rows
from reductions.encoding.formula import Formula, Tick
from reductions.engines.covers import Neighbours, few_cliques, large_independent_set
from reductions.engines.shrinking import Fold, Shrinker, unfolded
from reductions.engines.task import Stoppable
from reductions.sample import Sample


@dataclass(frozen=True)
class Graph:
    """The part of a sample that needs a search. Vertex v stands for `variables[v]`.

    Some best rule comes from the `forced` variables and a minimum vertex cover. `cliques` split
    the vertices, which bounds a cover from below, and `independent` leaves a good cover.
    """

    variables: list[int]
    edges: list[tuple[int, int]]
    cliques: list[list[int]]
    independent: list[int]
    forced: list[int]
    folds: list[Fold]
    base: int
    unit: int

    def count(self, cover_size: int) -> int:
        """F for a cover of this size."""
        return self.base + self.unit * cover_size

    def edge_formula(self, tick: Tick) -> Formula:
        """Clauses that cover every edge. Literal v + 1 leaves vertex v out of the cover."""
        formula = Formula(len(self.variables), tick=tick)
        for u, v in self.edges:
            formula.require([-u - 1, -v - 1])
        return formula

    def rule(self, independent: list[int]) -> list[int]:
        """The rule that stands for the cover made of all other vertices."""
        outside = set(independent)
        cover = {name for v, name in enumerate(self.variables) if v not in outside}
        return sorted(unfolded(cover.union(self.forced), self.folds))


def as_graph(sample: Sample) -> Stoppable[Graph | None]:
    """The graph, if each positive is one variable's price and each negative is an edge.

    The variables on edges must all have one price, and no edge may weigh less than that.
    """
    base, rows = merged_rows(sample)
    yield None
    if sample.chains or any(len(zeros) > (1 if net > 0 else 2) for zeros, net in rows.items()):
        return None
    # A variable that loses nothing is in some best rule, and covers its edges.
    yield None
    costly = {zeros[0] for zeros, net in rows.items() if net > 0}
    free = sorted({variable for zeros in rows for variable in zeros} - costly)
    pairs = [zeros for zeros in rows if len(zeros) == 2 and costly.issuperset(zeros)]
    yield None
    neighbours: Neighbours = {variable: set() for variable in sorted(set().union(*pairs))}
    prices = {rows[variable,] for variable in neighbours}
    unit = min(prices, default=1)
    if len(prices) > 1 or any(-rows[pair] < unit for pair in pairs):
        return None
    yield None
    for u, v in pairs:
        neighbours[u].add(v)
        neighbours[v].add(u)
    return (yield from _shrunk(neighbours, free, base, unit))


def _shrunk(neighbours: Neighbours, free: list[int], base: int, unit: int) -> Stoppable[Graph]:
    # Cliques come first, since folding can hide the gadgets that they stand for.
    yield None
    cliques = yield from few_cliques(neighbours)
    clique_of = {variable: index for index, clique in enumerate(cliques) for variable in clique}
    shrinker = Shrinker(neighbours, clique_of)
    yield from shrinker.run()
    variables = sorted(neighbours)
    vertex = {variable: index for index, variable in enumerate(variables)}
    neighbours = {vertex[u]: {vertex[v] for v in neighbours[u]} for u in variables}
    edges = [(u, v) for u, others in neighbours.items() for v in sorted(others) if u < v]
    yield None
    members: dict[int, list[int]] = {}
    for variable in variables:
        members.setdefault(clique_of[variable], []).append(vertex[variable])
    cliques = list(members.values())
    if shrinker.taken or shrinker.folds:
        cliques = min(cliques, (yield from few_cliques(neighbours)), key=len)
    independent = yield from large_independent_set(neighbours)
    base += unit * (len(shrinker.taken) + len(shrinker.folds))
    forced = free + shrinker.taken
    return Graph(variables, edges, cliques, independent, forced, shrinker.folds, base, unit)
