"""What kind of thing a term stands for."""

from enum import StrEnum


class Sort(StrEnum):
    """An `EVENT` is a truth value, which may be random. An `ELEMENT` is a member of an unnamed set,
    such as a set, a distribution or a hypothesis. Products of vectors and matrices never commute.
    """

    INTEGER = "int"
    REAL = "real"
    VECTOR = "vector"
    MATRIX = "matrix"
    EVENT = "event"
    ELEMENT = "element"
    FUNCTION = "function"

    @property
    def is_number(self) -> bool:
        """Whether the laws of the real numbers hold for it."""
        return self in (Sort.INTEGER, Sort.REAL)
