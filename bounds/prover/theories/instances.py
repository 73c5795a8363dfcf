"""The instances of universal hypotheses that speak of the terms at hand."""

from collections.abc import Iterator
from contextlib import suppress

from bounds.elaborate.steps import supply, use
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import as_universal
from bounds.logic.terms import Apply, Call, Relation
from bounds.prover.theories.context import Context, Problem, Theory, unknowns
from bounds.prover.theories.matching import Values, at_values, bearing_values

_DEEPEST = 3


def _by_hypothesis(problem: Problem, context: Context) -> Iterator[list[Theorem]]:
    depth = sum(isinstance(goal, Relation) for goal in context.shared.pending)
    stated = [fact.conclusion for fact in problem.facts]
    nodes = [problem.goal, *(f for f in stated if not as_universal(f).indices)]
    used = {rule.fact for rule in context.definitions.rules if isinstance(rule.head, Call)}
    for fact in (fact for fact in problem.facts if fact not in used):
        universal, found = as_universal(fact.conclusion), []
        if universal.indices and not (universal.guards and depth > _DEEPEST):
            for values in bearing_values(universal, nodes):
                with suppress(Rejected):
                    found.append((len(values) - len({*values.values()}), _instance(fact, values)))
            yield [instance for repeats, instance in found if repeats == min(r for r, _ in found)]


def _instance(fact: Theorem, values: Values) -> Theorem:
    """What holds at every outcome is taken at this one."""
    found = at_values(fact, values)
    if isinstance(claim := found.conclusion, Call) and claim.function == "surely":
        return supply(use("what is sure holds", A=claim.args[0]), found)
    return found


def _closest(problem: Problem, context: Context) -> Iterator[Theorem]:
    """Of each hypothesis, the instances that bring in the fewest new terms."""
    present = set(problem.terms)
    for found in _by_hypothesis(problem, context):
        terms = (unknowns(context.form(instance.conclusion)) for instance in found)
        news = [sum(isinstance(t, Apply) for t in set(each) - present) for each in terms]
        yield from (instance for instance, new in zip(found, news, strict=True) if new == min(news))


def _all(problem: Problem, context: Context) -> Iterator[Theorem]:
    for found in _by_hypothesis(problem, context):
        yield from found


THEORY = Theory(facts=[(0, _closest), (0, _closest), (2, _all)])
