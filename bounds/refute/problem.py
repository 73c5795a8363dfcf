"""The relations that a point has to meet: how near one comes, and whether it is confirmed."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction

from flint import ctx

from bounds.logic.terms import (
    INFINITY,
    Binary,
    Expr,
    Negation,
    Relation,
    Sum,
    free_variables,
    map_children,
    number,
    subterms,
)
from bounds.logic.values import Value, ball, combine
from bounds.numeric.evaluate import PRECISIONS, NoValue, Unknown, compare, holds, value
from bounds.refute.chart import ExactPoint
from bounds.refute.span import MOST_BITS, size

_SCREENING_TERMS = 400
_NO_VALUE = 1e6
_FACT_WEIGHT = 10
_STRICT_TIES = 2
_FEW_RELATIONS = 12
_SUM_WEIGHT = 5


@dataclass(frozen=True, slots=True)
class Reading:
    """Whether a point is confirmed, and else its shortfall, as a ratio and as a difference."""

    found: bool = False
    relative: float = _NO_VALUE
    absolute: float = _NO_VALUE


_FOUND = Reading(True, 0.0, 0.0)


class _Doubt(IntEnum):
    """What a quick look leaves open, from the likeliest to end well to the least likely."""

    NONE = 0
    TIE = 1  # the sides seem equal, which would do
    WIDE = 2  # the balls are too wide to tell
    STRICT_TIE = 3  # the sides seem equal, which would not do


def _summands(expr: Expr, negated: bool = False) -> Iterator[tuple[Expr, bool]]:
    match expr:
        case Negation(operand):
            yield from _summands(operand, not negated)
        case Binary("+" | "-" as op, left, right):
            yield from _summands(left, negated)
            yield from _summands(right, negated != (op == "-"))
        case _:
            yield expr, negated


def _cut_short(expr: Expr) -> Expr:
    """A long finite sum for each series that varies, since a series takes algebra at each point."""
    expr = map_children(expr, _cut_short)
    if isinstance(expr, Sum) and expr.upper == INFINITY and free_variables(expr):
        return replace(expr, upper=Binary("+", expr.lower, number(10**8)))
    return expr


class Condition:
    """A quick look at a relation, as a balance between its positive and its negative summands."""

    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.strict = relation.op in ("<", ">", "!=")
        self.has_sum = any(isinstance(part, Sum) for part in subterms(relation))
        self.summands = list(_summands(_cut_short(Binary("-", relation.left, relation.right))))

    def weigh(self, point: ExactPoint) -> tuple[Value, Value]:
        """The two pans of the balance. Raises `NoValue` or `Unknown`."""
        pans: list[Value] = [Fraction(0), Fraction(0)]
        for summand, negated in self.summands:
            x = value(summand, point, terms=_SCREENING_TERMS)
            below = bool(x < 0)
            pans[below != negated] = combine("-" if below else "+", pans[below != negated], x)
        return pans[0], pans[1]

    def fails(self, point: ExactPoint) -> bool:
        """Whether a quick look shows the relation to be false or without a value."""
        try:
            return compare(self.relation.op, combine("-", *self.weigh(point))) is False
        except NoValue:
            return True
        except Unknown:
            return False


def _shortfall(plus: Value, minus: Value) -> tuple[float, float]:
    gap, least = abs(ball(combine("-", plus, minus))), ball(plus).min(ball(minus)).mid()
    absolute = gap.mid().log1p()
    relative = (gap.mid() / least).log1p() if least > 0 else absolute
    return math.log1p(min(float(relative), 1e300)), math.log1p(min(float(absolute), 1e300))


class Problem:
    """Find a point that meets the facts and the targets, and that `accept` accepts.

    `lengths` are the variables in the limits of sums. `weight` is what a look at a point costs,
    as a multiple of the usual.
    """

    def __init__(
        self,
        facts: Sequence[Relation],
        targets: Sequence[Relation] = (),
        accept: Callable[[ExactPoint], bool] = lambda point: True,
    ) -> None:
        self.facts, self.targets, self.accept = tuple(facts), tuple(targets), accept
        self.relations = (*facts, *targets)
        self._conditions = [Condition(relation) for relation in self.relations]
        # A point that the quick look leaves in doubt is dear to settle, so such tries are rationed.
        sums = [part for r in self.relations for part in subterms(r) if isinstance(part, Sum)]
        self.lengths = free_variables(*(limit for s in sums for limit in (s.lower, s.upper)))
        self.weight = max(1, len(self.relations) / _FEW_RELATIONS) * (_SUM_WEIGHT if sums else 1)
        self._credit, self._wasted = 100, 0
        self._confirmed: ExactPoint | None = None
        self._strict_ties = _STRICT_TIES

    def examine(self, point: ExactPoint, *, rationed: bool = True) -> Reading:
        """Take a quick look at a point and, if that is promising, a rigorous one."""
        if point == self._confirmed:
            return _FOUND
        self._credit += 1
        bits = max(map(size, point.values()), default=0)
        if bits > MOST_BITS + 1000:
            return Reading()
        with ctx.workprec(128 + 3 * min(int(bits), 2000)):
            failure, doubt = self._look(point)
        if failure:
            return failure
        if point and rationed and not self._affords(doubt, point):
            return Reading() if doubt is _Doubt.WIDE else Reading(False, 0.0, 0.0)
        if self._confirms(point, doubt):
            self._confirmed = point
            return _FOUND
        if doubt in (_Doubt.TIE, _Doubt.WIDE):
            self._credit -= self._cost(point)
            self._wasted += 1
        return Reading()

    def _look(self, point: ExactPoint) -> tuple[Reading | None, _Doubt]:
        """The shortfall, if the point certainly fails, and else what is in doubt."""
        shortfalls, doubt = [], _Doubt.NONE
        for i, condition in enumerate(self._conditions):
            try:
                plus, minus = condition.weigh(point)
            except NoValue:
                return Reading(), doubt
            except Unknown:
                doubt = max(doubt, _Doubt.WIDE)
                continue
            gap = combine("-", plus, minus)
            truth = compare(condition.relation.op, gap)
            if truth is None:
                narrow = ball(gap).rad() * 2**60 <= ball(plus).abs_upper()
                tie = _Doubt.STRICT_TIE if condition.strict else _Doubt.TIE
                doubt = max(doubt, tie if narrow else _Doubt.WIDE)
            elif not truth:
                weight = _FACT_WEIGHT if i < len(self.facts) else 1
                shortfalls.append([weight * part for part in _shortfall(plus, minus)])
        if not shortfalls:
            return None, doubt
        return Reading(False, *map(sum, zip(*shortfalls, strict=True))), doubt

    def _affords(self, doubt: _Doubt, point: ExactPoint) -> bool:
        if doubt is _Doubt.STRICT_TIE:
            self._strict_ties -= 1
            return self._strict_ties >= 0
        return not doubt or self._credit >= (self._cost(point) if doubt is _Doubt.WIDE else 0)

    def _cost(self, point: ExactPoint) -> int:
        """A rigorous look at the point, counted in quick looks."""
        longest = max((size(point[v]) for v in self.lengths & point.keys()), default=0)
        terms = 2**longest if longest < 16 else 30_000  # past that, sums go by blocks
        return 20 + 5 * self._wasted + int(terms / 200)

    def _confirms(self, point: ExactPoint, doubt: _Doubt) -> bool:
        """The one test that every witness passes."""
        algebra = doubt is not _Doubt.STRICT_TIE or not point
        try:
            for condition in reversed(self._conditions):
                # A true identity between sums would be added up anew at every precision.
                dear = condition.has_sum and condition.strict and doubt is _Doubt.WIDE and point
                bits = PRECISIONS[0 if dear else -1]
                if not holds(condition.relation, point, algebra=algebra, most_bits=bits):
                    return False
        except NoValue:
            return False
        return self.accept(point)
