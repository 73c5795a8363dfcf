"""Subset Sum: do some of the numbers add up to the target? An empty choice adds up to 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from random import Random
from typing import Any, Self

from reductions.problems.fields import brief, integer, items
from reductions.problems.problem import Name, Problem
from reductions.problems.solving import Meter, TooHardError

_STEPS_A_CONFLICT = 8


@dataclass
class SubsetSum(Problem[set[int]]):
    """`SubsetSum(numbers, target)`, of any integers. A solution is a set of positions, from 0."""

    numbers: Sequence[int]
    target: int

    name, title = "subset-sum", "Subset Sum"

    def __post_init__(self) -> None:
        self.numbers = [integer("a number", number) for number in items("numbers", self.numbers)]
        self.target = integer("target", self.target)

    def question(self) -> str:
        return f"Do some of the numbers add up to {self.target:,}?"

    def sizes(self) -> dict[str, int]:
        return {"numbers": len(self.numbers)}

    def bound(self) -> dict[str, int]:
        return {"target": self.target}

    def integers(self) -> Sequence[int]:
        return [*self.numbers, self.target]

    def data(self) -> dict[str, Any]:
        return {"numbers": list(self.numbers), "target": self.target}

    def flaw(self, solution: set[int]) -> str | None:
        if strangers := set(solution).difference(self.choices()):
            return f"the instance has no position {min(map(brief, strangers))}"
        total = sum(number for i, number in enumerate(self.numbers) if i in solution)
        return None if total == self.target else f"it adds up to {total}, not {self.target}"

    def choices(self) -> Sequence[Name]:
        return range(len(self.numbers))

    def solutions(self, meter: Meter | None = None) -> Iterator[set[int]]:
        """Try the largest numbers first, and remember each remainder that led nowhere.

        On the numbers that reductions make, this settles one digit after another.
        """
        meter = meter or Meter()
        order = sorted(self.choices(), key=lambda i: -abs(self.numbers[i]))
        values = [self.numbers[i] for i in order]
        least = [*accumulate((min(v, 0) for v in reversed(values)), initial=0)][::-1]
        most = [*accumulate((max(v, 0) for v in reversed(values)), initial=0)][::-1]
        hopeless: set[tuple[int, int]] = set()
        found = steps = 0
        # The depth, the remainder, the numbers taken, and on the way back the count before it.
        stack: list[tuple[int, int, int, int | None]] = [(0, self.target, 0, None)]
        while stack:
            depth, rest, taken, found_before = stack.pop()
            if found_before is not None:
                if found == found_before:
                    hopeless.add((depth, rest))
            elif not least[depth] <= rest <= most[depth] or (depth, rest) in hopeless:
                continue
            elif depth == len(values):
                found, steps = found + 1, 0
                yield {i for place, i in enumerate(order) if taken >> place & 1}
            else:
                steps, meter.work = steps + 1, meter.work + 1
                if meter.conflicts is not None and steps > _STEPS_A_CONFLICT * meter.conflicts:
                    raise TooHardError
                stack.append((depth, rest, taken, found))
                stack.append((depth + 1, rest, taken, None))
                stack.append((depth + 1, rest - values[depth], taken | 1 << depth, None))

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        """Lists of up to four small positive numbers, with each target up to one past their sum."""
        for length, largest in (1, 8), (2, 7), (3, 4), (4, 3):
            for numbers in product(range(1, largest + 1), repeat=length):
                yield from (cls(numbers, target) for target in range(sum(numbers) + 2))

    @classmethod
    def random(cls, size: int, rng: Random) -> Self:
        bits = rng.choice((3, (size + 1) // 2, size))
        numbers = [rng.randint(1, 2**bits) for _ in range(size)]
        planted = sum(number for number in numbers if rng.random() < 0.5)
        return cls(numbers, planted + rng.choice((0, 1)))

    @classmethod
    def landmarks(cls, size: int) -> Iterator[Self]:
        """Powers of 3, even numbers and equal ones, each with targets in and just out of reach."""
        for numbers in [3**i for i in range(size)], range(2, 2 * size + 1, 2), [7] * size:
            for target in sum(numbers[::2]), sum(numbers[::2]) + 1, sum(numbers):
                yield cls(numbers, target)

    def smaller(self) -> Iterator[Self]:
        kind, numbers = type(self), list(self.numbers)
        for i, gone in enumerate(numbers if len(numbers) > 1 else []):
            others = numbers[:i] + numbers[i + 1 :]
            for target in self.target, self.target - gone:
                if 0 <= target <= sum(others) + 1:
                    yield kind(others, target)
