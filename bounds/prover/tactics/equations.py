"""Equations: using those among the facts, and proving one as two inequalities."""

from collections.abc import Iterator

from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
)
from bounds.algebra.solving import solve
from bounds.algebra.trees import brief, describe
from bounds.prover.engine.problem import Problem, Reduction


def equations(problem: Problem) -> Iterator[Reduction]:
    """Substitute for a variable that a fact fixes, or turn `=` and `!=` into inequalities."""
    for fact in (fact for fact in problem.facts if fact.signs == NULL):
        for x in sorted(fact.term.variables, key=lambda x: (x.integer, x)):
            if bound := solve(fact, x, problem.region):
                argument = f"put {describe(x.term)} = {brief(bound.value, 'its value')}"
                yield Reduction(argument, (problem.substituted({x: bound.value}),))
    term, signs = problem.claim
    if signs == NULL:
        both = (problem.subgoal(Constraint(term, side)) for side in (NONNEGATIVE, NONPOSITIVE))
        yield Reduction("each side is at most the other", tuple(both))
    if signs == NONZERO:
        for side in (POSITIVE, NEGATIVE):
            yield Reduction("", (problem.subgoal(Constraint(term, side)),))
