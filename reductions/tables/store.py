"""A column's cells, held compactly until its kind is known."""

from array import array
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

from reductions.tables.cells import clean

T = TypeVar("T")


class Coded(NamedTuple):
    """A column as its distinct cleaned `values`, and for each row the index of its value.

    `untidy` has the cells that cleaning changed, with their index. `gaps` are the missing values.
    """

    values: list[str]
    codes: "bytes | array[int]"
    untidy: Sequence[tuple[str, int]] = ()
    gaps: frozenset[str] = frozenset()

    def spread(self, of_value: Sequence[T]) -> Iterator[T]:
        """For each row, the item that stands at its value's index."""
        return map(of_value.__getitem__, self.codes)

    def flags(self, of_value: Sequence[bool]) -> bytes:
        """`spread` for truth values, at one byte a row."""
        if isinstance(self.codes, bytes):
            return self.codes.translate(bytes(of_value).ljust(256, b"\0"))
        return bytes(self.spread(of_value))

    def first_row(self, value: str) -> int:
        """The first row that has this value."""
        return self.codes.index(self.values.index(value))


class _Codes(dict[str, int]):
    """Numbers cells as they come, giving one number to those that are equal once cleaned."""

    def __init__(self) -> None:
        self.cleaned: dict[str, int] = {}
        self.untidy: list[tuple[str, int]] = []

    def __missing__(self, cell: str) -> int:
        code = self[cell] = self.cleaned.setdefault(tidy := clean(cell), len(self.cleaned))
        if tidy != cell:
            self.untidy.append((cell, code))
        return code


class Column:
    """One byte a cell while there are at most 256 values, and after that the cells' own text.

    So memory stays below the size of the file, even for columns that are never used.
    """

    def __init__(self) -> None:
        self._codes = _Codes()
        self._first: list[str] = []
        self._bytes: bytes | bytearray = bytearray()
        self._texts: list[str] = []

    def extend(self, cells: Sequence[str]) -> None:
        """Add cells, which hold no NUL. A string stands for its ASCII characters."""
        if not self._texts:
            try:
                self._bytes += self._packed(cells)
                return
            except ValueError:
                pass
        self._texts.append("\0".join(cells))

    def _packed(self, cells: Sequence[str]) -> bytes:
        if not isinstance(cells, str):
            return bytes(map(self._codes.__getitem__, cells))
        characters = unseen = cells.encode()
        table = bytearray(256)
        while unseen:
            table[unseen[0]] = self._codes[chr(unseen[0])]
            unseen = unseen.translate(None, unseen[:1])
        return characters.translate(table)

    def put_first(self, cell: str) -> None:
        """Put a cleaned cell above all the others, once the first row has proved to be data."""
        self._first = [cell]

    def early_values(self) -> list[str]:
        """All values if there are at most 256, and otherwise the first of them."""
        return [*self._first, *self._codes.cleaned]

    def holds(self, word: str) -> bool:
        """Whether some cell is this word, in any letter case."""
        word = word.casefold()
        return any(value.casefold() == word for value in self._codes.cleaned) or any(
            clean(cell).casefold() == word
            for text in self._texts
            if word in clean(text).casefold()
            for cell in text.split("\0")
        )

    def numbers(self) -> "tuple[Sequence[Decimal], bytes | array[int]] | None":
        """If the cells never were text: their values in order, and the index of each row's.

        The index of a missing cell is one past the last.
        """
        return None

    def coded(self) -> Coded:
        """The whole column, to which no cell may be added afterwards."""
        codes = _Codes()
        codes.cleaned.update(self._codes.cleaned)
        first = [codes[cell] for cell in self._first]
        if not self._texts and len(codes.cleaned) <= 256:
            self._bytes = bytes(self._bytes)
            return Coded(list(codes.cleaned), bytes(first) + self._bytes, self._codes.untidy)
        rows = array("I", first)
        rows.extend(iter(self._bytes))
        for text in self._texts:
            rows.extend(map(codes.__getitem__, text.split("\0")))
        return Coded(list(codes.cleaned), rows, self._codes.untidy + codes.untidy)
