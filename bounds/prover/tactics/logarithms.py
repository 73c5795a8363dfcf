"""Taking logarithms of both sides, and undoing them."""

from collections.abc import Iterator

from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.signs import NEGATIVE, NONZERO, POSITIVE, STRICT, Constraint, direction
from bounds.algebra.terms import MAX_EXPANDED_POWER, Atom, Rational, Term, monomial_term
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
        yield Reduction("take logarithms", (main, *checks))
    if facts != problem.facts:
        yield Reduction("take logarithms", (Subgoal(facts, problem.claim),))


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
        yield Reduction("take exponentials", (problem.subgoal(claim),))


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
    splits = _splits(fact.term)
    if len(splits) != 1:
        return fact
    left, right = splits[0]
    if region.sign(left) == region.sign(right) == NEGATIVE:
        left, right = -right, -left
    if region.sign(left) == region.sign(right) == POSITIVE:
        return Constraint(region.ln(left) - region.ln(right), fact.signs)
    return fact
