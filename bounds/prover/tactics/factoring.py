"""The sign of a product, from the signs of its factors."""

from collections.abc import Iterator, Sequence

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
from bounds.algebra.terms import Term, product
from bounds.elaborate.steps import times as multiplied
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, exact, form, power, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.problem import Problem, Reduction


def factoring(problem: Problem) -> Iterator[Reduction]:
    """Give each factor the sign that it seems to have."""
    term, signs = problem.cleared
    coefficient, powers = factorise(term)
    if sum(powers.values()) < 2 or any(k < 1 or k.denominator != 1 for k in powers.values()):
        return
    if signs == NONZERO:
        yield _reduction(problem, [Constraint(b, NONZERO) for b in powers])
        return
    bases = sorted(powers, key=lambda base: -len(base.key))
    odd = [base for base in bases if powers[base] % 2]
    if signs == NULL:
        yield from (_reduction(problem, [Constraint(b, NULL)]) for b in bases)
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
        yield _reduction(problem, claims, [base for base in odd if base not in steady])


def _reduction(problem: Problem, claims: list[Constraint], joint: Sequence[Term] = ()) -> Reduction:
    """The first claim is about the product of the `joint` factors, if there are any."""

    def justify(writer: Writer) -> Theorem:
        coefficient, powers = factorise(problem.cleared.term)
        left = {base: k - (base in joint) for base, k in powers.items()}
        trees = [power(written(base), k) for base, k in left.items() if k]
        if joint:
            trees.append(written(claims[0].term))
            coefficient *= 1 if claims[0].term == product(joint) else -1
        premises = [
            arithmetic(signed(written(claim.term), claim.signs), form(claim), proof)
            for claim, proof in zip(claims, writer.proofs, strict=True)
        ]
        tree = multiplied(exact(coefficient), *trees)
        return writer.uncleared(conclude(problem.cleared, tree, *premises))

    return Reduction("factorise", tuple(map(problem.subgoal, claims)), justify)
