"""Fixes the variables one after another, each within the bounds that the earlier ones leave it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from bounds.logic.relevance import variables_in
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Number,
    Relation,
    Variable,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.numeric.evaluate import compare, enclosure
from bounds.refute.roots import roots
from bounds.refute.span import MOST_BITS, Exact, Span, rational, size

ExactPoint: TypeAlias = dict[Variable, Exact]
Cut: TypeAlias = tuple[Fraction, Exact]
"""A root's value, as a nearby rational and exactly."""

_FEW_TERMS = 200
_MOST_NODES = 200
_SLACK = Fraction(1, 2**50)  # an integer's bound such as ln(8)/ln(2) is known only nearly


def tree(x: Exact) -> Expr:
    """The value as a formula."""
    return Number(x) if isinstance(x, Fraction) else x


def natural_order(relations: Sequence[Relation], variables: Sequence[Variable]) -> list[Variable]:
    """The variables, with each one that is bounded in terms of others after those others."""
    rank = dict.fromkeys(variables, -1)
    place = {variable: i for i, variable in enumerate(variables)}
    for i, relation in enumerate(relations):
        present = sorted(variables_in(relation), key=place.__getitem__)
        bare = [v for v in present if v in (relation.left, relation.right)]
        if relation.op == "=":
            free = [v for v in present if rank[v] < len(relations) and roots(relation, v)]
            if free:
                chosen = max(reversed(free), key=lambda v: (not v.integer, v in bare))
                rank[chosen] = len(relations) + i if len(present) > 1 else -2
        elif bare and len(present) > 1 and rank[bare[-1]] != -2:
            rank[bare[-1]] = max(rank[bare[-1]], i)
    return sorted(variables, key=rank.__getitem__)


def variables_of(*nodes: Expr) -> list[Variable]:
    """The free variables, in the order in which they are first written."""
    free = free_variables(*nodes)
    parts = (part for node in nodes for part in subterms(node))
    return list(
        dict.fromkeys(part for part in parts if isinstance(part, Variable) and part in free)
    )


def _inherited_bounds(relations: Sequence[Relation]) -> Iterator[Relation]:
    """From `x <= y` and `y < 1/2`, that `x <= 1/2`, which x needs to know if it is fixed first."""
    for op in ("<=", ">="):
        beyond: defaultdict[Expr, list[Expr]] = defaultdict(list)
        for relation in relations:
            if relation.op[0] in "<>":
                pair = (relation.left, relation.right)
                inner, outer = pair if relation.op[0] == op[0] else pair[::-1]
                beyond[outer].append(inner)
        for constant in [side for side in beyond if not free_variables(side)][:8]:
            reached = list(beyond[constant])
            seen = set(reached)
            for side in reached:
                for inner in beyond[side]:
                    if inner not in seen:
                        seen.add(inner)
                        reached.append(inner)
                        if isinstance(inner, Variable):
                            yield Relation(op, inner, constant)


def _eliminated(relations: Sequence[Relation], x: Variable) -> list[Relation]:
    """What the relations ask of the other variables, if an equation fixes `x` by one formula."""
    for equation in relations:
        if equation.op == "=" and len(found := roots(equation, x)) == 1:
            put = partial(substitute, values={x: found[0]})
            derived = (other.map(put) for other in relations if other is not equation)
            return [r for r in derived if sum(1 for _ in subterms(r)) <= _MOST_NODES]
    return []


class Chart:
    """An order of the variables, and for each the relations in which it is the last."""

    def __init__(self, relations: Sequence[Relation], order: Sequence[Variable]) -> None:
        self.order = tuple(order)
        self.due: dict[Variable, list[Relation]] = {variable: [] for variable in order}
        place = {variable: i for i, variable in enumerate(order)}
        new = [*relations, *_inherited_bounds(relations)]
        for variable in reversed(order):
            for relation in dict.fromkeys(new):
                if present := variables_in(relation):
                    self.due[max(present, key=place.__getitem__)].append(relation)
            new = _eliminated(self.due[variable], variable)
        self._roots = {v: [(r, roots(r, v)) for r in due] for v, due in self.due.items()}
        self._fixed_spans = {
            v: self._span(v, {}) for v, due in self.due.items() if free_variables(*due) <= {v}
        }

    def span(self, variable: Variable, point: ExactPoint) -> Span | None:
        """Where the variable may lie, given the earlier ones, or None if nowhere."""
        if variable in self._fixed_spans:
            return self._fixed_spans[variable]
        return self._span(variable, point)

    def place(self, coordinates: Sequence[float]) -> ExactPoint | None:
        """The point with these coordinates in the successive spans."""
        point: ExactPoint = {}
        for variable, t in zip(self.order, coordinates, strict=True):
            if (span := self.span(variable, point)) is None:
                return None
            point[variable] = span.at(t)
        return point

    def _span(self, x: Variable, point: ExactPoint) -> Span | None:
        low: Fraction | None = None
        high: Fraction | None = None
        marks: list[Cut] = []
        for relation, formulas in self._roots[x]:
            cuts = [cut for formula in formulas for cut in _cuts(formula, point)]
            if relation.op == "=" and formulas:
                exact = [
                    Fraction(round(near)) if x.integer else root for near, root in _in_order(cuts)
                ]
                return Span(x.integer, marks=tuple(exact), discrete=True) if exact else None
            if cuts and relation.op != "!=":
                low, high = _narrowed(relation, x, point, [near for near, _ in cuts], low, high)
                if low is not None and high is not None and low > high:
                    return None
                marks += [cut for cut in cuts if "=" in relation.op or _is_stand_in(cut)]
        inside = [cut for cut in _in_order(marks) if cut[0] in Span(False, low, high)]
        if not x.integer:
            return Span(False, low, high, tuple(root for _, root in inside))
        low = None if low is None else Fraction(math.ceil(low - _SLACK))
        high = None if high is None else Fraction(math.floor(high + _SLACK))
        if low is not None and high is not None and low > high:
            return None
        huge = [Call("ceil", (tree(cut[1]),)) for cut in inside if _is_stand_in(cut)]
        return Span(True, low, high, (*(end for end in (low, high) if end is not None), *huge))


def _is_stand_in(cut: Cut) -> bool:
    near, exact = cut
    return near != exact and not 0 < size(near) < MOST_BITS


def _in_order(cuts: list[Cut]) -> list[Cut]:
    return sorted(cuts, key=lambda cut: cut[0])


def _cuts(formula: Expr, point: ExactPoint) -> list[Cut]:
    x = enclosure(formula, point, terms=_FEW_TERMS)
    if x is None:
        return []
    near = rational(x)
    if isinstance(x, Fraction) and x == near:
        return [(near, near)]
    closed = substitute(formula, {v: tree(value) for v, value in point.items()})
    if near and size(near) < MOST_BITS:
        return [(near, closed)]
    # No rational that can be printed lies near this root, so closed forms stand in for them.
    return [(near, closed), *((near, Binary(op, closed, number(2))) for op in ("*", "/"))]


def _narrowed(
    relation: Relation,
    x: Variable,
    point: ExactPoint,
    cuts: list[Fraction],
    low: Fraction | None,
    high: Fraction | None,
) -> tuple[Fraction | None, Fraction | None]:
    """The interval without the pieces, at either end, on which the relation seems false."""
    if len(cuts) == 1 and x in (relation.left, relation.right):
        if (relation.op[0] == "<") == (relation.left == x):
            return low, cuts[0] if high is None else min(high, cuts[0])
        return cuts[0] if low is None else max(low, cuts[0]), high
    # Zero is the usual place of a pole, at which the relation can change without a root.
    inner = {cut for cut in (*cuts, Fraction(0)) if cut in Span(False, low, high)} - {low, high}
    gap = Binary("-", relation.left, relation.right)
    kept = []
    for piece in pairwise([low, *sorted(inner), high]):
        probe = Span(False, *piece).at(0.0)
        value = enclosure(gap, {**point, x: probe}, terms=_FEW_TERMS)
        if value is not None and compare(relation.op, value) is not False:
            kept.append(piece)
    return (kept[0][0], kept[-1][1]) if kept else (low, high)
