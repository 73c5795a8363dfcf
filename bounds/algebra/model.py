"""Asks z3 where to look for a witness."""

import time
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from bounds.algebra.axioms import clauses, monotonicity, plain_laws, points
from bounds.algebra.region import region_of
from bounds.algebra.smt import Encoding
from bounds.algebra.trees import to_constraints
from bounds.logic.terms import Relation, Variable

_MODEL_EFFORT = 300_000


def model(facts: Sequence[Relation], seconds: float) -> dict[Variable, Fraction] | None:
    """An unconfirmed guess at a point that meets the facts. It may leave variables out."""
    with suppress(ArithmeticError):
        region = region_of(frozenset(to_constraints(facts)))
        if region.empty:
            return None
        graph = points([fact.term for fact in region.facts], region, merged=False)
        laws = [*plain_laws(region.facts), *monotonicity(graph)]
        integers = any(x.integer for fact in region.facts for x in fact.term.variables)
        found = Encoding(clauses(region.facts, laws), region, integers=integers).solution(
            _MODEL_EFFORT, time.monotonic() + seconds
        )
        if found is not None:
            return {x.source: v for x, v in found.items() if isinstance(x.source, Variable)}
    return None
