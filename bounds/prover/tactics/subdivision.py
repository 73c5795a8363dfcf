"""Interval arithmetic on ever smaller boxes.

Around a point where the claim is tight, and far out on an unbounded range, no box is ever settled.
Those stretches are handed back to the search, where the derivatives now have one sign.
"""

from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

from flint import fmpq

from bounds.algebra.calculus import conditions, derivative, differentiable
from bounds.algebra.enclosure import Enclosure
from bounds.algebra.intervals import Interval, finite, point
from bounds.algebra.region import is_range
from bounds.algebra.signs import NONNEGATIVE, NONPOSITIVE, Constraint, direction, within
from bounds.algebra.terms import Atom, Rational, Term
from bounds.prover.engine.problem import Problem, Reduction

Box: TypeAlias = dict[Atom, Interval]

_ARGUMENT = "interval arithmetic on a subdivision of the range"
_MAX_VARIABLES = 3
_BATCH = 24
_BATCHES = 30
_MAX_STRETCHES = 4
_MAX_BITS = 128
_NARROWEST = 40


def subdivision(problem: Problem) -> Iterator[Reduction | None]:
    """Halve the region until the claim holds, or a fact fails, on each part."""
    variables = sorted(problem.claim.term.variables)
    if not 1 <= len(variables) <= _MAX_VARIABLES:
        return
    whole = {x: problem.region.enclose(x.term) for x in variables}
    if len(variables) == 1 and _narrow(whole[variables[0]]):
        return
    boxes = deque([(whole, 0)])
    for batch in range(_BATCHES if len(variables) > 1 or whole[variables[0]].bounded else 8):
        for _ in range(_BATCH):
            box, depth = boxes.popleft()
            if not _settled(problem, box):
                x = variables[depth % len(variables)]
                boxes += [({**box, x: half}, depth + 1) for half in _halves(box[x], x.integer)]
            if not boxes:
                yield Reduction(_ARGUMENT)
                return
        if len(variables) == 1 and batch in (0, 2, 7):
            yield _remainder(problem, variables[0], [box[variables[0]] for box, _ in boxes])
        elif len(boxes) > 4 * _BATCH:
            return
        else:
            yield None


def _narrow(span: Interval) -> bool:
    """Whether earlier subdivisions have already closed in on a point, in vain."""
    return span.bounded and (span.high - span.low) * 2**_NARROWEST < max(1, abs(span.low))


def _settled(problem: Problem, box: Box) -> bool:
    values = Enclosure({**problem.region.box, **box})
    links = (fact for fact in problem.facts if not is_range(fact))
    if any(not values.term(fact.term).signs & fact.signs for fact in links):
        return True
    claims = dict.fromkeys([problem.claim, problem.cleared])
    if any(within(values.term(term).signs, signs) for term, signs in claims):
        return True
    term, signs = problem.claim
    return within(_by_slopes(term, box, problem.claim.ordered).signs, signs)


def _by_slopes(term: Term, box: Box, ordered: bool) -> Interval:
    """By the mean value theorem, the term's least value on the box, or all if not `ordered`."""
    closed = {
        x: Interval(low, high, not finite(low), not finite(high))
        for x, (low, high, _, _) in box.items()
    }
    values = Enclosure(closed)
    centre, spread = {}, point(fmpq(0))
    for x, span in closed.items():
        smooth = all(within(values.term(c.term).signs, c.signs) for c in conditions(term, x))
        if not smooth or not differentiable(term, x):
            return values.term(term)
        slope = values.term(derivative(term, x))
        way = direction(slope.signs) if ordered else 0
        if way and finite(end := span.low if way > 0 else span.high):
            centre[x] = point(end)
        elif span.bounded:
            centre[x] = point((span.low + span.high) / 2)
            spread = spread.plus(slope.times(span.plus(centre[x].negated())))
        else:
            centre[x] = span
    return Enclosure(centre).term(term).plus(spread)


def _halves(span: Interval, integer: bool) -> list[Interval]:
    if span.low == span.high:
        return [span]
    cut = _cut(span.low, span.high)
    halves = [span._replace(high=cut, high_open=False), span._replace(low=cut, low_open=integer)]
    parts = [half.integers() if integer else half for half in halves]
    return [part for part in parts if not part.empty]


def _cut(low: Rational, high: Rational) -> Rational:
    """A simple number inside an interval, near its middle on a scale that suits it."""
    if low < 0 < high:
        return fmpq(0)
    if high <= 0:
        return -_cut(-high, -low)
    if low < 1 < high:
        return fmpq(1)
    if not finite(high):
        return max(2 * low, low * low / 16) if low.height_bits() < _MAX_BITS else 2 * low
    if low > 0 and high > 16 * low:
        return low * 2 ** ((high / low).floor().bit_length() // 2)
    return (
        (low + high) / 2
        if low or not 4 < high.height_bits() < _MAX_BITS or high > 1
        else high * high
    )


def _remainder(problem: Problem, x: Atom, spans: list[Interval]) -> Reduction | None:
    stretches: list[Interval] = []
    for span in sorted(spans):
        if stretches and span.low <= stretches[-1].high:
            span = stretches.pop().hull(span)
        stretches.append(span)
    if len(stretches) > _MAX_STRETCHES or stretches == [problem.region.enclose(x.term)]:
        return None
    subgoals = []
    for span in stretches:
        ends = ((span.low, NONNEGATIVE), (span.high, NONPOSITIVE))
        limits = [Constraint(x.term - end, signs) for end, signs in ends if finite(end)]
        subgoals.append(problem.subgoal(problem.claim, *limits))
    return Reduction(_ARGUMENT, tuple(subgoals))
