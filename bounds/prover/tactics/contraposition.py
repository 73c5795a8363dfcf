"""Proving the contrapositive, when the hard function is in a fact."""

from collections.abc import Iterator

from bounds.algebra.calculus import conditions
from bounds.algebra.region import is_range
from bounds.prover.engine.problem import Problem, Reduction, Subgoal


def contraposition(problem: Problem) -> Iterator[Reduction]:
    """Assume that the claim fails, and refute a fact."""
    links = [fact for fact in problem.facts if not is_range(fact) and fact.ordered]
    for fact in sorted(links, key=lambda fact: -len(fact.term.nested_atoms))[:3]:
        others = [other for other in problem.facts if other != fact]
        facts = (*others, *conditions(fact.term), problem.cleared.negated())
        yield Reduction("by contraposition", (Subgoal(facts, fact.negated()),))
