"""Writes a confirmed point out for a reader."""

import math
from fractions import Fraction

from flint import arb, ctx

from bounds.algebra.interrupt import within
from bounds.language.names import spelled_out
from bounds.logic.terms import Binary, Expr, Number, Relation, subterms
from bounds.logic.values import Value, ball
from bounds.numeric.evaluate import Point, accurate_value, enclosure
from bounds.prover.judgement import Witness
from bounds.refute.chart import ExactPoint
from bounds.refute.span import Exact, size

_SHORT_BITS = 28  # the size of a fraction that is still easier to read than its decimals
_DIGITS_BY_BITS = {40: (6, 9), 220: (12, 18, 30, 60)}
_TIDYING_SECONDS = 0.3


def refutation(relation: Relation, point: ExactPoint) -> Witness:
    """The witness that a relation is false."""
    return Witness(_named(point), relation, *side_values(relation, point))


def side_values(relation: Relation, point: Point) -> tuple[str, str]:
    """Both as fractions if those are short, and else as decimals that differ unless they tie."""
    with ctx.workprec(512):
        return _side_values(relation, point)


def lack_of_value(subterm: Expr, point: ExactPoint) -> Witness:
    """The witness that a subterm has no value."""
    return Witness(_named(point), subterm=subterm)


def _named(point: ExactPoint) -> dict[str, Expr]:
    names = {variable.name for variable in point}
    return {variable.name: spelled_out(_tidy(x), names) for variable, x in point.items()}


def _tidy(x: Exact) -> Expr:
    if isinstance(x, Fraction):
        return Number(x)
    from bounds.algebra.symbolic import from_sympy, to_sympy

    tidy = within(_TIDYING_SECONDS, lambda: from_sympy(to_sympy(x), ())) or x
    # SymPy writes a power such as 10^5000 out in full.
    return tidy if _longest_number(tidy) <= max(_longest_number(x), 64) else x


def _longest_number(x: Expr) -> float:
    return max((size(part.value) for part in subterms(x) if isinstance(part, Number)), default=0)


def _side_values(relation: Relation, point: Point) -> tuple[str, str]:
    for bits, lengths in _DIGITS_BY_BITS.items():
        left, right = (_best_value(side, point, bits) for side in (relation.left, relation.right))
        if all(isinstance(x, Fraction) and size(x) < _SHORT_BITS for x in (left, right)):
            return str(left), str(right)
        for digits in lengths:
            if _decimal(ball(left), digits) != _decimal(ball(right), digits):
                return _decimal(left, digits), _decimal(right, digits)
    common = _decimal(left if isinstance(left, Fraction) else right, 6)
    gap = accurate_value(Binary("-", relation.left, relation.right), point, 20)
    if gap is None or gap == 0:
        return common, common
    return f"{common} {'+' if gap > 0 else '-'} {_decimal(abs(gap), 3)}", common


def _best_value(side: Expr, point: Point, bits: int) -> Value:
    for wanted in (bits, 1):  # a very long sum is known only roughly
        if (x := accurate_value(side, point, wanted)) is not None:
            return x
    x = enclosure(side, point)
    return arb(0, math.inf) if x is None else x


def _decimal(x: Value, digits: int) -> str:
    if isinstance(x, Fraction) and x.denominator == 1 and abs(x) < 10**12:
        return str(x)
    known = ball(x)
    if known.rel_accuracy_bits() < 3 * digits:  # the few sure digits could match the other side's
        return str(known.str(digits, more=True))
    mantissa, mark, exponent = str(known.str(digits, radius=False)).partition("e")
    if isinstance(x, Fraction) and "." in mantissa:
        mantissa = mantissa.rstrip("0").rstrip(".")
    return mantissa + mark + exponent
