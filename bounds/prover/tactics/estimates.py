"""Replacing a function by a bound on it, from the facts or from the library of lemmas."""

from collections.abc import Iterator
from contextlib import suppress

from bounds.prover.algebra.calculus import collect, linear
from bounds.prover.algebra.intervals import finite
from bounds.prover.algebra.region import is_range
from bounds.prover.algebra.signs import NONNEGATIVE, POSITIVE, STRICT, Constraint
from bounds.prover.algebra.terms import Atom, Term
from bounds.prover.engine.lemmas import LEMMAS, Lemma, U, parsed
from bounds.prover.engine.logarithms import Point, exponentials, logarithms, merged_logarithms
from bounds.prover.engine.problem import Problem, Reduction


def assumed_bounds(problem: Problem) -> Iterator[Reduction]:
    """Take away the multiple of a fact that cancels a function or a variable."""
    term, signs = problem.cleared
    if not problem.cleared.ordered:
        return
    for fact in problem.facts:
        if is_range(fact) or not fact.ordered:
            continue
        for atom in sorted(fact.term.atoms, key=lambda atom: -len(atom)):
            if atom.variables and (multiple := _multiple(problem, term, fact.term, atom)):
                rest = Constraint(term - multiple * fact.term, signs)
                yield _step(problem, "use the assumed bound", rest, multiple)
                if signs == fact.signs == POSITIVE:
                    weak = problem.subgoal(Constraint(rest.term, NONNEGATIVE))
                    strict = problem.subgoal(Constraint(multiple, POSITIVE))
                    yield Reduction("use the assumed bound", (weak, strict))
    for atom in term.atoms:
        span = problem.region.enclose(atom.term).rounded(6)
        for end, way in ((span.low, 1), (span.high, -1)):
            if atom.args and atom.variables and finite(end):
                slack = (atom.term - end) * way
                if multiple := _multiple(problem, term, slack, atom):
                    yield _step(problem, "", Constraint(term - multiple * slack, signs), multiple)


def library_bounds(problem: Problem) -> Iterator[Reduction]:
    """Replace a logarithm or an exponential by a lemma's bound, if the claim seems to survive."""
    if not problem.claim.ordered:
        return
    region = problem.region
    places: list[tuple[Term, str, Term, Term]] = []
    for term in dict.fromkeys([problem.claim.term, problem.cleared.term]):
        groups = collect(term, lambda atom, _: atom.kind == "exp").items()
        factors = [factor for kernel, factor in groups if kernel]
        for point, factor in zip(exponentials(term), factors, strict=True):
            if point.log.variables:
                places.append((term, "exp", point.log, factor))
    term = problem.cleared.term
    for point in [*merged_logarithms(term, region), *logarithms(term)]:
        for inverse in (point, Point(region.root(point.number, -1), -point.log)):
            weights = (
                _multiple(problem, term, -inverse.log, a) for a in point.log.atoms if a.variables
            )
            places += [(term, "ln", inverse.number, -w) for w in dict.fromkeys(weights) if w]
    for lemma in sorted(LEMMAS, key=lambda lemma: len(lemma.bound)):
        for term, function, argument, factor in places:
            if function == lemma.function:
                with suppress(ArithmeticError):
                    yield from _apply(problem, lemma, term, argument, factor)


def _apply(
    problem: Problem, lemma: Lemma, term: Term, argument: Term, factor: Term
) -> Iterator[Reduction]:
    """Use the lemma at `argument` on the summand `factor * function(argument)` of the claim."""
    region, samples = problem.region, problem.samples
    way = 1 if lemma.op == ">=" else -1
    bound, when = parsed(lemma)
    if samples.refute(Constraint(factor * way, NONNEGATIVE)):
        return
    needs = [Constraint(region.rewrite(c.term, {U: argument}), c.signs) for c in when]
    if any(map(samples.refute, needs)):
        return
    exact = region.ln(argument) if lemma.function == "ln" else region.exp(argument)
    rest = term + factor * (region.rewrite(bound, {U: argument}) - exact)
    claim = Constraint(rest, problem.claim.signs)
    if not samples.refute(claim):
        yield _step(problem, lemma.statement, claim, factor * way, *needs)


def _multiple(problem: Problem, term: Term, slack: Term, atom: Atom) -> Term | None:
    """The multiple of `slack` that cancels the atom in the term, if it seems not to be negative."""
    ours, theirs = linear(term, atom), linear(slack, atom)
    if not ours or not theirs or problem.region.sign(theirs[0]) not in STRICT:
        return None
    multiple = problem.region.divide(ours[0], theirs[0])
    return None if problem.samples.refute(Constraint(multiple, NONNEGATIVE)) else multiple


def _step(
    problem: Problem, argument: str, rest: Constraint, multiple: Term, *needs: Constraint
) -> Reduction:
    claims = (rest, Constraint(multiple, NONNEGATIVE), *needs)
    return Reduction(argument, tuple(map(problem.subgoal, claims)))
