"""Clauses for "the true literals weigh at most k": a modulo totalizer that takes any weights.

Partial sums are added in a balanced tree. A sum is written in a small radix, and each digit has
one literal for each value that it can take, forced true when the digit has that value. The clauses
let a sum be overstated but never understated, which is all that an upper limit needs.

Stored certificates hold proofs about these exact clauses, so any change needs a new format version.
"""

from collections.abc import Iterable
from itertools import product
from math import isqrt

from reductions.encoding.formula import Formula

_LARGEST_RADIX = 10

# Digits from the lowest up, each mapping a value above 0 to its literal.
_Number = list[dict[int, int]]


def at_most(formula: Formula, terms: Iterable[tuple[int, int]], bound: int) -> None:
    """Require that the true literals among these (weight, literal) pairs weigh at most `bound`."""
    if bound < 0:
        formula.require([])
        return
    light = []
    for weight, literal in terms:
        if weight > bound:
            formula.require([-literal])
        elif weight:
            light.append((weight, literal))
    if sum(weight for weight, _ in light) <= bound:
        return
    radix = min(isqrt(bound) + 1, _LARGEST_RADIX)
    places = [1]
    while places[-1] * radix <= bound:
        places.append(places[-1] * radix)
    limit = [bound // place % radix for place in places]
    numbers = [
        [{digit: literal} if (digit := weight // place % radix) else {} for place in places]
        for weight, literal in light
    ]
    _forbid_more(formula, _total(formula, numbers, radix, limit[-1]), limit)


def _total(formula: Formula, numbers: list[_Number], radix: int, top: int) -> _Number:
    if len(numbers) == 1:
        return numbers[0]
    half = len(numbers) // 2
    left = _total(formula, numbers[:half], radix, top)
    right = _total(formula, numbers[half:], radix, top)
    return _add(formula, left, right, radix, top)


def _add(formula: Formula, left: _Number, right: _Number, radix: int, top: int) -> _Number:
    """The sum of two numbers. Its highest digit does not wrap, and may not exceed `top`."""
    total: _Number = []
    carry: dict[int, int] = {}
    for place, addends in enumerate(zip(left, right, strict=True), start=1):
        cases = list(_cases(*addends, carry))
        wraps = place < len(left) and any(value >= radix for value, _ in cases)
        carry = {1: formula.fresh()} if wraps else {}
        digit: dict[int, int] = {}
        for value, unless in cases:
            if place == len(left) and value > top:
                formula.require(unless)
                continue
            if value >= radix:
                formula.require([*unless, carry[1]])
            if rest := value % radix:
                if rest not in digit:
                    digit[rest] = formula.fresh()
                formula.require([*unless, digit[rest], *(carry.values() if value < radix else ())])
        total.append(digit)
    return total


def _cases(*digits: dict[int, int]) -> Iterable[tuple[int, list[int]]]:
    """Each way to give the digits values: their sum, and the literals that deny that way."""
    for values in product(*([(0, 0), *digit.items()] for digit in digits)):
        yield sum(value for value, _ in values), [-literal for _, literal in values if literal]


def _forbid_more(formula: Formula, number: _Number, limit: list[int]) -> None:
    """No digit may exceed the limit's while all higher ones equal the limit's."""
    unless: list[int] = []
    for digit, allowed in zip(reversed(number), reversed(limit), strict=True):
        for value, literal in digit.items():
            if value > allowed:
                formula.require([*unless, -literal])
        if allowed:
            if allowed not in digit:
                return
            unless.append(-digit[allowed])
