"""A finite model: a rational in each cell, and a formula for each name that is defined."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Expr, Formulas, Variable

SIZE = Variable("#size", Sort.INTEGER)
"""The `length` of a model."""

SHARED = "the outcome"
WEIGHT = "weight of"
"""The name of the cells that hold the odds of a source's outcomes. They are above 0."""


class Name(NamedTuple):
    """A letter as it is used: `x`, `x[t]` and `x(t)` are three. Each bracket has its arity."""

    letter: str
    brackets: tuple[tuple[bool, int], ...] = ()

    @staticmethod
    @lru_cache(maxsize=1 << 12)
    def of(node: Expr) -> "Name | None":
        """That of a letter, or of a letter with arguments."""
        if isinstance(node, Variable):
            return Name(node.name)
        if isinstance(node, Apply) and (head := Name.of(node.head)):
            return Name(head.letter, (*head.brackets, (node.indexed, len(node.args))))
        return None

    @property
    def subscripts(self) -> tuple[bool, ...]:
        """For each argument, whether it is an index."""
        return tuple(indexed for indexed, count in self.brackets for _ in range(count))


@lru_cache(maxsize=1 << 12)
def arguments(node: Expr) -> tuple[Expr, ...]:
    """Those in all the brackets of `f[t](x)`."""
    return (*arguments(node.head), *node.args) if isinstance(node, Apply) else ()


def root(node: Expr) -> Expr:
    """The `f` of `f[t](x)`."""
    return root(node.head) if isinstance(node, Apply) else node


class Cell(NamedTuple):
    """One number of a model: a name at some arguments, in one `place` of a vector or a matrix.

    A random name has one for each `outcome` of its source. An event holds where its cell is not 0.
    """

    name: Name
    args: tuple[Hashable, ...] = ()
    sort: Sort = Sort.REAL
    place: tuple[int, ...] = ()
    outcome: int | None = None


class Definition(NamedTuple):
    """Where the `guards` hold, the name at `parameters` is `body`."""

    parameters: tuple[Variable, ...]
    body: Expr
    guards: Formulas = ()


@dataclass
class Model:
    """`draw` fills each cell when it is first read.

    Vectors have `dimension` entries, and an unnamed set is 1 to `length`. A sequence among the
    `endless` is constant up to the index `first`, and again from `length` on. A source of chance
    has `outcomes` outcomes. If the model is `independent` each random term has a source of its own,
    and else all share one. If it is `identical`, the terms of a sequence have one law.
    """

    draw: Callable[[Cell], Fraction]
    dimension: int = 1
    first: int = 0
    length: int = 1
    outcomes: int = 2
    independent: bool = False
    identical: bool = False
    definitions: dict[Name, tuple[Definition, ...]] = field(default_factory=dict)
    endless: frozenset[Name] = frozenset()
    cells: dict[Cell, Fraction] = field(default_factory=dict)

    def read(self, cell: Cell) -> Fraction:
        """The number in the cell."""
        if (known := self.cells.get(cell)) is None:
            known = self.cells[cell] = self.draw(cell)
        return known
