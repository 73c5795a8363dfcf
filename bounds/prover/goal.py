"""What a tactic is given, and what it hands back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from bounds.kernel.theorem import Theorem
from bounds.language.printing import to_text
from bounds.logic.terms import Relation, Statement, Sum
from bounds.prover.outline import EVIDENT, Outline

ASSUMED = "it is assumed"


@dataclass(frozen=True, slots=True)
class Goal:
    """Show `claim` at every point that meets `facts`.

    Each fact should have a value wherever the facts before it hold, and the claim wherever they all
    do. The search takes that for granted, and the kernel does not.
    """

    facts: tuple[Relation, ...]
    claim: Relation


@dataclass(frozen=True, slots=True)
class Proof:
    """The argument in a line, the kernel's theorem, and the classical results that it uses."""

    argument: str
    theorem: Theorem
    rests_on: frozenset[str] = frozenset()
    steps: Callable[[], tuple[Outline, ...]] = tuple

    def outline(self) -> Outline:
        """The proof for a reader."""
        claim, steps = to_text(self.theorem.conclusion), self.steps()
        if len(steps) == 1 and (steps[0].claim == claim or steps[0].argument == EVIDENT):
            return steps[0]._replace(claim=claim)
        return Outline(claim, "" if steps else self.argument, steps)


class Proofs(tuple[Proof, ...]):
    """The proofs of several goals."""

    @property
    def argument(self) -> str:
        """Their arguments, each once."""
        parts = dict.fromkeys(part for p in self for part in p.argument.split("; "))
        return "; ".join(part for part in parts if part != ASSUMED or len(parts) == 1)

    @property
    def rests_on(self) -> frozenset[str]:
        """The library lemmas behind any of them."""
        return frozenset().union(*(proof.rests_on for proof in self))


@dataclass(frozen=True, slots=True)
class Search:
    """A tactic's ways back into the prover, and the `time.monotonic()` at which to give up."""

    prover: Callable[[Goal, "Search"], Proof | None]
    converges: Callable[[Statement, Sum, "Search"], Proof | None]
    deadline: float
    depth: int = 0

    @property
    def remaining(self) -> float:
        """The seconds that are left."""
        return self.deadline - time.monotonic()

    def part(self, share: float) -> "Search":
        """The same search, with a share of the time that is left."""
        return replace(self, deadline=time.monotonic() + share * self.remaining)

    def prove(self, goal: Goal, *, share: float = 1.0) -> Proof | None:
        """Try a subgoal with all tactics, within a share of the time that is left."""
        if self.remaining <= 0:
            return None
        return self.prover(goal, replace(self.part(share), depth=self.depth + 1))


Tactic: TypeAlias = Callable[[Goal, Search], Proof | None]
