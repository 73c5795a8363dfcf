"""The two ways in which a sample stores its cells: by columns, and by each row's zeros."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from reductions.bitsets import bit_planes, from_flags, members
from reductions.errors import DataError

Zeros = Sequence[tuple[int, ...]]


def column_bytes(rows: int) -> int:
    """The size of one packed column: a whole number of 64-bit words."""
    return (rows + 63) // 64 * 8


class Chain:
    """Variables each of which implies the one before, such as x >= 1, x >= 2, x >= 3.

    `ranks[i]` counts the variables that row i satisfies, so variable k holds iff `ranks[i] > k`.
    """

    def __init__(self, ranks: Iterable[int], length: int) -> None:
        fault = f"a chain's ranks must be whole numbers from 0 to its length, {length}"
        try:
            packed = isinstance(ranks, array) and ranks.typecode == "I"
            self.ranks = ranks if isinstance(ranks, array) and packed else array("I", iter(ranks))
        except (OverflowError, TypeError):
            raise DataError(fault) from None
        if max(self.ranks, default=0) > length:
            raise DataError(fault)
        self.length = length

    @cached_property
    def _planes(self) -> list[int]:
        ranks = self.ranks[:]
        if sys.byteorder == "big":
            ranks.byteswap()
        return bit_planes(ranks.tobytes(), ranks.itemsize, self.length.bit_length())

    def column(self, level: int) -> int:
        """The rows whose rank exceeds `level`, compared from the lowest bit up."""
        above = 0
        for bit, plane in enumerate(self._planes):
            above = above & plane if level >> bit & 1 else above | plane
        return above


class DenseCells:
    """Plain variables as packed little-endian columns, with chains in among them."""

    def __init__(self, rows: int, variables: int, packed: bytes, chains: dict[int, Chain]) -> None:
        self.rows = rows
        self.packed = packed
        self.chains = chains
        self._starts = list(chains)
        # The variable of each packed column, in increasing order.
        self.plain: list[int] = []
        done = 0
        for start, chain in chains.items():
            self.plain += range(done, start)
            done = start + chain.length
        self.plain += range(done, variables)

    def column(self, variable: int) -> int:
        if index := bisect_right(self._starts, variable):
            start = self._starts[index - 1]
            if variable - start < self.chains[start].length:
                return self.chains[start].column(variable - start)
        return int.from_bytes(self.packed_column(variable), "little")

    def packed_column(self, variable: int) -> bytes:
        size = column_bytes(self.rows)
        start = (bisect_right(self.plain, variable) - 1) * size
        return self.packed[start : start + size]

    def accepted(self, rule: Iterable[int]) -> int:
        rows = (1 << self.rows) - 1
        for variable in rule:
            rows &= self.column(variable)
        return rows

    def zeros(self) -> Zeros:
        found: list[list[int]] = [[] for _ in range(self.rows)]
        everything = (1 << self.rows) - 1
        for variable in self.plain:
            for row in members(everything ^ self.column(variable)):
                found[row].append(variable)
        for start, chain in self.chains.items():
            for row, rank in enumerate(chain.ranks):
                if rank < chain.length:
                    found[row].append(start + rank)
        return [tuple(sorted(row)) for row in found]

    def count_zeros(self) -> int:
        """At least the number of items that `zeros` lists, and just that without chains."""
        plain = self.rows * len(self.plain) - int.from_bytes(self.packed, "little").bit_count()
        return plain + self.rows * len(self.chains)


class SparseCells:
    """For each row, the variables that are 0 in it, in increasing order."""

    def __init__(self, zeros: Zeros) -> None:
        self._zeros = zeros

    @cached_property
    def excluded_by(self) -> dict[int, list[int]]:
        """The rows in which each variable is 0. Variables that never are have no entry."""
        rows: dict[int, list[int]] = {}
        for row, zeros in enumerate(self._zeros):
            for variable in zeros:
                rows.setdefault(variable, []).append(row)
        return rows

    def column(self, variable: int) -> int:
        flags = bytearray(b"\1") * len(self._zeros)
        for row in self.excluded_by.get(variable, ()):
            flags[row] = 0
        return from_flags(flags)

    def accepted(self, rule: Iterable[int]) -> int:
        return from_flags(bytes(map(set(rule).isdisjoint, self._zeros)))

    def zeros(self) -> Zeros:
        return self._zeros

    def count_zeros(self) -> int:
        return sum(map(len, self._zeros))
