"""Whether intervals settle a problem on a box, and the kernel's proof if they do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from flint import fmpq

from bounds.algebra.calculus import conditions, derivative, differentiable
from bounds.algebra.enclosure import Enclosure
from bounds.algebra.knowledge import Knowledge
from bounds.algebra.region import ends, is_range
from bounds.algebra.signs import Constraint, direction, within
from bounds.algebra.terms import Atom, Rational, Term, unknown
from bounds.elaborate.calculus import END, between, by_continuity, on_the_way, rises, slope_has_sign
from bounds.elaborate.reasoner import Reasoner
from bounds.elaborate.signs import opposed
from bounds.elaborate.steps import assumed, gap, split, times, total, with_values
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, exact, formula, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import congruence, connect
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    Binary,
    Expr,
    Negation,
    Relation,
    Variable,
    free_variables,
    substitute,
)
from bounds.numeric.intervals import Interval, finite, point
from bounds.prover.engine.problem import Problem

Box: TypeAlias = dict[Atom, Interval]
_FLAT = point(fmpq(0))


class _Move(NamedTuple):
    """A variable is put at `centre`, at a cost that its slope there bounds."""

    x: Atom
    centre: Rational
    slope: Interval
    least: Rational


def settling(problem: Problem, box: Box) -> Callable[[Writer], Theorem] | None:
    """A way to prove the claim from the box's bounds, if it holds or a fact fails there."""
    whole = {**problem.region.box, **box}
    values = Enclosure(whole)
    for fact in problem.facts:
        if not is_range(fact) and not values.term(fact.term).signs & fact.signs:
            return partial(_excluded, whole, fact)
    for claim in dict.fromkeys([problem.claim, problem.cleared]):
        if within(values.term(claim.term).signs, claim.signs):
            return partial(_enclosed, whole, claim)
    term, signs = problem.claim
    closed = {
        x: Interval(s.low, s.high, not finite(s.low), not finite(s.high)) for x, s in box.items()
    }
    if problem.claim.ordered and (moves := _moves(term, closed)):
        least = Enclosure({**closed, **{m.x: point(m.centre) for m in moves}}).term(term)
        if within(least.plus(point(sum(m.least for m in moves))).signs, signs):
            return partial(_by_slopes, box, closed, moves)
    return None


def _moves(term: Term, box: Box) -> list[_Move]:
    """By the mean value theorem, how far the term can be below its value at a corner or centre."""
    values, moves = Enclosure(box), []
    for x, span in box.items():
        smooth = all(within(values.term(c.term).signs, c.signs) for c in conditions(term, x))
        if not smooth or not differentiable(term, x):
            return []
        slope = values.term(derivative(term, x))
        way = direction(slope.signs)
        if way and finite(end := span.low if way > 0 else span.high):
            moves.append(_Move(x, end, _FLAT, 0))
        elif span.bounded and slope.bounded:
            centre = (span.low + span.high) / 2
            slope = slope.rounded(6)
            moves.append(_Move(x, centre, slope, slope.times(span.plus(point(-centre))).low))
    return moves


def _shown(box: Box, goal: Constraint) -> Theorem:
    reasoner = Reasoner(Knowledge(box, ()))
    tree, premises = reasoner.evidence(*goal)
    return reasoner.settle(conclude(goal, tree, *premises))


def _excluded(box: Box, fact: Constraint, writer: Writer) -> Theorem:
    absurd = opposed(fact, assumed(formula(fact)), _shown(box, fact.negated()))
    return connect(formula(writer.claim), absurd)


def _enclosed(box: Box, claim: Constraint, writer: Writer) -> Theorem:
    return _shown(box, claim) if claim == writer.claim else writer.uncleared(_shown(box, claim))


def _by_slopes(box: Box, closed: Box, moves: list[_Move], writer: Writer) -> Theorem:
    term, reasoner = writer.claim.term, Reasoner(Knowledge(closed, ()))
    placed: dict[Variable, Expr] = {}
    costs = []
    for move in moves:
        tree, slope = (substitute(written(t), placed) for t in (term, derivative(term, move.x)))
        costs.append(_cost(tree, slope, move, closed, reasoner))
        placed[_variable(move.x)] = exact(move.centre)
    tree = total(
        [*map(gap, costs), exact(sum(m.least for m in moves)), substitute(written(term), placed)]
    )
    proof = conclude(writer.claim, tree, *costs, *reasoner.bounds(term))
    return Reasoner(Knowledge(box, ())).settle(reasoner.settle(proof))


def _cost(tree: Expr, slope: Expr, move: _Move, box: Box, reasoner: Reasoner) -> Theorem:
    """That the tree is at most so much below its value with the variable at the centre."""
    here, centre, span = _variable(move.x), exact(move.centre), box[move.x]
    x = Variable("#x")
    tree_x, slope_x = (substitute(each, {here: x}) for each in (tree, slope))
    there = substitute(tree, {here: centre})
    goal = Relation(">=", Binary("-", tree, there), exact(move.least))
    moving = unknown(x)
    inner = Reasoner(Knowledge({**box, moving: span}, ()))
    bounds = [
        assumed(formula(end))
        for atom, each in inner.knowledge.box.items()
        for end in ends(atom.term, each)
    ]
    own = [bound for bound in bounds if x not in free_variables(bound.conclusion)]
    cases = [between(centre, here, side)[0] for side in (1, -1)]
    tie = arithmetic(
        Relation("=", here, centre),
        Binary("-", here, centre),
        *(assumed(c.negated()) for c in cases),
    )
    same = congruence(Relation("=", tree, there), tie)
    proof = arithmetic(goal, Binary("-", gap(same), exact(move.least)), same)
    for side, case, rate in zip((1, -1), cases, move.slope[:2], strict=True):
        if move.centre == span[side > 0]:
            continue
        f = Binary("-", tree_x, times(exact(rate), x))
        excess: Expr = Binary("-", slope_x, exact(rate))
        rising = slope_has_sign(f, x, side, ">=", excess if side > 0 else Negation(excess), *bounds)
        rising = on_the_way(
            inner.settle(rising), x, (centre, END), side, list(ends(moving.term, span))
        )
        rise = rises(f, x, (centre, END), side, by_continuity(f, x, centre, side), rising)
        rise = with_values(rise, {END: here})
        rest = Binary("-", times(exact(rate), Binary("-", here, centre)), exact(move.least))
        proof = split(
            case, arithmetic(goal, Binary("+", gap(rise), rest), rise, assumed(case), *own), proof
        )
    return proof


def _variable(x: Atom) -> Variable:
    variable = written(x.term)
    assert isinstance(variable, Variable)
    return variable
