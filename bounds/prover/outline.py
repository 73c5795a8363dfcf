"""A proof as a person would tell it. This is light, so that a report need not load the prover."""

from collections.abc import Iterator
from typing import NamedTuple


class Outline(NamedTuple):
    """Where `given` holds too, `claim` follows by `argument` from the `parts`."""

    claim: str
    argument: str
    parts: tuple["Outline", ...] = ()
    given: str = ""

    def lines(self, depth: int = 0) -> Iterator[tuple[int, "Outline"]]:
        """Itself and all its parts, each with its depth."""
        yield depth, self
        for part in self.parts:
            yield from part.lines(depth + 1)
