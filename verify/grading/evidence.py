"""Turns instances and solutions, whose names may be any objects, into plain data."""

from typing import Any

from reductions.problems.problem import AnyProblem

MOST_PARTS = 2000
_LONGEST_NAME = 200
_MOST_BITS = 1000


def weight(instance: AnyProblem) -> int:
    """The number of parts in an instance."""
    return sum(instance.sizes().values())


def longest_number(instance: AnyProblem) -> int:
    """The bits of the longest number in an instance."""
    return max((number.bit_length() for number in instance.integers()), default=0)


def instance_data(instance: AnyProblem) -> dict[str, Any]:
    """The instance, or only its sizes if it is too large to read."""
    shown = weight(instance) <= MOST_PARTS
    parts = instance.data() if shown else instance.sizes() | instance.bound()
    return {"problem": instance.name, **plain_data(parts)}


def plain_data(value: Any) -> Any:
    """Lists, sets and dictionaries as JSON has them, and any other name as its text."""
    if type(value) is list:
        return [plain_data(item) for item in value[:MOST_PARTS]]
    if type(value) is set:
        return sorted(plain_data(list(value)), key=_order)
    if type(value) is dict:
        return {str(plain_data(key)): plain_data(item) for key, item in value.items()}
    if type(value) is int and value.bit_length() > _MOST_BITS:
        return f"a number of {value.bit_length():,} bits"
    if type(value) in (int, bool):
        return value
    return str(value)[:_LONGEST_NAME]


def _order(name: Any) -> tuple[int, str]:
    return (abs(name), "") if isinstance(name, int) else (0, str(name))
