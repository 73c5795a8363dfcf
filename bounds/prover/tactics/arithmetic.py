"""Real arithmetic by z3, with more and more of the laws of ln and exp."""

from collections.abc import Iterator

from bounds.algebra import axioms
from bounds.algebra.region import Region, tightened
from bounds.algebra.smt import Clause, Encoding
from bounds.algebra.terms import Term
from bounds.prover.engine.problem import Problem, Reduction

_QUICK = 15_000
_PATIENT = 300_000


def arithmetic(problem: Problem) -> Iterator[Reduction | None]:
    """Show that the facts, some true lemmas and the negated claim have no common solution."""
    region = problem.region
    constraints = [*problem.facts, tightened(problem.cleared.negated().upright())]
    terms = [problem.claim.term, *(constraint.term for constraint in constraints)]
    base = axioms.plain_clauses(constraints)
    unfinished = []
    for argument, lemmas, integers in _tiers(terms, region):
        encoding = Encoding([*base, *lemmas], region, integers=integers)
        refuted = encoding.refuted(_QUICK, problem.deadline)
        if refuted is None:
            unfinished.append((argument, encoding))
        yield Reduction(argument) if refuted else None
    for argument, encoding in unfinished:
        yield from [None] * 4
        yield Reduction(argument) if encoding.refuted(_PATIENT, problem.deadline) else None


def _tiers(terms: list[Term], region: Region) -> Iterator[tuple[str, list[Clause], bool]]:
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
