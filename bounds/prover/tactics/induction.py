"""Induction on an integer in an exponent, a binomial, a factorial or the limits of a sum."""

from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    free_variables,
    subterms,
)
from bounds.prover.goal import Goal, Proof, Search
from bounds.prover.sums.places import outermost


def induction(goal: Goal, search: Search) -> Proof | None:
    """Try each such integer on the first goal, or on what is left of it once its sums are gone."""
    if goal.claim.op == "!=" or search.depth > (0 if outermost(goal.claim) else 1):
        return None
    for n in _counters(goal.claim):
        from bounds.prover.sums.climbing import climb  # loads SymPy

        if proof := climb(n, goal, search):
            return proof
    return None


def _counters(claim: Relation) -> list[Variable]:
    places: list[Expr] = []
    for node in subterms(claim):
        match node:
            case Sum(_, _, lower, upper):
                places += [upper, lower]
            case Binary("^", _, exponent):
                places.append(exponent)
            case Call("binomial" | "factorial", args):
                places += args
    present = (sorted(free_variables(place), key=lambda v: v.name) for place in places)
    free = free_variables(claim)
    return list(dict.fromkeys(v for group in present for v in group if v.integer and v in free))
