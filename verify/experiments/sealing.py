"""Keeps the target out of a learner's reach."""

from typing import Any, TypeVar, cast

Inner = TypeVar("Inner")


class _Sealed:
    """Forwards public names, and takes no assignment. What it stands for is in no attribute."""

    __slots__ = ("_look_up",)

    def __init__(self, inner: object) -> None:
        def look_up(name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(
                    f"{name} is hidden: a learner knows the target only through its labels"
                )
            value = getattr(inner, name)
            return (lambda *args, **named: value(*args, **named)) if callable(value) else value

        self._look_up = look_up

    def __getattr__(self, name: str) -> Any:
        return self._look_up(name)


def sealed(inner: Inner) -> Inner:
    """A stand-in through which a learner can neither read the target nor reset its counts.

    It stops a slip, and is no sandbox. `information.py` catches a learner that gets past it.
    """
    return cast(Inner, _Sealed(inner))
