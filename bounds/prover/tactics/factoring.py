"""The sign of a product, from the signs of its factors."""

from collections.abc import Iterator

from bounds.algebra.factors import factorise
from bounds.algebra.signs import (
    NEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
    direction,
    times,
)
from bounds.algebra.terms import product
from bounds.prover.engine.problem import Problem, Reduction


def factoring(problem: Problem) -> Iterator[Reduction]:
    """Give each factor the sign that it seems to have."""
    term, signs = problem.cleared
    coefficient, powers = factorise(term)
    if sum(powers.values()) < 2 or any(k < 1 or k.denominator != 1 for k in powers.values()):
        return
    if signs == NONZERO:
        yield Reduction("factorise", tuple(problem.subgoal(Constraint(b, NONZERO)) for b in powers))
        return
    bases = sorted(powers, key=lambda base: -len(base.key))
    odd = [base for base in bases if powers[base] % 2]
    if signs == NULL:
        yield from (Reduction("factorise", (problem.subgoal(Constraint(b, NULL)),)) for b in bases)
        return
    claims = [Constraint(b, NONZERO) for b in bases if b not in odd and signs == POSITIVE]
    overall = POSITIVE if coefficient > 0 else NEGATIVE
    steady = [base for base in odd[1:] if problem.samples.sign(base) != NONZERO]
    for base in steady:
        seen = problem.samples.sign(base) or POSITIVE
        claims.append(Constraint(base, seen | signs & NULL))
        overall = times(overall, seen)
    rest = product(base for base in odd if base not in steady) * direction(overall)
    if claims or len(odd) < len(bases):
        claims.insert(0, Constraint(rest, signs))
        yield Reduction("factorise", tuple(map(problem.subgoal, claims)))
