"""Compares several sums term by term, by cutting their ranges where any of them starts or ends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.logic.sorts import Sort
from bounds.logic.terms import INFINITY, Binary, Expr, Relation, Sum, fresh_variable
from bounds.prover.sums.context import ZERO, Context, tree_of
from bounds.prover.sums.places import inner_sums, replaced
from bounds.prover.sums.summation import Summation


def linear_form(
    claim: Relation, nodes: list[Sum], context: Context
) -> tuple[list[Summation], Symbolic] | None:
    """Left minus right as sums, with their coefficients taken inside, plus a rest without them."""
    if any(inner_sums(node.term) for node in nodes):
        return None
    places: dict[Expr, Expr] = {}
    for node in nodes:
        real = replace(node.index, sort=Sort.REAL)
        places[node] = fresh_variable(real, claim, *context.facts, *places.values())
    linear = replaced(claim, places)
    gap = to_sympy(linear.left) - to_sympy(linear.right)
    symbols = [to_sympy(place) for place in places.values()]
    factors = [gap.diff(symbol) for symbol in symbols]
    rest = gap.xreplace(dict.fromkeys(symbols, sympy.S.Zero))
    if any(f.has(*symbols) for f in factors) or None in map(context.tree, (*factors, rest)):
        return None
    if sympy.expand(gap - rest - sum(f * s for f, s in zip(factors, symbols, strict=True))) != 0:
        return None
    index = fresh_variable(nodes[0].index, claim, *context.facts)
    totals = [Summation.of(node, context, index) for node in nodes]
    return [replace(t, term=f * t.term) for f, t in zip(factors, totals, strict=True)], rest


def merged_claims(claim: Relation, nodes: list[Sum], context: Context) -> Iterator[Relation]:
    """Equivalent claims whose sums do not overlap, where they have values. No sum may be empty."""
    if (form := linear_form(claim, nodes, context)) is None:
        return
    totals, rest = form
    first, last = totals[0], totals[-1]
    layouts = [totals, [_moved(t, t.k + t.lower - first.lower, first.lower) for t in totals]]
    if not last.infinite:
        mirror = _moved(last, last.upper + first.lower - last.k, first.lower)
        layouts.append([*totals[:-1], mirror])
    claims = (
        _merged(layout, rest) for i, layout in enumerate(layouts) if layout not in layouts[:i]
    )
    yield from (Relation(claim.op, gap, ZERO) for gap in claims if gap is not None)


def _moved(total: Summation, index: Symbolic, lower: Symbolic) -> Summation:
    return replace(
        total, term=total.at(index), lower=lower, upper=total.upper - total.lower + lower
    )


def _merged(totals: list[Summation], rest: Symbolic) -> Expr | None:
    cuts = _in_order({cut for t in totals for cut in (t.lower, t.upper + 1)}, totals[0].context)
    if cuts is None:
        return None
    pieces, overlap = [tree_of(rest)], False
    for i, (start, end) in enumerate(pairwise(cuts)):
        terms = [t.term for t in totals if cuts.index(t.lower) <= i < cuts.index(t.upper + 1)]
        overlap |= len(terms) > 1
        term = sympy.Add(*terms)
        if sympy.expand(term) != 0:
            pieces.append(_node(replace(totals[0], term=term, lower=start, upper=end - 1)))
    gap: Expr = ZERO
    for piece in pieces:
        if piece is None or not overlap:
            return None
        gap = piece if gap == ZERO else Binary("+", gap, piece)
    return gap


def _in_order(cuts: set[Symbolic], context: Context) -> list[Symbolic] | None:
    left, ordered = list(sympy.ordered(cuts - {sympy.oo})), []
    while left:
        least = next((a for a in left if all(context.shows(b - a, ">=") for b in left)), None)
        if least is None:
            return None
        left.remove(least)
        ordered.append(least)
    return [*ordered, sympy.oo] if sympy.oo in cuts else ordered


def _node(total: Summation) -> Sum | None:
    term, lower = tree_of(total.term), tree_of(total.lower)
    upper = INFINITY if total.infinite else tree_of(total.upper)
    if term is None or lower is None or upper is None:
        return None
    return Sum(term, total.index, lower, upper)
