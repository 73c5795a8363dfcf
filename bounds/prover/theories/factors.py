"""A norm that is a factor of both sides is taken out before any square is multiplied out."""

from bounds.elaborate.steps import ONE, ZERO
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import is_call
from bounds.logic.terms import Binary, Expr, Negation, Number, Relation, children
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Theory
from bounds.prover.theories.numbers import by_numbers
from bounds.prover.theories.unknowns import unknowns


def _without_a_norm(_: Expr, context: Context) -> Theorem | None:
    """`norm(u)*norm(v) <= c*norm(v)^2`, from `norm(u) <= c*norm(v)`."""
    shared = context.shared
    if not compares_numbers(goal := shared.pending[-1]) or goal.op not in ("<=", ">="):
        return None
    norms = dict.fromkeys(term for term in unknowns(goal) if is_call(term, "norm"))
    for norm in norms if len(norms) > 1 else ():
        left, right = (_divided(side, norm) for side in children(goal))
        if left and right and (less := context.prove(Relation(goal.op, left, right), shared.tiers)):
            sign = context.prove(Relation(">=", norm, ZERO))
            proof = sign and by_numbers(goal, [less, sign], shared.effort, shared.proofs)
            return proof and context.restated(proof)
    return None


def _divided(term: Expr, factor: Expr) -> Expr | None:
    """What is left without the factor, if that stands in each summand."""
    match term:
        case _ if term in (factor, ZERO):
            return ONE if term == factor else ZERO
        case Binary("^", base, Number(2)) if base == factor:
            return factor
        case Negation(inner) if rest := _divided(inner, factor):
            return Negation(rest)
        case Binary("*" | "/" as op, left, right) if rest := _divided(left, factor):
            return Binary(op, rest, right)
        case Binary("*", left, right) if rest := _divided(right, factor):
            return left if rest == ONE else Binary("*", left, rest)
        case Binary("+" | "-" as op, left, right):
            first, second = _divided(left, factor), _divided(right, factor)
            return first and second and Binary(op, first, second)
    return None


THEORY = Theory(tactics=[_without_a_norm])
