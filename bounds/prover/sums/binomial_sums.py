"""Sums of binomial(n, k) x^k y^(n-k). A proof that uses one lists its lemma in `rests_on`."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy
from sympy import S

from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.summation import Estimate, Side, Summation

_MOST_MISSING = 4
_MOST_DEGREE = 6
_THEOREM = "the binomial theorem"


@dataclass(frozen=True, slots=True)
class _Shape:
    """The term as weight(k) binomial(n, k) x^k y^(n-k), for a polynomial weight."""

    n: Symbolic
    x: Symbolic
    y: Symbolic
    weight: Symbolic

    def whole(self, k: Symbolic) -> Symbolic:
        """The sum from 0 to n, by Newton's expansion of the weight in binomial(k, j)."""
        total, difference = S.Zero, self.weight
        for j in range(max(sympy.degree(self.weight, k), 0) + 1):
            count = sympy.prod(self.n - i for i in range(j)) / sympy.factorial(j)
            total += difference.subs(k, 0) * count * self.x**j * (self.x + self.y) ** (self.n - j)
            difference = sympy.expand(difference.subs(k, k + 1) - difference)
        return sympy.factor(total) if self.weight.has(k) else total


def binomial_theorem(total: Summation) -> Iterator[Estimate]:
    """The exact value, if the sum lacks at most a few terms at either end."""
    shape = _shape(total)
    if shape is None:
        return
    before, after = total.lower, shape.n - total.upper
    if all(count.is_Integer and 0 <= count <= _MOST_MISSING for count in (before, after)):
        missing = total.added_up(S.Zero, before) + total.added_up(total.upper + 1, after)
        if total.between(total.k, S.Zero, shape.n).tree(total.term) is not None:
            yield _lemma("=", shape.whole(total.k) - missing, _THEOREM)


def binomial_tails(total: Summation, side: Side) -> Iterator[Estimate]:
    """Upper bounds on a part of the sum, if no term of the whole is negative."""
    shape = _shape(total) if side == "<=" else None
    shows = total.context.shows
    if shape is None or not (shows(shape.x, ">=") and shows(shape.y, ">=")):
        return
    n, x, y, weight = shape.n, shape.x, shape.y, shape.weight
    if not total.between(total.k, S.Zero, n).shows(weight, ">="):
        return
    yield _lemma("<=", shape.whole(total.k), _THEOREM)
    if weight.has(total.k):
        return
    # An upper tail is a lower tail with x and y exchanged.
    lower_tail = [] if total.infinite else [(total.upper, x, y)]
    for d, p, q in (*lower_tail, (n - total.lower, y, x)):
        for name, bound in _lower_tail(n, d, p, q, total):
            yield _lemma("<=", weight * bound, name)


def _lower_tail(
    n: Symbolic, d: Symbolic, x: Symbolic, y: Symbolic, total: Summation
) -> Iterator[tuple[str, Symbolic]]:
    """Bounds on the sum of binomial(n, k) x^k y^(n-k) over k <= d."""
    shows = total.context.shows
    if not shows(d, ">="):
        return
    if x == y == 1:
        if shows(d, ">") and shows(n - d, ">="):
            yield "Sauer's bound (e*n/d)^d on a sum of binomials", (S.Exp1 * n / d) ** d
        yield "the bound (n + 1)^d on a sum of binomials", (n + 1) ** d
        yield "the bound n^d + 1 on a sum of binomials", n**d + 1
    if shows(n * (x + y), ">") and shows(sympy.expand(n * x - d * (x + y)), ">="):
        gap = x / (x + y) - d / n
        yield "Hoeffding's bound on a binomial tail", (x + y) ** n * sympy.exp(-2 * n * gap**2)
        if shows(d, ">") and shows(n - d, ">"):
            bound = (x * n / d) ** d * (y * n / (n - d)) ** (n - d)
            yield "Chernoff's bound on a binomial tail", bound


def _lemma(side: Side, value: Symbolic, name: str) -> Estimate:
    return Estimate(side, value, name, frozenset({name}))


def _shape(total: Summation) -> _Shape | None:
    k = total.k
    factors = list(sympy.Mul.make_args(total.term))
    binomial = next((f for f in factors if f.func.__name__ == "binomial_" and f.has(k)), None)
    if binomial is None or (n := binomial.args[0]).has(k) or binomial.args[1] not in (k, n - k):
        return None
    factors.remove(binomial)
    x, y, weight = S.One, S.One, S.One
    for factor in factors:
        base, exponent = factor.as_base_exp()
        rate = exponent.diff(k)
        if not exponent.has(k):
            weight *= factor
            continue
        if base.has(k) or rate.has(k):
            return None
        if rate.is_positive or (not rate.is_negative and total.context.shows(base, ">")):
            x, weight = x * base**rate, weight * base ** exponent.subs(k, 0)
        elif rate.is_negative:
            y, weight = y * base**-rate, weight * base ** sympy.expand(exponent.subs(k, n))
        else:
            return None
    if not weight.is_polynomial(k) or sympy.degree(weight, k) > _MOST_DEGREE:
        return None
    defined = all(total.inside.tree(part) is not None for part in (x, y, weight))
    return _Shape(n, x, y, weight) if defined else None
