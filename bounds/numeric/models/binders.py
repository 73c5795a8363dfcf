"""Sums, products, extremes and quantifiers. Those over an endless range are sampled, and owed."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import islice, product
from typing import NamedTuple

from bounds.logic.binders import range_of
from bounds.logic.formulas import INTEGERS, conjuncts, is_whole
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Number,
    Relation,
    Statement,
    Variable,
    free_variables,
    subterms,
)
from bounds.logic.values import ball
from bounds.numeric.evaluate import Unknown
from bounds.numeric.models.arrays import Array, Quantity, paired, scalar
from bounds.numeric.models.model import Model
from bounds.numeric.models.scalars import ONE, ZERO, Scalar, tree
from bounds.numeric.models.terms import Indices, Terms

_LONGEST = 64
_FEWER = {1: None, 2: 4}  # how many points are tried within so many quantifiers
_TIE = 1e-9
MARGIN = 2
"""How far an index is followed past the ends of the sequences, before it is left open."""

_EXTREMES = {"sup": "max", "maximum": "max", "inf": "min", "minimum": "min"}
_QUANTIFIERS = {"forall": True, "bigintersection": True, "exists": False, "bigunion": False}
_POINTS = tuple(map(Fraction, ("0", "1", "-1", "1/2", "3", "-2", "2", "-1/2", "-3", "40", "-40")))
_SHARES = tuple(map(Fraction, ("1/2", "0", "1", "1/64", "63/64", "1/4", "3/4")))


class Debt(NamedTuple):
    """A scalar statement that has to be proved: `claim` holds wherever the `guards` do."""

    guards: Statement
    claim: Relation


@lru_cache(maxsize=1 << 12)
def is_counter(node: Binder) -> bool:
    """Whether the index is whole: by its sort, by a condition, or as it numbers a sequence."""
    index = node.index
    if index.integer or is_whole(index) in conjuncts(*node.where):
        return True
    places = (p for t in subterms(node) if isinstance(t, Apply) and t.indexed for p in t.args)
    shifted = (
        p.left if isinstance(p, Binary) and p.op in "+-" and isinstance(p.right, Number) else p
        for p in places
    )
    return index.sort is Sort.REAL and index in shifted


class Binders(Terms):
    """What it gives stands only if `debts()` are proved."""

    points, shares = _POINTS, _SHARES  # the samples of an endless range, and of an interval

    def __init__(self, model: Model, *, total: bool = False, work: int = 20_000) -> None:
        super().__init__(model, total=total, work=work)
        self.owed: list[Callable[[], list[Debt]]] = []
        self._sampling = 0
        self._opened = 0

    def debts(self) -> list[Debt]:
        """The scalar statements on which the results so far rest. Raises `Unknown`."""
        found: list[Debt] = []
        while self.owed:
            found += self.owed.pop()()
        return list(dict.fromkeys(found))

    def compare(self, op: Comparison, a: Scalar, b: Scalar) -> bool:
        """A tie between closed forms is taken for one, and is owed."""
        try:
            return super().compare(op, a, b)
        except Unknown:
            if free_variables(tree(a), tree(b)) or not ball(self.enclosed(a)).rad() < _TIE:
                raise
        self.owed.append(lambda: [Debt((), Relation("=", tree(a), tree(b)))])
        return "=" in op and op != "!="

    def value(self, node: Expr, at: Indices) -> Quantity:
        if not isinstance(node, Binder):
            return super().value(node, at)
        if node.kind not in ("sum", "prod", *_EXTREMES) or (places := self.run(node, at)) is None:
            raise Unknown
        terms = [self.value(node.term, place) for place in places]
        if node.kind == "sum":
            return self.sum(terms)
        if node.kind == "prod":
            factors: list[Scalar] = [ONE, *map(scalar, terms)]
            return reduce(lambda x, y: self.binary("*", x, y), factors)
        if not terms:
            return self.lacking(node, "its range is empty")
        numbers = list(dict.fromkeys(map(scalar, terms)))
        return self.call(_EXTREMES[node.kind], *numbers) if numbers[1:] else numbers[0]

    def truth(self, node: Expr, at: Indices) -> bool:
        if not (isinstance(node, Binder) and node.kind in _QUANTIFIERS):
            return super().truth(node, at)
        wanted = _QUANTIFIERS[node.kind]
        if (places := self.run(node, at)) is not None:
            return all(self.truth(node.term, place) == wanted for place in places) == wanted
        if node.index in free_variables(node):  # its limits mention a namesake of its index
            raise Unknown
        self._sampling += 1
        before = len(self.owed)
        try:
            for place in self._samples(node, at):
                if self.truth(node.term, place) != wanted:
                    return not wanted
                del self.owed[before:]  # the debt for the whole range covers these
        finally:
            self._sampling -= 1
        whole = node if wanted else Call("not", (node,))
        self.owed.append(lambda: self.stated(whole, at))
        return wanted

    def stated(self, node: Expr, at: Indices) -> list[Debt]:
        """Scalar statements that together say that the formula holds."""
        return list(self._stated(node, at, ()))

    def run(self, node: Binder, at: Indices) -> list[Indices] | None:
        """Each place in the range, or None if it is not known to be finite."""
        if node.index.random or (node.where and node.index in free_variables(node)):
            raise Unknown
        conditions = tuple(conjuncts(*range_of(node)))
        values: list[Scalar] | None = None
        for condition in conditions:
            match condition:
                case Call("member", (node.index, collection)) if collection != INTEGERS:
                    values = self.members(collection, at)
        if values is None:
            low, high = self.ends(node, at)
            if low is None or high is None or not is_counter(node):
                return None
            if node.kind in ("sum", "prod") and not node.where and (low % 1 or high % 1):
                raise Unknown
            if high - low > _LONGEST:
                raise Unknown
            values = [Fraction(k) for k in range(math.ceil(low), math.floor(high) + 1)]
        places: list[Indices] = [{**at, node.index: x} for x in values]
        if not node.where:
            return places
        last = self.last
        kept = [place for place in places if all(self.truth(c, place) for c in conditions)]
        self.last = last
        return kept

    def ends(self, node: Binder, at: Indices) -> tuple[Fraction | None, Fraction | None]:
        """Rationals between which the index stays, as far as the conditions show them."""
        lows = [node.lower] * (node.lower != MINUS_INFINITY)
        highs = [node.upper] * (node.upper != INFINITY)
        for condition in conjuncts(*node.where):
            if not isinstance(condition, Relation) or condition.op == "!=":
                continue
            sides = (condition.left, condition.right, "<"), (condition.right, condition.left, ">")
            for side, other, below in sides:
                if side == node.index and node.index not in free_variables(other):
                    highs += [other] * (condition.op[0] in (below, "="))
                    lows += [other] * (condition.op[0] != below)

        def rationals(terms: list[Expr]) -> list[Fraction]:
            return [x for term in terms if isinstance(x := self.value(term, at), Fraction)]

        return max(rationals(lows), default=None), min(rationals(highs), default=None)

    def open_index(self, sort: Sort = Sort.REAL) -> Variable:
        """A variable that no tree holds yet."""
        self._opened += 1
        return Variable(f"x{self._opened}", sort)

    def _samples(self, node: Binder, at: Indices) -> Iterator[Indices]:
        low, high = self.ends(node, at)
        points = self.points[: _FEWER.get(self._sampling, 2)]
        values: list[Quantity]
        if node.index.sort is Sort.VECTOR:
            grid = product(points[:3], repeat=self.model.dimension)
            values = [*islice(map(Array.column, grid), 0, None, self.model.dimension)]
            values += [Array.column([x] * self.model.dimension) for x in points[3:6]]
        elif not node.index.sort.is_number:
            raise Unknown
        elif is_counter(node):
            near = range(-MARGIN, self.model.length + MARGIN + 1)
            ends = [math.floor(end) + k for end in (low, high) if end is not None for k in near]
            values = [*map(Fraction, dict.fromkeys((*near, *ends)))]
        elif low is not None and high is not None:
            values = [
                *(low + (high - low) * share for share in self.shares[: len(points)]),
                *points,
            ]
        else:
            end = low if low is not None else high or ZERO
            values = [*dict.fromkeys((*points, *(end + x for x in points)))]
        for x in values:
            place = {**at, node.index: x}
            if all(self.truth(condition, place) for condition in range_of(node)):
                yield place

    def _stated(self, node: Expr, at: Indices, guards: Statement) -> Iterator[Debt]:
        match node:
            case Call("and", parts):
                for part in parts:
                    yield from self._stated(part, at, guards)
            case Call("implies", (condition, then)):
                if (narrowed := self._narrowed(guards, (condition,), at)) is not None:
                    yield from self._stated(then, at, narrowed)
            case Binder(kind="forall"):
                yield from self._stated_for_all(node, at, guards)
            case Relation(op, left, right):
                a, b = self.value(left, at), self.value(right, at)
                for x, y in paired(a, b) if op == "=" else [(scalar(a), scalar(b))]:
                    is_closed = self.is_closed(x) and self.is_closed(y)
                    if not (is_closed and self.compare(op, x, y)):
                        yield Debt(guards, Relation(op, tree(x), tree(y)))
            case Call("not", (Binder(kind="exists"),)):
                raise Unknown
            case _ if not self.truth(node, at):
                raise Unknown

    def _stated_for_all(self, node: Binder, at: Indices, guards: Statement) -> Iterator[Debt]:
        if (places := self.run(node, at)) is not None:
            for place in places:
                yield from self._stated(node.term, place, guards)
            return
        for x, own in self._open_values(node):
            place = {**at, node.index: x}
            if (narrowed := self._narrowed((*guards, *own), range_of(node), place)) is not None:
                yield from self._stated(node.term, place, narrowed)

    def _open_values(self, node: Binder) -> Iterator[tuple[Quantity, Statement]]:
        """Values that cover every value of the index, each with the range of what is open in it."""
        if node.index.sort is Sort.VECTOR:
            yield Array.column(self.open_index() for _ in range(self.model.dimension)), ()
        elif not is_counter(node):
            yield self.open_index(), ()
        else:
            low, high = -MARGIN, self.model.length + MARGIN
            yield from ((Fraction(k), ()) for k in range(low + 1, high))
            for start in map(Fraction, (low, high)):
                index = self.open_index(Sort.INTEGER)
                self.beyond[index] = start
                try:
                    yield index, (Relation(">=" if start > 0 else "<=", index, Number(start)),)
                finally:
                    del self.beyond[index]

    def _narrowed(
        self, guards: Statement, conditions: tuple[Expr, ...], at: Indices
    ) -> Statement | None:
        """The guards with the conditions, or None if one fails. To leave one out only asks more."""
        for condition in conjuncts(*conditions):
            if isinstance(condition, Relation):
                a, b = self.number(condition.left, at), self.number(condition.right, at)
                if not (self.is_closed(a) and self.is_closed(b)):
                    guards += (Relation(condition.op, tree(a), tree(b)),)
                elif not self.compare(condition.op, a, b):
                    return None
        return guards
