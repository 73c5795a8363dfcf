"""All solutions of a small instance at once, which is far quicker than starting a solver.

A table is an integer. Its bit a stands for the assignment that makes variable i true when bit
i - 1 of a is set.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from reductions.problems.solving import Clause, Meter

MOST_VARIABLES = 16
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly


def everything(variables: int) -> int:
    """The table of all assignments."""
    return _literals(variables)[0]


@cache
def _literals(variables: int) -> dict[int, int]:
    full = (1 << (1 << variables)) - 1
    tables = {0: full}
    for variable in range(1, variables + 1):
        tables[-variable] = full // ((1 << (1 << variable - 1)) + 1)
        tables[variable] = full ^ tables[-variable]
    return tables


def satisfying(clauses: Iterable[Clause], variables: int) -> int:
    """The assignments that satisfy every clause."""
    literals = _literals(variables)
    table = literals[0]
    for clause in clauses:
        holds = 0
        for literal in clause:
            holds |= literals[literal]
        table &= holds
    return table


def weighing_below(weighted: Iterable[tuple[int, int]], bound: int, variables: int) -> int:
    """The assignments at which the weights of the tables that hold add up to less than `bound`."""
    digits: dict[int, int] = {}  # the table of each binary digit of the sum
    for table, weight in weighted:
        place = carry = 0
        while carry or weight >> place:
            old, new = digits.get(place, 0), table if weight >> place & 1 else 0
            digits[place], carry = old ^ new ^ carry, old & new | carry & (old ^ new)
            place += 1
    full, below = everything(variables), 0
    if bound <= 0 or bound.bit_length() > len(digits):
        return full if bound > 0 else 0
    for place in range(len(digits)):
        clear = full ^ digits[place]
        below = below | clear if bound >> place & 1 else below & clear
    return below


@cache
def with_fewer_than(true: int, variables: int) -> int:
    """The assignments that make fewer than so many variables true."""
    literals = _literals(variables)
    return weighing_below(((literals[v], 1) for v in range(1, variables + 1)), true, variables)


def rows(table: int, variables: int, meter: Meter) -> Iterator[list[int]]:
    """Each assignment's true variables: a minimal set, a maximal one, and the rest scattered."""
    turn = 0
    while True:
        meter.work += 1 + (1 << variables) // 2048
        if not table:
            return
        start = int(turn * _GOLDEN % 1 * table.bit_length())
        above = table >> start
        row = table.bit_length() - 1 if turn == 1 else start + (above & -above).bit_length() - 1
        yield [bit + 1 for bit in range(variables) if row >> bit & 1]
        table ^= 1 << row
        turn += 1
