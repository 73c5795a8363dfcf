"""Replacing a function by a bound on it, from the facts or from the library of lemmas."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from bounds.algebra.calculus import collect, linear
from bounds.algebra.logarithms import exponentials, logarithms, merged_logarithms
from bounds.algebra.region import is_range
from bounds.algebra.signs import NONNEGATIVE, POSITIVE, STRICT, Constraint
from bounds.algebra.terms import ONE, Atom, Term
from bounds.elaborate.steps import (
    assumed,
    supply,
    times,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, form, formula, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Binary, Expr, Negation
from bounds.numeric.intervals import finite
from bounds.prover.engine.lemmas import LEMMAS, Lemma, U, parsed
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
                slack = partial(_assumed, fact)
                yield _step(problem, "use the assumed bound", slack, rest, multiple)
                if signs == fact.signs == POSITIVE:
                    weak = problem.subgoal(Constraint(rest.term, NONNEGATIVE))
                    strict = problem.subgoal(Constraint(multiple, POSITIVE))
                    yield Reduction(
                        "use the assumed bound", (weak, strict), partial(_with_slack, slack, True)
                    )
    for atom in term.atoms:
        span = problem.region.enclose(atom.term).rounded(6)
        for end, way in ((span.low, 1), (span.high, -1)):
            if atom.args and atom.variables and finite(end):
                room = (atom.term - end) * way
                if multiple := _multiple(problem, term, room, atom):
                    slack = partial(_evident, Constraint(room, NONNEGATIVE))
                    yield _step(
                        problem, "", slack, Constraint(term - multiple * room, signs), multiple
                    )


Slack: TypeAlias = Callable[[Writer], tuple[Expr, Theorem]]
"""Gives a tree that the second subgoal's term multiplies, and why that is not negative."""


def _assumed(fact: Constraint, _: Writer) -> tuple[Expr, Theorem]:
    return form(fact), assumed(formula(fact))


def _evident(fact: Constraint, writer: Writer) -> tuple[Expr, Theorem]:
    return form(fact), writer.derive(fact)


def _with_slack(slack: Slack, is_cleared: bool, writer: Writer) -> Theorem:
    """The claim is the first subgoal, plus the second times the slack."""
    rest, multiple = (form(subgoal.claim) for subgoal in writer.subgoals[:2])
    tree, law = slack(writer)
    claim = writer.reasoner.region.clear(writer.claim) if is_cleared else writer.claim
    proof = conclude(claim, Binary("+", rest, times(multiple, tree)), law, *writer.proofs[:2])
    return writer.uncleared(proof) if is_cleared else proof


class _Place(NamedTuple):
    """The summand `factor * function(argument)`, of the claim or of an exponent in it."""

    function: str
    argument: Term
    factor: Term
    claim: Term
    inside: Term | None = None
    """The summand of the claim in whose exponent it stands."""


def library_bounds(problem: Problem) -> Iterator[Reduction]:
    """Replace a logarithm or an exponential by a lemma's bound, if the claim seems to survive."""
    places = list(_places(problem)) if problem.claim.ordered else []
    for lemma in sorted(LEMMAS, key=lambda lemma: len(lemma.bound)):
        for place in places:
            if place.function == lemma.function:
                with suppress(ArithmeticError):
                    yield from _apply(problem, lemma, place)


def _places(problem: Problem) -> Iterator[_Place]:
    for term in dict.fromkeys([problem.claim.term, problem.cleared.term]):
        groups = collect(term, lambda atom, _: atom.kind == "exp")
        factors = [factor for kernel, factor in groups.items() if kernel]
        for point, factor in zip(exponentials(term), factors, strict=True):
            if point.log.variables:
                yield _Place("exp", point.log, factor, term)
            if term == problem.claim.term:
                for argument, weight in _logarithms(problem, point.log):
                    yield _Place("ln", argument, weight, term, factor * point.number)
    for argument, weight in _logarithms(problem, problem.cleared.term):
        yield _Place("ln", argument, weight, problem.cleared.term)


def _logarithms(problem: Problem, term: Term) -> Iterator[tuple[Term, Term]]:
    """The argument and the coefficient of each logarithm, and of its negative."""
    for number, log in [*merged_logarithms(term, problem.region), *logarithms(term)]:
        weights = (
            parts[0] * (1 / c)
            for ((atom, _),), c in log.parts.items()
            if atom.variables and (parts := linear(term, atom))
        )
        for weight in dict.fromkeys(weights):
            yield number, weight
            yield problem.region.root(number, -1), -weight


def _apply(problem: Problem, lemma: Lemma, place: _Place) -> Iterator[Reduction]:
    region, samples = problem.region, problem.samples
    bound, when = parsed(lemma)
    weight = place.factor * (place.inside or ONE) * (1 if lemma.op == ">=" else -1)
    if samples.refute(Constraint(weight, NONNEGATIVE)):
        return
    needs = [Constraint(region.rewrite(c.term, {U: place.argument}), c.signs) for c in when]
    if any(map(samples.refute, needs)):
        return
    value = region.ln(place.argument) if lemma.function == "ln" else region.exp(place.argument)
    error = region.rewrite(bound, {U: place.argument}) - value
    change = exponent = place.factor * error
    if place.inside:
        change = place.inside * (region.exp(change) - 1)
    claim = Constraint(place.claim + change, problem.claim.signs)
    if not samples.refute(claim):
        way = -1 if lemma.op == ">=" else 1
        slack = partial(_estimated, lemma, place, Constraint(error * way, NONNEGATIVE))
        claims = (claim, Constraint(weight, NONNEGATIVE), *needs)
        justify = partial(_with_slack, slack, place.claim != problem.claim.term)
        if place.inside:
            justify = partial(_in_exponent, slack, place.inside, exponent)
        yield Reduction(lemma.statement, tuple(map(problem.subgoal, claims)), justify)


def _estimated(
    lemma: Lemma, place: _Place, room: Constraint, writer: Writer
) -> tuple[Expr, Theorem]:
    law = use(lemma.name, a=written(place.argument))
    return form(room), writer.apply(law, room, *writer.proofs[2:])


def _in_exponent(slack: Slack, summand: Term, exponent: Term, writer: Writer) -> Theorem:
    rest, weight = (form(subgoal.claim) for subgoal in writer.subgoals[:2])
    tree, estimate = slack(writer)
    law = use("exp - 1 keeps signs", a=written(summand), b=written(exponent))
    (need,) = scalar_part(law.hypotheses)
    law = supply(law, arithmetic(need, Negation(times(weight, tree)), estimate, writer.proofs[1]))
    change, proof = writer.reasoner.read(law)
    return conclude(writer.claim, Binary("-", rest, form(change)), proof, writer.proofs[0])


def _multiple(problem: Problem, term: Term, slack: Term, atom: Atom) -> Term | None:
    """The multiple of `slack` that cancels the atom in the term, if it seems not to be negative."""
    ours, theirs = linear(term, atom), linear(slack, atom)
    if not ours or not theirs or problem.region.sign(theirs[0]) not in STRICT:
        return None
    multiple = problem.region.divide(ours[0], theirs[0])
    return None if problem.samples.refute(Constraint(multiple, NONNEGATIVE)) else multiple


def _step(
    problem: Problem, argument: str, slack: Slack, rest: Constraint, multiple: Term
) -> Reduction:
    claims = (rest, Constraint(multiple, NONNEGATIVE))
    return Reduction(
        argument, tuple(map(problem.subgoal, claims)), partial(_with_slack, slack, True)
    )
