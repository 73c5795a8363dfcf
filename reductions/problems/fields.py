"""Checks on the fields of an instance, and the wording that the problems share."""

from operator import index
from typing import Any

from reductions.errors import DataError


class InstanceError(DataError):
    """The fields given do not make an instance of the problem."""


def integer(field: str, value: Any) -> int:
    """The value as a Python integer. NumPy's are welcome; 2.0 is not."""
    try:
        return int(index(value))
    except TypeError:
        raise InstanceError(f"{field} is {brief(value)}; expected an integer") from None


def items(field: str, value: Any) -> tuple[Any, ...]:
    """The members of any collection."""
    if not hasattr(value, "__iter__"):
        raise InstanceError(f"{field} is {brief(value)}; expected a collection")
    return tuple(value)


def names(field: str, value: Any) -> tuple[Any, ...]:
    """The distinct members of a collection, in their order."""
    members = items(field, value)
    try:
        return tuple(dict.fromkeys(members))
    except TypeError:
        raise InstanceError(f"{field} is {brief(value)}; expected hashable names") from None


def brief(value: object) -> str:
    """A short description of a value, for a message."""
    text = repr(value)
    return text if len(text) <= 40 and " at 0x" not in text else f"a {type(value).__name__}"


def kind_of(value: object) -> str:
    """What was given in place of what was expected."""
    return "None" if value is None else f"an object of type {type(value).__name__}"


def count(number: int, one: str, many: str = "") -> str:
    """`1 edge`, `2 edges`, `1,000 vertices`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
