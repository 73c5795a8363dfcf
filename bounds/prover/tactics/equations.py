"""Equations: using those among the facts, and proving one as two inequalities."""

from collections.abc import Iterator
from functools import partial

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
from bounds.algebra.terms import Atom, Term
from bounds.algebra.trees import brief, describe
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, form, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Relation
from bounds.prover.engine.problem import Problem, Reduction


def equations(problem: Problem) -> Iterator[Reduction]:
    """Substitute for a variable that a fact fixes, or turn `=` and `!=` into inequalities."""
    for fact in (fact for fact in problem.facts if fact.signs == NULL):
        for x in sorted(fact.term.variables, key=lambda x: (x.integer, x)):
            if bound := solve(fact, x, problem.region):
                argument = f"put {describe(x.term)} = {brief(bound.value, 'its value')}"
                yield Reduction(
                    argument,
                    (problem.substituted({x: bound.value}),),
                    partial(_put, fact, x, bound.value),
                )
    term, signs = problem.claim
    if signs == NULL:
        both = (problem.subgoal(Constraint(term, side)) for side in (NONNEGATIVE, NONPOSITIVE))
        yield Reduction("each side is at most the other", tuple(both), _by_signs)
    if signs == NONZERO:
        for side in (POSITIVE, NEGATIVE):
            yield Reduction("", (problem.subgoal(Constraint(term, side)),), _by_signs)


def _put(fact: Constraint, x: Atom, value: Term, writer: Writer) -> Theorem:
    solved = Constraint(x.term - value, NULL)
    goal = Relation("=", written(x.term), written(value))
    equation = writer.reasoner.settle(arithmetic(goal, form(solved), writer.solved(fact, x)))
    return writer.substituted(0, {x: (value, equation)})


def _by_signs(writer: Writer) -> Theorem:
    tree = written(writer.claim.term)
    premises = (
        arithmetic(signed(tree, subgoal.claim.signs), form(subgoal.claim), proof)
        for subgoal, proof in zip(writer.subgoals, writer.proofs, strict=True)
    )
    return conclude(writer.claim, tree, *premises)
