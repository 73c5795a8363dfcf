"""Interval arithmetic on ever smaller boxes.

Around a point where the claim is tight, and far out on an unbounded range, no box is ever settled.
Those stretches are handed back to the search, where the derivatives now have one sign.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from flint import fmpq

from bounds.algebra.knowledge import Knowledge
from bounds.algebra.region import ends
from bounds.algebra.signs import NONNEGATIVE, NONPOSITIVE, Constraint
from bounds.algebra.terms import Atom, Rational
from bounds.elaborate.reasoner import Reasoner
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.signs import tighten
from bounds.elaborate.steps import (
    Stuck,
    assumed,
    supply,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, form, formula
from bounds.kernel.theorem import Theorem
from bounds.numeric.intervals import Interval, finite
from bounds.prover.engine.boxes import Box, settling
from bounds.prover.engine.problem import Problem, Reduction, Subgoal

Ways: TypeAlias = dict[int, Callable[[Writer], Theorem] | tuple[Atom, list[Box]]]
"""By a box's id: its proof, or the variable in which it was halved, and the halves."""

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
    ways: Ways = {}
    for batch in range(_BATCHES if len(variables) > 1 or whole[variables[0]].bounded else 8):
        for _ in range(_BATCH):
            box, depth = boxes.popleft()
            x = variables[depth % len(variables)]
            if way := settling(problem, box):
                ways[id(box)] = way
            else:
                halves = [{**box, x: half} for half in _halves(box[x], x.integer)]
                ways[id(box)] = x, halves
                boxes += ((half, depth + 1) for half in halves)
            if not boxes:
                yield Reduction(_ARGUMENT, (), partial(_justify, problem, whole, ways))
                return
        if len(variables) == 1 and batch in (0, 2, 7):
            left = _remainder(problem, variables[0], [box[variables[0]] for box, _ in boxes])
            justify = partial(_justify, problem, whole, dict(ways))
            yield Reduction(_ARGUMENT, left, justify) if left else None
        elif len(boxes) > 4 * _BATCH:
            return
        else:
            yield None


def _narrow(span: Interval) -> bool:
    """Whether earlier subdivisions have already closed in on a point, in vain."""
    return span.bounded and (span.high - span.low) * 2**_NARROWEST < max(1, abs(span.low))


def _justify(problem: Problem, whole: Box, ways: Ways, writer: Writer) -> Theorem:
    """Go through the halves. A box that was left open lies in a stretch that a subgoal covers."""

    def on(box: Box) -> Theorem:
        way = ways.get(id(box))
        if callable(way):
            return way(writer)
        if way is None:
            return _in_stretch(problem, box, writer)
        x, halves = way
        if len(halves) == 1:
            return on(halves[0])
        case = Constraint(-x.term + halves[0][x].high, NONNEGATIVE)
        (first, *_), other = ends(x.term, halves[1][x]), case.negated().upright()
        denial = assumed(formula(other))
        above = tighten(other, denial) if x.integer else conclude(first, form(other), denial)
        return by_cases(case, on(halves[0]), supply(on(halves[1]), above))

    return on(whole)


def _in_stretch(problem: Problem, box: Box, writer: Writer) -> Theorem:
    knowledge = Knowledge(box, ())
    for subgoal, proof in zip(writer.subgoals, writer.proofs, strict=True):
        if all(map(knowledge.shows, limits := subgoal.facts[len(problem.facts) :])):
            return supply(proof, *map(Reasoner(knowledge).show, limits))
    raise Stuck("a box is in no stretch")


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


def _remainder(problem: Problem, x: Atom, spans: list[Interval]) -> tuple[Subgoal, ...]:
    stretches: list[Interval] = []
    for span in sorted(spans):
        if stretches and span.low <= stretches[-1].high:
            span = stretches.pop().hull(span)
        stretches.append(span)
    if len(stretches) > _MAX_STRETCHES or stretches == [problem.region.enclose(x.term)]:
        return ()
    subgoals = []
    for span in stretches:
        sides = ((span.low, NONNEGATIVE), (span.high, NONPOSITIVE))
        limits = [Constraint(x.term - end, signs) for end, signs in sides if finite(end)]
        subgoals.append(problem.subgoal(problem.claim, *limits))
    return tuple(subgoals)
