"""Taking logarithms of both sides, and undoing them."""

from collections.abc import Iterator
from functools import partial

from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.signs import NEGATIVE, NONZERO, POSITIVE, STRICT, Constraint, direction
from bounds.algebra.terms import MAX_EXPANDED_POWER, Atom, Rational, Term, monomial_term
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.steps import (
    assumed,
    gap,
    supply,
    times,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, form, formula, written
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Call, number
from bounds.prover.engine.problem import Problem, Reduction, Subgoal

_MAX_POWER = 6


def take_logarithms(problem: Problem) -> Iterator[Reduction]:
    """Compare the logarithms of the two sides, where one is an exponential or a high power."""
    region = problem.region
    facts = tuple(_in_logarithms(fact, region) for fact in problem.facts)
    term, signs = problem.cleared
    if any(atom.kind == "group" and _splits(atom.arg) for atom in term.atoms):
        return
    splits = _splits(term)
    for left, right in [split for split in splits if direction(region.sign(split[1]))] or splits:
        if problem.samples.sign(left) == NEGATIVE:
            left, right = -right, -left
        if problem.samples.sign(left) == NONZERO or problem.samples.sign(right) == NEGATIVE:
            continue
        greater, lesser = Constraint(left, POSITIVE), Constraint(right, POSITIVE)
        # If the right side is not positive, a positive left side exceeds it.
        sides = [greater] if problem.cleared.ordered else [greater, lesser]
        try:
            claim = Constraint(region.ln(left) - region.ln(right), signs)
        except ArithmeticError:
            continue
        main = Subgoal((*facts, greater, lesser), claim)
        checks = (
            problem.subgoal(problem.claim, side.negated())
            if problem.samples.refute(side)
            else problem.subgoal(side)
            for side in sides
        )
        yield Reduction(
            "take logarithms", (main, *checks), partial(_by_logarithms, problem, left, right)
        )
    if facts != problem.facts:
        yield Reduction(
            "take logarithms", (Subgoal(facts, problem.claim),), partial(_main, problem)
        )


def _main(problem: Problem, writer: Writer) -> Theorem:
    """The proof of the first subgoal, from the facts as they were before logarithms were taken."""
    proof = writer.proofs[0]
    for fact, changed in zip(problem.facts, writer.subgoals[0].facts, strict=False):
        if changed != fact and formula(changed) in proof.hypotheses:
            left, right = (Call("ln", (written(side),)) for side in _sides(fact, problem.region))
            law = use(f"exp reflects {COMPARISONS[fact.signs]}", a=left, b=right)
            proof = supply(proof, writer.apply(law, changed, assumed(formula(fact))))
    return proof


def _by_logarithms(problem: Problem, left: Term, right: Term, writer: Writer) -> Theorem:
    claim, sides = problem.cleared, [Constraint(side, POSITIVE) for side in (left, right)]
    a, b = (Call("ln", (written(side),)) for side in (left, right))
    law = use(f"exp keeps {COMPARISONS[claim.signs]}", a=a, b=b)
    law = writer.reasoner.met(law, _main(problem, writer))
    proof = writer.uncleared(writer.given(conclude(claim, gap(law), law), *sides))
    if claim.ordered:
        cases = (sides[0], sides[1].negated())
        tree = Binary("-", *map(form, cases))
        otherwise = conclude(claim, tree, *(assumed(formula(case)) for case in cases))
        proof = by_cases(sides[1], proof, writer.uncleared(otherwise))
    for side, check in reversed(list(zip(sides, writer.proofs[1:], strict=False))):
        is_proved = check.conclusion == formula(side)
        proof = supply(proof, check) if is_proved else by_cases(side, proof, check)
    return proof


def exponentiate(problem: Problem) -> Iterator[Reduction]:
    """Turn a sum of small multiples of logarithms into a comparison of products."""
    term, signs = problem.cleared
    groups = collect(term, lambda atom, _: atom.kind == "ln" and bool(atom.variables))
    rest = groups.pop((), Term({}))
    if not groups or any(len(kernel) > 1 or kernel[0][1] != 1 for kernel in groups):
        return
    first = next(iter(groups.values()))
    way = problem.region.sign(first)
    if way not in STRICT:
        return
    scaled = problem.region.divide(term, first * direction(way))
    logs = scaled - problem.region.divide(rest, first * direction(way))
    weights = list(logs.parts.values())
    if any(len(m) != 1 for m in logs.parts) or max(map(abs, weights)) > _MAX_POWER * logs.content:
        return
    claim = Constraint(problem.region.exp(scaled * (1 / logs.content)) - 1, signs)
    if not rest.variables or len(groups) == 1:
        divisor = first * direction(way) * logs.content
        justify = partial(_by_exponentials, problem.cleared, scaled * (1 / logs.content), divisor)
        yield Reduction("take exponentials", (problem.subgoal(claim),), justify)


def _by_exponentials(claim: Constraint, exponent: Term, divisor: Term, writer: Writer) -> Theorem:
    law = use(f"exp reflects {COMPARISONS[claim.signs]}", a=written(exponent), b=number(0))
    law = writer.reasoner.met(law, *writer.proofs)
    tree = times(gap(law), written(divisor))
    return writer.uncleared(conclude(claim, tree, law, writer.reasoner.sign(divisor)))


def _steep(atom: Atom, k: Rational) -> bool:
    high = max(abs(k.numerator), k.denominator) > MAX_EXPANDED_POWER
    return bool(atom.variables) and (atom.kind == "exp" or high)


def _splits(term: Term) -> list[tuple[Term, Term]]:
    """Ways to write the term as `left - right`, where one side has a single steep kernel."""
    groups = collect(term, _steep)
    parts = [monomial_term(kernel) * factor for kernel, factor in groups.items() if kernel]
    if len(groups) == 2:
        parts = parts[:1]
    return [(part, part - term) for part in parts] if 1 < len(groups) <= 3 else []


def _in_logarithms(fact: Constraint, region: Region) -> Constraint:
    if sides := _sides(fact, region):
        return Constraint(region.ln(sides[0]) - region.ln(sides[1]), fact.signs)
    return fact


def _sides(fact: Constraint, region: Region) -> tuple[Term, ...]:
    """Two positive terms of which the fact is the difference, if it has just one steep side."""
    splits = _splits(fact.term)
    if len(splits) != 1:
        return ()
    left, right = splits[0]
    if region.sign(left) == region.sign(right) == NEGATIVE:
        left, right = -right, -left
    return (left, right) if region.sign(left) == region.sign(right) == POSITIVE else ()
