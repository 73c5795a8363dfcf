"""Minimum Disagreement, the problem of Theorem 4: is there a product π with F(π, σ) < c?

A product of variables calls an example positive when all of its variables are 1 there. F counts
the examples of the sample σ whose label says otherwise.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any, NamedTuple, Self

from reductions.encoding import cnf
from reductions.problems import truth_tables
from reductions.problems.fields import InstanceError, brief, integer, items, names
from reductions.problems.problem import Name, Problem
from reductions.problems.set_systems import random_subset, subsets
from reductions.problems.solving import Clause
from reductions.sample import Sample


class Example(NamedTuple):
    """`copies` equal examples, given by the variables that are 0 in them."""

    zeros: Collection[Name]
    positive: bool
    copies: int = 1


@dataclass
class MinimumDisagreement(Problem[set[Name]]):
    """`MinimumDisagreement(variables, examples, c)`. A solution is the product's set of variables.

    An example is `(zeros, positive)` or `(zeros, positive, copies)`.
    """

    variables: Collection[Name]
    examples: Sequence[Example]
    c: int

    name, title = "minimum-disagreement", "Minimum Disagreement"

    def __post_init__(self) -> None:
        self.variables = names("variables", self.variables)
        known = frozenset(self.variables)
        self.examples = [_example(row, known) for row in items("examples", self.examples)]
        self.c = integer("c", self.c)

    def question(self) -> str:
        return f"Is there a product of variables with F < {self.c:,} disagreements?"

    def sizes(self) -> dict[str, int]:
        return {"variables": len(self.variables), "rows": len(self.examples)}

    def bound(self) -> dict[str, int]:
        return {"c": self.c}

    def integers(self) -> Iterable[int]:
        return [self.c, *(example.copies for example in self.examples)]

    def data(self) -> dict[str, Any]:
        examples = [[list(zeros), positive, copies] for zeros, positive, copies in self.examples]
        return {"variables": list(self.variables), "examples": examples, "c": self.c}

    def sample(self) -> Sample:
        """The sample for the engines, whose column i is variable i. Copies become a weight."""
        column = {variable: i for i, variable in enumerate(self.variables)}
        return Sample.from_zeros(
            len(column),
            [[column[variable] for variable in example.zeros] for example in self.examples],
            [example.positive for example in self.examples],
            [example.copies for example in self.examples],
        )

    def disagreements(self, chosen: set[Name]) -> int:
        """F, for the product of these variables."""
        return sum(e.copies for e in self.examples if chosen.isdisjoint(e.zeros) != e.positive)

    def flaw(self, solution: set[Name]) -> str | None:
        if strangers := solution.difference(self.variables):
            return f"the instance has no variable {min(map(brief, strangers))}"
        found = self.disagreements(solution)
        return None if found < self.c else f"it has F = {found}, which is not below {self.c}"

    def choices(self) -> Sequence[Name]:
        return list(self.variables)

    def cnf(self) -> list[Clause]:
        return list(cnf(self.sample(), self.c).hard)

    def truth_table(self, variables: int) -> int:
        x, full = self.numbering(), truth_tables.everything(variables)
        wrong = []
        for zeros, positive, copies in self.examples:
            rejects = truth_tables.satisfying([[x[variable] for variable in zeros]], variables)
            wrong.append((rejects if positive else full ^ rejects, copies))
        return truth_tables.weighing_below(wrong, self.c, variables)

    def variants(self) -> Sequence[Self]:
        return [replace(self, c=c) for c in range(sum(e.copies for e in self.examples) + 2)]

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        for n, most_examples in enumerate((3, 3, 3, 2)):
            kinds = [Example(*kind) for kind in product(subsets(n), (True, False))]
            for m in range(most_examples + 1):
                for examples in combinations_with_replacement(kinds, m):
                    yield cls(range(n), examples, 0)

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        examples = [
            Example(random_subset(size, rng), rng.choice((True, False)), rng.choice((1, 1, 2, 3)))
            for _ in range(rng.randint(1, 2 * size))
        ]
        return cls(range(size), examples, 0)

    def smaller(self) -> Iterator[Self]:
        for i in range(len(self.examples)):
            yield replace(self, examples=[*self.examples[:i], *self.examples[i + 1 :]])
        for gone in self.variables:
            number = {v: i for i, v in enumerate(v for v in self.variables if v != gone)}
            examples = [
                example._replace(zeros=[number[v] for v in example.zeros if v != gone])
                for example in self.examples
            ]
            yield replace(self, variables=number.values(), examples=examples)


def _example(row: object, variables: frozenset[Name]) -> Example:
    fields = items("an example", row)
    if len(fields) not in (2, 3) or fields[1] not in (True, False):
        raise InstanceError(f"an example is {brief(row)}; expected (zeros, True or False, copies)")
    zeros = names("zeros", fields[0])
    copies = integer("copies", fields[2]) if fields[2:] else 1
    if not variables.issuperset(zeros):
        raise InstanceError(f"an example is 0 at {brief(zeros)}; not all of those are variables")
    if copies < 0:
        raise InstanceError(f"copies is {copies}; expected at least 0")
    return Example(zeros, bool(fields[1]), copies)
