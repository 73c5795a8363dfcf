"""Adding up facts as they are written, with no look inside their products and functions."""

from collections.abc import Sequence

from bounds.algebra.region import is_range, region_of
from bounds.algebra.signs import Constraint
from bounds.algebra.smt import Encoding
from bounds.algebra.terms import Monomial, Term, fresh, total

_EFFORT = 300_000


def transitivity(facts: Sequence[Constraint], claim: Constraint, deadline: float) -> bool:
    """Whether the claim follows by linear arithmetic, with each monomial as an unknown."""
    if sum(not is_range(fact) for fact in facts) < 2:
        return False
    monomials = dict.fromkeys(m for fact in facts for m in fact.term.parts if m)
    if not claim.term.atoms or any(m and m not in monomials for m in claim.term.parts):
        return False
    names: dict[Monomial, Term] = {m: fresh(str(i), ()).term for i, m in enumerate(monomials)}

    def flat(constraint: Constraint) -> Constraint:
        term, signs = constraint
        varying = total(names[m] * c for m, c in term.parts.items() if m)
        return Constraint(varying + term.offset, signs)

    clauses = [(flat(constraint),) for constraint in (*facts, claim.negated())]
    return bool(Encoding(clauses, region_of(frozenset()), integers=True).refuted(_EFFORT, deadline))
