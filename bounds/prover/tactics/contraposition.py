"""Proving the contrapositive, when the hard function is in a fact."""

from collections.abc import Iterator
from functools import partial

from bounds.algebra.calculus import conditions
from bounds.algebra.region import is_range
from bounds.algebra.signs import Constraint
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.signs import opposed
from bounds.elaborate.steps import (
    assumed,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import formula
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.problem import Problem, Reduction, Subgoal


def contraposition(problem: Problem) -> Iterator[Reduction]:
    """Assume that the claim fails, and refute a fact."""
    links = [fact for fact in problem.facts if not is_range(fact) and fact.ordered]
    for fact in sorted(links, key=lambda fact: -len(fact.term.nested_atoms))[:3]:
        others = [other for other in problem.facts if other != fact]
        facts = (*others, *conditions(fact.term), problem.cleared.negated())
        justify = partial(_contraposed, fact, problem.cleared)
        yield Reduction("by contraposition", (Subgoal(facts, fact.negated()),), justify)


def _contraposed(fact: Constraint, claim: Constraint, writer: Writer) -> Theorem:
    absurd = opposed(fact, assumed(formula(fact)), writer.proofs[0])
    goal = formula(claim)
    return writer.uncleared(by_cases(claim, assumed(goal), connect(goal, absurd)))
