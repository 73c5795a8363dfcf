"""Derivatives of explicit functions, and their integrals and series in balls."""

from fractions import Fraction
from itertools import pairwise

from flint import arb

from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Number,
    Relation,
    Sum,
    Variable,
    substitute,
)
from bounds.logic.values import ball
from bounds.numeric.evaluate import NoValue, Unknown, enclosure, value
from bounds.numeric.models.arrays import Array, Quantity, entries, scalar
from bounds.numeric.models.binders import MARGIN, Binders, Debt
from bounds.numeric.models.scalars import ONE, TWO, ZERO, Scalar, tree
from bounds.numeric.models.terms import Indices

_PIECES = 24
_FAR = 64
_WORK_OF_A_PIECE = 5


class Calculus(Binders):
    """An endless sum or integral is cut off, and it is owed that the rest falls like 1/x^2."""

    def value(self, node: Expr, at: Indices) -> Quantity:
        match node:
            case Binder(term, index, _, point, "diff", ()):
                x = self.open_index()
                inside = self.number(term, {**at, index: x})
                return self._slopes(inside, {x: self.number(point, at)})[0]
            case Apply(Call("grad", (function,)), (argument,)):
                return self._gradient(function, self.value(argument, at), at)
            case Binder(kind="integral", where=()):
                return self._integral(node, at)
            case Sum(upper=upper) if upper == INFINITY:
                return self._series(node, at)
        return super().value(node, at)

    def truth(self, node: Expr, at: Indices) -> bool:
        match node:
            case Binder(term, index, lower, upper, "continuous" | "differentiable", ()):
                self.value(Binder(term, index, lower, upper, "diff"), at)
                return True
            case Binder(term, index, lower, _, "summable", ()):
                self._series(Sum(term, index, lower, INFINITY), at)
                return True
            case Binder(kind="summable") if self.run(node, at) is not None:
                return True
        return super().truth(node, at)

    def _gradient(self, function: Expr, where: Quantity, at: Indices) -> Quantity:
        point = {self.open_index(): x for x in entries(where)}
        name = Variable("#argument", Sort.VECTOR)
        argument = Array.column(point) if isinstance(where, Array) else next(iter(point))
        slopes = self._slopes(self.number(Apply(function, (name,)), {**at, name: argument}), point)
        return Array.column(slopes) if isinstance(where, Array) else slopes[0]

    def _slopes(self, term: Scalar, point: dict[Variable, Scalar]) -> list[Scalar]:
        """The partial derivatives. At a corner or at the end of a domain they are `Unknown`."""
        values = {x: tree(place) for x, place in point.items()}
        total, self.total = self.total, False
        try:
            slopes = [term, *(self.slope(term, x) for x in point)]
            return [self.checked(substitute(tree(slope), values)) for slope in slopes][1:]
        except NoValue:
            raise Unknown from None
        finally:
            self.total = total

    def _integral(self, node: Binder, at: Indices) -> Scalar:
        x = self.open_index()
        term = tree(self.number(node.term, {**at, node.index: x}))
        low, high = (
            None if end in (INFINITY, MINUS_INFINITY) else self.number(end, at)
            for end in (node.lower, node.upper)
        )
        if node.lower == INFINITY or node.upper == MINUS_INFINITY or (low, high) == (None, None):
            raise Unknown  # with no limits it may be an antiderivative, or over some other range
        if low is None:
            term = substitute(term, {x: Binary("-", Number(ZERO), x)})
            low, high = self.binary("-", ZERO, high or ZERO), None
        if low == high:
            return ZERO
        if not self.is_closed(substitute(term, {x: Number(ONE)})):
            raise Unknown
        start = ball(self.enclosed(low))
        if high is not None:
            end = ball(self.enclosed(high))
            shares = [arb(k) / _PIECES for k in range(_PIECES + 1)]
            is_steep = start > 0 and end > 4 * start  # as a power or a logarithm is near 0
            cuts = [
                start * (end / start) ** t if is_steep else start + (end - start) * t
                for t in shares
            ]
            return self.named(self._area(term, x, cuts))
        if not isinstance(low, Fraction):
            raise Unknown
        far = abs(low) + _FAR
        cuts = [
            ball(low + (far - low) * Fraction(k, 2 * _PIECES) ** 3) for k in range(2 * _PIECES + 1)
        ]
        return self.named(self._area(term, x, cuts) + self._tail(term, x, far))

    def _area(self, term: Expr, x: Variable, cuts: list[arb]) -> arb:
        """The midpoint rule with its remainder, or where the term is not smooth its range."""
        self.work -= _WORK_OF_A_PIECE * len(cuts)
        try:
            bend = tree(self.slope(self.slope(term, x), x))
        except Unknown:
            bend = None
        total = arb(0)
        for left, right in pairwise(cuts):
            width, piece = right - left, {**self.balls, x: left.union(right)}
            if (rough := enclosure(term, piece)) is None:
                raise Unknown
            if bend is None or (curve := enclosure(bend, piece)) is None:
                total += width * ball(rough)
            else:
                middle = value(term, {**self.balls, x: (left + right) / 2})
                total += width * ball(middle) + width**3 / 24 * ball(curve)
        return total

    def _series(self, node: Sum, at: Indices) -> Scalar:
        first = self.number(node.lower, at)
        if not isinstance(first, Fraction) or first.denominator != 1 or abs(first) > _FAR // 2:
            raise Unknown
        far = Fraction(_FAR + self.model.length + MARGIN)
        places = ({**at, node.index: Fraction(k)} for k in range(int(first), int(far) + 1))
        head = sum((ball(self.enclosed(self.number(node.term, p))) for p in places), arb(0))
        x = self.open_index(Sort.INTEGER)
        self.beyond[x] = far
        try:
            term = tree(scalar(self.value(node.term, {**at, node.index: x})))
        finally:
            del self.beyond[x]
        return self.named(head + self._tail(term, x, far))

    def _tail(self, term: Expr, x: Variable, far: Fraction) -> arb:
        """A ball around all that comes after `far`."""
        sizes = []
        for place in (far, far + 1, 4 * far, 1000 * far):
            if (found := enclosure(term, {**self.balls, x: place})) is None:
                raise Unknown
            sizes.append((ball(found) * ball(place**2)).abs_upper())
        most = max(float(sizes[0]), float(sizes[1]), 1e-6) * 2
        if not (most < 1e6 and all(size < most for size in sizes)):
            raise Unknown
        bound = Fraction(f"{most:.0e}") * 2
        limit = Binary("/", Number(bound), Binary("^", x, Number(TWO)))
        guards = (Relation(">=", x, Number(far)),)
        below = Relation("<=", Binary("-", Number(ZERO), limit), term)
        self.owed.append(lambda: [Debt(guards, Relation("<=", term, limit)), Debt(guards, below)])
        return arb(0, 1) * ball(bound / far)
