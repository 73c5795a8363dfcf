"""SAT: does some assignment make a literal true in every clause?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from random import Random
from typing import Any, ClassVar, Self

from reductions.problems import truth_tables
from reductions.problems.fields import InstanceError, brief, integer, items
from reductions.problems.problem import Name, Problem
from reductions.problems.solving import Clause


def literal_text(literal: int) -> str:
    """`x3` or `¬x3`."""
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


def clause_text(clause: Clause) -> str:
    """`(x1 ∨ ¬x3)`."""
    return f"({' ∨ '.join(map(literal_text, clause))})"


def is_true(literal: int, assignment: set[int]) -> bool:
    """Whether the literal holds. A variable that the assignment leaves out is false."""
    return (abs(literal) in assignment) == (literal > 0)


@dataclass
class SAT(Problem[set[int]]):
    """`SAT(variables, clauses)`, as in DIMACS: the literals are ±1 to ±variables.

    A clause may be empty or repeat a literal. A solution is the set of true literals.
    """

    variables: int
    clauses: Sequence[Clause]

    name, title = "sat", "SAT"
    widths: ClassVar[tuple[int, ...]] = (3, 2, 1, 4, 5, 7)  # of the clauses in random instances

    def __post_init__(self) -> None:
        self.variables = integer("variables", self.variables)
        if self.variables < 0:
            raise InstanceError(f"variables is {self.variables}; expected at least 0")
        self.clauses = [
            tuple(map(self._literal, items("a clause", clause)))
            for clause in items("clauses", self.clauses)
        ]

    def _literal(self, value: object) -> int:
        literal = integer("a literal", value)
        if not 0 < abs(literal) <= self.variables:
            raise InstanceError(f"a literal is {literal}; expected ±1 to ±{self.variables}")
        return literal

    def question(self) -> str:
        return "Does some assignment make a literal true in every clause?"

    def sizes(self) -> dict[str, int]:
        return {"variables": self.variables, "clauses": len(self.clauses)}

    def data(self) -> dict[str, Any]:
        return {"variables": self.variables, "clauses": [list(c) for c in self.clauses]}

    def flaw(self, solution: set[int]) -> str | None:
        for literal in solution:
            if literal == 0 or literal not in range(-self.variables, self.variables + 1):
                return f"the instance has no literal {brief(literal)}"
            if -literal in solution:
                return f"it makes x{abs(literal)} both true and false"
        for clause in self.clauses:
            if not any(is_true(literal, solution) for literal in clause):
                return f"the clause {clause_text(clause)} is false"
        return None

    @classmethod
    def candidate(cls, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {variable if truth else -variable for variable, truth in value.items()}
        return super().candidate(value)

    def choices(self) -> Sequence[Name]:
        return range(1, self.variables + 1)

    def cnf(self) -> list[Clause]:
        return list(self.clauses)

    def truth_table(self, variables: int) -> int:
        return truth_tables.satisfying(self.clauses, variables)

    def assemble(self, chosen: Iterable[Name]) -> set[int]:
        true = set(chosen)
        return {v if v in true else -v for v in self.choices()}

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        for variables, most_clauses in enumerate((1, 4, 4, 2, 1)):
            clauses = _small_clauses(variables, max(cls.widths))
            for m in range(most_clauses + 1):
                for chosen in combinations(clauses, m):
                    yield cls(variables, chosen)

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        literals = [sign * v for v in range(1, size + 1) for sign in (1, -1)]
        widths = [rng.choice(cls.widths) for _ in range(rng.randint(1, 2 * size))]
        return cls(size, [[rng.choice(literals) for _ in range(width)] for width in widths])

    @classmethod
    def landmarks(cls, size: int) -> Iterator[Self]:
        """Formulas on the edge of satisfiability, in which every literal counts."""
        wide = list(range(1, min(size, max(cls.widths)) + 1))
        # An implication chain from x1, which the last clause breaks or does not.
        chain = [(1,), *((-v, v + 1) for v in range(1, size))]
        yield from (cls(size, [*chain, (last,)]) for last in (size, -size))
        # A wide clause, forwards and backwards, with all but one of its literals ruled out, or all.
        for spared in (*wide, None):
            yield cls(size, [wide, wide[::-1], *((-v,) for v in wide if v != spared)])
        # Every clause on a few variables, or all but one.
        full = list(product(*((v, -v) for v in wide[:4])))
        for gone in (None, *full):
            yield cls(size, [clause for clause in full if clause != gone])

    def smaller(self) -> Iterator[Self]:
        kind, clauses = type(self), list(self.clauses)
        for i in range(len(clauses)):
            yield kind(self.variables, clauses[:i] + clauses[i + 1 :])
        for gone in reversed(self.choices()):
            kept = [[x - (x > gone) + (x < -gone) for x in c if abs(x) != gone] for c in clauses]
            yield kind(self.variables - 1, kept)
        for i, clause in enumerate(clauses):
            for j in range(len(clause)):
                shorter = (*clause[:j], *clause[j + 1 :])
                yield kind(self.variables, [*clauses[:i], shorter, *clauses[i + 1 :]])


def _small_clauses(variables: int, width: int) -> list[Clause]:
    if variables == 1:  # here there is room for repeated and opposite literals
        return [(), (1,), (-1,), (1, 1), (1, -1), (-1, -1, -1), (1, -1, 1)]
    signs = product((0, 1, -1), repeat=variables)
    clauses = [tuple(sign * v for v, sign in enumerate(row, 1) if sign) for row in signs]
    return [clause for clause in sorted(clauses, key=len) if len(clause) <= width]
