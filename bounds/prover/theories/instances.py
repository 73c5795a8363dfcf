"""The instances of universal hypotheses, and of congruence, that speak of the terms at hand."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from bounds.elaborate.connectives import equal
from bounds.elaborate.steps import assumed, supply, use
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import as_universal
from bounds.logic.terms import Apply, Call, Relation, children
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Problem, Theory, unknowns
from bounds.prover.theories.matching import Values, at_values, bearing_values

_DEEPEST = 3
_MOST_PAIRS = 2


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


def _same_arguments(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """That a function has one value at two places of the goal, if those are shown to be equal."""
    applied = [t for t in dict.fromkeys(unknowns(problem.goal)) if isinstance(t, Apply)]
    called = (t for t in applied if not t.indexed and any(map(children, t.args)))
    pairs = (pair for pair in combinations(called, 2) if pair[0].head == pair[1].head)
    for first, second in islice(pairs, _MOST_PAIRS):
        places = [Relation("=", *pair) for pair in zip(first.args, second.args, strict=False)]
        places = [place for place in places if place.left != place.right]
        if len(first.args) == len(second.args) and all(map(compares_numbers, places)):
            yield context.met(equal(first, second, *map(assumed, places)), 2)


THEORY = Theory(facts=[(0, _closest), (0, _closest), (2, _all), (2, _same_arguments)])
