"""What a module of this package provides. Each is also a file that `noisypac grade` accepts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from reductions.errors import DataError
from reductions.problems.problem import AnyProblem, Name

MAX_EDGES = 2_000_000

Part: TypeAlias = tuple[Literal["choice", "demand"], Name]
"""A piece of an instance: something that a solution may pick, or something that it must respect."""

Link: TypeAlias = tuple[Part, Part]


@dataclass(frozen=True)
class Explanation:
    """A reduction's gadgets and the two halves of its proof, with the numbers of one instance."""

    gadgets: str
    forward: str
    backward: str


@dataclass(frozen=True)
class Made:
    """The name of a vertex that a gadget adds. It equals no name of the source."""

    text: str = field(compare=False)
    key: Name

    def __str__(self) -> str:
        return self.text


class Gadget(Protocol):
    """A polynomial map under which yes goes to yes and no goes to no."""

    SOURCE: type[AnyProblem]
    TARGET: type[AnyProblem]
    SIZE: str

    def reduce(self, instance: Any) -> AnyProblem:
        """The target instance."""

    def lift(self, instance: Any, solution: Any) -> Any:
        """A solution of the target, from one of the source."""

    def recover(self, instance: Any, solution: Any) -> Any:
        """A solution of the source, from any solution of the target."""

    def explain(self, instance: Any) -> Explanation:
        """Why it works."""

    def links(self, instance: Any) -> Iterable[Link]:
        """Each part of the source beside each part of the target that it gives rise to."""


def choice(name: Name) -> Part:
    """A vertex, literal, variable, vertex's colour, set or element that may be picked."""
    return ("choice", name)


def demand(name: Name) -> Part:
    """A clause or an example by its position, or a set or an element that must be met."""
    return ("demand", name)


def edge(u: Name, v: Name) -> Part:
    """An edge, whichever way round it is named."""
    return demand(frozenset((u, v)))


def kept(parts: Iterable[Part]) -> Iterator[Link]:
    """Links for parts that the target takes over under the same name."""
    return ((part, part) for part in parts)


def check_edges(edges: int, graph: str) -> None:
    """Refuse to build a graph that would not fit in memory."""
    if edges > MAX_EDGES:
        raise DataError(f"{graph} would have {edges:,} edges; the limit is {MAX_EDGES:,}")
