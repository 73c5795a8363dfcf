"""Sums whose values are classical. A proof that uses one lists it in `rests_on`."""

from collections.abc import Iterator

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import gap, parts, stated, use
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.table import CITED
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Expr, Relation, Sum
from bounds.prover.sums.context import tree_of, tried
from bounds.prover.sums.summation import Estimate, Summation
from bounds.prover.sums.telescoping import factored

_MOST_SKIPPED = 64
_SHIFTS = (0, 1, -1, 2, -2)


def known_series(total: Summation) -> Iterator[Estimate]:
    """Exact values, of a multiple of one of these series without its first few terms."""
    if not (total.infinite and total.lower.is_Integer):
        return
    k = total.k
    base, exponent = factored(total.term).as_independent(k, as_Add=False)[1].as_base_exp()
    if (name := f"Euler's sum of 1/k^{-exponent}") in CITED and base.diff(k).is_Rational:
        shift = base.subs(k, 0) / base.diff(k)
        if (2 * shift).is_Integer:
            law = parts(use(name))[not shift.is_Integer]
            yield from _as_multiple(total, law, sympy.ceiling(shift), name)
    powers = [f.as_base_exp() for f in sympy.Mul.make_args(total.term)]
    x = sympy.Mul(*(b ** e.diff(k) for b, e in powers if not b.has(k) and e.has(k)))
    for name in ("the power series of ln(1 - x)", "the power series of exp(x)"):
        if tree := None if x.has(k) else tried(tree_of, x):
            for shift in _SHIFTS:
                yield from _as_multiple(total, use(name, x=tree), sympy.Integer(shift), name)


def part_of(part: Summation, law: Theorem, name: str) -> Estimate:
    """The value of a sum that lacks some terms of the one whose value the law gives."""
    whole = part.having(lower=_sum_in(law).lower, upper=_sum_in(law).upper)
    missing = [(whole.lower, part.lower - 1)] * (part.lower != whole.lower)
    missing += [(part.upper + 1, whole.upper)] * (part.upper != whole.upper)

    def write() -> Theorem:
        value, steps, rest = stated(law).right, [], whole
        if part.lower != whole.lower:
            head, rest, equation = whole.cut(part.node.lower)
            value, steps = Binary("-", value, head.node), [equation]
        if part.upper != whole.upper:
            _, tail, equation = rest.cut(tree_of(part.upper + 1))
            value, steps = Binary("-", value, tail.node), [*steps, equation]
        form: Expr = gap(law)
        for step in steps:
            form = Binary("-", form, gap(step))
        return arithmetic(Relation("=", part.node, value), form, law, *steps)

    skipped = (part.at(a + i) for a, b in missing for i in range(sympy.expand(b - a) + 1))
    return part.estimate("=", to_sympy(stated(law).right) - sympy.Add(*skipped), name, write)


def _sum_in(law: Theorem) -> Sum:
    node = stated(law).left
    assert isinstance(node, Sum)
    return node


def _as_multiple(total: Summation, law: Theorem, shift: Symbolic, name: str) -> Iterator[Estimate]:
    """If the term at k is a constant times the law's at `k + shift`."""
    known = Summation.of(_sum_in(law), total.context, total.node.index)
    ratio = sympy.powsimp(total.term / known.at(total.k + shift), force=True)
    factor = factored(sympy.expand_power_base(ratio, force=True))
    if factor.has(total.k) or not 0 <= total.lower + shift - known.lower <= _MOST_SKIPPED:
        return
    part = known.having(lower=tree_of(total.lower + shift))

    def link() -> Theorem:
        moved, same = part.moved(shift)
        scaled = total.combined([(tree_of(factor), moved.node.term)])
        value = Binary("*", tree_of(factor), part.node)
        form = Binary("-", gap(scaled), Binary("*", tree_of(factor), gap(same)))
        return arithmetic(Relation("=", total.node, value), form, scaled, same)

    yield total.by_parts("=", link, [(factor, part_of(part, law, name))])
