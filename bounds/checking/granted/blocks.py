"""Matrices that are written in entries or in blocks are multiplied and transposed by those."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TypeAlias

from bounds.checking.granted import Meaning
from bounds.logic.formulas import is_call, is_vague
from bounds.logic.terms import Binary, Call, Expr, Relation, children

_Grid: TypeAlias = list[list[Expr]]


def blocks(formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """Each side of an equation as one matrix of blocks, or as the only block that is left."""
    equations = (f for f in formulas if isinstance(f, Relation) and f.op == "=")
    for side in (side for f in equations for side in children(f) if not is_vague(side)):
        if not is_call(side, "rows") and (grid := _grid(side)):
            whole = Call("rows", tuple(Call("rows", tuple(row)) for row in grid))
            is_single = len(grid) == len(grid[0]) == 1
            yield "the blocks fit", Relation("=", side, grid[0][0] if is_single else whole)


def _grid(node: Expr) -> _Grid | None:
    match node:
        case Call("rows", rows) if len({len(children(row)) for row in rows}) == 1:
            return [list(children(row)) for row in rows]
        case Call("transpose", (inner,)) if grid := _grid(inner):
            return [[Call("transpose", (x,)) for x in column] for column in _columns(grid)]
        case Binary("*", left, right):
            return _product(left, right)
        case Binary("+" | "-" as op, left, right) if (a := _grid(left)) and (b := _grid(right)):
            if (len(a), len(a[0])) == (len(b), len(b[0])):
                pairs = (zip(x, y, strict=True) for x, y in zip(a, b, strict=True))
                return [[Binary(op, x, y) for x, y in row] for row in pairs]
    return None


def _product(left: Expr, right: Expr) -> _Grid | None:
    """A factor that has no blocks is one block, and so fits a single row or column only."""
    a, b = _grid(left), _grid(right)
    if a is None and b is None:
        return None
    a, b = a or [[left]], b or [[right]]
    if len(a[0]) != len(b):
        return None
    return [[_dot(row, column) for column in _columns(b)] for row in a]


def _columns(grid: _Grid) -> _Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _dot(row: Sequence[Expr], column: Sequence[Expr]) -> Expr:
    products: Iterator[Expr] = (Binary("*", x, y) for x, y in zip(row, column, strict=True))
    return reduce(lambda total, term: Binary("+", total, term), products)
