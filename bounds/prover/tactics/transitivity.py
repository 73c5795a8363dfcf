"""Adding up facts as they are written, with no look inside their products and functions."""

from collections.abc import Sequence
from contextlib import suppress

from bounds.algebra.region import is_range, region_of
from bounds.algebra.signs import Constraint
from bounds.algebra.smt import Encoding
from bounds.algebra.terms import Monomial, Term, fresh, total
from bounds.elaborate.reasoner import FAILURES, reasoner_of
from bounds.elaborate.refutations import add_up, by_cases
from bounds.elaborate.steps import assumed
from bounds.elaborate.writing import formula
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem

_EFFORT = 300_000


def transitivity(facts: Sequence[Constraint], claim: Constraint, deadline: float) -> Theorem | None:
    """The claim by linear arithmetic, with each monomial as an unknown."""
    if sum(not is_range(fact) for fact in facts) < 2:
        return None
    monomials = dict.fromkeys(m for fact in facts for m in fact.term.parts if m)
    if not claim.term.atoms or any(m and m not in monomials for m in claim.term.parts):
        return None
    names: dict[Monomial, Term] = {m: fresh(str(i), ()).term for i, m in enumerate(monomials)}

    def flat(constraint: Constraint) -> Constraint:
        term, signs = constraint
        varying = total(names[m] * c for m, c in term.parts.items() if m)
        return Constraint(varying + term.offset, signs)

    clauses = [(flat(constraint),) for constraint in (*facts, claim.negated())]
    nowhere = region_of(frozenset())
    if Encoding(clauses, nowhere, integers=True).refuted(_EFFORT, deadline):
        with suppress(*FAILURES):
            absurd = add_up(reasoner_of(nowhere), [*facts, claim.negated()], deadline)
            return by_cases(claim, assumed(formula(claim)), connect(formula(claim), absurd))
    return None
