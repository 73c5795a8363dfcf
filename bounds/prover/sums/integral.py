"""Bounds on a sum by the integral of its term, where that is monotone or convex."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import sympy

from bounds.algebra.symbolic import Symbolic
from bounds.elaborate.steps import ZERO, assumed, gap, parts, use
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Expr, Relation, Variable, number, substitute
from bounds.prover.calculus.antiderivatives import antiderivative
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.summation import Estimate, Side, Summation
from bounds.prover.sums.telescoping import against, factored

_PEELED = (0, 1, 3)
_HALF = sympy.S.Half


class _Rule(NamedTuple):
    """A term is compared with the area from `k + start` to 1 further on.

    If the derivative of this `order` is positive, the term is `side` that area plus `chord` times
    its own fall. `part` says which half of the lemma that is, and `ends` which terms stay apart.
    """

    order: int
    side: Side
    part: int
    start: Symbolic
    ends: tuple[int, int] = (0, 0)
    chord: Symbolic = 0


_RULES = (
    _Rule(1, "<=", 0, 0),
    _Rule(1, ">=", 1, -1),
    _Rule(1, "<=", 0, 0, (0, 1)),
    _Rule(1, ">=", 1, -1, (1, 0)),
    _Rule(2, ">=", 1, 0, (0, 1), _HALF),
    _Rule(2, "<=", 0, -_HALF),
)
_SHAPES = {
    (1, 1): "the terms rise",
    (1, -1): "the terms fall",
    (2, 1): "the term is convex",
    (2, -1): "the term is concave",
}


def by_integral(total: Summation, side: Side) -> Iterator[Estimate]:
    """Bounds from one side, the plainest first. The later ones keep a few first terms apart."""
    if (primitive := antiderivative(total.term, total.k, total.inside)) is None:
        return
    for count in _PEELED:
        if count and not total.infinite:
            room = Relation(">=", tree_of(total.upper - total.lower), number(count))
            if total.context.refutes(room):
                return
        for rule in _RULES:
            ends = (count + rule.ends[0], 0 if total.infinite else rule.ends[1])
            if total.infinite and rule.ends == (0, 1) and rule.order == 1:
                continue
            area = _Area(total.without_ends(*ends)[0], primitive, rule, side)
            if tried(area.seems_right):
                yield from (total.with_ends(*ends, found) for found in area.estimates())


@dataclass(frozen=True)
class _Area:
    total: Summation
    primitive: Symbolic
    rule: _Rule
    side: Side

    @property
    def sign(self) -> int:
        return 1 if self.side == self.rule.side else -1

    def derivatives(self) -> list[Expr]:
        """The antiderivative, the term and its derivatives, in the index."""
        term, k = self.total.term, self.total.k
        slopes = (factored(term.diff(k, i + 1)) for i in range(self.rule.order))
        return [tree_of(self.primitive), self.total.node.term, *map(tree_of, slopes)]

    def seems_right(self) -> bool:
        """Whether the term has a value where the area starts, and the derivative its sign."""
        total, start = self.total, self.rule.start
        for term in (total.term, self.primitive):
            there = tree_of(term.subs(total.k, total.lower + start))
            if not total.context.defines(there):
                return False
        x = total.context.fresh(Variable("x"), total.node)
        inside = [Relation(">=", x, tree_of(total.lower + start))]
        inside += [] if total.infinite else [Relation("<=", x, tree_of(total.upper + start + 1))]
        slope = substitute(self.derivatives()[-1], {total.node.index: x})
        claim = Relation(">=" if self.sign > 0 else "<=", slope, ZERO)
        return not total.context.assuming(*inside).refutes(claim)

    def estimates(self) -> Iterator[Estimate]:
        total, rule = self.total, self.rule
        g = self.primitive.subs(total.k, total.k + rule.start) - rule.chord * total.term
        argument = f"{_SHAPES[rule.order, self.sign]}, so an integral bounds the sum"
        return against(total, self.side, g, argument, self._one_term)

    def _one_term(self, inside: Context, claim: Expr) -> Theorem:
        assert isinstance(claim, Relation)
        total, rule = self.total, self.rule
        name = f"the area under a {'monotone' if rule.order == 1 else 'convex'} term"
        functions = dict(
            zip(("phi", *"fgh"), map(total.function, self.derivatives()), strict=False)
        )
        law = use(name, a=tree_of(total.k + rule.start), c=number(self.sign), **functions)
        half = parts(law)[rule.part]
        form = Binary("*", number(self.sign * (-1) ** rule.part), gap(half))
        rest = assumed(Relation("=", gap(claim), form))
        return arithmetic(claim, Binary("+", gap(rest), form), half, rest)
