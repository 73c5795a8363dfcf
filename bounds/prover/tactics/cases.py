"""Splitting into cases: on extremes, on signs that block simplification, and on small ranges."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bounds.algebra.calculus import collect, linear
from bounds.algebra.factors import factorise
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    STRICT,
    Constraint,
    direction,
)
from bounds.algebra.terms import Atom, Rational, Term, constant
from bounds.algebra.trees import brief, describe
from bounds.elaborate.steps import (
    assumed,
    supply,
    through,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import formula, rescaled, written
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Call
from bounds.numeric.intervals import finite
from bounds.prover.engine.problem import Problem, Reduction

_SMALL_RANGE = 24


def extremes(problem: Problem) -> Iterator[Reduction]:
    """Decide which argument a min, max or abs takes."""
    atoms = [atom for atom in _atoms(problem) if atom.kind in ("min", "max")]
    for atom in atoms[:2]:
        first, second = atom.args
        way = 1 if atom.kind == "max" else -1
        cases = [
            problem.substituted({atom: taken}, Constraint((taken - other) * way, NONNEGATIVE))
            for taken, other in ((first, second), (second, first))
        ]
        argument = f"by cases on {brief(atom.term, 'a ' + atom.kind)}"
        yield Reduction(argument, tuple(cases), partial(_by_argument, atom))


def _by_argument(atom: Atom, writer: Writer) -> Theorem:
    tree, cases = written(atom.term), [subgoal.facts[-1] for subgoal in writer.subgoals]
    assert isinstance(tree, Call)
    proofs = []
    for i, which in enumerate(("first", "second")):
        law = use(f"{tree.function} takes the {which}", **dict(zip("ab", tree.args, strict=False)))
        (need,) = scalar_part(law.hypotheses)
        law = supply(law, rescaled(need, cases[i], assumed(formula(cases[i])), 1, Fraction(1, 2)))
        equation = through(tree, written(atom.args[i]), law)
        proofs.append(
            writer.given(writer.substituted(i, {atom: (atom.args[i], equation)}), cases[i])
        )
    return writer.cases(cases, proofs)


def power_bases(problem: Problem) -> Iterator[Reduction]:
    """Settle the sign of a base, so that its power can be written with exp and ln."""
    powers = [atom for atom in _atoms(problem) if atom.kind == "power"]
    for atom in sorted(powers, key=len):
        yield from _by_sign(problem, atom.arg or atom.args[1])


def blocking_signs(problem: Problem) -> Iterator[Reduction]:
    """Settle the sign of a factor in a root, a logarithm or a denominator."""
    blocked: list[Term] = []
    for atom in _atoms(problem):
        if atom.kind in ("ln", "group"):
            blocked += [base for base in factorise(atom.arg).powers if base != atom.arg]
    blocked += [base for base, k in factorise(problem.claim.term).powers.items() if k < 0]
    for fact in problem.facts:
        bases = factorise(fact.term).powers
        related = fact.term.variables & problem.claim.term.variables
        if related and (fact.signs == NONZERO or len(bases) > 1):
            blocked += sorted(bases, key=lambda base: len(base.key))[:1]
    for term in dict.fromkeys(blocked):
        yield from _by_sign(problem, term)


def useful_signs(problem: Problem) -> Iterator[Reduction]:
    """Settle the sign of a factor of the claim, or of the coefficient of a function in it."""
    term = problem.cleared.term
    groups = collect(term, lambda a, _: a.kind in ("ln", "exp") and bool(a.variables))
    factors = [base for part in [term, *groups.values()] for base in factorise(part).powers]
    lines = (linear(fact.term, x) for fact in problem.facts for x in problem.variables)
    slopes = [base for line in lines if line for base in factorise(line[0]).powers]
    inner = [a.arg - int(a.kind == "ln") for a in term.nested_atoms if a.kind in ("ln", "exp")]
    candidates = [*factors, *slopes, *(x.term for x in problem.variables), *inner]
    for candidate in dict.fromkeys(candidates):
        if len(candidate.parts) < min(len(term.parts), 4):
            yield from _by_sign(problem, candidate)


def small_integers(problem: Problem) -> Iterator[Reduction]:
    """Try each value of an integer with few, or set its least value apart."""
    for x in (x for x in problem.variables if x.integer):
        span = problem.region.enclose(x.term)
        name = describe(x.term)
        if span.bounded and span.high - span.low <= _SMALL_RANGE:
            values = range(int(span.low.ceil()), int(span.high.floor()) + 1)
            cases = tuple(problem.substituted({x: constant(value)}) for value in values)
            yield Reduction(f"try each value of {name}", cases, partial(_by_values, x, values))
        elif finite(span.low):
            rest = problem.subgoal(problem.claim, Constraint(x.term - span.low, POSITIVE))
            least = problem.substituted({x: constant(span.low)})
            yield Reduction(
                f"treat {name} = {span.low} apart", (rest, least), partial(_by_least, x, span.low)
            )


def _at_value(x: Atom, value: Rational, i: int, writer: Writer) -> Theorem:
    equation = assumed(formula(Constraint(x.term - value, NULL)))
    return writer.substituted(i, {x: (constant(value), equation)})


def _by_values(x: Atom, values: range, writer: Writer) -> Theorem:
    proofs = [_at_value(x, value, i, writer) for i, value in enumerate(values)]
    return writer.cases([Constraint(x.term - value, NULL) for value in values], proofs)


def _by_least(x: Atom, least: Rational, writer: Writer) -> Theorem:
    cases = [Constraint(x.term - least, signs) for signs in (POSITIVE, NULL)]
    return writer.cases(cases, [writer.proofs[0], _at_value(x, least, 1, writer)])


def _atoms(problem: Problem) -> list[Atom]:
    terms = [problem.claim.term, *(fact.term for fact in problem.facts)]
    return list(dict.fromkeys(atom for term in terms for atom in term.nested_atoms))


def _by_sign(problem: Problem, term: Term) -> Iterator[Reduction]:
    known = problem.region.sign(term)
    if known in STRICT or known == NULL or not term.variables:
        return
    seen = problem.samples.sign(term)
    if seen != NONZERO and seen and not direction(known):
        for signs in (seen, NONNEGATIVE if seen == POSITIVE else NONPOSITIVE):
            fact = Constraint(term, signs).upright()
            yield Reduction("", (problem.subgoal(problem.claim, fact), problem.subgoal(fact)), _cut)
        return
    cases = [Constraint(term, signs) for signs in (POSITIVE, NEGATIVE, NULL) if signs & known]
    subgoals = tuple(problem.subgoal(problem.claim, case) for case in cases)
    argument = f"by cases on the sign of {brief(term, 'a subterm')}"
    yield Reduction(argument, subgoals, lambda writer: writer.cases(cases, writer.proofs))


def _cut(writer: Writer) -> Theorem:
    return supply(*writer.proofs)
