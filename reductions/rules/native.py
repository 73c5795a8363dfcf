"""The C searches for an "or", or None where the install had no compiler."""

from importlib import import_module
from typing import Any

from reductions.columns import column_bytes

kernel: Any
try:
    kernel = import_module("reductions.rules._kernel")
except ImportError:
    kernel = None


def packed(bits: int, rows: int) -> bytes:
    """A set of rows as the kernel takes it."""
    return bits.to_bytes(column_bytes(rows), "little")
