"""Bounds on a sum by the integral of its term, where that is monotone or convex."""

from collections.abc import Iterator
from dataclasses import replace

import sympy
from sympy import S
from sympy.integrals.manualintegrate import manualintegrate

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.context import Context
from bounds.prover.sums.growth import Growth, factored
from bounds.prover.sums.summation import OTHER_SIDE, Estimate, Side, Summation
from bounds.prover.sums.telescoping import is_zero

_GUESS_SECONDS = 2.0
_PEELED = (1, 3)


def by_integral(total: Summation, side: Side) -> Iterator[Estimate]:
    """Bounds from one side, the plainest first. The later ones keep a few first terms apart."""
    area = _Area.under(total)
    if area is None:
        return
    yield from area.bounds(total.lower, side)
    for count in _PEELED:
        if total.infinite or total.context.shows(total.upper - total.lower - count, ">="):
            head = total.added_up(total.lower, count)
            for rest in area.bounds(total.lower + count, side):
                yield replace(rest, value=head + rest.value)


class _Area:
    """The term as a function f of a real x, with a guess at its antiderivative."""

    def __init__(self, total: Summation, x: Symbolic, antiderivative: Symbolic) -> None:
        self.total, self.x, self.antiderivative = total, x, antiderivative
        self.f = total.at(x)

    @classmethod
    def under(cls, total: Summation) -> "_Area | None":
        x = sympy.Symbol(total.k.name, real=True)
        guess = within(_GUESS_SECONDS, lambda: _integrate(total.term, total.k))
        if guess is None:
            return None
        arguments = [part.args[0] for part in guess.atoms(sympy.log)]
        signs = {sympy.log(u): sympy.log(-u) for u in arguments if total.inside.shows(u, "<")}
        return cls(total, x, guess.xreplace(signs).xreplace({total.k: x}))

    def bounds(self, a: Symbolic, side: Side) -> Iterator[Estimate]:
        """Bounds on the terms from index a on."""
        total, b = self.total, self.total.upper
        first, last = total.at(a), S.Zero if total.infinite else total.at(b)
        slope = self._sign(1, a, b)
        if slope is not None:
            # The sum exceeds the integral over [a, b] by something between its two end terms.
            from_first = (slope < 0) == (side == "<=")
            wider = (a - 1, b) if from_first else (a, b + 1)
            argument = f"the terms {'rise' if slope > 0 else 'fall'}, so an integral bounds the sum"
            if self._sign(1, *wider) == slope:
                yield from self._estimate(side, S.Zero, *wider, argument)
            yield from self._estimate(side, first if from_first else last, a, b, argument)
        # A convex function lies below its chords and above its tangents.
        midpoints = (a - S.Half, b + S.Half)
        for ends, (start, end), if_convex in (
            ((first + last) / 2, (a, b), ">="),
            (S.Zero, midpoints, "<="),
        ):
            bend = self._sign(2, start, end)
            if bend is not None and (side if bend > 0 else OTHER_SIDE[side]) == if_convex:
                shape = "convex" if bend > 0 else "concave"
                argument = f"the term is {shape}, so an integral bounds the sum"
                yield from self._estimate(side, ends, start, end, argument)

    def _sign(self, order: int, start: Symbolic, end: Symbolic) -> int | None:
        """The sign of a derivative of f on an interval, if f is smooth there."""
        context = self.total.between(self.x, start, end)
        if not _is_smooth(self.f, self.x, context):
            return None
        return context.sign(factored(self.f.diff(self.x, order)), strict=False)

    def _estimate(
        self, side: Side, ends: Symbolic, start: Symbolic, end: Symbolic, argument: str
    ) -> Iterator[Estimate]:
        x, primitive = self.x, self.antiderivative
        context = self.total.between(x, start, end)
        if _is_smooth(primitive, x, context) and is_zero(primitive.diff(x) - self.f, context):
            if self.total.infinite:
                top = Growth(x, self.total.context).limit(primitive)
            else:
                top = primitive.subs(x, end)
            if top is not None:
                yield Estimate(side, ends + top - primitive.subs(x, start), argument)


def _integrate(term: Symbolic, k: Symbolic) -> Symbolic | None:
    x = sympy.Dummy(positive=True)
    f = term.xreplace({k: x})
    guess = sympy.integrate(f, x, meijerg=False, risch=False, heurisch=False, manual=False)
    if guess.has(sympy.Integral):
        guess = manualintegrate(f, x)
    guess = guess.replace(sympy.Piecewise, lambda generic, *_: generic.expr)
    return None if guess.has(sympy.Integral) else sympy.expand_log(guess).xreplace({x: k})


def _is_smooth(f: Symbolic, x: Symbolic, context: Context) -> bool:
    """Whether f is built from pieces that have all their derivatives in x, at every point."""
    for part in sympy.preorder_traversal(f):
        if not part.has(x) or part == x or part.is_Add or part.is_Mul:
            continue
        if part.is_Pow and not (part.exp.is_Integer or context.shows(part.base, ">")):
            return False
        if not part.is_Pow and not isinstance(part, sympy.exp | sympy.log):
            return False
    return context.tree(f) is not None
