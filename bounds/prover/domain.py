"""Settles whether a statement has a value at every point that meets some facts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bounds.logic.definedness import Obligation, obligations
from bounds.logic.relevance import needed, related
from bounds.logic.terms import Expr, Relation, Statement, Sum, free_variables
from bounds.numeric.evaluate import NoValue, accurate_value
from bounds.prover.attempts import Effort, meet_briefly
from bounds.prover.goal import Proof, Proofs
from bounds.prover.prove import afresh
from bounds.prover.questions import Question
from bounds.refute.chart import ExactPoint, variables_of
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem


@dataclass(frozen=True, slots=True)
class Hole:
    """A confirmed point, with the indices of sums around `subterm`, at which it has no value."""

    subterm: Expr
    cause: str
    point: ExactPoint


def examine_domain(
    statement: Statement, facts: Sequence[Relation], effort: Effort
) -> Proofs | Hole | Obligation:
    """Proofs that there always is a value, a point without one, or the first thing left open.

    A proof relies on the obligations before it, so past an open one only holes are looked for.
    """
    proofs = []
    unmet: Obligation | None = None
    for obligation in obligations(statement, facts):
        may_prove = unmet is None
        outcome = _settle(obligation, facts, effort.share(0.6 if may_prove else 0.2), may_prove)
        if isinstance(outcome, Proof):
            proofs.append(outcome)
        elif outcome is not None and (hole := _hole(obligation.subterm, outcome)):
            return hole
        else:
            unmet = unmet or obligation
    return unmet or Proofs(proofs)


def _settle(
    obligation: Obligation, facts: Sequence[Relation], effort: Effort, may_prove: bool
) -> Proof | ExactPoint | None:
    scope, condition = obligation.scope, obligation.condition
    if condition is None:
        assert isinstance(obligation.subterm, Sum)
        return _settle_series(obligation.subterm, scope, facts, effort, may_prove)
    if may_prove and (proof := meet_briefly(obligation, facts, effort)):
        return proof
    premise = (*scope, *obligation.case)
    question = Question(facts, premise, condition, also=variables_of(obligation.subterm))
    if (point := question.counterexample(effort)) is not None:
        return point
    return question.settle(effort) if may_prove else question.search(effort)


def _settle_series(
    series: Sum, scope: Statement, facts: Sequence[Relation], effort: Effort, may_prove: bool
) -> Proof | ExactPoint | None:
    variables = free_variables(series, *scope)
    search = afresh(effort.share(0.7).deadline)
    if may_prove and (
        proof := search.converges((*needed(facts, variables), *scope), series, search)
    ):
        return proof
    context = (*related(facts, variables), *scope)
    problem = Problem(context, accept=lambda point: _hole(series, point) is not None)
    return Hunt(problem, variables_of(series)).run(effort.deadline, 60)


def _hole(subterm: Expr, point: ExactPoint) -> Hole | None:
    """The evaluator's confirmation that the subterm has no value."""
    try:
        accurate_value(subterm, point, bits=1)
    except NoValue as error:
        return Hole(error.subterm, error.cause, point)
    return None
