"""Arithmetic on small vectors and square matrices. What has no agreed meaning is `Unknown`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal, TypeAlias

from bounds.logic.terms import Operator
from bounds.numeric.evaluate import Unknown
from bounds.numeric.models.scalars import ONE, TWO, ZERO, Scalar, Scalars

Shape: TypeAlias = Literal["column", "row", "matrix"]

_PRODUCTS: dict[tuple[Shape, Shape], Shape] = {
    ("matrix", "matrix"): "matrix",
    ("matrix", "column"): "column",
    ("row", "matrix"): "row",
    ("column", "row"): "matrix",
}
_TRANSPOSED: dict[Shape, Shape] = {"column": "row", "row": "column", "matrix": "matrix"}
_HIGHEST_POWER = 8


@dataclass(frozen=True, slots=True)
class Array:
    """The `shape` tells a vector from a matrix in one dimension too."""

    rows: tuple[tuple[Scalar, ...], ...]
    shape: Shape

    @staticmethod
    def column(entries: Iterable[Scalar]) -> "Array":
        """A vector."""
        return Array(tuple((x,) for x in entries), "column")

    @property
    def entries(self) -> tuple[Scalar, ...]:
        """Row by row."""
        return tuple(x for row in self.rows for x in row)

    def map(self, change: Callable[[Scalar], Scalar]) -> "Array":
        """With each entry changed."""
        return Array(tuple(tuple(map(change, row)) for row in self.rows), self.shape)

    def transposed(self) -> "Array":
        """With rows for columns."""
        return Array(tuple(zip(*self.rows, strict=True)), _TRANSPOSED[self.shape])


Quantity: TypeAlias = Scalar | Array


def scalar(x: Quantity) -> Scalar:
    """The quantity, where only a number makes sense."""
    if isinstance(x, Array):
        raise Unknown
    return x


def entries(x: Quantity) -> tuple[Scalar, ...]:
    """A number is its own only entry."""
    return x.entries if isinstance(x, Array) else (x,)


def paired(a: Quantity, b: Quantity) -> list[tuple[Scalar, Scalar]]:
    """The entries that stand in the same places. 0 fits any shape."""
    if isinstance(a, Array) != isinstance(b, Array) and ZERO in (a, b):
        return [(x, ZERO) for x in entries(a)] if b == ZERO else [(ZERO, y) for y in entries(b)]
    shapes = {(x.shape, len(x.entries)) if isinstance(x, Array) else None for x in (a, b)}
    if len(shapes) > 1:
        raise Unknown
    return list(zip(entries(a), entries(b), strict=True))


class Arrays(Scalars):
    """The operations on numbers, vectors and matrices alike."""

    def operate(self, op: Operator, a: Quantity, b: Quantity) -> Quantity:
        """One of the five operations. A product of two vectors is their inner product."""
        if not isinstance(a, Array):
            if not isinstance(b, Array):
                return self.binary(op, a, b)
            if op == "*" or (op in "+-" and a == ZERO):
                return b.map(lambda y: self.binary(op, a, y))
        elif not isinstance(b, Array):
            if op in "*/" or (op in "+-" and b == ZERO):
                return a.map(lambda x: self.binary(op, x, b))
            if op == "^":
                return self._power(a, b)
        elif op in "+-":
            results = iter([self.binary(op, x, y) for x, y in paired(a, b)])
            return a.map(lambda _: next(results))
        elif op == "*":
            return self._product(a, b)
        raise Unknown

    def sum(self, terms: Iterable[Quantity]) -> Quantity:
        """0 if there are none."""
        total: Quantity = ZERO
        for term in terms:
            total = self.operate("+", total, term)
        return total

    def inner(self, a: Quantity, b: Quantity) -> Scalar:
        """The sum of the products of the entries."""
        return scalar(self.sum(self.binary("*", x, y) for x, y in paired(a, b)))

    def norm(self, v: Quantity, p: Scalar | None) -> Scalar:
        """The p-norm of a vector, or with None the greatest size of an entry."""
        if isinstance(v, Array) and v.shape == "matrix" and len(v.rows) > 1:
            raise Unknown
        sizes = [self.call("abs", x) for x in entries(v)]
        if p is not None and self.compare("<", p, ONE):
            raise Unknown
        if len(sizes) == 1 or p is None:
            return sizes[0] if len(sizes) == 1 else self.call("max", *sizes)
        if p == TWO:
            return self.call("sqrt", self.inner(v, v))
        total = scalar(self.sum(self.binary("^", x, p) for x in sizes))
        return self.binary("^", total, self.binary("/", ONE, p))

    def determinant(self, rows: tuple[tuple[Scalar, ...], ...]) -> Scalar:
        """By expansion along the first row."""
        terms = (self.binary("*", x, self._cofactor(rows, 0, j)) for j, x in enumerate(rows[0]))
        return scalar(self.sum(terms))

    def _cofactor(self, rows: tuple[tuple[Scalar, ...], ...], i: int, j: int) -> Scalar:
        minor = tuple(row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :])
        return self.binary("*", (-ONE) ** (i + j), self.determinant(minor) if minor else ONE)

    def _product(self, a: Array, b: Array) -> Quantity:
        if a.shape != "matrix" and b.shape == "column":
            return self.inner(Array.column(a.entries), b)
        if (a.shape, b.shape) not in _PRODUCTS or len(a.rows[0]) != len(b.rows):
            raise Unknown
        columns = [Array.column(column) for column in b.transposed().rows]
        rows = (tuple(self.inner(Array.column(row), c) for c in columns) for row in a.rows)
        return Array(tuple(rows), _PRODUCTS[a.shape, b.shape])

    def _power(self, a: Array, k: Scalar) -> Quantity:
        is_whole = isinstance(k, Fraction) and k.denominator == 1 and 0 < abs(k) <= _HIGHEST_POWER
        if a.shape != "matrix" or not is_whole or len(a.rows) != len(a.rows[0]):
            raise Unknown
        assert isinstance(k, Fraction)
        base: Quantity = a
        if k < 0:
            places = range(len(a.rows))
            adjugate = tuple(tuple(self._cofactor(a.rows, j, i) for j in places) for i in places)
            base = self.operate("/", Array(adjugate, "matrix"), self.determinant(a.rows))
        return reduce(lambda x, y: self.operate("*", x, y), [base] * abs(int(k)))
