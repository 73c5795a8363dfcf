"""A formula in clauses, and its DIMACS text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

Tick = Callable[[], object]
_CLAUSES_A_TICK = 4096


@dataclass
class Formula:
    """Hard clauses and, for MaxSAT, soft ones after their weights. No clause is empty.

    `tick` is called every few thousand clauses, and may raise to abandon a long encoding.
    """

    variables: int = 0
    hard: list[list[int]] = field(default_factory=list)
    soft: list[tuple[int, list[int]]] = field(default_factory=list)
    weighted: bool = False
    tick: Tick | None = field(default=None, repr=False, compare=False)

    def fresh(self) -> int:
        """A new variable."""
        self.variables += 1
        return self.variables

    def false(self) -> int:
        """A new variable that cannot be true, since many tools refuse an empty clause."""
        literal = self.fresh()
        self.require([-literal])
        return literal

    def require(self, clause: list[int]) -> None:
        """Add a hard clause."""
        self.hard.append(clause or [self.false()])
        if self.tick and len(self.hard) % _CLAUSES_A_TICK == 0:
            self.tick()

    def lines(self, comments: Iterable[str] = (), wcnf: str = "classic") -> Iterator[str]:
        """The lines of a DIMACS CNF or WCNF file, without their line ends.

        WCNF of `2022` has no header, and marks a hard clause with `h` in place of a top weight.
        """
        for comment in comments:
            yield "c " + " ".join(comment.splitlines())
        if self.weighted:
            top = sum(weight for weight, _ in self.soft) + 1
            if wcnf != "2022":
                yield f"p wcnf {self.variables} {len(self.hard) + len(self.soft)} {top}"
            mark = "h" if wcnf == "2022" else top
            yield from (f"{mark} {_line(*clause)}" for clause in self.hard)
            yield from (_line(weight, *clause) for weight, clause in self.soft)
        else:
            yield f"p cnf {self.variables} {len(self.hard)}"
            yield from (_line(*clause) for clause in self.hard)


def true_variables(model: Iterable[int], count: int) -> list[int]:
    """Which of the first `count` variables a model makes true, numbered from 0."""
    return [literal - 1 for literal in model if 0 < literal <= count]


def _line(*numbers: int) -> str:
    return " ".join(map(str, (*numbers, 0)))
