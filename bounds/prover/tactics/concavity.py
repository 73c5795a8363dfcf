"""A concave function is least at an end of its interval."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from bounds.algebra.calculus import derivative, differentiable
from bounds.algebra.signs import NONPOSITIVE, Constraint
from bounds.algebra.terms import Term
from bounds.prover.engine.axis import Axis
from bounds.prover.engine.paths import Path
from bounds.prover.engine.problem import Problem, Reduction, Subgoal


def concavity(problem: Problem) -> Iterator[Reduction]:
    """Check the claim at both bounds of a variable in which it is concave."""
    for x in problem.variables:
        if not problem.claim.ordered or not differentiable(problem.claim.term, x):
            continue
        axis = Axis(problem, x)
        for form in axis.forms() if axis.bounds[1] and axis.bounds[-1] else []:
            bend = derivative(derivative(form, x), x)
            if problem.samples.refute(Constraint(bend, NONPOSITIVE)):
                continue
            for low, high in product(axis.bounds[1], axis.bounds[-1]):
                with suppress(ArithmeticError):
                    yield _at_ends(axis, form, bend, low.value, high.value)


def _at_ends(axis: Axis, form: Term, bend: Term, low: Term, high: Term) -> Reduction:
    ends = [axis.at(form, low, 1), axis.at(form, high, -1)]
    subgoals = [Subgoal(axis.facts, Constraint(e.value, axis.problem.claim.signs)) for e in ends]
    subgoals += [check for end in ends for check in end.checks]
    inside = list(axis.along(axis.between((low, 1), (high, -1)), form, bend, NONPOSITIVE))
    argument = f"by concavity in {axis.name}, the worst case is at one of its bounds"
    anchors = list(zip((low, high), ends, strict=True))
    return Reduction(
        argument,
        (*subgoals, *inside),
        lambda writer: Path(axis, form, writer).concave(anchors, *inside),
        {
            subgoals[0]: "at one end",
            subgoals[1]: "at the other",
            inside[0]: "the second derivative",
        },
    )
