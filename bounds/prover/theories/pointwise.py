"""What holds at every outcome holds on average. Jensen's inequality is that of a tangent."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

from bounds.elaborate.connectives import rewritten, right_of, without_parts
from bounds.elaborate.steps import ONE, ZERO, assumed, gap, split, supply, times, total, use
from bounds.kernel.logic import connect, rewrite, surely
from bounds.kernel.syntax import is_number, is_random, opposite
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import WEAKER
from bounds.logic.formulas import as_universal
from bounds.logic.terms import Apply, Binary, Call, Comparison, Expr, Relation, children, number
from bounds.prover.atoms import compares_numbers, is_square
from bounds.prover.theories.averages import exponent_of
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.independence import conditional
from bounds.prover.theories.linear import combination, factors_of
from bounds.prover.theories.outcomes import (
    PLAIN,
    Average,
    Kind,
    as_function,
    averages_in,
    chance_in,
    ends_of,
    is_fixed,
    linear_in,
    outermost,
    ranges_of,
    replaced,
)
from bounds.prover.theories.ranges import sums_in

_MOST_AVERAGES = 8
_MOST_PAIRS = 6
_MOST_EVENTS = 4
_TWO = number(2)


def _taken(kind: Kind, op: Comparison, left: Expr, right: Expr) -> Theorem:
    return kind.law(f"taking expectations of {op}", X=left, Y=right)


def present(problem: Problem, *functions: str) -> list[Average]:
    """The averages of the goal, and then those of the facts."""
    formulas = [
        problem.goal,
        *(f.conclusion for f in problem.facts if compares_numbers(f.conclusion)),
    ]
    return averages_in(formulas, *functions)[: 2 * _MOST_AVERAGES]


def _pointwise(goal: Expr, context: Context) -> Theorem | None:
    """A goal that is linear in some averages of one kind, from the same about their operands."""
    if not compares_numbers(goal) or goal.op == "!=":
        return None
    found = averages_in([goal])
    totals = [(s, each) for s in sums_in(goal) if (each := Average.at(s.term, ("E",)))]
    for kind in dict.fromkeys(each.kind for each in found):
        own: dict[Expr, Expr] = {each.term: each.integrand for each in found if each.kind == kind}
        own |= {s: replace(s, term=each.operand) for s, each in totals if each.kind == kind}
        parts = linear_in(gap(goal), own)
        operand = total([times(c, own.get(core, core)) for core, c in parts.items()])
        others = (*parts.values(), *(core for core in parts if core not in own))
        if not own.keys().isdisjoint(parts) and all(map(is_fixed, others)):
            law = context.met(_taken(kind, goal.op, operand, ZERO), context.shared.tiers)
            if proof := context.follows(goal, law):
                return proof
    return None


def _indicators_in(goal: Expr) -> list[Call]:
    found = (t for t in outermost([goal]) if isinstance(t, Call) and t.function == "indicator")
    return list(dict.fromkeys(found))


def _by_events(goal: Expr, context: Context) -> Theorem | None:
    """A goal about indicators, in each case of which events happen."""
    return _in_cases(goal, context) if 0 < len(_indicators_in(goal)) <= _MOST_EVENTS else None


def _in_cases(goal: Expr, context: Context) -> Theorem | None:
    if not (found := _indicators_in(goal)):
        return context.prove(goal)
    (event,), proofs = found[0].args, []
    denial = connect(Call("not", (event,)), assumed(opposite(event)))
    values = use("events that happen", A=event), supply(use("events that fail", A=event), denial)
    for case, value in zip((event, opposite(event)), values, strict=True):
        equation = rewritten(goal, value)
        if proof := _in_cases(right_of(equation), context.given(case)):
            proofs.append(without_parts(rewrite(goal, proof, equation), case))
        elif impossible := context.prove(opposite(case)):
            proofs.append(connect(goal, impossible, assumed(case)))
        else:
            return None
    return split(event, *proofs)


def _scaled(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """A product, with a bound in the place of one factor."""
    for _, operand, kind in averages_in([problem.goal], "E"):
        for factor in factors if len(factors := factors_of(operand)) > 1 else ():
            for op, bound in ranges_of(factor, context) if not _indicators_in(factor) else ():
                law = _taken(kind, WEAKER.get(op, op), operand, replaced(operand, factor, bound))
                yield context.met(law, 2)


def _on_a_good_event(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """A term has one bound on an event, and another everywhere."""
    claims = (as_universal(fact.conclusion) for fact in context.averaged.facts)
    events = [claim.guards[0] for claim in claims if len(claim.guards) == 1 and not claim.indices]
    for _, operand, kind in averages_in([problem.goal], "E"):
        for event in filter(is_random, events):
            share, ranges = Call("indicator", (event,)), list(ranges_of(operand, context))
            for (op, near), (other, far) in permutations(ranges, 2):
                if op == other:
                    bound = total([times(share, near), times(Binary("-", ONE, share), far)])
                    yield context.met(_taken(kind, op, operand, bound), 2)


def _signs(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    found = present(problem, "E")
    terms = {each.term for each in found}
    for _, operand, kind in found[:_MOST_AVERAGES]:
        if exponent_of(operand):
            yield _taken(kind, ">", operand, ZERO)
        elif is_square(operand) and kind.of(children(operand)[0]) in terms:
            yield kind.law("Jensen's inequality for a square", X=children(operand)[0])
        elif is_square(operand) or getattr(operand, "function", "") in ("abs", "norm", "sqrt"):
            yield _taken(kind, ">=", operand, ZERO)
        for op, bound in ranges_of(operand, context):
            yield _taken(kind, op, operand, bound)


def _of_facts(problem: Problem, context: Context) -> Iterator[Theorem]:
    """The expectation of each sure comparison, also times what is known where it conditions."""
    found = present(problem, "E")
    kinds = dict.fromkeys(each.kind for each in averages_in([problem.goal]))
    for fact in problem.facts:
        claim = fact.conclusion
        if not isinstance(claim, Relation) or is_fixed(claim) or claim.op == "!=":
            continue
        if any(map(is_random, fact.hypotheses)):
            continue
        for kind in kinds if compares_numbers(claim) else ():
            yield supply(_taken(kind, claim.op, claim.left, claim.right), surely(fact))
        for parts in filter(None, map(conditional, outermost([claim]))):
            for each in found:
                yield from _weighted(claim, each.operand, *parts)


def _weighted(claim: Relation, operand: Expr, averaged: Expr, given: Expr) -> Iterator[Theorem]:
    is_inner = isinstance(operand, Call) and operand.function == "inner"
    factors = children(operand) if is_inner else factors_of(operand)
    weight = times(*(factor for factor in factors if factor not in factors_of(averaged)))
    if weight != ONE and as_function(weight, given) and is_inner != compares_numbers(claim):
        sides = (
            Call("inner", (weight, x)) if is_inner else times(weight, x) for x in children(claim)
        )
        yield _taken(PLAIN, WEAKER.get(claim.op, claim.op), *sides)


def _jensen(problem: Problem, _context: Context) -> Iterator[Theorem]:
    found = present(problem, "E")
    for _, operand, kind in found[:_MOST_AVERAGES]:
        yield from _tangents(operand, kind)
    for outer in dict.fromkeys(outermost([problem.goal])):  # the function may stand only outside
        match outer:
            case Call("abs" | "exp" | "ln" | "sqrt" | "norm" as function, (inner, *rest)):
                if whole := _as_one_average(inner):
                    yield from _tangents(Call(function, (whole.operand, *rest)), whole.kind)
            case Binary("^", inner, exponent) if is_number(inner):
                if whole := _as_one_average(inner):
                    yield from _tangents(Binary("^", whole.operand, exponent), whole.kind)


def _as_one_average(term: Expr) -> Average | None:
    """The average that a sum of multiples of averages was, before it was multiplied out."""
    found = {t: each for t in outermost([term]) if (each := Average.at(t))}
    parts = linear_in(term, found)
    kinds = {each.kind for each in found.values()}
    if len(kinds) != 1 or not parts.keys() <= {*found, ONE} or any(map(is_random, parts.values())):
        return None
    terms = (times(c, found[x].integrand if x in found else x) for x, c in parts.items())
    return Average.at(kinds.pop().of(total(list(terms))))


def _tangents(operand: Expr, kind: Kind) -> Iterator[Theorem]:
    """Jensen's inequality for the outermost function, from its tangent at the mean."""
    match operand:
        case Call("norm", (x,)):
            yield kind.law("Jensen's inequality for a norm", M=x)
        case Call("norm", (x, order)) if order == _TWO:
            yield kind.law("Jensen's inequality for the 2-norm", M=x)
        case Call("abs", (x,)):
            yield _taken(kind, ">=", operand, x)
            yield _taken(kind, ">=", operand, Binary("-", ZERO, x))
        case Call("max" | "min" as function, parts):
            yield from (
                _taken(kind, ">=" if function == "max" else "<=", operand, x) for x in parts
            )
        case Call("exp" | "ln" | "sqrt" as function, (x,)):
            yield kind.law(f"Jensen's inequality for {function}", X=x)
        case Binary("/", top, x) if top == ONE:
            yield kind.law("Jensen's inequality for a reciprocal", X=x)
        case Binary("^", x, exponent) if exponent == _TWO:
            yield kind.law("Jensen's inequality for a square", X=x)
        case Binary("^", x, exponent) if is_fixed(exponent):
            for name in ("a power", "a root"):
                yield kind.law(f"Jensen's inequality for {name}", X=x, p=exponent)


def _convex(problem: Problem, context: Context) -> Iterator[Theorem]:
    """For an unknown function the tangent is in a hypothesis, whose instance this asks for."""
    outside = set(outermost([problem.goal]))
    for _, operand, kind in averages_in([problem.goal], "E"):
        match operand:
            case Apply(head, (x,), False) if is_fixed(head):
                at_mean = replace(operand, args=(kind.of(x),))
                if context.form(at_mean) in outside:
                    inner, both = context.averaged, Relation("<=", at_mean, operand)
                    facts = inner.facts_for(inner.form(both), inner.known, 2)
                    yield from _of_facts(Problem(problem.goal, facts, ()), context)


def _products(problem: Problem, _context: Context) -> Iterator[Theorem]:
    """A mixed moment against the squares, also about the means."""
    found = present(problem, "E")
    terms = {each.term for each in found}
    written = {each.term for each in averages_in([problem.goal], "E")}
    for _, operand, kind in found[:_MOST_AVERAGES]:
        if len(two := factors_of(operand)) != 2 or not all(map(is_number, two)):
            continue
        if not all(kind.of(Binary("^", x, _TWO)) in terms for x in two):
            continue
        for op in ("+", "-"):
            yield kind.law("Jensen's inequality for a square", X=Binary(op, *two))
        if all(kind.of(x) in written for x in two) and kind == PLAIN:
            two = [Binary("-", x, kind.of(x)) for x in two]
        yield kind.law("the Cauchy-Schwarz inequality for expectations", X=two[0], Y=two[1])


def _bounded(problem: Problem, context: Context) -> Iterator[Theorem]:
    for _, operand, kind in averages_in([problem.goal], "E"):
        parts = combination(exponent, is_fixed) if (exponent := exponent_of(operand)) else {}
        for x, weight in parts.items() if len(parts) == 1 else ():
            if ends := ends_of(x, context):
                yield kind.law("Hoeffding's lemma", X=x, t=weight, a=ends[0], b=ends[1])


def _compared(problem: Problem, _: Context) -> Iterator[Theorem]:
    """An average of the goal against one that a fact speaks of."""
    ours = averages_in([problem.goal])
    pairs = [
        (a, b)
        for a, b in product(ours, present(problem))
        if a != b and (a.kind, a.term.function) == (b.kind, b.term.function)
        if set(chance_in(a.operand)) & set(chance_in(b.operand))
    ]
    for a, b in pairs[:_MOST_PAIRS]:
        if a.term.function == "E":
            yield from (_taken(a.kind, op, a.operand, b.operand) for op in ("<=", ">="))
            continue
        for other in (b.operand, Call("not", (b.operand,))):
            yield a.kind.law("inclusion of events", A=a.operand, B=other)
            yield a.kind.law("inclusion of events", A=other, B=a.operand)


THEORY = Theory(
    facts=[
        (0, _signs),
        *(
            (1, source)
            for source in (_of_facts, _jensen, _products, _bounded, _scaled, _on_a_good_event)
        ),
        *((2, source) for source in (_compared, _convex)),
    ],
    tactics=[_by_events, _pointwise],
)
