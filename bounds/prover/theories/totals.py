"""Integrals and series of unknown terms: those over one range are merged and compared termwise."""

from collections.abc import Hashable, Iterator
from itertools import permutations
from typing import TypeGuard

from bounds.elaborate.connectives import apart
from bounds.elaborate.steps import ONE, ZERO, function_of, gap, parts, supply, use
from bounds.kernel.syntax import canonical, is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import WEAKER
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Sum,
    bind,
    children,
)
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import linear_in
from bounds.prover.theories.ranges import binders_in, term_at

_BETWEEN = "between two points"
_RANGES = {
    (False, False): _BETWEEN,
    (False, True): "up to infinity",
    (True, False): "from minus infinity",
    (True, True): "on the line",
}


def is_total(node: Expr) -> TypeGuard[Binder]:
    """Whether it is a series, or an integral over an interval or a set of real numbers."""
    if isinstance(node, Sum):
        return node.upper == INFINITY and is_number(node)
    if not (isinstance(node, Binder) and node.kind == "integral" and is_number(node)):
        return False
    is_endless = (node.lower, node.upper) == (MINUS_INFINITY, INFINITY)
    return node.index.sort is Sort.REAL and not node.index.random and len(node.where) <= is_endless


def exists(total: Binder) -> Expr:
    """That the total has a value."""
    kind = "summable" if isinstance(total, Sum) else "integrable"
    return bind(kind, total.term, total.index, total.lower, total.upper, total.where)


def _range(over: Binder) -> tuple[str, dict[str, Expr]]:
    if isinstance(over, Sum):
        return "in a series", {"m": over.lower}
    if over.where:
        return "on a set", {"P": function_of(over.index, over.where[0])}
    ends = {"a": over.lower, "b": over.upper}
    name = _RANGES[over.lower == MINUS_INFINITY, over.upper == INFINITY]
    return name, {x: end for x, end in ends.items() if end not in (INFINITY, MINUS_INFINITY)}


def _law(name: str, over: Binder, **terms: Expr) -> Theorem:
    kind, ends = _range(over)
    values = {x: function_of(over.index, t) if x in "fg" else t for x, t in terms.items()}
    return use(f"{name} {kind}", **ends, **values)


def _groups(goal: Expr) -> list[list[Binder]]:
    groups: dict[Hashable, list[Binder]] = {}
    for total in filter(is_total, dict.fromkeys(binders_in([goal]))):
        key = bind(total.kind, ONE, total.index, total.lower, total.upper, total.where)
        groups.setdefault(canonical(key), []).append(total)
    return list(groups.values())


def _merged(
    weights: dict[Binder, Expr], over: Binder, context: Context
) -> tuple[Expr, list[Theorem]] | None:
    """One term whose total is the weighted sum, and the theorems that say so. The first says that
    it has a total.
    """
    terms = [(term_at(total, over.index), c) for total, c in weights.items()]
    term, found = terms[0][0], list[Theorem]()
    for other, c in [(term, Binary("-", terms[0][1], ONE)), *terms[1:]]:
        law = supply(_law("totals combine", over, f=term, g=other, c=c), *found[:1])
        if not (met := context.met(law)):
            return None
        term, found = Binary("+", term, Binary("*", c, other)), [*parts(met), *found[1:]]
    return term, found


def _termwise(goal: Expr, context: Context) -> Theorem | None:
    """A goal that is linear in the totals over one range, from the same about their terms.

    Where some of them were worked out, it is first tried with those as they were written.
    """
    if not compares_numbers(goal) or goal.op == "!=":
        return None
    written = context.shared.pending[-1]
    if (
        compares_numbers(written)
        and _count(written) > _count(goal) > 0
        and (proof := context.follows(goal, *_bounds(written, context)))
    ):
        return proof
    return context.follows(goal, *_bounds(goal, context))


def _count(goal: Expr) -> int:
    return sum(map(len, _groups(goal)))


def _bounds(goal: Relation, context: Context) -> list[Theorem]:
    found: list[Theorem] = []
    for group in (groups := _groups(goal)):
        weights = linear_in(gap(goal), group)
        rest, over = weights.pop(ONE, ZERO), apart(group[0], goal)
        totals = {t: weights.pop(t) for t in group if t in weights}
        if not totals or (weights and len(groups) == 1):
            continue
        if not (merged := _merged(totals, over, context)):
            continue
        term, (has_total, *equations) = merged
        shares: list[dict[str, Expr]] = [{}]
        if _range(over)[0] == _BETWEEN:
            even = Binary("/", Negation(rest), Binary("-", over.upper, over.lower))
            shares = [{"c": c} for c in dict.fromkeys((even if rest != ZERO else ZERO, ZERO))]
        for share in shares:
            law = _law(f"a total keeps {WEAKER.get(goal.op, goal.op)}", over, f=term, **share)
            if bound := context.met(supply(law, has_total), context.shared.tiers):
                found += [bound, *equations]
                break
    return found


def _both_signs(goal: Expr, context: Context) -> Theorem | None:
    """A bound on the size of a total, from the bounds on it and on its opposite."""
    match goal:
        case Relation("<=", Call("abs", (inner,)), bound) if _groups(inner):
            sides = [Relation("<=", side, bound) for side in (inner, Negation(inner))]
            if first := context.prove(sides[0], context.shared.tiers):
                return context.follows(goal, first, context.prove(sides[1], context.shared.tiers))
    return None


def _cuts(problem: Problem, _: Context) -> Iterator[Theorem]:
    """A series, as its first terms and a later series of the same terms."""
    series = [total for total in binders_in(children(problem.goal)) if isinstance(total, Sum)]
    for whole, tail in permutations(filter(is_total, dict.fromkeys(series)), 2):
        term = function_of(whole.index, whole.term)
        if canonical(term) == canonical(function_of(tail.index, tail.term)):
            yield use("a series splits", f=term, m=whole.lower, j=Binary("-", tail.lower, ONE))


THEORY = Theory(facts=[(1, _cuts)], tactics=[_termwise, _both_signs])
