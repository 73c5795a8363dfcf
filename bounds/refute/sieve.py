"""Tells, from rough values, which facts a comparison is a sum of. It guides proofs and repairs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bounds.logic.formulas import is_call
from bounds.logic.terms import (
    Binary,
    Binder,
    Comparison,
    Expr,
    Relation,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.refute.sketch import LARGE, POINTS, SMALL, STILL, Gap, Sketch, Values

_TIE, _APART = 1e-6, 1e-3
_SPARE_POINTS = 4


class _Span(NamedTuple):
    """The gaps of some facts at some points, as columns, and what fits a gap to them."""

    points: slice
    facts: list[Expr]
    basis: Values
    inverse: Values

    @classmethod
    def of(cls, points: slice, gaps: dict[Expr, Values], length: int) -> "_Span":
        columns = {fact: gap[points].ravel() for fact, gap in gaps.items()}
        scaled = {f: c / abs(c).max() for f, c in columns.items() if 0 < abs(c).max() < np.inf}
        basis = np.stack([*scaled.values(), np.zeros(POINTS * length)], axis=1)
        return cls(points, list(scaled), basis, np.linalg.pinv(basis, rcond=1e-9))

    def holds(self, gap: Gap, within: float) -> bool:
        """Whether the gap is a sum of multiples of the columns."""
        rest, size = gap.values[self.points].ravel(), gap.sizes[self.points].ravel()
        rest = rest - self.basis @ (self.inverse @ rest)
        return bool(0 < size.max() < np.inf and (abs(rest) <= within * size.mean()).all())


class Sieve:
    """One claim and its edits, under facts of which the earlier ones are preferred."""

    def __init__(self, facts: Sequence[Expr], claim: Relation) -> None:
        self._sketch = Sketch(facts)
        self._own = self._sketch.gap(claim)
        self._parts = set(subterms(claim))
        self._gaps: dict[Expr, Gap] = {}
        for fact, relation in self._sketch.others if self._own else ():
            is_usable = len(free_variables(relation)) > 1 and (
                relation.op == "=" or claim.op != "="
            )
            gap = self._sketch.gap(relation) if is_usable else None
            if gap and self._fits(gap) and not _vanishes(gap):
                self._gaps.setdefault(fact, gap)
            if len(self._gaps) == POINTS - _SPARE_POINTS:
                break
        # Where the letters stand still, the multiples may depend on them.
        self._spans = [self._span(points, list(self._gaps)) for points in (SMALL, STILL)]
        self._failed = [span for span in self._spans if not self._adds_up(self._own, span, _APART)]

    def _fits(self, gap: Gap) -> bool:
        return self._own is not None and gap.values.shape == self._own.values.shape

    def _span(self, points: slice, facts: Sequence[Expr]) -> _Span:
        length = self._own.values.shape[1] if self._own else 1
        return _Span.of(points, {fact: self._gaps[fact].values for fact in facts}, length)

    def _adds_up(self, gap: Gap | None, span: _Span, within: float = _TIE) -> bool:
        with np.errstate(all="ignore"):
            return gap is not None and self._fits(gap) and span.holds(gap, within)

    @property
    def misses(self) -> bool:
        """Whether the claim itself is far from being such a sum."""
        return self._own is not None and any(span.points == SMALL for span in self._failed)

    def holds(self, op: Comparison) -> bool:
        """Whether no point tells against this inequality between the claim's sides."""
        sign = {"<": -1, ">": 1}.get(op[0], 0)
        return bool(self._own and sign and (sign * self._own.values >= -_TIE).all())

    def support(self, claim: Relation) -> set[Expr] | None:
        """The facts that the claim is a sum of, with none to spare, and the equations it takes."""
        gap = self._sketch.gap(claim)
        span = next((span for span in self._spans if self._adds_up(gap, span)), None)
        if gap is None or span is None:
            return None
        kept = span.facts
        for fact in reversed(span.facts):
            fewer = [other for other in kept if other != fact]
            kept = fewer if self._adds_up(gap, self._span(span.points, fewer)) else kept
        return set(kept).union(gap.uses, *(self._gaps[fact].uses for fact in kept))

    def mends(self, edited: Relation) -> bool:
        """Whether the edit is such a sum, and the claim is not just weaker than it."""
        gap = self._sketch.gap(edited)
        if not (gap and self._own and any(self._adds_up(gap, span) for span in self._failed)):
            return False
        new = [t for t in subterms(edited) if t not in self._parts]
        fresh = [Relation("=", *children(t)) for t in new if isinstance(t, Binary) and t.op == "-"]
        totals = (t for t in new if is_call(t, "Pr") or isinstance(t, Binder))
        fresh += [Relation("=", t, number(0)) for t in totals]
        if any(part and _vanishes(part) for part in map(self._sketch.gap, fresh)):
            return False  # to make a term vanish mends any step, and no slip
        excess = (self._own.values - gap.values) * (1 if "<" in edited.op else -1)
        return edited.op == "=" or all((excess[points] > 0).any() for points in (SMALL, LARGE))


def _vanishes(gap: Gap) -> bool:
    return bool((abs(gap.values[SMALL]) <= _TIE * gap.sizes[SMALL]).all())
