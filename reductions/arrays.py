"""Checking and packing the 0/1 arrays and lists that callers pass, without importing NumPy."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from reductions import native
from reductions.bitsets import from_flags
from reductions.columns import column_bytes
from reductions.errors import DataError


def pack_matrix(matrix: Any) -> tuple[int, int, bytes]:
    """The numbers of rows and variables in X, and its columns packed end to end."""
    if hasattr(matrix, "__array__"):
        matrix = matrix.__array__()
        if matrix.ndim == 2:
            if packed := _pack_natively(matrix):
                return len(matrix), matrix.shape[1], packed
            return _pack_rows(matrix, matrix.shape[1])
    rows = _listed(matrix, "X")
    return _pack_rows(rows, len(_flags(rows[0], "X[0]")) if rows else 0)


def pack_labels(labels: Any, rows: int, name: str) -> int:
    """The positive rows, as a bitset."""
    if hasattr(labels, "__array__"):
        labels = labels.__array__()
        if labels.shape == (rows,) and (packed := _pack_natively(labels[:, None])):
            return int.from_bytes(packed, "little")
    flags = _flags(labels, name)
    if len(flags) != rows:
        raise DataError(f"{name} has {len(flags)} labels for {rows} rows")
    return from_flags(flags)


def whole_number(value: Any, name: str, least: int | None = 0) -> int:
    """The value as an int, if it is a whole number of any numeric type and at least `least`."""
    with suppress(TypeError, ValueError, OverflowError):
        if int(value) == value and (least is None or value >= least):
            return int(value)
    expected = "a whole number" if least is None else f"a whole number >= {least}"
    raise DataError(f"{name} is {value!r}, but must be {expected}")


def checked_weights(weights: Any, rows: int) -> tuple[int, ...] | None:
    """One whole number a row, or None if every row counts once."""
    if weights is None:
        return None
    values = _listed(weights, "weights")
    if len(values) != rows:
        raise DataError(f"there are {len(values)} weights for {rows} rows")
    if set(map(type, values)) != {int} or min(values) < 0:
        values = [whole_number(value, f"weights[{row}]") for row, value in enumerate(values)]
    return None if values.count(1) == rows else tuple(values)


def _pack_natively(matrix: Any) -> bytes | None:
    """None leaves the array to the slow path, which also finds and names a bad cell."""
    if native.kernel is None or matrix.dtype.kind not in "biuf":
        return None
    packed: bytes | None = native.kernel.pack(matrix)
    return packed


def _pack_rows(rows: Any, variables: int) -> tuple[int, int, bytes]:
    cells = bytearray()
    for index, row in enumerate(rows):
        flags = _flags(row, f"X[{index}]")
        if len(flags) != variables:
            raise DataError(f"X[{index}] has {len(flags)} values, but X[0] has {variables}")
        cells += flags
    size = column_bytes(len(rows))
    columns = (from_flags(cells[variable::variables]) for variable in range(variables))
    return len(rows), variables, b"".join(column.to_bytes(size, "little") for column in columns)


def _listed(values: Any, name: str) -> list[Any]:
    listed = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        raise DataError(f"{name} is {listed!r}, but must be a list or an array")
    return list(listed)


def _flags(values: Any, name: str) -> bytes:
    cells = _listed(values, name)
    with suppress(TypeError, ValueError):
        flags = bytes(cells)
        if not flags.translate(None, b"\0\1"):
            return flags
    return bytes(_flag(cell, name, index) for index, cell in enumerate(cells))


def _flag(cell: Any, name: str, index: int) -> bool:
    with suppress(TypeError, ValueError):
        if cell in (0, 1):
            return bool(cell)
    raise DataError(f"{name}[{index}] is {cell!r}, but must be 0, 1, False or True")
