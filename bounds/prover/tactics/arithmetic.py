"""Real arithmetic by z3, with more and more of the laws of ln and exp."""

import time
from collections.abc import Iterator
from functools import partial

from bounds.algebra import axioms
from bounds.algebra.axioms import Law
from bounds.algebra.region import Region, tightened
from bounds.algebra.smt import Encoding
from bounds.algebra.terms import Term
from bounds.elaborate.refutations import by_cases, refute
from bounds.elaborate.steps import (
    assumed,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import formula
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.problem import Problem, Reduction

_QUICK = 15_000
_PATIENT = 300_000
_CERTIFYING_SECONDS = 3


def arithmetic(problem: Problem) -> Iterator[Reduction | None]:
    """Show that the facts, some true lemmas and the negated claim have no common solution."""
    region = problem.region
    constraints = [*problem.facts, tightened(problem.cleared.negated().upright())]
    terms = [problem.claim.term, *(constraint.term for constraint in constraints)]
    base = axioms.plain_laws(constraints)
    unfinished = []
    for argument, lemmas, integers in _tiers(terms, region):
        laws = [*base, *lemmas]
        encoding = Encoding(axioms.clauses(constraints, laws), region, integers=integers)
        quick, patient = (
            Reduction(argument, (), partial(_refuted, problem, laws, integers, patience))
            for patience in (False, True)
        )
        refuted = encoding.refuted(_QUICK, problem.deadline)
        yield quick if refuted else None
        if refuted:  # and yet no certificate was found, which more lemmas would not mend
            unfinished = [(patient, encoding)]
            break
        if refuted is None:
            unfinished.append((patient, encoding))
    for reduction, encoding in unfinished:
        yield from [None] * 4
        yield reduction if encoding.refuted(_PATIENT, problem.deadline) else None


def _refuted(
    problem: Problem, laws: list[Law], integers: bool, patient: bool, writer: Writer
) -> Theorem:
    denial = problem.cleared.negated()
    deadline = min(problem.deadline, time.monotonic() + _CERTIFYING_SECONDS)
    facts = [*problem.facts, denial]
    powers = problem.region.cleared_factors(problem.claim).powers
    factors = sorted(
        (b for b, k in powers.items() if k == 1 and len(powers) > 1), key=lambda b: len(b.key)
    )
    absurd = refute(
        writer.reasoner, facts, laws, deadline, integers=integers, patient=patient, factors=factors
    )
    goal = formula(problem.cleared)
    return writer.uncleared(by_cases(problem.cleared, assumed(goal), connect(goal, absurd)))


def _tiers(terms: list[Term], region: Region) -> Iterator[tuple[str, list[Law], bool]]:
    """Each argument with its lemmas, and whether it treats integers as such."""
    yield "algebra", [], False
    if any(atom.integer for term in terms for atom in term.nested_atoms):
        yield "arithmetic on integers", [], True
    graph = axioms.points(terms, region, merged=False)
    if not any(point.log.variables for point in graph):
        return
    increasing = list(axioms.monotonicity(graph))
    yield "ln and exp are increasing", increasing, False
    merged = axioms.points(terms, region, merged=True)
    yield "ln(x) <= x - 1", list(axioms.tangents(merged, mutual=False)), False
    if len(merged) > len(graph):
        yield "ln and exp are increasing", list(axioms.monotonicity(merged)), False
    if len(graph) > 1:
        yield (
            "ln lies below its tangents",
            [*increasing, *axioms.tangents(graph, mutual=True)],
            False,
        )
