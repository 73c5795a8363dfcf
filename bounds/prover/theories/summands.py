"""What holds of each term of a finite sum holds of the sum."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, permutations

from bounds.elaborate.calculus import for_all
from bounds.elaborate.connectives import apart
from bounds.elaborate.steps import ONE, ZERO, Stuck, gap, stated, supply, times, total
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.binders import EXTREMA
from bounds.logic.changes import WEAKER, exchanged
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Negation,
    Relation,
    Sum,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import factors_of, linear_in
from bounds.prover.theories.matching import at_values, bearing_values
from bounds.prover.theories.ranges import binders_in, law, range_key, summed, sums_in, term_at
from bounds.prover.theories.sums import places_of

_MOST_SUMS = 6
_MOST_INSTANCES = 4
_TWO = number(2)


def _keeps(op: Comparison, over: Binder, left: Expr, right: Expr) -> Theorem:
    return law(f"a sum keeps {WEAKER.get(op, op) if over.where else op}", over, f=left, g=right)


def _by_range(sums: Sequence[Binder]) -> list[list[Binder]]:
    groups: dict[Hashable, list[Binder]] = {}
    for each in sums:
        groups.setdefault(range_key(each), []).append(each)
    return [group for group in groups.values() if not all(map(is_scalar, group))]


def _signs(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    for each in [t for t in problem.terms if t in sums_in(t)][:_MOST_SUMS]:
        assert isinstance(each, Binder)
        if unsigned := context.met(_keeps(">=", each, each.term, ZERO)):
            yield context.met(_keeps(">", each, each.term, ZERO)) or unsigned


def _termwise(goal: Expr, context: Context) -> Theorem | None:
    """A goal that is linear in the sums over one range, from the same about their terms."""
    if not compares_numbers(goal) or goal.op == "!=":
        return None
    tiers, found = context.shared.tiers, []
    for group in (groups := _by_range(sums_in(goal))):
        parts = linear_in(gap(goal), group)
        rest, over = parts.pop(ONE, ZERO), apart(group[0], goal)
        if not parts or not all(core in group for core in parts):
            continue
        term = total(
            [times(c, term_at(s, over.index)) for s, c in parts.items() if isinstance(s, Binder)]
        )
        if rest != ZERO and len(groups) == 1:
            share = Binary(
                "/", Negation(rest), context.form(summed(ONE, over)) if over.where else _count(over)
            )
            if proof := context.follows(
                goal, context.met(_keeps(goal.op, over, term, share), tiers)
            ):
                return proof
        op = goal.op if rest == ZERO else WEAKER.get(goal.op, goal.op)
        is_likely = rest == ZERO or len(parts) > 1
        found.append(context.met(_keeps(op, over, term, ZERO), tiers if is_likely else 1))
    return context.follows(goal, *found)


def _count(over: Binder) -> Expr:
    return Binary("+", Binary("-", over.upper, over.lower), ONE)


def _both_signs(goal: Expr, context: Context) -> Theorem | None:
    """A bound on the absolute value of sums or extrema, from those on them and their opposite."""
    if not (compares_numbers(goal) and goal.op in ("<", "<=")):
        return None
    match goal.left:
        case Call("abs", (inner,)) if _by_range(sums_in(inner)) or _has_extremum(inner):
            sides = [Relation(goal.op, side, goal.right) for side in (inner, Negation(inner))]
            if first := context.prove(sides[0], context.shared.tiers):
                return context.follows(goal, first, context.prove(sides[1], context.shared.tiers))
    return None


def _has_extremum(term: Expr) -> bool:
    return any(binder.kind in EXTREMA for binder in binders_in([term]))


def _added_up(problem: Problem, context: Context) -> Iterator[Theorem]:
    """Each hypothesis on every index, added up over a range of the goal. It may take weights."""
    universals = [f for f in problem.facts if _is_universal_comparison(f.conclusion)]
    ranges = [b for b in dict.fromkeys(binders_in([problem.goal])) if _is_counted(b)]
    for binder in ranges[:_MOST_SUMS] if universals else ():
        ours, inside = context.opened(binder)
        for fact in universals:
            found = bearing_values(as_universal(fact.conclusion), [ours.term, problem.goal])
            near = [v for v in found if ours.index in free_variables(*v.values())]
            for values in near[:_MOST_INSTANCES]:
                with suppress(Rejected):
                    if instance := inside.met(at_values(fact, values)):
                        yield from _weighted(instance, ours, inside)


def _is_universal_comparison(formula: Expr) -> bool:
    indices, _, body = as_universal(formula)
    return bool(indices) and isinstance(body, Relation) and body.op != "!="


def _is_counted(binder: Binder) -> bool:
    return isinstance(summed(ONE, binder), Sum) or bool(sums_in(binder))


def _weighted(instance: Theorem, over: Binder, inside: Context) -> Iterator[Theorem]:
    claim, factors = stated(instance := inside.restated(instance)), factors_of(over.term)
    spoken_of = set(subterms(claim))
    weight = times(*(factor for factor in factors if factor not in spoken_of))
    is_shared = not spoken_of.isdisjoint(factors)
    for w in (
        dict.fromkeys([weight, ONE] if is_shared else [ONE]) if compares_numbers(claim) else ()
    ):
        op = WEAKER.get(claim.op, claim.op) if w != ONE else claim.op
        added = _keeps(op, over, times(w, claim.left), times(w, claim.right))
        goal = next(h for h in added.hypotheses if isinstance(h, Binder) and h.kind == "forall")

        def each(body: Expr) -> Theorem:
            if not (
                proof := instance if body == claim else inside.follows(inside.form(body), instance)
            ):
                raise Stuck("a weight may be negative")
            return proof if proof.conclusion == body else inside.knowing(proof).prove(body) or proof

        with suppress(Rejected):
            yield supply(added, for_all(goal, over.index, each))


def _compared(problem: Problem, context: Context) -> Iterator[Theorem | None]:
    """Two sums over one range, or a sum and the extreme value of a part of its term."""
    stated_ = [problem.goal, *(fact.conclusion for fact in context.known)]
    for group in _by_range(sums_in(*stated_)[:_MOST_SUMS]):
        for first, second in permutations(group[:4], 2):
            if {first, second} & {*sums_in(problem.goal)}:
                over = apart(first, second)
                yield _keeps("<=", over, over.term, term_at(second, over.index))
    extrema = [b for b in binders_in([problem.goal]) if b.kind != "sum"]
    for each in sums_in(problem.goal):
        for extremum in (b for b in extrema if range_key(b) == range_key(each)):
            over = apart(each, extremum)
            bound = exchanged(over.term, {term_at(extremum, over.index): extremum})
            if bound != over.term:
                yield from (_keeps(op, over, over.term, bound) for op in ("<=", ">="))


def _one_term(problem: Problem, _: Context) -> Iterator[Theorem]:
    """A sum against one of its terms that stands in the goal."""
    present = set(_outside_binders(problem.goal))
    for each in sums_in(problem.goal):
        for place in places_of(each, present):
            yield law("a sum is at least one term", each, f=each.term, j=place)


def _absolute(problem: Problem, _: Context) -> Iterator[Theorem]:
    for term in dict.fromkeys(subterms(problem.goal)):
        if isinstance(term, Call) and term.function == "abs":
            for each in (s for s in sums_in(term) if s in sums_in(problem.goal)):
                size = Call("abs", (each.term,))
                yield _keeps("<=", each, each.term, size)
                yield _keeps(">=", each, each.term, Negation(size))


def _cauchy_schwarz(goal: Expr, context: Context) -> Theorem | None:
    """For three sums over one range, of which one or two may just count it."""
    present = sums_in(goal, *(fact.conclusion for fact in context.known))
    is_curved = any(
        (isinstance(t, Call) and t.function == "sqrt")
        or (
            isinstance(t, Binary)
            and t.op in "^*"
            and all(map(free_variables, factors_of(t)))
            and sums_in(t)
        )
        for t in subterms(goal)
    )
    for group in _by_range(present) if is_curved and sums_in(goal) else ():
        over = apart(group[0], *group)
        terms = [*(term_at(each, over.index) for each in group[:4]), ONE]
        laws = (
            law("the Cauchy-Schwarz inequality for sums", over, f=f, g=g, h=h)
            for h in terms
            for f, g in combinations_with_replacement(terms, 2)
            if h not in (f, g) and _letters(h, over) <= _letters(f, over) | _letters(g, over)
        )
        if proof := context.follows(goal, *map(context.met, laws)):
            return proof
    return None


def _letters(term: Expr, over: Binder) -> frozenset[Expr]:
    return frozenset(free_variables(term) - {over.index})


def _jensen(goal: Expr, context: Context) -> Theorem | None:
    """A function of a mean against the mean of the function, by its tangent at that mean."""
    for outer in dict.fromkeys(_outside_binders(goal)):
        if not (children(outer) and sums_in(mean := children(outer)[0]) and _tangent(outer, mean)):
            continue
        for each in sums_in(goal):
            over = apart(each, goal)
            inner = (t for t in subterms(over.term) if over.index in free_variables(t))
            bent = {
                t: x for t in inner if _is_like(t, outer) and (x := _tangent(outer, children(t)[0]))
            }
            line = exchanged(over.term, bent)
            laws = (_keeps(op, over, over.term, line) for op in ("<=", ">=") if bent)
            if proof := context.follows(goal, *(context.met(x, 2) for x in laws)):
                return proof
    return None


def _outside_binders(node: Expr) -> Iterator[Expr]:
    if not isinstance(node, Binder):
        yield node
        for child in children(node):
            yield from _outside_binders(child)


def _is_like(term: Expr, outer: Expr) -> bool:
    if isinstance(term, Call) and isinstance(outer, Call):
        return term.function == outer.function
    are_powers = all(isinstance(t, Binary) and t.op == "^" for t in (term, outer))
    return are_powers and children(term)[1] == children(outer)[1]


def _tangent(outer: Expr, x: Expr) -> Expr | None:
    match outer:
        case Call("ln", (mean,)):
            slope: Expr = Binary("/", ONE, mean)
        case Call("exp", (mean,)):
            slope = outer
        case Call("sqrt", (mean,)):
            slope = Binary("/", ONE, times(_TWO, outer))
        case Binary("^", mean, p) if is_number(outer):
            slope = times(p, mean if p == _TWO else Binary("^", mean, Binary("-", p, ONE)))
        case _:
            return None
    return Binary("+", outer, times(slope, Binary("-", x, mean)))


THEORY = Theory(
    facts=[(0, _signs), (1, _added_up), (1, _one_term), (2, _absolute), (2, _compared)],
    tactics=[_termwise, _both_signs],
    last_resorts=[_cauchy_schwarz, _jensen],
)
