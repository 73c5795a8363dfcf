"""A proof as a person would tell it. This is light, so that a report need not load the prover."""

from typing import NamedTuple

EVIDENT = "simplification and the signs of the terms"


class Outline(NamedTuple):
    """Where `given` holds too, `claim` follows by `argument` from the `parts`.

    `role` says what the claim is for.
    """

    claim: str
    argument: str
    parts: tuple["Outline", ...] = ()
    given: str = ""
    role: str = ""
