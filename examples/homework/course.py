from dataclasses import dataclass
from itertools import product

from reductions.problems import CustomProblem


@dataclass
class Partition(CustomProblem):
    numbers: list[int]

    def choices(self):
        return range(len(self.numbers))

    def flaw(self, solution):
        half = sum(self.numbers[i] for i in solution)
        rest = sum(self.numbers) - half
        return None if half == rest else f"the parts add up to {half} and {rest}"

    @classmethod
    def examples(cls):
        for length in range(1, 5):
            yield from (cls(list(numbers)) for numbers in product(range(1, 6), repeat=length))
