"""What `minimize` and `decide` return."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Optimum:
    """The best rule found, and a number of disagreements that no rule gets below.

    `variables` are 0-based columns, none of them redundant. `engine` names the engine that
    finished the proof or, if none did, the last that made progress. `interrupted` means Ctrl-C.
    """

    variables: tuple[int, ...]
    disagreements: int
    lower_bound: int
    engine: str
    interrupted: bool

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no rule is better."""
        return self.lower_bound == self.disagreements


@dataclass(frozen=True)
class Decision(Optimum):
    """Whether some rule has fewer than `below` disagreements, with the best rule seen."""

    below: int

    @property
    def answer(self) -> bool | None:
        """True if this rule has, False if none has, and None if the search was stopped first."""
        if self.disagreements < self.below:
            return True
        return False if self.lower_bound >= self.below else None
