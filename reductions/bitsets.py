"""Sets of rows held as Python integers: bit i stands for row i."""

from collections.abc import Iterator

_DIGIT_OF_BIT = [(b"0" * (1 << bit) + b"1" * (1 << bit)) * (128 >> bit) for bit in range(8)]
_FLAG_OF_DIGIT = bytes.maketrans(b"01", b"\0\1")


def from_flags(flags: bytes | bytearray, bit: int = 0) -> int:
    """The rows whose byte has this bit set."""
    return int(flags.translate(_DIGIT_OF_BIT[bit])[::-1] or b"0", 2)


def to_flags(bits: int, rows: int) -> bytes:
    """One byte a row: 1 for the members, 0 for the others."""
    return bin(bits | 1 << rows)[:2:-1].encode().translate(_FLAG_OF_DIGIT)


def members(bits: int) -> Iterator[int]:
    """The rows in the set, in increasing order."""
    digits = bin(bits)[:1:-1]
    row = digits.find("1")
    while row >= 0:
        yield row
        row = digits.find("1", row + 1)


def bit_planes(numbers: bytes, width: int, count: int) -> list[int]:
    """For each of the lowest `count` bits, the rows whose little-endian number has it set."""
    return [from_flags(numbers[bit // 8 :: width], bit % 8) for bit in range(count)]
