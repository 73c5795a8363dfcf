"""Drawing points that meet some facts: on and beside their bounds, and of many sizes."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from bounds.algebra.calculus import linear_in_variable
from bounds.algebra.region import is_range
from bounds.algebra.signs import NONZERO, NULL, Constraint
from bounds.algebra.terms import Atom
from bounds.prover.engine.samples import TINY, Floats, Mask, Samples, Values

Plan: TypeAlias = list[tuple[Atom, list[Constraint]]]
"""The variables in order, each with the facts that can be checked once it is drawn."""

_COUNT = 500
_RETRY_COUNT = 8000
_ENOUGH = 25
# The shares of the draws that fall on an end, on 0 or 1, and well inside. The rest are extreme.
_ON_END, _SPECIAL, _INSIDE = np.cumsum([0.2, 0.06, 0.42])


class _End(NamedTuple):
    value: Floats
    closed: Mask
    error: Floats


@lru_cache(maxsize=256)
def samples_of(facts: tuple[Constraint, ...], variables: frozenset[Atom]) -> Samples:
    """The same points every time, or none if the facts are too hard to meet."""
    plan = _plan(facts, variables)
    with np.errstate(all="ignore"):
        samples = _draw(plan, _COUNT)
        return samples if samples.count >= _ENOUGH else _draw(plan, _RETRY_COUNT)


def _plan(facts: tuple[Constraint, ...], variables: frozenset[Atom]) -> Plan:
    """Leave until last the variables for which the facts can be solved."""
    mentions: dict[Atom, list[Constraint]] = {x: [] for x in sorted(variables)}
    for fact in facts:
        for x in fact.term.variables:
            mentions[x].append(fact)

    def awkwardness(x: Atom) -> tuple[int, int, int, bool]:
        about = mentions[x]
        unsolved = sum(not linear_in_variable(fact.term, x) for fact in about)
        equations = sum(fact.signs == NULL for fact in about)
        return unsolved, -equations, sum(map(is_range, about)), x.integer

    ranks = {x: awkwardness(x) for x in mentions}
    plan = []
    while ranks:
        last = min(ranks, key=ranks.__getitem__)
        del ranks[last]
        plan.append((last, mentions[last]))
        for x in {x for fact in mentions[last] for x in fact.term.variables} - {last}:
            mentions[x] = [fact for fact in mentions[x] if last not in fact.term.variables]
            ranks[x] = awkwardness(x)
    return plan[::-1]


def _draw(plan: Plan, count: int) -> Samples:
    random = np.random.default_rng(0)
    samples = Samples({}, np.zeros(count, dtype=bool), np.zeros(count, dtype=bool))
    valid = np.ones(count, dtype=bool)
    for x, facts in plan:
        solved = [f for f in facts if f.signs != NONZERO and linear_in_variable(f.term, x)]
        low, high = (_end(x, solved, samples, way) for way in (1, -1))
        value, delicate = _between(low, high, random)
        if x.integer:
            value = np.clip(np.round(value), np.ceil(low.value), np.floor(high.value))
            value += (value == low.value) & ~low.closed
            valid &= ~(_almost_whole(low) | _almost_whole(high))
        valid &= (value > low.value) | ((value == low.value) & low.closed)
        valid &= (value < high.value) | ((value == high.value) & high.closed)
        exact = (value == low.value) | (value == high.value) | (value == 0) | (value == 1)
        error = sum(np.where(abs(value - e.value) <= e.error, e.error, 0) for e in (low, high))
        samples.points[x] = Values(value, np.where((value == 0) | x.integer, 0, error))
        samples.exact |= exact
        samples.delicate |= delicate & ~exact
        for fact in (fact for fact in facts if fact not in solved):
            values = samples.of(fact.term)
            valid &= values.violate(~fact.signs) | (_vanishes(values) & bool(fact.signs & NULL))
    return samples.where(valid)


def _end(x: Atom, facts: list[Constraint], samples: Samples, way: int) -> _End:
    """The greatest lower bound on x (way 1) or the least upper bound, NaN where it is unsure."""
    value, closed = np.full(samples.count, -way * np.inf), np.zeros(samples.count, dtype=bool)
    error = np.zeros(samples.count)
    for fact in facts:
        slope, offset = map(samples.of, linear_in_variable(fact.term, x) or ())
        end = -offset.value / slope.value
        binds = (way * end >= way * value) & ((way * slope.value > 0) | (fact.signs == NULL))
        closed = np.where(binds, bool(fact.signs & NULL) & (closed | (end != value)), closed)
        error = np.where(binds, (offset.error + abs(end) * slope.error) / abs(slope.value), error)
        sure = _accurate(slope) & (_accurate(offset) | (offset.value == 0))
        value = np.where(sure, np.where(binds, end, value), np.nan)
    return _End(value, closed, error)


def _almost_whole(end: _End) -> Mask:
    """Where rounding may have carried the end across an integer."""
    distance = abs(end.value - np.round(end.value))
    return np.asarray((distance > 0) & (distance <= end.error))


def _accurate(values: Values) -> Mask:
    return abs(values.value) > 1e3 * values.error


def _vanishes(values: Values) -> Mask:
    return np.asarray((values.value == 0) & (values.error <= 2 * TINY))


def _between(low: _End, high: _End, random: np.random.Generator) -> tuple[Floats, Mask]:
    """A value in each interval, and whether it is very near an end or very large."""
    kind, share, side = random.random((3, len(low.value)))
    extreme = kind >= _INSIDE
    finite_low, finite_high = np.isfinite(low.value), np.isfinite(high.value)
    from_low = np.where(finite_low == finite_high, side < 0.5, finite_low)
    start = np.where(from_low, low.value, high.value)
    start = np.where(np.isfinite(start), start, 0)
    far = 10 ** np.where(extreme, 12 * share - 5, 2.5 * share - 1.3)
    far *= np.where(side < 0.5, 1, np.maximum(abs(start), 1))
    near = (high.value - low.value) * np.where(extreme, 10 ** (-5 * share**2), 0.05 + 0.9 * share)
    step = np.where(
        finite_low & finite_high, np.where(kind > 0.9, np.minimum(near, far), near), far
    )
    step = np.where((kind < _ON_END) & np.where(from_low, low.closed, high.closed), 0, step)
    value = np.where(from_low, start + step, start - step)
    special = np.round(share)
    chosen = (kind >= _ON_END) & (kind < _SPECIAL) & (low.value < special) & (special < high.value)
    return np.where(chosen, special, value), extreme
