"""Finite sums are linear, and their ranges can be shifted, turned, cut and swapped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bounds.elaborate.connectives import equal, flipped, left_of, rewritten, right_of, then
from bounds.elaborate.steps import ONE, ZERO, function_of, through, times, use
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import canonical, is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.binders import limits_of
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Relation,
    Sum,
    children,
    free_variables,
    subterms,
)
from bounds.prover.theories.context import Context, Problem, Theory, termwise
from bounds.prover.theories.linear import Linear, expand, factors_of
from bounds.prover.theories.matching import matched
from bounds.prover.theories.ranges import binders_in, distance, is_sum, law, summed, sums_in, tidy

_MOST_SUMS = 14
_MOST_PEELED = 3


def _tidy_indices(term: Expr, _: Context) -> Theorem | None:
    if isinstance(term, Apply):
        return tidy(term)
    if isinstance(term, Binder) and (found := [*filter(None, map(tidy, limits_of(term)))]):
        new = {left_of(equation): right_of(equation) for equation in found}
        lower, upper = (new.get(limit, limit) for limit in (term.lower, term.upper))
        return equal(term, replace(term, lower=lower, upper=upper), *found)
    return None


def _linear(term: Expr, context: Context) -> Theorem | None:
    if isinstance(term, Binder) and term.kind == "sum" and len(term.where) == 1 and limits_of(term):
        body, p = (function_of(term.index, part) for part in (term.term, *term.where))
        return use("a sum with a condition", f=body, P=p, m=term.lower, n=term.upper)
    if not is_sum(term) or (term.where and not is_number(term)):
        return None
    ours, _ = context.opened(term)
    kind, f, g = ("", "f", "g") if is_number(term) else (" for vectors", "F", "G")

    def exactly(left: Expr, right: Expr, name: str, **values: Expr) -> Theorem:
        return rewrite(Relation("=", summed(left, ours), right), law(name + kind, ours, **values))

    if ours.index not in free_variables(ours.term) and not term.where and term.term != ZERO:
        letter = "c" if is_number(term) else "U"
        if found := context.met(law(f"a constant sum{kind}", ours, **{letter: ours.term})):
            return found
    operator = Linear(
        lambda equation: termwise(summed(left_of(equation), ours), equation),
        lambda a, b: exactly(
            Binary("+", a, b),
            Binary("+", summed(a, ours), summed(b, ours)),
            "sums add",
            **{f: a, g: b},
        ),
        lambda c, a: exactly(
            Binary("*", c, a), Binary("*", c, summed(a, ours)), "a sum scales", c=c, **{f: a}
        ),
        lambda part: ours.index not in free_variables(part),
        ours.index,
    )
    return expand(operator, ours.term) or _inner_of_sums(ours, context)


def stays_outside(vector: Expr, context: Context) -> bool:
    """Whether its inner product with a sum is kept whole, so that no double sum is made."""
    has_sum = any(isinstance(part, Sum) for part in subterms(vector))
    return has_sum or not context.indices.isdisjoint(free_variables(vector))


def _inner_of_sums(total: Binder, context: Context) -> Theorem | None:
    factors = factors_of(total.term) if isinstance(total, Sum) else []
    for factor in (f for f in factors if isinstance(f, Call) and f.function == "inner"):
        for u, v in permutations(factor.args) if len(factor.args) == 2 else ():
            if total.index not in free_variables(v) and stays_outside(v, context):
                weight = times(*(other for other in factors if other is not factor))
                scaled = use("inner products scale", c=weight, U=u, W=v)
                each = through(total.term, Binary("*", weight, factor))
                if factor.args[0] is v:
                    each = then(
                        each, rewritten(right_of(each), use("inner products commute", U=v, V=u))
                    )
                entering = law("inner products enter a sum", total, F=Binary("*", weight, u), U=v)
                return then(termwise(total, then(each, flipped(scaled))), flipped(entering))
    return None


def _short(term: Expr, _: Context) -> Theorem | None:
    if not (isinstance(term, Sum) and is_sum(term) and is_number(term)):
        return None
    if (spread := distance(term.upper, term.lower)) is None or spread >= _MOST_PEELED:
        return None
    return law("an empty sum" if spread < 0 else "a sum's last term", term, f=term.term)


def _present(problem: Problem) -> list[Sum]:
    found = sums_in(problem.goal, *(fact.conclusion for fact in problem.facts))
    return [total for total in found if isinstance(total, Sum)][:_MOST_SUMS]


def _shifts(problem: Problem, context: Context) -> Iterator[Theorem]:
    """Each sum again, with its index alone in its lowest subscript."""
    for total in _present(problem):
        k = total.index
        places = [a for t in subterms(total.term) if isinstance(t, Apply) for a in t.args]
        places = [a for a in places if k in free_variables(a) and is_scalar(a)]
        if not places or free_variables(*places) - free_variables(total) - {k}:
            continue
        lowest = min(places, key=lambda place: distance(place, places[0]) or 0)
        for name, amount in (
            ("shifts", Binary("-", k, lowest)),
            ("reverses", Binary("+", k, lowest)),
        ):
            j = right_of(found) if (found := tidy(amount)) else amount
            if lowest != k and k not in free_variables(j):
                moved = law(f"a sum {name}", total, f=total.term, j=j)
                new, _ = context.opened(next(binders_in([right_of(moved)])))
                yield then(moved, (found := tidy(new.term)) and termwise(new, found))


def peeled(total: Sum, lower: Expr, upper: Expr) -> Theorem | None:
    """That a sum is the one between these slightly closer limits, and its other terms."""
    if 0 < (distance(total.upper, upper) or 0) <= _MOST_PEELED:
        step = law("a sum's last term", total, f=total.term)
    elif 0 < (distance(lower, total.lower) or 0) <= _MOST_PEELED:
        step = law("a sum's first term", total, f=total.term)
    else:
        return None
    sides = children(right_of(step))
    rest = sides[0] if distance(total.upper, upper) else sides[1]
    more = peeled(rest, lower, upper) if isinstance(rest, Sum) else None
    return then(equal(total, total), step, more and rewritten(right_of(step), more))


def _innermost(total: Sum, others: Sequence[Sum]) -> tuple[Expr, Expr]:
    lower = max((s.lower for s in others), key=lambda limit: distance(limit, total.lower) or 0)
    upper = min((s.upper for s in others), key=lambda limit: distance(limit, total.upper) or 0)
    return lower, upper


def _cuts(problem: Problem, _: Context) -> Iterator[Theorem | None]:
    """The sums of one term over different ranges, cut into common pieces."""
    families: dict[Expr, list[Sum]] = {}
    for total in _present(problem):
        families.setdefault(canonical(function_of(total.index, total.term)), []).append(total)
    for family in families.values():
        for total in family:
            yield peeled(total, *_innermost(total, [total, *family]))
        for total, part in permutations(family[:4], 2):
            if total.lower == part.lower and distance(total.upper, part.upper) is None:
                yield law("a sum splits", total, f=total.term, j=part.upper)
            elif total.upper == part.upper and distance(total.lower, part.lower) is None:
                yield law("a sum splits", total, f=total.term, j=Binary("-", part.lower, ONE))


def _ends(problem: Problem, context: Context) -> Iterator[Theorem]:
    """A sum without one of its terms, if that term stands in the goal."""
    present = set(subterms(problem.goal))
    for total in (s for s in sums_in(problem.goal) if isinstance(s, Sum)):
        for place in places_of(total, present):
            rest = Sum(total.term, total.index, total.lower, place)
            if place != total.upper:
                yield law("a sum splits", total, f=total.term, j=place)
            yield law("a sum's last term", rest, f=total.term)


def places_of(total: Binder, present: set[Expr]) -> list[Expr]:
    """The values of the index at which a part of the term is one of these."""
    patterns = [t for t in subterms(total.term) if isinstance(t, Apply) and total.index in t.args]
    found = (matched(p, t, [total.index], {}) for p in patterns for t in present)
    places = {values[total.index] for values in found if values}
    return sorted((p for p in places if total.index not in free_variables(p)), key=repr)[:3]


def _swaps(problem: Problem, context: Context) -> Iterator[Theorem]:
    """A double sum over a rectangle, a triangle or two sets, in the other order."""
    for total in sums_in(problem.goal):
        outer, inside = context.opened(total)
        factors = factors_of(outer.term)
        if len(found := [f for f in factors if is_sum(f) and type(f) is type(total)]) != 1:
            continue
        inner, _ = inside.opened(found[0])
        weight = times(*(factor for factor in factors if factor is not found[0]))
        scaled = flipped(law("a sum scales", inner, c=weight, f=inner.term))
        flat = termwise(outer, then(through(outer.term, Binary("*", weight, found[0])), scaled))
        f = function_of(outer.index, function_of(inner.index, Binary("*", weight, inner.term)))
        limits = {"m": outer.lower, "n": outer.upper}
        if outer.where:
            sets = (function_of(each.index, *each.where) for each in (outer, inner))
            if outer.index not in free_variables(*inner.where):
                swap = use("sums swap over a set", f=f, **dict(zip("PR", sets, strict=True)))
                yield then(flat, swap)
        elif outer.index not in free_variables(inner.lower, inner.upper):
            yield then(flat, use("sums swap", f=f, i=inner.lower, j=inner.upper, **limits))
        elif (inner.lower, inner.upper) == (outer.lower, outer.index):
            yield then(flat, use("sums over a triangle swap", f=f, **limits))


def _after(cuts: Iterable[Theorem | None], goal: Expr, context: Context) -> Theorem | None:
    if not (equations := [*filter(None, map(context.met, cuts))]):
        return None
    equation = rewritten(goal, *equations)
    proof = context.prove(right_of(equation), min(context.shared.tiers, 2))
    return proof and rewrite(goal, proof, equation)


def _aligned(goal: Expr, context: Context) -> Theorem | None:
    """The goal, once the sums with nearly the same range have been cut to one."""
    found = [total for total in sums_in(goal) if isinstance(total, Sum)]
    cuts = (peeled(total, *_innermost(total, [total, *found])) for total in found)
    return _after(cuts, goal, context)


def _without_last(goal: Expr, context: Context) -> Theorem | None:
    """The goal with the last terms of its sums apart, if a hypothesis stops short of those."""
    found = [total for total in sums_in(goal) if isinstance(total, Sum) and not is_scalar(total)]
    guards = (g for fact in context.facts for g in as_universal(fact.conclusion).guards)
    ends = {g.right for g in guards if isinstance(g, Relation) and g.op in ("<", "!=")}
    cuts = (peeled(s, s.lower, Binary("-", s.upper, ONE)) for s in found if s.upper in ends)
    return _after(cuts, goal, context)


THEORY = Theory(
    rewrites=[_tidy_indices, _short, _linear],
    facts=[(1, _swaps), (1, _shifts), (1, _cuts), (2, _ends), (2, _shifts), (2, _cuts)],
    tactics=[_aligned],
    last_resorts=[_without_last],
)
