"""A series over an unknown sequence is compared with an explicit one, which the facts suggest."""

from collections.abc import Iterator

from bounds.elaborate.steps import ONE, function_of, supply, use
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import exchanged
from bounds.logic.fragments import is_scalar, scalar_part
from bounds.logic.terms import INFINITY, Binder, Relation, Sum, children
from bounds.prover.prove import afresh
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.ranges import binders_in
from bounds.prover.theories.unknowns import unknowns

_MOST_BOUNDS = 3


def _larger_terms(series: Binder, context: Context) -> Iterator[Sum]:
    """The explicit series that come of putting an upper bound for the one unknown in the term."""
    over, inside = context.opened(Sum(series.term, series.index, series.lower, INFINITY))
    match list(dict.fromkeys(unknowns(over.term)))[:2]:
        case [unknown, *inner] if set(inner) <= set(unknowns(unknown)) and is_number(unknown):
            facts = inside.facts_for(Relation("<=", unknown, ONE), inside.known, 0)
        case _:
            return
    bounds = []
    for formula in (fact.conclusion for fact in facts):
        if isinstance(formula, Relation) and formula.op != "!=":
            small, large = children(formula)[:: -1 if ">" in formula.op else 1]
            bounds += [large] * (small == unknown and is_scalar(large))

    for bound in bounds[::-1][:_MOST_BOUNDS]:
        yield Sum(exchanged(over.term, {unknown: bound}), over.index, over.lower, INFINITY)


def _compared(series: Binder, context: Context) -> Iterator[tuple[Theorem, Theorem]]:
    """That the series converges, and that it is at most an explicit one."""
    for larger in _larger_terms(series, context):
        if not (settles := converges(larger, context)):
            continue
        values = {"f": function_of(series.index, series.term), "m": series.lower}
        values["g"] = function_of(larger.index, larger.term)
        if own := context.met(supply(use("the comparison test", **values), settles), 2):
            yield own, supply(use("a series keeps <=", **values), own, settles)


def converges(series: Binder, context: Context) -> Theorem | None:
    """That a series has a value."""
    whole = Sum(series.term, series.index, series.lower, INFINITY)
    if not is_scalar(whole):
        return next((own for own, _ in _compared(whole, context)), None)
    facts = scalar_part(fact.conclusion for fact in context.facts)
    search = afresh(context.shared.effort.share(0.5).deadline)
    if (proof := search.converges(facts, whole, search)) is None:
        return None
    context.shared.proofs[proof.theorem] = proof
    return supply(proof.theorem, *context.facts)


def _bounds(problem: Problem, context: Context) -> Iterator[Theorem]:
    for series in dict.fromkeys(binders_in([problem.goal])):
        if isinstance(series, Sum) and series.upper == INFINITY and not is_scalar(series):
            yield from (bound for _, bound in _compared(series, context))


THEORY = Theory(facts=[(1, _bounds)])
