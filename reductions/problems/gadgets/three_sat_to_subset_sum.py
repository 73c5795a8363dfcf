"""3-SAT reduces to Subset Sum: one decimal digit for each variable, and one for each clause.

A literal's number has a 1 in its variable's digit and in those of its clauses. Each clause has two
more numbers, with a 1 and a 2 in its digit. The target has 1 for a variable and 4 for a clause. No
digit can pass 6, so there are no carries.
"""

from collections.abc import Iterator

from reductions.errors import DataError
from reductions.problems import SubsetSum, ThreeSAT
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand
from reductions.problems.sat import is_true

SOURCE, TARGET = ThreeSAT, SubsetSum
SIZE = "2n + 2m numbers of at most n + m digits, for n variables and m clauses"

MAX_DIGITS = 4000


def _literals(instance: ThreeSAT) -> list[int]:
    return [sign * v for v in instance.choices() for sign in (1, -1)]


def reduce(instance: ThreeSAT) -> SubsetSum:
    n, m = instance.variables, len(instance.clauses)
    if n + m > MAX_DIGITS:
        raise DataError(f"the numbers would have {n + m:,} digits; the limit is {MAX_DIGITS:,}")
    units = [10**place for place in reversed(range(n + m))]
    numbers = {x: units[abs(x) - 1] for x in _literals(instance)}
    for unit, clause in zip(units[n:], instance.clauses, strict=True):
        for x in set(clause):
            numbers[x] += unit
    slack = [times * unit for unit in units[n:] for times in (1, 2)]
    return SubsetSum([*numbers.values(), *slack], sum(units[:n]) + 4 * sum(units[n:]))


def lift(instance: ThreeSAT, solution: set[int]) -> set[int]:
    chosen = {i for i, x in enumerate(_literals(instance)) if is_true(x, solution)}
    for j, clause in enumerate(instance.clauses, instance.variables):
        missing = 4 - sum(is_true(x, solution) for x in set(clause))
        chosen |= {2 * j + bit for bit in (0, 1) if missing >> bit & 1}
    return chosen


def recover(instance: ThreeSAT, solution: set[int]) -> set[int]:
    return {x for i, x in enumerate(_literals(instance)) if i in solution}


def explain(instance: ThreeSAT) -> Explanation:
    return Explanation(
        f"The numbers have a digit for each of the {instance.variables:,} variables, and then one "
        "for each clause. A literal's number has a 1 for its variable and for each clause that "
        "holds it. Each clause adds two spare numbers, with 1 and 2 in its digit. The target asks "
        "for 1 in a variable's digit and 4 in a clause's.",
        "Take a satisfying assignment, and pick the numbers of its true literals. Each variable's "
        "digit is then 1, and each clause's 1, 2 or 3. Its spare numbers make that up to 4.",
        "Take any numbers that add up to the target. No digit can pass 6, so nothing is carried. "
        "A variable's 1 means that one of its two literals is picked. The spare numbers give at "
        "most 3 of a clause's 4, so a picked literal lies in it.",
    )


def links(instance: ThreeSAT) -> Iterator[Link]:
    for i, x in enumerate(_literals(instance)):
        yield choice(x), choice(i)
    for j in range(len(instance.clauses)):
        for bit in 0, 1:
            yield demand(j), choice(2 * (instance.variables + j) + bit)
