"""How fast a term grows or shrinks as its index goes to infinity, all else being fixed.

SymPy's `limit` is known to err, so limits and convergence are read off these orders, whose side
conditions go to the prover.
"""

from dataclasses import dataclass
from functools import reduce

import sympy
from sympy import S

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.context import Context


@dataclass(frozen=True, slots=True)
class Order:
    """The term is O(base^k k^power ln(k)^logs). A base of 0 stands for every positive one.

    If `tight`, its size is also at least a constant times that, from some k on. If `sign` is not
    0, the term is tight and in the end keeps that sign.
    """

    base: Symbolic = S.One
    power: Symbolic = S.Zero
    logs: Symbolic = S.Zero
    tight: bool = False
    sign: int = 0

    def __mul__(self, other: "Order") -> "Order":
        return Order(
            self.base * other.base,
            self.power + other.power,
            self.logs + other.logs,
            self.tight and other.tight,
            self.sign * other.sign,
        )


CONSTANT = Order(tight=True, sign=1)
_LINEAR = Order(power=S.One, tight=True, sign=1)
_LOGARITHMIC = Order(logs=S.One, tight=True, sign=1)
BELOW_EVERY_POWER = Order(power=S(-1000))
_FACTORING_SECONDS = 0.5


def factored(term: Symbolic) -> Symbolic:
    """The term in factors, unless that is slow: exp(-1000*k) counts as a degree of 1,000."""
    found = within(_FACTORING_SECONDS, lambda: sympy.factor(term))
    return term if found is None else found


@dataclass(frozen=True)
class Growth:
    """Finds orders in `k` of terms that have a value for all large k."""

    k: Symbolic
    context: Context

    def compare(self, first: Order, second: Order) -> int | None:
        """-1, 0 or 1 as the first scale is smaller than, the same as, or larger than the second."""
        gaps = first.base - second.base, first.power - second.power, first.logs - second.logs
        for gap in gaps:
            if gap != 0:
                return self.context.sign(gap)
        return 0

    def vanishes(self, term: Symbolic) -> bool:
        """Whether the term is shown to tend to 0."""
        return self.is_below(term, CONSTANT)

    def is_below(self, term: Symbolic, scale: Order) -> bool:
        """Whether the term is shown to be of a smaller order than the scale."""

        def small(part: Symbolic) -> bool:
            order = self.order(part)
            return order is not None and self.compare(order, scale) == -1

        return all(map(small, sympy.Add.make_args(term))) or small(factored(term))

    def limit(self, term: Symbolic) -> Symbolic | None:
        """The finite limit, if one is shown."""
        constant, moving = term.as_independent(self.k, as_Add=True)
        if moving == 0 or self.vanishes(moving):
            return constant
        constant, moving = sympy.expand(term).as_independent(self.k, as_Add=True)
        if self.vanishes(moving):
            return constant
        top, bottom = sympy.fraction(sympy.together(term))
        if top.is_polynomial(self.k) and bottom.is_polynomial(self.k):
            guess = sympy.LC(top, self.k) / sympy.LC(bottom, self.k)
            if self.context.tree(guess) is not None and self.vanishes(term - guess):
                return guess
        return None

    def order(self, term: Symbolic) -> Order | None:
        """The order of a term, or None if none is found."""
        if not term.has(self.k):
            sign = self.context.sign(term) or 0
            return Order(tight=bool(sign) or self.context.shows(term, "!="), sign=sign)
        if term == self.k:
            return _LINEAR
        if term.is_Pow:
            return self._power(term.base, term.exp)
        if isinstance(term, sympy.exp):
            return self._exponential(term.exp)
        if isinstance(term, sympy.log):
            return self._logarithm(term.args[0])
        if term.func.__name__ == "binomial_":
            return self._binomial(*term.args)
        orders = [order for part in term.args if (order := self.order(part)) is not None]
        if len(orders) < len(term.args):
            return None
        return self._combined(term.func.__name__, orders)

    def _combined(self, name: str, orders: list[Order]) -> Order | None:
        first = orders[0]
        if name == "Mul":
            return reduce(Order.__mul__, orders)
        if name == "Add":
            return self._largest(orders)
        if name == "Abs":
            return Order(first.base, first.power, first.logs, first.tight, int(first.tight))
        if name in ("floor_", "ceil_"):
            return self._largest([first, Order()])
        if name in ("min_", "max_") and all(order.sign > 0 for order in orders):
            wanted = (0, -1) if name == "min_" else (0, 1)
            extreme = (a for a in orders if all(self.compare(a, b) in wanted for b in orders))
            return next(extreme, None)
        return None

    def _largest(self, orders: list[Order]) -> Order | None:
        """The order of a sum, which is tight if its largest parts cannot cancel."""
        for top in orders:
            gaps = [self.compare(top, other) for other in orders]
            if all(gap in (0, 1) for gap in gaps):
                signs = [other.sign for other, gap in zip(orders, gaps, strict=True) if gap == 0]
                if len(signs) == 1 or (top.sign and set(signs) == {top.sign}):
                    return top
                return Order(top.base, top.power, top.logs)
        return None

    def _power(self, base: Symbolic, exponent: Symbolic) -> Order | None:
        rate, rest = _coefficient(sympy.expand(exponent), self.k, self.k)
        if not base.has(self.k) and rest == 0:
            return self._geometric(base, rate)
        inner = self.order(base)
        if inner is None:
            return None
        if exponent.has(self.k):
            return self._exponential(exponent * sympy.log(base)) if inner.sign > 0 else None
        if not inner.tight and not self.context.shows(exponent, ">"):
            return None
        scale = S.Zero if inner.base == 0 else inner.base**exponent
        sign = int(inner.sign > 0)
        return Order(scale, inner.power * exponent, inner.logs * exponent, inner.tight, sign)

    def _geometric(self, base: Symbolic, rate: Symbolic) -> Order | None:
        if self.context.shows(base, ">"):
            return Order(base**rate, tight=True, sign=1)
        tight = self.context.shows(base, "!=")
        if tight or self.context.shows(rate, ">"):
            return Order(abs(base) ** rate, tight=tight)
        return None

    def _exponential(self, exponent: Symbolic) -> Order | None:
        expanded = sympy.expand(exponent)
        rate, rest = _coefficient(expanded, self.k, self.k)
        power, rest = _coefficient(rest, sympy.log(self.k), self.k)
        if rest == 0 or self.is_below(rest, CONSTANT):
            return Order(sympy.exp(rate), power, tight=True, sign=1)
        whole = self.order(exponent)
        if whole is None or whole.sign >= 0:
            return None
        if self.compare(whole, _LINEAR) == 1:
            return Order(base=S.Zero)
        return BELOW_EVERY_POWER if self.compare(whole, _LOGARITHMIC) == 1 else None

    def _logarithm(self, argument: Symbolic) -> Order | None:
        inner = self.order(argument)
        if inner is None or inner.sign <= 0:
            return None
        if inner.base != 1:
            sign = self.context.sign(inner.base - 1) or 0
            return Order(power=S.One, tight=bool(sign), sign=sign)
        if inner.power != 0:
            sign = self.context.sign(inner.power) or 0
            return Order(logs=S.One, tight=bool(sign), sign=sign)
        if inner.logs != 0:
            return Order(logs=sympy.Rational(1, 100))
        excess = self.order(factored(argument - 1))
        return excess if excess and self.compare(excess, CONSTANT) == -1 else Order()

    def _binomial(self, top: Symbolic, bottom: Symbolic) -> Order | None:
        if not top.has(self.k):
            return Order()
        if (top - bottom).has(self.k) and bottom.has(self.k):
            return _loose(self._power(S(2), top))
        chosen = top - bottom if bottom.has(self.k) else bottom
        inner = self._power(top + 1, chosen) if self.context.shows(chosen, ">=") else None
        return _loose(inner)


def _loose(order: Order | None) -> Order | None:
    return order and Order(order.base, order.power, order.logs)


def _coefficient(total: Symbolic, unit: Symbolic, k: Symbolic) -> tuple[Symbolic, Symbolic]:
    """The constant c of a part c*unit of the total, and the other parts that vary with k."""
    parts = [part.as_independent(k, as_Add=False) for part in sympy.Add.make_args(total)]
    return (
        sympy.Add(*(factor for factor, moving in parts if moving == unit)),
        sympy.Add(*(factor * moving for factor, moving in parts if moving not in (unit, 1))),
    )
