"""Raising both sides to a power, to be rid of a root."""

from collections.abc import Iterator

from bounds.algebra.calculus import collect
from bounds.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, Constraint
from bounds.algebra.terms import ZERO, Atom, Term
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
        yield Reduction(argument, (main, *map(problem.subgoal, sides)))


def _with_root(term: Term, atom: Atom) -> tuple[Term, int]:
    groups = collect(term, lambda other, k: other == atom and k.denominator > 1)
    degree = max(int(kernel[0][1].denominator) for kernel in groups if kernel)
    return term - groups.get((), ZERO), degree
