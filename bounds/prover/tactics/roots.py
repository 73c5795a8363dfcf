"""Raising both sides to a power, to be rid of a root."""

from collections.abc import Iterator
from functools import partial

from bounds.algebra.calculus import collect
from bounds.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, Constraint
from bounds.algebra.terms import ZERO, Atom, Term
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.steps import (
    assumed,
    gap,
    supply,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, form, formula, written
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, number
from bounds.prover.engine.problem import Problem, Reduction

_MAX_DEGREE = 4


def roots(problem: Problem) -> Iterator[Reduction]:
    """Put the summands with some root on one side, and compare powers of the two sides."""
    term, signs = problem.cleared
    rooted = {a for m in term.parts for a, k in m if k.denominator > 1 and a.kind != "exp"}
    for atom in sorted(rooted, key=lambda a: (-len(a), a))[:2]:
        left, degree = _with_root(term, atom)
        right = left - term
        if degree > _MAX_DEGREE or not right or not atom.variables:
            continue
        if problem.samples.sign(left) == NEGATIVE:
            left, right = -right, -left
        if problem.samples.sign(left) == NONZERO:
            continue
        greater, lesser = Constraint(left, NONNEGATIVE), Constraint(right, NONNEGATIVE)
        # If the right side is negative, a left side that is not exceeds it.
        sides = [greater] if problem.cleared.ordered else [greater, lesser]
        main = problem.subgoal(Constraint(left**degree - right**degree, signs), lesser)
        argument = "square both sides" if degree == 2 else f"raise both sides to the power {degree}"
        justify = partial(_by_powers, problem.cleared, greater, lesser, degree)
        yield Reduction(argument, (main, *map(problem.subgoal, sides)), justify)


def _by_powers(
    claim: Constraint, greater: Constraint, lesser: Constraint, degree: int, writer: Writer
) -> Theorem:
    a, b = written(greater.term), written(lesser.term)
    law = use(f"a power reflects {COMPARISONS[claim.signs]}", a=a, b=b, p=number(degree))
    law = writer.reasoner.met(
        law, writer.proofs[0], *(assumed(formula(c)) for c in (greater, lesser))
    )
    proof = conclude(claim, gap(law), law)
    if claim.ordered:
        cases = (greater, lesser.negated())
        tree = Binary("-", *map(form, cases))
        otherwise = conclude(claim, tree, *(assumed(formula(case)) for case in cases))
        proof = by_cases(lesser, writer.given(proof, greater, lesser), otherwise)
    return writer.uncleared(supply(proof, *writer.proofs[1:]))


def _with_root(term: Term, atom: Atom) -> tuple[Term, int]:
    groups = collect(term, lambda other, k: other == atom and k.denominator > 1)
    degree = max(int(kernel[0][1].denominator) for kernel in groups if kernel)
    return term - groups.get((), ZERO), degree
