"""Sums of binomial(n, k) x^k y^(n-k). A proof that uses one lists its lemma in `rests_on`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import sympy
from sympy import S

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import ZERO, stated, supply, use
from bounds.kernel.table.counting import TAILS
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Sum, number
from bounds.prover.sums.context import tree_of
from bounds.prover.sums.known_series import part_of
from bounds.prover.sums.summation import Estimate, Side, Summation
from bounds.prover.sums.termwise import by_range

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


def binomial_theorem(total: Summation) -> Iterator[Estimate]:
    """The exact value, if the sum lacks at most a few terms at either end.

    The weight is expanded in binomial(k, j) by Newton's formula.
    """
    shape = None if total.infinite else _shape(total)
    if shape is None:
        return
    missing = (total.lower, shape.n - total.upper)
    if not all(count.is_Integer and 0 <= count <= _MOST_MISSING for count in missing):
        return
    letters = {name: tree_of(getattr(shape, name)) for name in "nxy"}
    pieces, difference = [], shape.weight
    for j in range(max(sympy.degree(shape.weight, total.k), 0) + 1):
        if (factor := difference.subs(total.k, 0)) != 0:
            law = use(_THEOREM, j=number(j), **letters)
            pieces.append((factor, _over(total, law), law))
        difference = sympy.expand(difference.subs(total.k, total.k + 1) - difference)
    terms = [(tree_of(factor), part.node.term) for factor, part, _ in pieces]
    parts = [(factor, part_of(part, law, _THEOREM)) for factor, part, law in pieces]
    yield total.by_parts("=", partial(total.combined, terms), parts)


def binomial_tails(total: Summation, side: Side) -> Iterator[Estimate]:
    """Upper bounds on a part of the sum, if no term of the whole is negative."""
    shape = _shape(total) if side == "<=" and not total.infinite else None
    if shape is None:
        return
    for whole in binomial_theorem(wider := total.having(lower=ZERO, upper=tree_of(shape.n))):
        yield by_range(total, wider, side, whole)
    yield from _lower_tails(total)
    # An upper tail is a lower tail with x and y exchanged.
    mirror, same = total.moved(shape.n, mirrored=True)
    for found in _lower_tails(mirror):
        yield total.by_parts(side, lambda: same, [(S.One, found)])


def _lower_tails(total: Summation) -> Iterator[Estimate]:
    shape = _shape(total)
    if shape is None or shape.weight.has(total.k):
        return
    limits = {"n": tree_of(shape.n), "i": total.node.lower, "j": total.node.upper}
    for name, text in TAILS.items():
        bases = {"x": tree_of(shape.x), "y": tree_of(shape.y)} if "x^k" in text else {}
        if bases or shape.x == shape.y == 1:
            law = use(name, **limits, **bases)
            part = _over(total, law)
            bound = part.estimate("<=", to_sympy(stated(law).right), name, partial(supply, law))
            link = partial(total.combined, [(tree_of(shape.weight), part.node.term)])
            yield total.by_parts("<=", link, [(shape.weight, bound)])


def _over(total: Summation, law: Theorem) -> Summation:
    """The term of the law's sum, over this range."""
    node = stated(law).left
    assert isinstance(node, Sum)
    return total.having(term=Summation.of(node, total.context, total.node.index).node.term)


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
        if rate.is_positive or (not rate.is_negative and total.context.sign(tree_of(base)) == 1):
            x, weight = x * base**rate, weight * base ** exponent.subs(k, 0)
        elif rate.is_negative:
            y, weight = y * base**-rate, weight * base ** sympy.expand(exponent.subs(k, n))
        else:
            return None
    if not weight.is_polynomial(k) or sympy.degree(weight, k) > _MOST_DEGREE:
        return None
    return _Shape(n, x, y, weight)
