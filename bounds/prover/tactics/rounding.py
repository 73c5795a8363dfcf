"""Floors and ceilings as integers that lie within 1 of their arguments."""

from collections.abc import Iterator
from functools import partial

from bounds.algebra.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, Constraint
from bounds.algebra.terms import Atom, Term, fresh
from bounds.algebra.trees import describe
from bounds.elaborate.steps import (
    parts,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import written
from bounds.kernel.theorem import Theorem
from bounds.numeric.intervals import finite
from bounds.prover.engine.problem import Problem, Reduction


def rounding(problem: Problem) -> Iterator[Reduction]:
    """Name a floor or a ceiling, and keep what defines it as facts."""
    terms = [problem.claim.term, *(fact.term for fact in problem.facts)]
    atoms = [
        a for term in terms for a in reversed(term.nested_atoms) if a.kind in ("floor", "ceil")
    ]
    for atom in atoms[:1]:
        named = fresh(describe(atom.term), problem.names, integer=True).term
        gap = (named - atom.arg) * (1 if atom.kind == "ceil" else -1)
        facts = [Constraint(gap, NONNEGATIVE), Constraint(gap - 1, NEGATIVE)]
        span = problem.region.enclose(atom.term)
        for end, signs in ((span.low, NONNEGATIVE), (span.high, NONPOSITIVE)):
            if finite(end):
                facts.append(Constraint(named - end, signs))
        subgoal = problem.substituted({atom: named}, *facts)
        yield Reduction("", (subgoal,), partial(_unnamed, named, atom))


def _unnamed(named: Term, atom: Atom, writer: Writer) -> Theorem:
    return writer.unnamed(named, atom.term, *parts(use(atom.kind, a=written(atom.arg))))
