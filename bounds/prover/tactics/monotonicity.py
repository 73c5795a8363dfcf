"""Arguments from the sign of a derivative: the least value is at a bound or at a turning point."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, combinations

from bounds.algebra.calculus import (
    conditions,
    derivative,
    differentiable,
    linear_in_variable,
)
from bounds.algebra.factors import factorise
from bounds.algebra.functions import ANYWHERE
from bounds.algebra.logarithms import exponentials, merged_logarithms
from bounds.algebra.region import is_range
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
    Signs,
)
from bounds.algebra.solving import solve
from bounds.algebra.terms import ONE, ZERO, Term
from bounds.algebra.trees import brief
from bounds.elaborate.writer import Writer
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.axis import Anchored, Axis
from bounds.prover.engine.paths import Path
from bounds.prover.engine.problem import Problem, Reduction, Subgoal


def monotonicity(problem: Problem) -> Iterator[Reduction | None]:
    """Move a variable to where the claim is weakest."""
    if not problem.claim.ordered:
        return
    term = problem.claim.term
    axes = [Axis(problem, x) for x in problem.variables if differentiable(term, x)]
    axes.sort(key=_urgency)
    waiting = [_along(axis) for axis in axes]
    while waiting:
        offers = waiting.pop(0)
        with suppress(StopIteration, ArithmeticError):
            yield next(offers)
            waiting.append(offers)


def _urgency(axis: Axis) -> tuple[bool, int, int]:
    """Variables with a formula for a bound come first, then those that are seldom mentioned."""
    bounds = axis.bounds[1] + axis.bounds[-1]
    formula = max((len(bound.value.nested_atoms) for bound in bounds), default=0)
    bounded = any(
        not is_range(f) and linear_in_variable(f.term, axis.x) for f in axis.problem.facts
    )
    return not bounded, -formula, axis.problem.cleared.term.key.count(axis.x)


def _along(axis: Axis) -> Iterator[Reduction]:
    samples = axis.problem.samples
    for form in axis.forms():
        slope = derivative(form, axis.x)
        seen = samples.sign(slope)
        for side in (side for side in (1, -1) if not seen & (NEGATIVE if side > 0 else POSITIVE)):
            for anchor in _ends(axis, side):
                with suppress(ArithmeticError):
                    yield from _from_anchor(axis, form, anchor, (side,))
        sides = {POSITIVE: (1,), NEGATIVE: (-1,)}.get(seen, (1, -1))
        for anchor in _turning_points(axis, form, slope):
            with suppress(ArithmeticError):
                yield from _from_anchor(axis, form, anchor, sides, free=True)


def _ends(axis: Axis, side: int) -> Iterator[Term | None]:
    """Bounds from which the variable lies on that side; None is infinity."""
    values = [bound.value for bound in axis.bounds[side]]
    yield from values
    if not values:
        yield None
    for pair in combinations(values[:3], 2):
        yield ANYWHERE.extreme("max" if side > 0 else "min", *pair)


def _turning_points(axis: Axis, form: Term, slope: Term) -> Iterator[Term]:
    """Simple values of the variable, away from which the form seems to rise."""
    problem, x = axis.problem, axis.x
    region, samples = problem.region, problem.samples
    zeros = [*factorise(slope).powers, x.term, x.term - ONE]
    zeros += [atom.arg - ONE for atom in form.nested_atoms if atom.kind == "ln"]
    zeros += [point.number - ONE for point in merged_logarithms(form, region)]
    zeros += [point.log for point in exponentials(form) + exponentials(slope)]
    zeros += [x.term - y.term for y in problem.variables] + [x.term * 2 - ONE]
    seen = {bound.value for side in (1, -1) for bound in axis.bounds[side]}
    rises = samples.of(slope)
    for zero in zeros:
        for base in factorise(region.clear(Constraint(zero, NULL)).term).powers:
            bound = solve(Constraint(base, NULL), x, region) if x in base.variables else None
            if bound and bound.value not in seen:
                seen.add(bound.value)
                gap = samples.of(x.term - bound.value)
                if not (gap.positive & rises.negative | gap.negative & rises.positive).any():
                    yield bound.value


def _from_anchor(
    axis: Axis, form: Term, anchor: Term | None, sides: tuple[int, ...], *, free: bool = False
) -> Iterator[Reduction]:
    """The form rises away from the anchor, on the sides where the variable may lie.

    A `free` anchor is not known to be a bound, or even to have a value.
    """
    problem, signs = axis.problem, axis.problem.claim.signs
    first = axis.at(form, anchor, sides[0])
    if len(sides) > 1 and axis.at(form, anchor, sides[1]) != first:
        return
    value, checks, _ = first
    offset = ZERO if anchor is None else (axis.x.term - anchor) * sides[0]
    if free and anchor is not None:
        checks += [Subgoal(axis.facts, need) for need in conditions(anchor)]
        if len(sides) == 1:
            checks.append(problem.subgoal(Constraint(offset, NONNEGATIVE)))
    slope = derivative(form, axis.x)
    argument = _argument(axis.name, anchor, sides)
    variants: list[tuple[Signs, Signs, list[Subgoal]]] = [(signs, NONNEGATIVE, [])]
    if signs == POSITIVE:
        apart = [] if anchor is None else [problem.subgoal(Constraint(offset, NONZERO))]
        variants.append((NONNEGATIVE, POSITIVE, apart))
    for at_anchor, rising, extra in variants:
        walks = {
            s: list(axis.along(axis.beyond(anchor, s), form, slope * s, rising)) for s in sides
        }
        start = Subgoal(axis.facts, Constraint(value, at_anchor))
        subgoals = (start, *checks, *extra, *chain(*walks.values()))
        roles = {walk[0]: "the derivative points away from there" for walk in walks.values()}
        roles[start] = "the limit there" if first.is_limit else "the claim there"
        justify = partial(_justify, axis, form, anchor, first, at_anchor, walks)
        yield Reduction(argument, subgoals, justify, roles)


def _justify(
    axis: Axis,
    form: Term,
    anchor: Term | None,
    start: Anchored,
    signs: Signs,
    walks: dict[int, list[Subgoal]],
    writer: Writer,
) -> Theorem:
    return Path(axis, form, writer).monotone(anchor, start, signs, walks)


def _argument(name: str, anchor: Term | None, sides: tuple[int, ...]) -> str:
    if anchor is None:
        return f"by the derivative, the worst case is {name} -> {'-oo' if sides[0] > 0 else 'oo'}"
    how = "monotonicity" if len(sides) == 1 else "the derivative's sign"
    place = brief(anchor, "its bound" if len(sides) == 1 else "the turning point")
    return f"by {how}, the worst case is {name} = {place}"
