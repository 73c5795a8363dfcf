"""Compares several sums term by term, by cutting their ranges where any of them starts or ends."""

from collections.abc import Iterator
from itertools import pairwise

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import ONE, ZERO, assumed, gap, stated, through, times
from bounds.elaborate.steps import total as added
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import size
from bounds.logic.terms import INFINITY, Binary, Expr, Relation, Sum, Variable, number
from bounds.prover.sums.context import Context, tree_of
from bounds.prover.sums.places import inner_sums, swapped
from bounds.prover.sums.summation import Summation

_Layout = list[tuple[Summation, Theorem]]
"""For each sum, one that equals it, and the equation."""


def linear_form(term: Expr, nodes: list[Expr]) -> tuple[list[Symbolic], Symbolic] | None:
    """The coefficients of the nodes in a term, and the rest, if it seems linear in them."""
    letters: dict[Expr, Expr] = {node: Variable(f"#sum{i}") for i, node in enumerate(nodes)}
    linear, symbols = to_sympy(swapped(term, letters)), [*map(to_sympy, letters.values())]
    factors = [linear.diff(symbol) for symbol in symbols]
    if any(factor.has(*symbols) for factor in factors):
        return None
    return factors, linear.xreplace(dict.fromkeys(symbols, sympy.S.Zero))


def merged(term: Expr, nodes: list[Sum], context: Context) -> Iterator[Theorem]:
    """Equations of the term with others whose sums do not overlap, the simplest first."""
    if any(inner_sums(n.term) for n in nodes) or (form := linear_form(term, [*nodes])) is None:
        return
    index = context.fresh(nodes[0].index, term)
    totals = [Summation.of(node, context, index) for node in nodes]
    first, last = totals[0], totals[-1]
    plain = [(total, through(total.node, total.node)) for total in totals]
    layouts = [plain]
    if any(total.lower != first.lower for total in totals):
        layouts.append([total.moved(total.lower - first.lower) for total in totals])
    if not last.infinite:
        layouts.append([*plain[:-1], last.moved(last.upper + first.lower, mirrored=True)])
    factors = [tree_of(factor) for factor in form[0]]
    equations = (_merged(term, layout, factors, tree_of(form[1])) for layout in layouts)
    yield from sorted(filter(None, equations), key=lambda equation: size(equation.conclusion))


def _merged(term: Expr, layout: _Layout, factors: list[Expr], rest: Expr) -> Theorem | None:
    totals = [total for total, _ in layout]
    cuts = _in_order({cut for t in totals for cut in (t.lower, t.upper + 1)}, totals[0].context)
    if cuts is None:
        return None
    spans = [range(cuts.index(t.lower), cuts.index(t.upper + 1)) for t in totals]
    if sum(map(len, spans)) == len(set().union(*spans)):
        return None
    steps = [(c, same) for c, (_, same) in zip(factors, layout, strict=True)]
    for c, total, span in zip(factors, totals, spans, strict=True):
        left = total
        for i in span[1:]:
            _, left, equation = left.cut(tree_of(cuts[i]))
            steps.append((c, equation))
    pieces = [rest]
    for i, (start, end) in enumerate(pairwise(cuts)):
        parts = [(c, t.node.term) for c, t, s in zip(factors, totals, spans, strict=True) if i in s]
        if parts:
            whole = tree_of(sympy.expand_mul(to_sympy(added([times(*part) for part in parts]))))
            upper = INFINITY if end is sympy.oo else tree_of(end - 1)
            piece = totals[0].having(term=whole, lower=tree_of(start), upper=upper)
            steps.append((number(-1), piece.combined(parts)))
            pieces.append(piece.node)
    linear = added([rest, *(times(c, stated(same).left) for c, same in steps[: len(layout)])])
    steps.append((ONE, assumed(Relation("=", term, linear))))
    form = added([Binary("*", c, gap(step)) for c, step in steps])
    return arithmetic(Relation("=", term, added(pieces)), form, *(step for _, step in steps))


def _in_order(cuts: set[Symbolic], context: Context) -> list[Symbolic] | None:
    def is_least(a: Symbolic) -> bool:
        return all(a == b or context.prove(Relation(">=", tree_of(b - a), ZERO)) for b in left)

    left, ordered = list(sympy.ordered(cuts - {sympy.oo})), []
    while left:
        if (least := next(filter(is_least, left), None)) is None:
            return None
        left.remove(least)
        ordered.append(least)
    return [*ordered, sympy.oo] if sympy.oo in cuts else ordered
