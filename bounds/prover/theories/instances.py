"""The instances of universal hypotheses, and of congruence, that speak of the terms at hand."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, product

from bounds.elaborate.connectives import apart, equal, right_of, then
from bounds.elaborate.steps import assumed, supply, use
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import Universal, as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Relation,
    children,
    free_variables,
    substitute,
)
from bounds.prover.theories.context import Context, Problem, Theory, termwise
from bounds.prover.theories.matching import Values, at_values, bearing_values
from bounds.prover.theories.optima import stationary
from bounds.prover.theories.ranges import range_key, term_at
from bounds.prover.theories.totals import is_total
from bounds.prover.theories.unknowns import unknowns

_DEEPEST = 4
_MOST_PAIRS = 2
_VALUED = (Sort.INTEGER, Sort.REAL, Sort.VECTOR, Sort.MATRIX)


def _by_hypothesis(problem: Problem, context: Context) -> Iterator[list[Theorem]]:
    depth = sum(isinstance(goal, Relation) for goal in context.shared.pending)
    stated = [fact.conclusion for fact in problem.facts]
    nodes = [problem.goal, *(f for f in stated if not as_universal(f).indices)]
    nodes += problem.written[:1]  # a hypothesis may speak of a name that the goal had
    used = {rule.fact for rule in context.definitions.rules if isinstance(rule.head, Call)}
    for fact in (fact for fact in problem.facts if fact not in used):
        universal, found = as_universal(fact.conclusion), []
        is_too_far = (universal.guards and depth > _DEEPEST) or context.shared.effort.remaining < 0
        if universal.indices and not is_too_far:
            bearing = [*bearing_values(universal, nodes)] or [*_at_hand(universal, context)]
            for values in (*bearing, *_tightest(universal)):
                with suppress(Rejected):
                    found.append((len(values) - len({*values.values()}), _instance(fact, values)))
            yield [instance for repeats, instance in found if repeats == min(r for r, _ in found)]


def _at_hand(universal: Universal, context: Context) -> Iterator[Values]:
    """A law on a range is taken at an index that is being run over the same range."""
    stated = {fact.conclusion for fact in context.facts}
    for x in context.indices if len(universal.indices) == 1 and universal.guards else ():
        values = {universal.indices[0]: x}
        guards = (substitute(guard, values) for guard in universal.guards)
        if not x.sort.is_number and stated.issuperset(guards):
            yield values


def _tightest(universal: Universal) -> Iterator[Values]:
    """A bound with a free parameter is taken at its best value."""
    for x in universal.indices if len(universal.indices) == 1 else ():
        yield from ({x: value} for value in stationary(universal.body, x))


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


def _detached(problem: Problem, _: Context) -> Iterator[Theorem]:
    """What an implication concludes. Its conditions are left to be proved."""
    for fact in problem.facts:
        indices, guards, body = as_universal(fact.conclusion)
        if guards and not indices and free_variables(body) & free_variables(problem.goal):
            with suppress(Rejected):
                yield at_values(fact, {})


def _same_parts(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """That a term of the goal equals a like one, if the parts in which they differ do."""
    own = dict.fromkeys(unknowns(problem.goal))
    others = (term for term in problem.terms if term not in own and is_total(term))
    pairs = chain(combinations(own, 2), product(own, others))
    for first, second in islice((pair for pair in pairs if _are_alike(*pair)), _MOST_PAIRS):
        if isinstance(first, Binder) and isinstance(second, Binder):
            ours, inside = context.opened(apart(first, second))
            same = inside.prove(Relation("=", ours.term, term_at(second, ours.index)), 2)
            step = same and then(equal(first, ours), termwise(ours, same))
            yield step and then(step, equal(right_of(step), second))
        else:
            places = zip(children(first), children(second), strict=True)
            needs = (assumed(Relation("=", a, b)) for a, b in places if a != b)
            yield context.met(equal(first, second, *needs), 2)


def _are_alike(first: Expr, second: Expr) -> bool:
    """Sums and averages have theories of their own."""
    match first, second:
        case Binder(kind=kind), Binder() if kind == second.kind != "sum":
            return first.index.sort is second.index.sort and range_key(first) == range_key(second)
        case Apply(head, args, False), Apply(other, others, False) if head == other:
            pairs = [(a, b) for a, b in zip(args, others, strict=False) if a != b]
            are_terms = all(sort_of(x) in _VALUED for pair in pairs for x in pair)
            return len(args) == len(others) and are_terms and any(map(children, args))
    return False


THEORY = Theory(facts=[(0, _closest), (0, _closest), (1, _detached), (2, _all), (2, _same_parts)])
