"""Removing the parts of a graph on which a minimum vertex cover needs no search."""

from reductions.engines.covers import VERTICES_A_STEP, Neighbours
from reductions.engines.task import Stoppable

# A vertex of degree 2, its neighbour that was removed, and the one that now stands for both.
Fold = tuple[int, int, int]
# Looking at a vertex costs the square of its degree, and seldom pays above this.
_HIGHEST_DEGREE = 32


class Shrinker:
    """Shrinks a graph in place. Each vertex taken and each fold adds 1 to the minimum cover.

    `clique_of` names a clique for each vertex, and still does afterwards.
    """

    def __init__(self, neighbours: Neighbours, clique_of: dict[int, int]) -> None:
        self.neighbours = neighbours
        self.clique_of = clique_of
        self.taken: list[int] = []
        self.folds: list[Fold] = []
        self._changed = set(neighbours)

    def run(self) -> Stoppable[None]:
        """Apply the rules to each vertex whose surroundings have changed, until none has."""
        visits = 0
        while self._changed:
            vertices, self._changed = sorted(self._changed), set()
            for vertex in vertices:
                if vertex in self.neighbours and len(self.neighbours[vertex]) <= _HIGHEST_DEGREE:
                    self._simplify(vertex)
                if (visits := visits + 1) % VERTICES_A_STEP == 0:
                    yield None

    def _simplify(self, vertex: int) -> None:
        for other in self._dominating(vertex):
            self.taken.append(other)
            self._remove(other)
        if not self.neighbours[vertex]:
            self._remove(vertex)
        elif len(self.neighbours[vertex]) == 2:
            self._fold(vertex)

    def _dominating(self, vertex: int) -> list[int]:
        """Neighbours joined to all its other neighbours. A cover can swap the vertex for them."""
        found = self.neighbours[vertex]
        for other in self.neighbours[vertex]:
            found = found & self.neighbours[other] | found & {other}
            if not found:
                break
        return sorted(found)

    def _fold(self, vertex: int) -> None:
        """Some minimum cover has either the vertex, or both of its unjoined neighbours.

        So the two neighbours merge into one, which is in the cover iff both are.
        """
        gone, kept = sorted(self.neighbours[vertex], key=lambda v: (len(self.neighbours[v]), v))
        if self.clique_of[kept] == self.clique_of[vertex]:
            self.clique_of[kept] = self.clique_of[gone]
        self._remove(vertex)
        for other in self.neighbours[gone]:
            self.neighbours[other].add(kept)
            self.neighbours[kept].add(other)
        self._remove(gone)
        self.folds.append((vertex, gone, kept))

    def _remove(self, vertex: int) -> None:
        for other in self.neighbours.pop(vertex):
            self.neighbours[other].remove(vertex)
            self._changed.add(other)


def unfolded(cover: set[int], folds: list[Fold]) -> set[int]:
    """Extend a cover of the shrunk graph, with the vertices taken, to one of the whole graph."""
    for vertex, gone, kept in reversed(folds):
        cover.add(gone if kept in cover else vertex)
    return cover
