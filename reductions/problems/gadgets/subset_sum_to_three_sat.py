"""Subset Sum reduces to 3-SAT, as every problem in NP does: write its check as a circuit.

Variable i + 1 says that the number at position i is taken, and stands in each column where that
number has a binary 1. Adders sum each column and carry into the next, and what is left of a column
must be the target's digit. A negative number counts as positive when it is left out.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from reductions.errors import DataError
from reductions.problems import SubsetSum, ThreeSAT
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, choice
from reductions.problems.sat import is_true
from reductions.problems.solving import Clause

SOURCE, TARGET = SubsetSum, ThreeSAT
SIZE = "about 14 clauses for each binary 1 in the numbers"

MAX_ONES = 10_000


@dataclass
class _Circuit:
    """Each clause that defines a gate ends in that gate's variable."""

    variables: int
    gates: list[Clause] = field(default_factory=list)
    outputs: list[Clause] = field(default_factory=list)

    def odd(self, a: int, b: int) -> int:
        y = self.variables = self.variables + 1
        self.gates += [(a, b, -y), (-a, -b, -y), (a, -b, y), (-a, b, y)]
        return y

    def both(self, a: int, b: int) -> int:
        y = self.variables = self.variables + 1
        self.gates += [(a, -y), (b, -y), (-a, -b, y)]
        return y

    def most(self, a: int, b: int, c: int) -> int:
        y = self.variables = self.variables + 1
        for p, q in (a, b), (a, c), (b, c):
            self.gates += [(p, q, -y), (-p, -q, y)]
        return y


def _circuit(instance: SubsetSum) -> _Circuit:
    if (ones := sum(number.bit_count() for number in instance.numbers)) > MAX_ONES:
        raise DataError(f"the numbers have {ones:,} binary 1s; the limit is {MAX_ONES:,}")
    circuit = _Circuit(len(instance.numbers))
    target = instance.target - sum(min(number, 0) for number in instance.numbers)
    columns: defaultdict[int, deque[int]] = defaultdict(deque)
    for x, number in enumerate(instance.numbers, 1):
        for place in range(number.bit_length()):
            if abs(number) >> place & 1:
                columns[place].append(x if number > 0 else -x)
    place = 0
    while columns:
        column = columns.pop(place, deque())
        while len(column) > 1:
            a, b = column.popleft(), column.popleft()
            if column:
                c = column.popleft()
                columns[place + 1].append(circuit.most(a, b, c))
                column.append(circuit.odd(circuit.odd(a, b), c))
            else:
                columns[place + 1].append(circuit.both(a, b))
                column.append(circuit.odd(a, b))
        circuit.outputs += [tuple(column)] if target >> place & 1 else [(-x,) for x in column]
        place += 1
    if target >> place:  # it is negative, or too long
        circuit.outputs.append(())
    return circuit


def reduce(instance: SubsetSum) -> ThreeSAT:
    circuit = _circuit(instance)
    return ThreeSAT(circuit.variables, circuit.gates + circuit.outputs)


def lift(instance: SubsetSum, solution: set[int]) -> set[int]:
    assignment = {i + 1 if i in solution else -i - 1 for i in instance.choices()}
    for *inputs, gate in _circuit(instance).gates:
        if not any(is_true(x, assignment) for x in inputs):
            assignment.add(gate)
    return assignment


def recover(instance: SubsetSum, solution: set[int]) -> set[int]:
    return {i for i in instance.choices() if i + 1 in solution}


def explain(instance: SubsetSum) -> Explanation:
    n = len(instance.numbers)
    return Explanation(
        "The variable xi says that the i-th number is taken. A circuit adds the taken numbers in "
        f"binary. Each of its {count(_circuit(instance).variables - n, 'gate')} is one more "
        "variable, with clauses that say what it computes. The last clauses set the sum's digits "
        "to the target's.",
        "Take numbers that add up to the target, and run the circuit on them. Each gate's value "
        "satisfies its clauses, and the sum has the target's digits.",
        "Take any satisfying assignment. The clauses leave each gate only the value that it "
        "computes, so the digits are those of the sum of the taken numbers. That is the target.",
    )


def links(instance: SubsetSum) -> Iterator[Link]:
    return ((choice(i), choice(i + 1)) for i in instance.choices())
